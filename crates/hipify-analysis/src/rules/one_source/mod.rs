//! Projects that keep CUDA's spelling for both vendors, through a shim of their own.

pub(crate) mod shim_gap;

pub(super) static RULES: super::Registry = &[(&shim_gap::RULE, shim_gap::check)];
