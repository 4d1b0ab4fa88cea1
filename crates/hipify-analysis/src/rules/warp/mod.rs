//! CUDA's warps have 32 lanes, and many AMD GPUs' waves have 64.

mod assumption;
mod cub;
mod cuda_warp;
mod mask;
mod mixed;
mod warp_size;

pub(super) static RULES: super::Registry = &[
    (&cuda_warp::RULE, cuda_warp::check),
    (&mask::RULE, mask::check),
    (&assumption::RULE, assumption::check),
    (&mixed::RULE, mixed::check),
];
