//! An open file.

use std::ops::Range;

use crate::analysis::{analyze_with, within_limit};
use crate::index::Reading;
use crate::rules::launches::launch_macro;
use crate::support::Pieces;
use crate::syntax::KeptTrees;
use crate::{Analysis, Change, Input, ParseCounts, Refusal, Tokenized};

/// The text of an open file, with the syntax trees that survive its edits.
pub struct Buffer {
    text: Vec<u8>,
    trees: KeptTrees,
}

impl Buffer {
    pub fn new(text: Vec<u8>) -> Self {
        Self { text, trees: KeptTrees::default() }
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn edit(&mut self, range: Range<usize>, text: &[u8]) {
        self.trees.edit(range.clone(), text.len());
        self.text.splice(range, text.iter().copied());
    }

    /// Always equals [`crate::analyze`] of the same text.
    pub fn analyze(&mut self, input: &Input) -> Result<Analysis, Refusal> {
        self.trees.begin_analysis();
        let mut lent = Some(std::mem::take(&mut self.trees));
        let analysis = analyze_with(&self.text, Tokenized::default(), input, &mut lent);
        self.trees = lent.unwrap_or_default();
        analysis
    }

    pub fn parse_counts(&self) -> ParseCounts {
        self.trees.counts
    }

    /// Rewrites the launch at byte `at` as `hipLaunchKernelGGL`.
    pub fn launch_as_macro(&mut self, at: usize, input: &Input) -> Option<Change> {
        within_limit(&self.text).ok().filter(|()| input.kind.is_source())?;
        let file = input.file(Reading::new(&self.text, input.kind), None);
        let launch = file.launches().find(|launch| {
            let last = launch.arguments().map_or(launch.closing.last(), |(_, arguments)| arguments.last());
            (launch.kernel.bytes().start..=last.bytes().end + 1).contains(&at)
        })?;
        let mut edits = launch_macro::edits(&file, launch)?;
        crate::edit::sort(&mut edits);
        Some(Change { edits, pieces: Pieces::NONE })
    }
}
