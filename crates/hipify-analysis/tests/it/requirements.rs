use hipify_analysis::{FileKind, Input, Project, Settings, requirements};
use hipify_mapping::{Release, Version};

const HIP: &str = "#include <hip/hip_runtime.h>\n";

/// Each requirement as `name first..removal`. All targets must agree on them.
fn needed(text: &str) -> Vec<String> {
    let for_target = |rocm| {
        let (settings, project) = (Settings { rocm, ..Settings::default() }, Project::default());
        let input =
            Input { path: "a.cu".as_ref(), kind: FileKind::Cuda, settings: &settings, project: &project };
        requirements(text.as_bytes(), &input).unwrap()
    };
    let found = for_target(Version::new(6, 0));
    assert_eq!(found, for_target(Version::new(7, 2)));
    let release = |at: usize| Release::all().get(at).map(|it| it.rocm.to_string()).unwrap_or_default();
    let describe = |it: &hipify_analysis::Requirement| {
        let (first, last) = (it.is_in.iter().position(|has| *has), it.is_in.iter().rposition(|has| *has));
        format!("{} {}..{}", it.name, release(first.unwrap()), release(last.unwrap() + 1))
    };
    found.values().map(describe).collect()
}

#[test]
fn both_spellings_need_the_same() {
    for prefix in ["cuda", "hip"] {
        let text = format!("{HIP}#ifdef USE_GPU\n{prefix}LaunchConfig_t config;\n#endif\n");
        assert_eq!(needed(&text), ["hipLaunchConfig_t 7.0.."]);
    }
    for name in ["cuLinkCreate", "hipLinkCreate"] {
        assert_eq!(needed(&format!("{HIP}void f() {{ {name}(0, 0, 0, 0); }}\n")), ["hipLinkCreate 6.4.."]);
    }
    for header in ["cuda_fp4.h", "hip/hip_fp4.h"] {
        assert_eq!(needed(&format!("#include <{header}>\n")), ["hip/hip_fp4.h 7.0.."]);
    }
}

#[test]
fn a_removal_ends_the_range() {
    assert_eq!(
        needed("#include <hipblas/hipblas.h>\nhipblasDatatype_t type;\n"),
        ["hipblasDatatype_t 6.0..7.0"]
    );
}

#[test]
fn what_does_not_depend_on_the_release_needs_nothing() {
    let texts = [
        "hipStream_t stream; // hipLaunchConfig_t",
        "struct hipLaunchConfig_t {};\nhipLaunchConfig_t own;",
        "#if HIP_VERSION >= 70000000\nhipLaunchConfig_t config;\n#else\nhipblasDatatype_t type;\n#endif",
        "#if __has_include(<hip/hip_fp4.h>)\n#include <hip/hip_fp4.h>\n#endif",
        "#ifndef __HIP_PLATFORM_AMD__\ncudaLaunchConfig_t config;\n#endif",
        "void f() { cudaGraphicsVDPAURegisterVideoSurface(); }",
        "__global__ void k(int* a) { *a = __reduce_add_sync(0xffffffff, *a); }",
    ];
    for text in texts {
        assert_eq!(needed(&format!("{HIP}{text}\n")), [""; 0], "{text}");
    }
}
