//! Whether a file was written for CUDA or for HIP.
//!
//! `warpSize`, `__shfl` and many functions are spelled alike in both, and mean something else. A file that has only such
//! words takes its dialect from the files that are compiled with it. Those may be converted first, so a conversion
//! marks them where that would otherwise leave no trace. The order of conversion then does not matter.

use super::File;
use super::names::has_cuda_prefix;
use super::warp_functions;
use crate::FileKind;
use crate::index::Signs;
use crate::semantic::ApiWord;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// It is spelled in CUDA, or nothing says that it is not CUDA.
    Cuda,
    /// It was CUDA, and keeps CUDA's meaning.
    Converted,
    /// It has no spelling of its own, and is compiled by `.cu` files that are spelled in HIP.
    Undecided,
    /// It is spelled in HIP, or a shim maps it, but it may have been CUDA: it belongs to `.cu` files or to host code.
    Renamed,
    /// It is spelled in HIP, or compiled with HIP, and no `.cu` file has to do with it.
    Hip,
}

impl Dialect {
    pub(super) fn of(file: &File) -> Self {
        let own = file.own_signs();
        let together = file.visible_signs() | file.signs_around();
        let is_spelled_in_hip = own.intersects(Signs::HIP_INCLUDE | Signs::HIP_NAMES);
        let unless_hip = |dialect| if is_gpu_code_without_cu_file(file) { Self::Hip } else { dialect };
        if file.uses_own_shim() {
            unless_hip(Self::Renamed)
        } else if own.contains(Signs::PORTED) {
            Self::Converted
        } else if file.kind == FileKind::Hip && own.contains(Signs::HIP_INCLUDE) {
            // HIP code may keep a name or two of CUDA's for other builds.
            Self::Hip
        } else if is_spelled_in_hip && own.contains(Signs::CUDA_SPELLING) && has_cuda_spelling(file)
            || !is_spelled_in_hip && together.intersects(Signs::CUDA_SPELLING | Signs::PORTED)
            || !is_spelled_in_hip && !together.contains(Signs::HIP_INCLUDE)
            || !is_gpu_code_without_cu_file(file) && warp_functions::has_what_hip_rejects(file)
        {
            Self::Cuda
        } else {
            unless_hip(if is_spelled_in_hip { Self::Renamed } else { Self::Undecided })
        }
    }

    /// Whether its code is known to mean what it does in CUDA. Only then may a fix change what it computes in HIP.
    pub fn has_cuda_meaning(self) -> bool {
        matches!(self, Self::Cuda | Self::Converted)
    }

    /// Whether HIP's compiler may never have built it, so that it may lack declarations which CUDA has.
    pub fn may_be_unbuilt(self) -> bool {
        self.has_cuda_meaning() || self == Self::Undecided
    }

    /// Whether what differs between CUDA and HIP is worth a finding.
    pub fn may_be_from_cuda(self) -> bool {
        self != Self::Hip
    }
}

fn is_gpu_code_without_cu_file(file: &File) -> bool {
    let compilers = match file.signs_above() {
        Some(above) if file.is_header() && above.contains(Signs::GPU_SOURCE) => above,
        above => file.own_signs() | above.unwrap_or_default(),
    };
    compilers.contains(Signs::GPU_SOURCE) && !compilers.contains(Signs::CUDA_ENDING)
}

/// The facts cannot tell CUDA's names from those that a header of the project's declares.
fn has_cuda_spelling(file: &File) -> bool {
    let is_cudas = |word: &ApiWord| {
        word.entry.is_some_and(|entry| entry.hip != Some(entry.cuda) && has_cuda_prefix(entry.cuda))
    };
    file.includes().any(|include| file.header_mapping(&include).is_some())
        || file.api_words().filter(is_cudas).any(|word| word.uses().next().is_some())
        || file.uses("cub").next().is_some()
}

impl File<'_> {
    /// Whether other files take their dialect from this one.
    pub fn decides_dialect_of_others(&self) -> bool {
        // Where no file has a name that tells, there is no witness, and each file speaks for itself.
        let has_no_witness =
            || !(self.visible_signs() | self.signs_around()).intersects(Signs::CUDA_NAMES | Signs::HIP_NAMES);
        let is_witness = self.id.is_some_and(|id| self.index.is_dialect_witness(id));
        (is_witness || has_no_witness() && self.is_compiled_with(Signs::AMBIGUOUS_CODE))
            && self.dialect() == Dialect::Cuda
    }

    /// Whether nothing will show, once this file is converted, that it was CUDA.
    pub fn will_pass_for_hip(&self) -> bool {
        self.dialect() == Dialect::Cuda
            && (self.settings.rename_files && self.is_gpu_code() || is_gpu_code_without_cu_file(self))
    }
}
