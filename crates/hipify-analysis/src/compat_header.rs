use std::path::PathBuf;

use crate::{Input, Refusal};

/// The files of `hipify-ls header`, gathered from one source after another.
#[derive(Default)]
pub struct CompatHeader {}

impl CompatHeader {
    pub fn of(_text: &[u8], _input: &Input) -> Result<Self, Refusal> {
        Ok(Self {})
    }

    pub fn merge(self, _other: Self) -> Self {
        self
    }

    /// Paths relative to the output folder, with their text.
    pub fn files(&self) -> Vec<(PathBuf, String)> {
        Vec::new()
    }
}
