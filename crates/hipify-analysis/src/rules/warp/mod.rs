//! CUDA's warps have 32 lanes, and many AMD GPUs' waves have 64.

mod assumption;
mod cub;
mod cuda_warp;
mod intrinsics;
mod lanes;
mod mask;
mod mixed;
mod warp_size;

pub(crate) use lanes::{Lanes, is_written_in_hip, tested_around, wave_widths};

/// A file's warp edits are only right together.
pub(crate) const GROUP: &str = "warp";

pub(super) static RULES: super::Registry = &[
    (&cuda_warp::RULE, cuda_warp::check),
    (&mask::RULE, mask::check),
    (&assumption::RULE, assumption::check),
    (&mixed::RULE, mixed::check),
];
