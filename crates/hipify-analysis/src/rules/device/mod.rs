//! Device functions that HIP lacks, or has with other results. Most come from the support header.

mod atomic_overload;
mod host_math;
mod min_max;
mod missing;
mod other_result;
mod popcount;
mod rounding;
mod supplied;
mod wide_overload;

use crate::index::Signs;
use crate::port::File;
use crate::semantic::Type;

pub(super) static RULES: super::Registry = &[
    (&atomic_overload::RULE, atomic_overload::check),
    (&host_math::RULE, host_math::check),
    (&min_max::RULE, min_max::check),
    (&missing::RULE, missing::check),
    (&other_result::RULE, other_result::check),
    (&popcount::RULE, popcount::check),
    (&rounding::RULE, rounding::check),
    (&supplied::RULE, supplied::check),
];

const HALF_TYPES: &[&str] = &["half", "__half", "half2", "__half2", "nv_half", "__nv_half"];
const BFLOAT16_TYPES: &[&str] =
    &["__nv_bfloat16", "nv_bfloat16", "__nv_bfloat162", "nv_bfloat162", "__hip_bfloat16", "__hip_bfloat162"];

/// Whether a value whose type is not known may be a half. `half` is a common name for a variable too.
fn may_have_half(file: &File) -> bool {
    file.visible_signs().contains(Signs::HALF_HEADER)
        || HALF_TYPES.iter().any(|name| file.uses(name).next().is_some())
}

fn may_have_bfloat16(file: &File) -> bool {
    file.visible_signs().contains(Signs::BFLOAT16_HEADER)
        || BFLOAT16_TYPES.iter().any(|name| file.mentions(name))
}

fn is_one_of(ty: &Type, names: &[&str]) -> bool {
    names.iter().any(|name| ty.is(name))
}
