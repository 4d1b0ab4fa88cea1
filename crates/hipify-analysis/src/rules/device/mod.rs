//! The device functions that HIP lacks: most come from the support header, and the rest are errors.

mod groups;
mod host_math;
mod min_max;
mod missing;
mod other_result;
mod popcount;
mod supplied;

pub(super) static RULES: super::Registry = &[
    (&other_result::RULE, other_result::check),
    (&supplied::RULE, supplied::check),
    (&host_math::RULE, host_math::check),
    (&min_max::RULE, min_max::check),
    (&popcount::RULE, popcount::check),
    (&missing::RULE, missing::check),
];
