//! `float4` and its kin are plain structs in CUDA, and classes with constructors and operators in HIP.

mod operands;
mod scalar_operator;
mod uint3_conversion;
mod vector_braces;
mod vector_operator;

use crate::context::File;
use crate::syntax::vector_type;

pub(super) static RULES: super::Registry = &[
    (&uint3_conversion::RULE, uint3_conversion::check),
    (&vector_braces::RULE, vector_braces::check),
    (&vector_operator::RULE, vector_operator::check),
    (&scalar_operator::RULE, scalar_operator::check),
];

/// The element type and the length of the vector type that the word at `token` names.
fn vector_of<'f>(file: &'f File, token: usize) -> Option<(&'f str, usize)> {
    let name = file.behind_alias(token);
    let (element, length) =
        match hipify_mapping::name(name.as_bytes()).and_then(|entry| entry.hip).unwrap_or(name) {
            "hipComplex" | "hipFloatComplex" | "hipfftComplex" => ("float", 2),
            "hipDoubleComplex" | "hipfftDoubleComplex" => ("double", 2),
            _ => vector_type(name)?,
        };
    let is_own = file.named("struct").take(256).any(|at| file.is(at + 1, name) && file.punct(at + 2) == b'{');
    (!is_own).then_some((element, length as usize))
}
