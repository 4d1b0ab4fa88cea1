//! What the user chose. Reading it from files and flags is the workspace crate's job.

use std::collections::BTreeMap;

use hipify_mapping::{Release, Version};

use crate::Severity;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub rocm: Version,
    /// Such as `gfx90a`. With none, the port must suit both wave sizes.
    pub archs: Vec<String>,
    pub mode: Mode,
    pub warp: Warp,
    pub style: Style,
    /// Convert names inside string literals too.
    pub strings: bool,
    /// Prefer rocBLAS and its kin to the hip* libraries.
    pub roc: bool,
    /// Rename cuDNN to MIOpen, although the arguments differ.
    pub miopen: bool,
    /// `.cu` files become `.hip`, so the includes and build files that name them change too.
    pub rename_files: bool,
    /// By rule code; `None` turns the rule off.
    pub severities: BTreeMap<String, Option<Severity>>,
    /// The user's own renames, which win over the tables.
    pub mappings: BTreeMap<String, String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rocm: Release::newest_compiled().rocm,
            archs: Vec::new(),
            mode: Mode::default(),
            warp: Warp::default(),
            style: Style::default(),
            strings: false,
            roc: false,
            miopen: false,
            rename_files: false,
            severities: BTreeMap::new(),
            mappings: BTreeMap::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Rewrite the sources as HIP.
    #[default]
    Convert,
    /// Keep CUDA's spelling, and map it with a generated header.
    Header,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Warp {
    /// Keep CUDA's 32-lane warps, two to a 64-lane wave.
    #[default]
    Cuda,
    /// Use the whole wave, and report each assumption of 32.
    Native,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Launches stay as they are written.
    #[default]
    Keep,
    /// `hipLaunchKernelGGL`, `HIP_DYNAMIC_SHARED` and `hipThreadIdx_x`.
    Macros,
    /// `hipLaunchKernelGGL` alone.
    LaunchMacro,
}
