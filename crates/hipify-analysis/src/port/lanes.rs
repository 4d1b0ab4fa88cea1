//! Decides how many lanes a file's warps have.

use super::File;
use super::warp_functions::{self, MASK_RESULTS, MASKED, MASKLESS};
use crate::Warp;
use crate::preprocessor::{MacroKind, Vendor};
use crate::semantic::{Binding, Conditional, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lanes {
    /// CUDA code, which keeps its 32.
    Cuda,
    /// Written for whole waves, as the token at this byte shows if one does.
    Waves(Option<usize>),
    /// HIP code that does not say; it runs on whole waves.
    Hip,
    /// CUDA code whose user wants whole waves.
    Native,
}

impl Lanes {
    pub(super) fn of(file: &File) -> Self {
        match wave_evidence(file) {
            _ if file.settings.warp == Warp::Native => Self::Native,
            Some(token) => Self::Waves(Some(token.bytes().start)),
            None if file.narrowed_warp_use().is_some() => Self::Cuda,
            None if file.uses_own_shim() || ports_warp_functions(file) => Self::Waves(None),
            None if file.dialect().has_cuda_meaning() => Self::Cuda,
            None => Self::Hip,
        }
    }
}

/// Whether a header gives a warp function a meaning of its own in AMD builds.
fn ports_warp_functions(file: &File) -> bool {
    let mut declarations = MASKED.iter().flat_map(|name| file.non_local_declarations(name));
    declarations.any(|it| !it.name.is_in_own_file() && (it.is_shim_line() || it.is_for_amd()))
}

/// Names that only code for whole waves uses. PyTorch sets the last to the width of a wave.
#[rustfmt::skip]
const WAVE_NAMES: &[&str] = &[
    "__ballot64", "__lane_id", "__lanemask_lt", "__GFX8__", "__GFX9__", "__AMDGCN_WAVEFRONT_SIZE",
    "__AMDGCN_WAVEFRONT_SIZE__", "__builtin_amdgcn_wavefrontsize", "__builtin_amdgcn_read_exec",
    "__builtin_amdgcn_ballot_w64", "__builtin_amdgcn_ds_bpermute", "__builtin_amdgcn_mbcnt_hi", "C10_WARP_SIZE",
];

/// A token that shows that the author has thought of waves of 64 lanes.
fn wave_evidence<'f>(file: &'f File) -> Option<Token<'f>> {
    let named = |names: &'static [&str]| names.iter().flat_map(|name| file.occurrences(name));
    let is_wave_name =
        |name: &Token| name.declarations().is_empty() && !file.is_defined_elsewhere(name.text());
    let is_pytorchs_width =
        |name: &Token| matches!(name.binding(), Binding::External(scope) if scope == "at::cuda");
    // CUDA code may keep a mask in a wider variable too.
    let keeps_wide_result = |name: &Token| {
        !file.dialect().has_cuda_meaning()
            && warp_functions::received_mask_bits(*name) == Some(64)
            && (!name.text().ends_with("_sync") || warp_functions::passed_mask_bits(*name) == Some(64))
    };
    let passes_wide_constant = |name: &Token| {
        let mask = name.call().and_then(|call| call.argument(0));
        mask.is_some_and(|mask| {
            mask.ty().integer_bits() == Some(64) && mask.constant().is_some_and(|value| value >> 32 != 0)
        })
    };
    let has_hip_conditional = file.conditionals().any(Conditional::mentions_hip);
    (named(WAVE_NAMES).find(is_wave_name))
        .or_else(|| file.occurrences("HIP_ENABLE_WARP_SYNC_BUILTINS").next())
        .or_else(|| file.occurrences("warp_size").find(is_pytorchs_width))
        .or_else(|| named(MASK_RESULTS).find(keeps_wide_result))
        .or_else(|| named(MASKED).find(passes_wide_constant))
        .or_else(|| has_hip_conditional.then(|| ported_use(file))?)
        .or_else(|| {
            file.words(names_a_width).into_iter().find(|name| is_set_to_64_for_amd(file, name.text()))
        })
}

/// A warp function or `warpSize` in a branch that a person wrote for AMD.
fn ported_use<'f>(file: &'f File) -> Option<Token<'f>> {
    // A test of HIP's compiler alone may be a converted test of CUDA's, unless NVIDIA has its own form.
    let has_cuda_form =
        MASKED.iter().flat_map(|name| file.all_occurrences(name)).any(|it| it.vendor() == Vendor::Nvidia);
    let is_chosen_for_amd = |kind: MacroKind| {
        kind.is_about_hip() && !matches!(kind, MacroKind::HipCompiler | MacroKind::HipDevicePass)
    };
    let names = MASKLESS.iter().chain(MASKED).chain(&["warpSize"]).filter(|name| **name != "__syncwarp");
    names.flat_map(|name| file.occurrences(name)).find(|name| {
        name.vendor() == Vendor::Amd
            && !(name.is_any(MASKED) && warp_functions::passed_mask_bits(*name) == Some(32))
            && (has_cuda_form || name.tested_around().any(is_chosen_for_amd))
    })
}

/// `WARP_SIZE 64` or `wave_size = 64` under a test for AMD, here or in a header.
fn is_set_to_64_for_amd(file: &File, name: &str) -> bool {
    let locals =
        file.occurrences(name).filter(|word| word.is_conditional()).filter_map(Token::as_declaration);
    let mut declarations = file.non_local_declarations(name).into_iter().chain(locals);
    declarations
        .any(|it| it.name.tested_around().any(MacroKind::is_about_hip) && it.initial_value() == Some(64))
}

/// `WARP_SIZE`, `kWarpSize`, `THREADS_PER_WARP`, `WAVEFRONT_WIDTH`; not `WARP_TILE_SIZE`.
pub(crate) fn names_a_width(word: &[u8]) -> bool {
    const ENDINGS: &[&[u8]] = &[
        b"warpsize",
        b"warpwidth",
        b"warpthreads",
        b"threadsperwarp",
        b"wavesize",
        b"wavewidth",
        b"wavefrontsize",
        b"wavefrontwidth",
    ];
    let ends_with = |ending: &[u8]| {
        let mut letters = word.iter().rev().filter(|byte| **byte != b'_');
        ending
            .iter()
            .rev()
            .all(|wanted| letters.next().is_some_and(|byte| byte.to_ascii_lowercase() == *wanted))
    };
    word.len() >= "warpsize".len() && ENDINGS.iter().any(|ending| ends_with(ending))
}
