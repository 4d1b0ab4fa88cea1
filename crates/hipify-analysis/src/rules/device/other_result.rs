use std::cell::LazyCell;

use hipify_mapping::Library;

use super::supplied::{BFLOAT16_TYPES, HALF_TYPES};
use crate::context::{File, Report};
use crate::rules::warp::is_written_in_hip;
use crate::support::Pieces;
use crate::syntax::Space;
use crate::{Example, FileKind, Finding, Mode, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "other-result",
    severity: Severity::Info,
    summary: "A function that HIP has too, but with other results",
    explanation: "HIP's `__half2int_rn` truncates, its `__float2int_rn` is undefined where CUDA's saturates, its `__hisinf` \
        loses the sign, and its `hipCabsf` overflows early. The fix calls forms of these and their kin in the support \
        header, which give CUDA's results. Files that are written in HIP keep HIP's. Where the name cannot be \
        replaced, as when a macro pastes it, the finding is a warning.",
    example: Example::new(
        "#include <cuda_runtime.h>\n__device__ unsigned level(float x) { return __float2uint_rn(x); }\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n\
         __device__ unsigned level(float x) { return hipify::float2uint_rn(x); }\n",
    ),
    look_alikes: &[
        "__device__ float f(int n, __half h) { return __int2float_rd(n) + __half2float(__hfma(h, h, __int2half_rn(n))); }\n",
        "__device__ __half f(float x) { return __float2half_rd(x); }\n",
        "#include <hip/hip_fp16.h>\n__device__ int f(__half h) { return __half2int_rn(h); }\n",
        "__device__ half __hmax(half a, half b);\n__device__ half f(half a) { return __hmax(a, a); }\n",
        "__device__ float f(Matrix yn, int jn) { return yn(jn, 0); }\n",
        "double f(double x) { return jn(3, x); }\n",
    ],
};

const MODES: [&str; 4] = ["rn", "rd", "ru", "rz"];
const IGNORES_ROUNDING: &str = "ignores the rounding direction";
const NO_SATURATION: &str = "is undefined where CUDA's saturates";
const IS_A_CAST: &str = "is a cast, which always truncates and does not saturate";

/// Conversions by their names up to the rounding direction.
#[rustfmt::skip]
const CONVERSIONS: &[(&[&str], &str)] = &[
    (&["__half2short_", "__half2ushort_", "__half2int_", "__half2uint_", "__half2ll_", "__half2ull_"], IS_A_CAST),
    (&["__short2half_", "__ushort2half_", "__int2half_", "__uint2half_", "__ll2half_", "__ull2half_"], IGNORES_ROUNDING),
    (&["__float2half_"], "ignores the rounding direction on the host"),
    (&["__float2int_", "__float2uint_", "__float2ll_", "__float2ull_"], NO_SATURATION),
    (&["__double2int_", "__double2uint_", "__double2ll_", "__double2ull_"], NO_SATURATION),
];

#[rustfmt::skip]
const FUNCTIONS: &[(&[&str], &str)] = &[
    (&["__double2bfloat16"], "rounds twice"),
    (&["__hfma", "__hfma2"], "rounds a bfloat16 twice"),
    (&["__hisinf"], "gives 1 for a negative infinity, not -1"),
    (&["__hisnan2", "__hgt2"], "always gives 1 for the second bfloat16"),
    (&["__hne", "__hne2", "__hbne2"], "is true for a NaN"),
    (&["__hbequ2", "__hbleu2", "__hbgeu2", "__hbltu2", "__hbgtu2"], "is false for a half that is NaN"),
    (&["__hbneu2"], "is true if only one bfloat16 differs"),
    (&["__hmax", "__hmin", "__hmax_nan", "__hmin_nan"], "does not put -0 below +0"),
    (
        &["__saturatef", "__hadd_sat", "__hsub_sat", "__hmul_sat", "__hfma_sat", "__hadd2_sat", "__hsub2_sat", "__hmul2_sat",
          "__hfma2_sat"],
        "keeps a NaN, which CUDA's turns into 0",
    ),
    (&["__sad"], "may overflow"),
    (&["__umul24", "__fns"], "returns `int`, not `unsigned`"),
    (&["cuCabs", "cuCabsf", "cuCdiv", "cuCdivf", "normf", "rnormf"], "overflows or vanishes with the squares of its operands"),
    (&["jn", "jnf"], "loses all digits where the order exceeds the operand"),
    (&["yn", "ynf"], "gives a NaN where it overflows"),
];

pub(super) fn check(file: &File, report: &mut Report) {
    if file.file_kind == FileKind::Hip {
        return;
    }
    let is_hip = LazyCell::new(|| is_written_in_hip(file));
    for (first, fault) in listed(file) {
        let name = file.word(first);
        let (exact, pieces) = exact_form(name);
        let entry = hipify_mapping::name(name.as_bytes());
        let fault = format!("HIP's `{}` {fault}", entry.and_then(|entry| entry.hip).unwrap_or(name));
        for at in file.occurrences(first).filter(|at| is_cudas(file, *at)) {
            // The names of plain functions are listed as provided only so that the project's own are known.
            if is_plain(name) {
                report.claim(at);
            }
            if !may_differ(file, at) {
                continue;
            }
            let finding = |message| {
                let library = entry.map_or(Library::Device, |entry| entry.library);
                Finding { library: Some(library), ..Finding::new(&RULE, file.range(at), message) }
            };
            if let Some(obstacle) = obstacle(file, at, pieces) {
                report.push(finding(format!("{fault}. {obstacle} `{exact}`")).severity(Severity::Warning));
            } else if !*is_hip {
                let finding = finding(fault.clone()).replace(&exact).pieces(pieces);
                // A header's macro would also rename the project's own names, and cannot finish a pasted one.
                let needs_edit = is_plain(name)
                    || is_stem(name)
                    || file.settings.mode == Mode::Header && file.project.declares(name.as_bytes());
                report.claim(at);
                report.push(if needs_edit { finding } else { finding.mappable() });
            }
        }
    }
}

fn is_stem(name: &str) -> bool {
    name.ends_with('_')
}

/// Whether a project may well have a function or an array of this name.
fn is_plain(name: &str) -> bool {
    !name.starts_with("__") && !name.starts_with("cu")
}

/// The first occurrence of each name or stem of the tables, with its fault.
fn listed<'a>(file: &'a File) -> impl Iterator<Item = (usize, &'static str)> + 'a {
    let as_listed = FUNCTIONS.iter().chain(CONVERSIONS).flat_map(|(names, fault)| {
        names.iter().filter_map(|name| Some((file.first(name.as_bytes())?, *fault)))
    });
    // A cast to half rounds to nearest.
    let words = file.cuda_words.iter().filter(|word| !file.word(word.first).ends_with("2half_rn"));
    as_listed.chain(words.filter_map(|word| {
        let stem = MODES.iter().find_map(|mode| file.word(word.first).strip_suffix(mode))?;
        CONVERSIONS.iter().find(|(stems, _)| stems.contains(&stem)).map(|(_, fault)| (word.first, *fault))
    }))
}

fn exact_form(name: &str) -> (String, Pieces) {
    let exact = match name.strip_prefix("cuC") {
        // C code may call these.
        Some(operation) => format!("hipify_c{operation}"),
        None => format!("hipify::{}", name.trim_start_matches('_')),
    };
    let whole = if is_stem(name) { format!("{exact}rz") } else { exact.clone() };
    (exact, Pieces::providing(whole.as_bytes()).expect("a piece provides each listed function"))
}

fn is_cudas(file: &File, at: usize) -> bool {
    file.is_seen(at)
        && file.is_compiled_text(at)
        && file.qualifier(at).is_none()
        && !file.is(at - 1, "##")
        && !file.is_own(at)
        && (file.is(at + 1, "##") || !is_stem(file.word(at)))
        && !file.is_defined_elsewhere(file.text(at))
}

/// Whether this use may reach the form of HIP's that has the fault.
fn may_differ(file: &File, at: usize) -> bool {
    match file.word(at) {
        "__hfma" | "__hfma2" => {
            file.sees_include(|path| path.ends_with("_bf16.h") || path.ends_with("_fp8.h"))
                || BFLOAT16_TYPES.iter().any(|name| file.mentions(name))
        }
        name if name.starts_with("__float2half_") => {
            file.function_around(at).is_none_or(|function| !function.is_device_only())
        }
        name if is_plain(name) => {
            // The host's library is sound. A head that is only a macro's call may still be a kernel's.
            let is_on_host = file.function_around(at).is_some_and(|function| {
                function.space == Space::Host
                    && function.name > function.head.start
                    && !file.named("__device__").any(|lambda| function.body.contains(&lambda))
            });
            !is_on_host && file.is_gpu_code() && file.call(at).is_some_and(|call| call.arguments.len() == 2)
        }
        _ => true,
    }
}

/// Why the name must stay, and the start of what a person can do.
fn obstacle(file: &File, at: usize, pieces: Pieces) -> Option<&'static str> {
    let name = file.word(at);
    if !is_stem(name) && is_pasted(file, at, 4) {
        Some("A macro pastes this name; make it call")
    } else if is_plain(name) && file.has_unknown_headers() {
        Some("If this is CUDA's function, call")
    } else if name.starts_with("__")
        && !file.is_gpu_code()
        && file.function_around(at).is_some_and(|function| function.space == Space::Host)
    {
        Some("Compile this file as HIP, and call")
    } else if pieces.extends_a_library() && file.settings.mode != Mode::Header && !knows_half(file) {
        Some("Include the header of half or bfloat16 above the support header, and call")
    } else {
        None
    }
}

/// A macro or a template may come before the header of its operands' type. The exact forms cannot.
fn knows_half(file: &File) -> bool {
    let mut mentions = HALF_TYPES.iter().chain(BFLOAT16_TYPES).flat_map(|name| file.named(name));
    mentions.any(|at| !file.in_directive(at))
        || file.sees_include(|path| ["_fp16.h", "_bf16.h", "_fp8.h"].iter().any(|end| path.ends_with(end)))
}

/// Whether `##` gets the word, here or through up to `depth` of this file's macros.
fn is_pasted(file: &File, at: usize, depth: usize) -> bool {
    if file.is_pasted(at) {
        return true;
    }
    let is_argument = matches!(file.punct(at - 1), b'(' | b',') && matches!(file.punct(at + 1), b')' | b',');
    let Some(callee) = file.callee_around(at).filter(|_| is_argument && depth > 0) else { return false };
    file.definitions(callee).take(4).any(|definition| {
        let position = file.outermost(callee + 2..at).filter(|comma| file.punct(*comma) == b',').count();
        let parameter = definition.parameters.and_then(|mut list| list.nth(2 * position));
        parameter.is_some_and(|parameter| {
            let uses = definition.body.filter(|word| file.text(*word) == file.text(parameter));
            uses.take(8).any(|word| is_pasted(file, word, depth - 1))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_listed_function_has_an_exact_form() {
        for name in FUNCTIONS.iter().flat_map(|(names, _)| *names) {
            exact_form(name);
        }
        for stem in CONVERSIONS.iter().flat_map(|(stems, _)| *stems) {
            for name in MODES.map(|mode| format!("{stem}{mode}")) {
                assert!(hipify_mapping::name(name.as_bytes()).is_some(), "{name}");
                exact_form(&name);
            }
        }
    }
}
