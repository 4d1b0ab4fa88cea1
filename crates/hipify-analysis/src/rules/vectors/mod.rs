//! `float4` and its kin are plain structs in CUDA, and classes with constructors and operators in HIP.

mod operands;
mod scalar_operator;
mod uint3_conversion;
mod vector_braces;
mod vector_layout;
mod vector_operator;

pub(super) static RULES: super::Registry = &[
    (&uint3_conversion::RULE, uint3_conversion::check),
    (&vector_braces::RULE, vector_braces::check),
    (&vector_operator::RULE, vector_operator::check),
    (&scalar_operator::RULE, scalar_operator::check),
    (&vector_layout::RULE, vector_layout::check),
];
