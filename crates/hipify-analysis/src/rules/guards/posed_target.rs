//! The NVIDIA GPU and CUDA version that an AMD build poses as in one conditional.

use std::collections::BTreeSet;

use crate::FileKind;
use crate::port::File;
use crate::preprocessor::{MacroKind, MacroState};
use crate::semantic::{Branch, Conditional, Test, Token};

const NEWEST: i64 = 1_000_000_000;

/// What `__CUDA_ARCH__` and the version macros stand for; `None` is undefined.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PosedTarget {
    arch: Option<i64>,
    version: Option<i64>,
    is_device_pass: bool,
}

impl PosedTarget {
    /// HIP's device pass over the unconverted conditions.
    pub const AS_WRITTEN: Self = Self { arch: None, version: None, is_device_pass: true };
    pub const NEWEST: Self = Self { arch: Some(NEWEST), version: Some(NEWEST), is_device_pass: true };
    /// nvcc itself.
    pub const NVIDIA: Self = Self { is_device_pass: false, ..Self::NEWEST };

    /// One for each outcome of the conditional's tests, newest first.
    pub fn candidates(file: &File, conditional: Conditional) -> Vec<Self> {
        let archs = thresholds(file, conditional, MacroKind::CudaArch);
        let with_version = |version| {
            archs.iter().map(move |arch| Self { arch: Some(*arch), version: Some(version), ..Self::NEWEST })
        };
        thresholds(file, conditional, MacroKind::CudaVersion).into_iter().flat_map(with_version).collect()
    }

    pub fn host_pass(self) -> Self {
        Self { arch: None, is_device_pass: false, ..self }
    }

    /// For each branch, whether it is taken.
    pub fn taken(self, file: &File, conditional: Conditional) -> Vec<Option<bool>> {
        conditional.evaluate(|name| self.state(file, name)).into_iter().map(|(_, taken)| taken).collect()
    }

    pub fn state(self, file: &File, name: Token) -> MacroState {
        let value = |value: Option<i64>| {
            value.map_or(MacroState::Undefined, |value| MacroState::Defined(Some(value)))
        };
        let may_meet_host_compiler =
            self.arch.is_none() && !matches!(file.kind, FileKind::Cuda | FileKind::Hip);
        let is_threshold =
            || name.test().and_then(|test| test.bounded_by(name)).is_some_and(|it| is_nvidias(file, it));
        match name.macro_kind() {
            MacroKind::CudaArch | MacroKind::CudaVersion if !is_nvidias(file, name) => MacroState::Unknown,
            MacroKind::CudaArch => value(self.arch),
            MacroKind::CudaVersion if name.starts_with("__CUDACC") && may_meet_host_compiler => {
                MacroState::Undefined
            }
            MacroKind::CudaVersion => value(self.version),
            MacroKind::HipCompiler if self.is_device_pass => value(Some(1)),
            MacroKind::HipDevicePass => value(self.is_device_pass.then_some(1)),
            MacroKind::AmdPlatform | MacroKind::AmdSwitch => value((self != Self::NVIDIA).then_some(1)),
            // A threshold that a header outside the project names is some version or other.
            MacroKind::Other if is_threshold() => value(name.constant().or(Some(1))),
            _ => MacroState::Unknown,
        }
    }
}

/// Whether this is a macro for the architecture or a version, which only NVIDIA's tools define.
pub(super) fn is_nvidias(file: &File, name: Token) -> bool {
    matches!(name.macro_kind(), MacroKind::CudaArch | MacroKind::CudaVersion)
        && !file.is_defined_by_project(name.text())
}

pub(super) fn subject_of<'f>(file: &File, test: Test<'f>) -> Option<Token<'f>> {
    test.span.tokens().find(|name| is_nvidias(file, *name))
}

/// The values at which the outcome of the tests of `kind` can change, newest first.
fn thresholds(file: &File, conditional: Conditional, kind: MacroKind) -> Vec<i64> {
    const MOST: usize = 16;
    let tests = conditional.branches().flat_map(Branch::tests);
    let tests = tests.filter(|test| subject_of(file, *test).is_some_and(|name| name.macro_kind() == kind));
    let numbers = tests
        .flat_map(|test| test.span.tokens())
        .filter(|it| it.is_number() || it.is_identifier())
        .filter_map(Token::constant);
    // No GPU that can run the code is older than this.
    let oldest = if kind == MacroKind::CudaArch { 100 } else { 1 };
    let values =
        numbers.flat_map(|number| [number, number.saturating_sub(1)]).filter(|value| *value >= oldest);
    values.chain([NEWEST]).collect::<BTreeSet<_>>().into_iter().rev().take(MOST).collect()
}
