//! AMD's GPUs.

use crate::generated::GPUS;

#[derive(Debug)]
pub struct Gpu {
    /// Such as `gfx90a`, or `gfx9*` for the other GPUs of a generation.
    pub arch: &'static str,
    /// Empty for a row that is not offered in a picker.
    pub products: &'static str,
    pub lanes: u8,
    /// The bytes of shared memory that one block may have.
    pub shared_memory: u32,
    pub has_textures: bool,
    /// Its fp8 instructions use the FNUZ encoding, and HIP keeps CUDA's encoding to the host.
    pub has_fnuz_fp8: bool,
}

impl Gpu {
    /// The GPUs to offer in a picker.
    pub fn products() -> impl Iterator<Item = &'static Self> {
        GPUS.iter().filter(|gpu| !gpu.products.is_empty())
    }

    /// The row that fits `arch` most closely.
    pub fn named(arch: &str) -> &'static Self {
        let fits =
            |gpu: &&Self| gpu.arch.strip_suffix('*').map_or(gpu.arch == arch, |it| arch.starts_with(it));
        let closest = GPUS.iter().filter(fits).max_by_key(|gpu| gpu.arch.trim_end_matches('*').len());
        closest.expect("the row `*` fits every GPU")
    }
}
