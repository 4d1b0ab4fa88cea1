use hipify_mapping::{BEHAVIOURS, Behaviour, Library, Version};

use super::{BFLOAT16_TYPES, HALF_TYPES};
use crate::index::Signs;
use crate::port::File;
use crate::port::names::{pieces_for, support_name};
use crate::proposal::{Mapping, OneSource, Proposal, Specificity};
use crate::semantic::{Expr, Space, Token};
use crate::support::Pieces;
use crate::{Example, Rule, Severity};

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

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for word in file.api_words() {
        let name = word.first.text();
        let Some(fault) = fault_of(
            word.entry.and_then(|entry| entry.hip).filter(|_| word.first.starts_with("cu")).unwrap_or(name),
            file.settings.rocm,
        )
        .filter(|_| !name.starts_with("hip")) else {
            continue;
        };
        let (exact, pieces) = exact_form(name);
        let fault = format!("HIP's `{}` {fault}", word.entry.and_then(|entry| entry.hip).unwrap_or(name));
        let library = word.entry.map_or(Library::Device, |entry| entry.library);
        for token in file.occurrences(name).filter(|token| is_cudas(file, *token) && may_differ(file, *token))
        {
            let proposal = |message| Proposal::new(&RULE, token.bytes(), message).library(library);
            let warning =
                |advice| proposal(format!("{fault}. {advice} `{exact}`")).severity(Severity::Warning);
            // A header's macro would also rename the project's own names, and cannot finish a pasted one.
            let is_mappable = !is_plain(name) && !is_stem(name) && !file.is_declared_anywhere(name);
            let one_source = if is_mappable {
                OneSource::Header(Mapping::Override(exact.clone()))
            } else {
                OneSource::ByHand
            };
            proposals.push(match obstacle(file, token) {
                _ if !file.dialect().may_be_from_cuda() => continue,
                Some(advice) => warning(advice),
                None if pieces.extends_a_library() && !knows_half(file) => {
                    let warning =
                        warning("Include the header of half or bfloat16 above the support header, and call");
                    Proposal { pieces, ..warning.in_one_source(one_source) }
                }
                None if file.dialect().has_cuda_meaning() => {
                    let proposal = proposal(fault.clone()).specificity(Specificity::Construct);
                    proposal.rename(exact.clone()).supply(pieces).in_one_source(one_source)
                }
                None => continue,
            });
        }
    }
}

/// The first part of a conversion's name, which a macro finishes with the rounding direction.
fn is_stem(name: &str) -> bool {
    name.ends_with('_')
}

/// Whether a project may well have a function or an array of this name.
fn is_plain(name: &str) -> bool {
    !name.starts_with("__") && !name.starts_with("cu")
}

/// A stem has the fault of its directed forms.
fn fault_of(hip: &str, rocm: Version) -> Option<&'static str> {
    let whole = if is_stem(hip) { &format!("{hip}rz") } else { hip };
    BEHAVIOURS.find(whole, Behaviour::OtherResult, rocm).map(|row| row.note)
}

fn exact_form(name: &str) -> (String, Pieces) {
    // C code may call the complex functions.
    let exact = name
        .strip_prefix("cuC")
        .map_or_else(|| support_name(name), |operation| format!("hipify_c{operation}"));
    let pieces = pieces_for(&if is_stem(name) { format!("{exact}rz") } else { exact.clone() });
    (exact, pieces)
}

fn is_cudas(file: &File, name: Token) -> bool {
    let is_whole = if is_stem(name.text()) {
        name.is_pasted_prefix()
    } else {
        !name.is_pasted() || name.is_pasted_prefix()
    };
    is_whole && name.is_code() && name.is_api() && !file.is_defined_elsewhere(name.text())
}

/// Whether this use may reach the form of HIP's that has the fault.
fn may_differ(file: &File, name: Token) -> bool {
    match name.text() {
        "__hfma" | "__hfma2" => {
            let operand = name.call().and_then(|call| call.argument(0)).map(Expr::ty).unwrap_or_default();
            super::may_have_bfloat16(file) && !super::is_one_of(&operand, HALF_TYPES)
        }
        conversion if conversion.starts_with("__float2half_") => {
            !name.is_called() || name.space() != Space::Device
        }
        // The host's library is sound.
        function if is_plain(function) => {
            name.space() != Space::Host
                && file.is_gpu_code()
                && name.call().is_some_and(|call| call.arguments().len() == 2)
        }
        _ => true,
    }
}

/// Why the name must stay, and the start of what a person can do.
fn obstacle(file: &File, name: Token) -> Option<&'static str> {
    if !is_stem(name.text()) && name.reaches_paste() {
        Some("A macro pastes this name; make it call")
    } else if is_plain(name.text()) && file.has_unknown_headers() {
        Some("If this is CUDA's function, call")
    } else if name.text().starts_with("__") && !file.is_gpu_code() && name.space() == Space::Host {
        Some("Compile this file as HIP, and call")
    } else {
        None
    }
}

/// A macro or a template may come before the header of its operands' type. The exact forms cannot.
fn knows_half(file: &File) -> bool {
    file.visible_signs().intersects(Signs::HALF_HEADER | Signs::BFLOAT16_HEADER)
        || HALF_TYPES
            .iter()
            .chain(BFLOAT16_TYPES)
            .flat_map(|name| file.occurrences(name))
            .any(|name| !name.is_in_directive())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_listed_function_is_found_and_has_an_exact_form() {
        for row in BEHAVIOURS.rows().iter().filter(|row| row.kind == Behaviour::OtherResult) {
            let name = row.hip.replace("hipC", "cuC");
            assert!(crate::index::is_api_like(name.as_bytes()) && !exact_form(&name).1.is_empty(), "{name}");
        }
    }
}
