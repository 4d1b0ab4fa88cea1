//! What a rule reports.

use std::ops::Range;

use hipify_mapping::{Entry, Library, Version};

use crate::support::Pieces;
use crate::{Edit, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Converts automatically; nothing to decide.
    Info,
    /// Compiles for AMD but may behave differently, or compiles only in some builds.
    Warning,
    /// Does not compile for the target until a person acts.
    Error,
}

impl Severity {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub rule: &'static Rule,
    pub severity: Severity,
    /// Bytes of the file.
    pub range: Range<usize>,
    pub message: String,
    pub fix: Option<Fix>,
    pub related: Vec<Related>,
    /// The table row of the name at `range`.
    pub entry: Option<&'static Entry>,
    pub library: Option<Library>,
    /// The release that would make this finding go away.
    pub needs_rocm: Option<Version>,
    pub construct: Construct,
    /// Markdown: what the semantic model knows that explains the finding, such as a type.
    pub evidence: Option<String>,
}

/// Edits that land together or not at all. Apply them through [`crate::Analysis::change`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fix {
    pub edits: Vec<Edit>,
    /// What the support header must hold afterwards.
    pub pieces: Pieces,
    /// Fixes of one group are only right together, as a file's warp edits are.
    pub group: Option<&'static str>,
    /// It brings in the header of the finding's library, so it comes with any fix that needs that.
    pub(crate) brings_header: bool,
}

/// The kind of code that a finding is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Construct {
    /// A name of which there is nothing to say but what its row in the tables does.
    PlainName,
    Include,
    Launch,
    #[default]
    Other,
}

/// Another place in the same file that explains a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Related {
    pub range: Range<usize>,
    pub message: String,
}

impl Finding {
    pub(crate) fn new(rule: &'static Rule, range: Range<usize>, message: impl Into<String>) -> Self {
        Self {
            rule,
            severity: rule.severity,
            range,
            message: message.into(),
            fix: None,
            related: Vec::new(),
            entry: None,
            library: None,
            needs_rocm: None,
            construct: Construct::Other,
            evidence: None,
        }
    }

    pub(crate) fn severity(mut self, severity: Severity) -> Self {
        self.severity = severity;
        self
    }

    pub(crate) fn edits(mut self, edits: impl IntoIterator<Item = Edit>) -> Self {
        self.fix.get_or_insert_default().edits.extend(edits);
        self
    }

    /// Fixes the finding by replacing its own range.
    pub(crate) fn replace(self, text: impl Into<String>) -> Self {
        let edit = Edit::replace(self.range.clone(), text);
        self.edits([edit])
    }

    pub(crate) fn related(mut self, range: Range<usize>, message: impl Into<String>) -> Self {
        self.related.push(Related { range, message: message.into() });
        self
    }
}
