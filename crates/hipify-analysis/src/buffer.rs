//! An open file.

use std::ops::Range;

use crate::analysis::{analyze_with, within_limit};
use crate::context::File;
use crate::reading::Reading;
use crate::rules::launches::launch_macro;
use crate::support::Pieces;
use crate::syntax::Trees;
use crate::{Analysis, Change, Input, ParseCounts, Refusal, Tokenized};

/// The text of an open file, with the syntax trees that survive its edits.
pub struct Buffer {
    text: Vec<u8>,
    trees: Trees,
}

impl Buffer {
    pub fn new(text: Vec<u8>) -> Self {
        Self { text, trees: Trees::default() }
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn edit(&mut self, range: Range<usize>, text: &[u8]) {
        self.trees.edit(range.clone(), text);
        self.text.splice(range, text.iter().copied());
    }

    /// Always equals [`crate::analyze`] of the same text.
    pub fn analyze(&mut self, input: &Input) -> Result<Analysis, Refusal> {
        analyze_with(&self.text, Tokenized::default(), input, &mut self.trees)
    }

    pub fn parse_counts(&self) -> ParseCounts {
        self.trees.counts
    }

    /// Rewrites the launch at byte `at` as `hipLaunchKernelGGL`.
    pub fn launch_as_macro(&mut self, at: usize, input: &Input) -> Option<Change> {
        within_limit(&self.text).ok().filter(|()| input.kind.is_source())?;
        let file = File::new(Reading::new(&self.text, input.kind), input);
        let launch = file.launches().iter().find(|launch| {
            let span = file.span(launch.kernel.start..file.after(launch.closing.end));
            (span.start..=span.end).contains(&at)
        })?;
        Some(Change { edits: launch_macro::edits(&file, launch)?, pieces: Pieces::NONE })
    }
}
