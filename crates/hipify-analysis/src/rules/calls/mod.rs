//! Calls that do the same job in HIP with another signature.

mod argument_type;
mod block_transpose;
mod call_form;
mod compute_type;
mod const_predicate;
mod failing_call;
mod hint;
mod legacy_blas;
mod pasted_name;
mod per_thread_stream;
mod surface_boundary;

pub(super) static RULES: super::Registry = &[
    (&call_form::RULE, call_form::check),
    (&argument_type::RULE, argument_type::check),
    (&compute_type::RULE, compute_type::check),
    (&block_transpose::RULE, block_transpose::check),
    (&legacy_blas::RULE, legacy_blas::check),
    (&hint::RULE, hint::check),
    (&surface_boundary::RULE, surface_boundary::check),
    (&pasted_name::RULE, pasted_name::check),
    (&const_predicate::RULE, const_predicate::check),
    (&failing_call::RULE, failing_call::check),
    (&per_thread_stream::RULE, per_thread_stream::check),
];
