use std::path::Path;

use hipify_analysis::{FileKind, Input, Settings, analyze};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::project::{Project, converts};

fn kernel(body: &str) -> String {
    format!("__global__ void k(int a, int b, int* p) {{\n  {body}\n}}\n")
}

#[test]
fn what_is_not_exact_stays_and_is_named() {
    for (statement, named) in [
        (r#"asm("mov.u32 %0, %%smid;" : "=r"(a));"#, "`%smid`"),
        (r#"asm("add.u32 %0, %0, 1; cp.async.wait_all;" : "+r"(a));"#, "`cp.async.wait_all`"),
        (r#"asm("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));"#, "`add.cc.u32`"),
        (r#"asm("addc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));"#, "`addc.u32`"),
        (r#"asm("add.cc.u32 %0, %0, 1; subc.u32 %0, %0, 1;" : "+r"(a));"#, "`subc.u32`"),
        (r#"asm("add.sat.s32 %0, %0, %1;" : "+r"(a) : "r"(b));"#, "`add.sat.s32`"),
        (r#"asm("prmt.b32.f4e %0, %0, %1, 1;" : "+r"(a) : "r"(b));"#, "`prmt.b32.f4e`"),
        (r#"asm("vadd4.u32.u32.u32 %0.b10, %0, %1, %1;" : "+r"(a) : "r"(b));"#, "`vadd4.u32.u32.u32`"),
        (r#"asm("ld.shared.u32 %0, [%1];" : "=r"(a) : "r"(b));"#, "`ld.shared.u32`"),
        (r#"asm("mov.u32 %0, %2;" : "=r"(a) : "r"(b));"#, "`mov.u32`"),
        (r#"asm("bar.sync 1, 64;");"#, "`bar.sync`"),
        (r#"asm("exit;");"#, "`exit`"),
        (r#"asm(".reg .u32 kept;");"#, "`.reg`"),
        (r#"asm("{ mov.u32 %0, 1;" : "=r"(a));"#, "`{`"),
        (r#"asm("ld.global" HINT ".u32 %0, [%1];" : "=r"(a) : "l"(p));"#, "preprocessor"),
        (
            "asm(\n#if FAST\n\"mov.u32 %0, 1;\"\n#else\n\"mov.u32 %0, 2;\"\n#endif\n: \"=r\"(a));",
            "preprocessor",
        ),
    ] {
        let project = Project::cu(&kernel(statement)).converted();
        assert!(project.text("a.cu").contains(statement), "{}", project.text("a.cu"));
        let [(problem, message)] = &project.messages()[..] else {
            panic!("{statement}: {:?}", project.messages())
        };
        assert!(problem.starts_with("error inline-ptx") && message.contains(named), "{statement}: {message}");
    }
}

#[test]
fn operands_keep_their_own_fixes_and_their_grouping() {
    converts(
        &kernel(r#"asm("shl.b32 %0, %1, %2;" : "=r"(a ? *p : b) : "r"(b, 1), "r"(warpSize - 1));"#),
        "(a ? *p : b) = hipify::ptx::shl<uint32_t>((b, 1), hipify::warp_size - 1);",
    );
}

#[test]
fn a_macro_stays_one_statement_on_one_line() {
    converts(
        "#define TWICE(d, x) \\\n  asm(\"add.u32 %0, %1, %1;\" \\\n      : \"=r\"(d) : \"r\"(x))\n",
        "do { auto& ptx_0 = (d); auto ptx_1 = (x); ptx_0 = hipify::ptx::add<uint32_t>(ptx_1, ptx_1); } while (0)\n",
    );
}

#[test]
fn a_barrier_for_the_optimiser_gets_amds_registers() {
    converts(
        &kernel(r#"asm volatile("" : "+r"(a) :: "memory");"#),
        r#"asm volatile("" : "+v"(a) :: "memory");"#,
    );
}

#[test]
fn lanes_are_not_narrowed_in_code_for_whole_waves() {
    let project = Project::cu(&kernel(r#"asm("mov.u32 %0, %%laneid;" : "=r"(a));"#))
        .with("warp = \"native\"")
        .converted();
    assert!(project.messages()[0].1.contains("`__lane_id`"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn any_template_is_translated_whole_or_left(
        template in r"((@!?p |\{|\}|\.reg \.pred p|é)?(mov|ld|st|add|madc|cvt|shfl|vote|vadd4|atom|bar|setp|fma|v)?(\.(u32|b64|f32|pred|cc|v2|sync|up|lo|add|rn|s8)){0,3}( ?(%[0-3]|p|\[%2\+?-?\]|\{%0,%1\}|%0\|p|-?0[fx]?[0-9]|\$0\$|/\*|//|%%laneid),?){0,5};?){1,3}"
    ) {
        let text = kernel(&format!("asm(\"{template}\" : \"+r\"(a), \"=f\"(b) : \"l\"(p));"));
        let (settings, project) = (Settings::default(), hipify_analysis::Project::default());
        let input = Input { path: Path::new("a.cu"), kind: FileKind::Cuda, settings: &settings, project: &project };
        let edits = analyze(text.as_bytes(), &input).unwrap().conversion().edits;
        let converted = String::from_utf8(hipify_analysis::apply(text.as_bytes(), &edits)).unwrap();
        prop_assert!(converted.contains(&format!("asm(\"{template}\"")) || !converted.contains(['$', '%']), "{converted}");
    }
}
