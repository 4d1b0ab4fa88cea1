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
}

/// Edits that land together or not at all. Apply them through [`crate::Analysis::change`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fix {
    pub edits: Vec<Edit>,
    /// What the support header must hold afterwards.
    pub pieces: Pieces,
    /// Fixes of one group are only right together, as a file's warp edits are.
    pub group: Option<&'static str>,
    pub(crate) suits: Suits,
}

/// What a fix is worth to a project that keeps one source for both vendors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Suits {
    /// It would break NVIDIA builds.
    #[default]
    HipOnly,
    /// A header can do the same without an edit.
    Mappable,
    BothVendors,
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

    /// The fix needs these pieces; the include of the support header comes with it.
    pub(crate) fn pieces(mut self, pieces: Pieces) -> Self {
        self.fix.get_or_insert_default().pieces |= pieces;
        self
    }

    pub(crate) fn group(mut self, group: &'static str) -> Self {
        self.fix.get_or_insert_default().group = Some(group);
        self
    }

    pub(crate) fn mappable(mut self) -> Self {
        self.fix.get_or_insert_default().suits = Suits::Mappable;
        self
    }

    pub(crate) fn for_both_vendors(mut self) -> Self {
        self.fix.get_or_insert_default().suits = Suits::BothVendors;
        self
    }

    pub(crate) fn related(mut self, range: Range<usize>, message: impl Into<String>) -> Self {
        self.related.push(Related { range, message: message.into() });
        self
    }

    pub(crate) fn entry(mut self, entry: &'static Entry) -> Self {
        self.entry = Some(entry);
        self.library = Some(entry.library);
        self
    }
}
