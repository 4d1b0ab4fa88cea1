//! CMake, Make and `setup.py`.

use crate::{Finding, Input, Rule};

pub(crate) static RULES: &[&Rule] = &[];

/// What other files need to know of one build file.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BuildFacts {
    /// Macros that the build defines for the compiler.
    pub defines: Vec<String>,
}

pub(crate) fn facts(_text: &[u8], _kind: crate::FileKind) -> BuildFacts {
    BuildFacts::default()
}

pub(crate) fn check(_text: &[u8], _input: &Input) -> Vec<Finding> {
    Vec::new()
}
