//! What a rule proposes. The resolver decides between proposals, and a rendering turns them into edits.

use std::borrow::Cow;
use std::ops::Range;

use hipify_mapping::{Entry, Library, Version};

use crate::support::Pieces;
use crate::{Construct, Edit, Finding, Rule, Severity};

pub(crate) struct Proposal {
    /// Without a fix.
    pub finding: Finding,
    pub action: Action,
    pub one_source: OneSource,
    /// What the support header must hold for the action.
    pub pieces: Pieces,
    /// Of proposals about the same bytes, only the most specific stands.
    pub subject: Option<(Range<usize>, Specificity)>,
    /// The actions of one group are only right together, as a file's warp edits are.
    pub group: Option<&'static str>,
    /// The action brings in the header of the finding's library, which other fixes may need.
    pub brings_header: bool,
}

pub(crate) enum Action {
    /// Leave the code as it is written.
    Report,
    /// Leave the code, and give it what it needs from the support header.
    Supply,
    /// Replace the finding's own bytes.
    Rename(Cow<'static, str>),
    /// Edit around the operands, so that other proposals still apply to those.
    Rewrite { edits: Vec<Edit>, repeated: Option<Repeated> },
    /// Edit whole words or commands of a build file. Nothing else in the edited bytes is reported.
    Replace(Vec<Edit>),
    /// Keep `bytes` from AMD builds, where they have no effect. Nothing else in them is reported.
    GuardOut { bytes: Range<usize>, edits: [Edit; 2] },
}

/// An operand that a rewrite writes a second time. It is copied as the other proposals leave it.
pub(crate) struct Repeated {
    pub operand: Range<usize>,
    /// The copy goes at the end of the text of the edit with this position.
    pub after_edit: usize,
}

/// What stands in for the action where one source builds for both vendors.
pub(crate) enum OneSource {
    /// A person makes the edit under a test for AMD.
    ByHand,
    /// The edits suit NVIDIA too.
    SameEdits,
    OtherEdits(Vec<Edit>),
    /// A header does it.
    Header(Mapping),
    Report(Severity, String),
    /// The action is a matter of style, or serves only a conversion.
    Nothing,
}

/// What a generated header, or a shim, does in place of an edit.
pub(crate) enum Mapping {
    /// A macro from the finding's word to the name that the action gives it.
    Macro,
    /// A macro for a name that HIP has too, with another meaning.
    Override(String),
    /// These overloads of HIP's function, with a macro for its name if that is given.
    Overloads(Pieces, Option<&'static str>),
    /// A header at CUDA's path that includes this one of HIP's. `is_repeat` if that is included above.
    Forward { hip: String, is_repeat: bool },
    /// CUDA's include guard, defined wherever this one of HIP's is. A shim needs the edits instead.
    Guard { hip: &'static str, edits: Vec<Edit> },
    /// `thrust::cuda` as another name of `thrust::hip`.
    ThrustNamespace,
    /// The header includes HIP's runtime header.
    RuntimeHeader,
    /// The header does it along with the library's names.
    WithLibrary,
}

/// How much a proposal knows about its subject, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Specificity {
    /// What the tables say of the name.
    Name,
    /// That, with a remark.
    Remark,
    /// The scope in which the name stands.
    Scope,
    /// The call or construct in which it stands, or what it computes.
    Construct,
    /// The width of the file's warps.
    Warp,
}

impl Proposal {
    /// A report, until one of the methods below gives it another action.
    pub fn new(rule: &'static Rule, bytes: Range<usize>, message: impl Into<String>) -> Self {
        Finding::new(rule, bytes, message).into()
    }

    pub fn severity(mut self, severity: Severity) -> Self {
        self.finding.severity = severity;
        self
    }

    pub fn entry(mut self, entry: &'static Entry) -> Self {
        self.finding.entry = Some(entry);
        self.library(entry.library)
    }

    pub fn library(mut self, library: impl Into<Option<Library>>) -> Self {
        self.finding.library = library.into();
        self
    }

    pub fn needs_rocm(mut self, release: impl Into<Option<Version>>) -> Self {
        self.finding.needs_rocm = release.into();
        self
    }

    pub fn construct(mut self, construct: Construct) -> Self {
        self.finding.construct = construct;
        self
    }

    pub fn related(mut self, bytes: Range<usize>, message: impl Into<String>) -> Self {
        self.finding = self.finding.related(bytes, message);
        self
    }

    /// What the model knows that explains the finding.
    pub fn because(mut self, evidence: Option<String>) -> Self {
        self.finding.evidence = evidence;
        self
    }

    /// Competes with the other proposals about the finding's own bytes.
    pub fn specificity(self, specificity: Specificity) -> Self {
        let bytes = self.finding.range.clone();
        self.subject(bytes, specificity)
    }

    pub fn subject(self, bytes: Range<usize>, specificity: Specificity) -> Self {
        Self { subject: Some((bytes, specificity)), ..self }
    }

    pub fn rename(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { action: Action::Rename(name.into()), ..self }
    }

    pub fn rewrite(self, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { action: Action::Rewrite { edits: edits.into_iter().collect(), repeated: None }, ..self }
    }

    pub fn guard_out(self, bytes: Range<usize>, edits: [Edit; 2]) -> Self {
        Self { action: Action::GuardOut { bytes, edits }, ..self }.for_both_vendors()
    }

    /// The action needs these pieces, and the include of the support header. Alone, that is the whole action.
    pub fn supply(self, pieces: Pieces) -> Self {
        let action = if self.is_report() && !pieces.is_empty() { Action::Supply } else { self.action };
        Self { action, pieces: self.pieces | pieces, ..self }
    }

    pub fn group(self, group: &'static str) -> Self {
        Self { group: Some(group), ..self }
    }

    pub fn brings_header(self) -> Self {
        Self { brings_header: true, ..self }
    }

    pub fn in_one_source(self, one_source: OneSource) -> Self {
        Self { one_source, ..self }
    }

    pub fn for_both_vendors(self) -> Self {
        self.in_one_source(OneSource::SameEdits)
    }

    pub fn mapped_by(self, mapping: Mapping) -> Self {
        self.in_one_source(OneSource::Header(mapping))
    }

    pub fn is_report(&self) -> bool {
        matches!(self.action, Action::Report)
    }
}

/// The rules for build files have one rendering, so they write findings with their edits.
impl From<Finding> for Proposal {
    fn from(mut finding: Finding) -> Self {
        let (action, group) =
            finding.fix.take().map_or((Action::Report, None), |fix| (Action::Replace(fix.edits), fix.group));
        let (one_source, pieces) = (OneSource::ByHand, Pieces::NONE);
        Self { finding, action, one_source, pieces, subject: None, group, brings_header: false }
    }
}

impl Action {
    /// Those that are not simply of the finding's own bytes.
    pub fn edits(&self) -> &[Edit] {
        match self {
            Self::Report | Self::Supply | Self::Rename(_) => &[],
            Self::Rewrite { edits, .. } | Self::Replace(edits) => edits,
            Self::GuardOut { edits, .. } => edits,
        }
    }
}
