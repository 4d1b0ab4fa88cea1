//! Decides how many lanes a file's warps have.

use super::intrinsics::{self, MASK_RESULTS, MASKED, MASKLESS, MaskBits};
use crate::context::File;
use crate::preprocessor::{Audience, Chains, MacroKind};
use crate::project::{Form, SourceFacts};
use crate::syntax::{Kind, Source};
use crate::{FileKind, Mode, Warp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lanes {
    /// CUDA code, which keeps its 32.
    Cuda,
    /// Written for whole waves, as this token shows if one does.
    Waves(Option<usize>),
    /// HIP code that does not say; it runs on whole waves.
    Hip,
    /// CUDA code whose user wants whole waves.
    Native,
}

impl Lanes {
    pub fn of(file: &File) -> Self {
        if file.settings.warp == Warp::Native {
            return Self::Native;
        }
        let width_from_a_header =
            || file.visible().flat_map(|facts| &facts.wave_widths).find_map(|name| file.first(name));
        if let Some(token) = wave_evidence(file).or_else(width_from_a_header) {
            return Self::Waves(Some(token));
        }
        if first_support_use(file).is_some() {
            return Self::Cuda;
        }
        if has_own_shim(file) || file.visible().any(ports_intrinsics) {
            return Self::Waves(None);
        }
        // HIP rejects these, so a file that has them was renamed but never ported.
        let has_cudas_masks = || {
            intrinsics::uses(file, MASKED)
                .any(|at| intrinsics::passed_mask(file, at) == Some(MaskBits::ThirtyTwo))
                || has_warp_ptx(file)
        };
        if file.file_kind == FileKind::Hip || is_written_in_hip(file) && !has_cudas_masks() {
            Self::Hip
        } else {
            Self::Cuda
        }
    }
}

/// The first use of the support header's 32-lane warps.
pub(super) fn first_support_use(source: &Source) -> Option<usize> {
    const PREFIXES: &[&str] = &[
        "warp_",
        "lane",
        "shfl",
        "ballot",
        "any",
        "all",
        "uni_",
        "match_",
        "reduce_",
        "activemask",
        "cooperative_",
    ];
    let is_warp_name = |at: &usize| PREFIXES.iter().any(|prefix| source.word(at + 2).starts_with(prefix));
    source.named("hipify").find(is_warp_name).or_else(|| source.first(b"hipify_warp_size"))
}

/// Whether the file is built for AMD already: the code that is compiled with it includes HIP's headers and
/// has none of CUDA's names, or maps them with a shim.
pub(crate) fn is_written_in_hip(file: &File) -> bool {
    let includes_hip = |facts: &SourceFacts| facts.includes.iter().any(|(path, _)| path.starts_with("hip/"));
    let includes_cuda = |facts: &SourceFacts| {
        facts
            .includes
            .iter()
            .any(|(path, _)| hipify_mapping::include(path).is_some() && !path.starts_with("hip"))
    };
    let has_cuda_names = || {
        file.cuda_words.iter().any(|word| {
            let is_renamed =
                word.entry.is_some_and(|entry| entry.cuda.starts_with("cu") && entry.hip != Some(entry.cuda));
            is_renamed && file.uses_from(word.first).next().is_some()
        })
    };
    let only_hip_includes_it = || {
        let index = file.project.index_of(file.path);
        let includers = index.map(|index| file.project.with_includers(index)).unwrap_or_default();
        let compiled_with_it = file.project.with_includes(includers);
        let facts = || compiled_with_it.iter().map(|other| file.project.source(*other));
        facts().any(includes_hip) && !facts().any(includes_cuda)
    };
    file.file_kind == FileKind::Hip
        || has_own_shim(file)
        || !file.visible().any(includes_cuda)
            && !has_cuda_names()
            && (file.visible().any(includes_hip) || only_hip_includes_it())
}

/// Whether this header passes for HIP only because a `.cu` file that includes it does, which may have been
/// converted without it.
pub(super) fn may_be_left_behind(file: &File) -> bool {
    let includers =
        file.project.index_of(file.path).map_or(&[][..], |index| file.project.includers_of(index));
    let is_cuda = |includer: &usize| FileKind::of(file.project.path(*includer)) == Some(FileKind::Cuda);
    !file.sees_include(|path| path.starts_with("hip/")) && includers.iter().any(is_cuda)
}

fn has_own_shim(file: &File) -> bool {
    file.settings.mode == Mode::Convert && file.shim().is_some()
}

/// Whether a header gives an intrinsic a meaning of its own in AMD builds.
fn ports_intrinsics(facts: &SourceFacts) -> bool {
    let exports = MASKED.iter().flat_map(|name| facts.exports_of(name.as_bytes()));
    exports.into_iter().any(|export| matches!(export.form, Form::Shim | Form::ForAmd))
}

fn has_warp_ptx(file: &File) -> bool {
    const SIGNS: &[&str] =
        &["%laneid", "%lanemask_", "%warpid", "shfl.", "vote.", "redux.sync", "activemask."];
    crate::rules::ptx::KEYWORDS.iter().any(|keyword| file.mentions(keyword))
        && file.strings().any(|at| SIGNS.iter().any(|sign| file.word(at).contains(sign)))
}

/// A token that shows that the author has thought of waves of 64 lanes.
fn wave_evidence(file: &File) -> Option<usize> {
    let (source, chains): (&Source, _) = (file, &file.chains);
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "__ballot64", "__lane_id", "__lanemask_lt", "__GFX8__", "__GFX9__", "__AMDGCN_WAVEFRONT_SIZE",
        "__AMDGCN_WAVEFRONT_SIZE__", "__builtin_amdgcn_wavefrontsize", "__builtin_amdgcn_read_exec",
        "__builtin_amdgcn_ballot_w64", "__builtin_amdgcn_ds_bpermute", "__builtin_amdgcn_mbcnt_hi",
        "HIP_ENABLE_WARP_SYNC_BUILTINS",
        // PyTorch sets it to the width of a wave.
        "C10_WARP_SIZE",
    ];
    let audience = |at: usize| chains.audience_at(source.start(at));
    let seen = |names: &'static [&str]| {
        names.iter().flat_map(|name| source.named(name)).filter(move |at| audience(*at) != Audience::Nvidia)
    };
    let is_wide = |bits| bits == Some(MaskBits::SixtyFour);
    // CUDA code may keep a 32-bit result in a wider variable, but the masked form is then its only form.
    let is_wide_result = |at: &usize| {
        is_wide(intrinsics::received_mask(source, *at))
            && (!source.word(*at).ends_with("_sync") || is_wide(intrinsics::passed_mask(source, *at)))
    };
    let has_wide_literal = |at: &usize| {
        let mask = intrinsics::arguments(source, *at).into_iter().next().unwrap_or_default();
        let bodies = source.definitions(mask.start).flat_map(|definition| definition.body);
        mask.clone().chain(bodies).take(64).any(|token| {
            let value = crate::syntax::integer(source.word(token));
            value.is_some_and(|value| value >> 32 != 0)
                || value == Some(0)
                    && source.punct(token - 1) == b'~'
                    && source.word(token).ends_with(['l', 'L'])
        })
    };
    // A test of HIP's compiler alone may be a converted test of CUDA's, unless NVIDIA has its own form.
    let has_cuda_form =
        MASKED.iter().flat_map(|name| source.named(name)).any(|at| audience(at) == Audience::Nvidia);
    let is_ported = |at: &usize| {
        audience(*at) == Audience::Amd
            && !source.is(*at, "__syncwarp")
            && intrinsics::passed_mask(source, *at).filter(|_| source.is_any(*at, MASKED))
                != Some(MaskBits::ThirtyTwo)
            && (has_cuda_form
                || tested_around(source, chains, *at).any(|kind| kind.knows_hip() && !is_compiler(kind)))
    };
    let is_projects_own = |at: &usize| match source.word(*at) {
        "__lane_id" | "__lanemask_lt" => file.is_own(*at),
        name @ "C10_WARP_SIZE" => {
            source.definitions(*at).next().is_some() || file.is_defined_elsewhere(name.as_bytes())
        }
        _ => false,
    };
    (seen(WORDS).find(|at| !is_projects_own(at)))
        .or_else(|| {
            seen(&["warp_size"]).find(|at| source.follows(at.wrapping_sub(4), &["at", "::", "cuda", "::"]))
        })
        .or_else(|| seen(MASK_RESULTS).find(is_wide_result))
        .or_else(|| seen(MASKED).find(has_wide_literal))
        .or_else(|| seen(MASKLESS).chain(seen(MASKED)).chain(seen(&["warpSize"])).find(is_ported))
        .or_else(|| wave_widths(source, chains).first().copied())
}

fn is_compiler(kind: MacroKind) -> bool {
    matches!(kind, MacroKind::HipCompiler | MacroKind::HipDevicePass)
}

/// The kinds of the macros that decide whether `token` is compiled.
pub(crate) fn tested_around(
    source: &Source,
    chains: &Chains,
    token: usize,
) -> impl Iterator<Item = MacroKind> {
    let arms = chains.arms_around(source.start(token));
    arms.flat_map(|arm| chains.tested(source, &chains.chains[chains.arms[arm].chain]))
}

/// `WARP_SIZE 64` or `wave_size = 64`, chosen for AMD builds.
pub(crate) fn wave_widths(source: &Source, chains: &Chains) -> Vec<usize> {
    if !chains.chains.iter().any(|chain| chain.knows_hip) {
        return Vec::new();
    }
    let names = source.words().filter(|(word, _)| names_a_width(word));
    let sets_64 = |at: &usize| {
        constant_after(source, *at) == Some(64)
            && !chains.is_nvidia_only(source.start(*at))
            && tested_around(source, chains, *at).any(MacroKind::knows_hip)
    };
    let mut widths: Vec<_> = names.filter_map(|(_, first)| source.occurrences(first).find(sets_64)).collect();
    widths.sort_unstable();
    widths
}

/// `WARP_SIZE`, `kWarpSize`, `THREADS_PER_WARP`, `WAVEFRONT_WIDTH`; not `WARP_TILE_SIZE`.
pub(super) fn names_a_width(word: &[u8]) -> bool {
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
    ENDINGS.iter().any(|ending| ends_with(ending))
}

/// The value in `#define NAME 32`, `NAME = 32` or `NAME{32}`.
pub(super) fn constant_after(source: &Source, name: usize) -> Option<i64> {
    let is_macro = source.is(name - 1, "define");
    let opened = matches!(source.punct(name + 1), b'=' | b'{') || is_macro && source.punct(name + 1) == b'(';
    let value = name + 1 + usize::from(opened);
    let ends =
        source.kind(value + 1) == Kind::Edge || matches!(source.punct(value + 1), b';' | b',' | b')' | b'}');
    crate::syntax::integer(source.word(value)).filter(|_| (opened || is_macro) && ends)
}
