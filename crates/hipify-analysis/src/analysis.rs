//! From a file's text to its findings, and from findings to one change.

use std::path::Path;

use hipify_mapping::Library;

use crate::index::Reading;
use crate::port::{self, File};
use crate::proposal::Proposal;
use crate::render::{self, CompatHeader, SupportInclude};
use crate::semantic::Model;
use crate::support::{self, Pieces};
use crate::suppression::Suppressions;
use crate::syntax::KeptTrees;
use crate::{
    Edit, FileKind, Finding, Fix, Mode, Project, Settings, Tokenized, build_files, resolver, rules,
    unconverted,
};

/// Larger files are refused.
pub const MAX_FILE_BYTES: usize = 32 << 20;

#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// Relative to the project's root.
    pub path: &'a Path,
    pub kind: FileKind,
    pub settings: &'a Settings,
    pub project: &'a Project,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Analysis {
    /// Sorted by position, with suppressions and the user's severities applied.
    pub findings: Vec<Finding>,
    support_include: SupportInclude,
}

/// Sorted edits that do not overlap, and what the support header must hold once they are applied.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Change {
    pub edits: Vec<Edit>,
    pub pieces: Pieces,
}

/// A file past a limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

pub fn analyze(text: &[u8], input: &Input) -> Result<Analysis, Refusal> {
    analyze_tokenized(text, Tokenized::default(), input)
}

/// `tokenized` must come from the same `text`.
pub fn analyze_tokenized(text: &[u8], tokenized: Tokenized, input: &Input) -> Result<Analysis, Refusal> {
    analyze_with(text, tokenized, input, &mut None)
}

pub(crate) fn within_limit(text: &[u8]) -> Result<(), Refusal> {
    if text.len() > MAX_FILE_BYTES {
        return Err(Refusal(format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok(())
}

pub(crate) fn analyze_with(
    text: &[u8],
    tokenized: Tokenized,
    input: &Input,
    kept: &mut Option<KeptTrees>,
) -> Result<Analysis, Refusal> {
    within_limit(text)?;
    if input.kind == FileKind::Unconverted {
        let findings = unconverted::check(text, input.path, input.project.index());
        return Ok(Analysis::of_findings(findings, &Suppressions::in_build_file(text, input.settings)));
    }
    if !input.kind.is_source() {
        return Ok(analyze_build_file(text, input));
    }
    if support::is_generated(text) {
        return Ok(Analysis::of_findings(
            support::upkeep::check(text),
            &Suppressions::new(text, &[], input.settings),
        ));
    }
    let file = input.file(Reading::resume(tokenized, text, input.kind), kept.take());
    let analysis = analyze_source(&file, rules::propose(&file));
    *kept = file.model.into_kept_trees();
    Ok(analysis)
}

impl<'a> Input<'a> {
    pub(crate) fn file(&self, reading: Reading<'a>, kept: Option<KeptTrees>) -> File<'a> {
        File::new(Model::new(reading, self.path, self.kind, self.project.index(), kept), self.settings)
    }
}

fn analyze_build_file(text: &[u8], input: &Input) -> Analysis {
    let Input { path, kind, settings, project } = *input;
    let findings =
        build_files::check(text, &build_files::Input { path, kind, settings, project: &project.files });
    let suppressions = Suppressions::in_build_file(text, settings);
    let standing = resolve(findings.into_iter().map(Proposal::from).collect(), &suppressions);
    Analysis {
        findings: suppressions.with_severities(render::conversion(text, standing)),
        ..Analysis::default()
    }
}

fn analyze_source(file: &File, proposals: Vec<Proposal>) -> Analysis {
    let suppressions = Suppressions::new(file.text(), file.comments(), file.settings);
    let standing = resolve(completed(file, proposals), &suppressions);
    let mut findings = if file.keeps_cuda_spelling() {
        // This rendering reports under codes of its own, which the user may have turned off too.
        suppressions.without_those_off(render::one_source(file, standing))
    } else {
        render::conversion(file.text(), standing)
    };
    let support_include = SupportInclude::for_findings(file, &mut findings);
    Analysis { findings: suppressions.with_severities(findings), support_include }
}

/// Adds the proposals that depend on the errors of the others, and drops those in code that no AMD build compiles.
fn completed(file: &File, mut proposals: Vec<Proposal>) -> Vec<Proposal> {
    proposals.retain(|proposal| !file.is_inactive(proposal.finding.range.start));
    port::soften_errors_in_unused_code(file, &mut proposals);
    rules::choose_branches(file, &mut proposals, resolver::standing_errors);
    proposals.extend(rules::port_mark::to_keep_warnings(file, &proposals));
    proposals.extend(rules::too_complex::check(file));
    proposals
}

fn resolve(mut proposals: Vec<Proposal>, suppressions: &Suppressions) -> Vec<Proposal> {
    proposals.extend(suppressions.misspelt_codes().map(Proposal::from));
    resolver::sort(&mut proposals);
    let is_off =
        suppressions.are_off(&proposals.iter().map(|proposal| &proposal.finding).collect::<Vec<_>>());
    resolver::resolve(proposals, &is_off)
}

impl CompatHeader {
    /// What one source needs of the headers. A name must be mapped even where the user has silenced its finding.
    pub fn of(text: &[u8], input: &Input) -> Result<Self, Refusal> {
        within_limit(text)?;
        if support::is_generated(text) {
            return Ok(Self::default());
        }
        let settings = Settings { mode: Mode::Header, ..input.settings.clone() };
        let file = Input { settings: &settings, ..*input }.file(Reading::new(text, input.kind), None);
        let mut proposals = completed(&file, rules::propose(&file));
        resolver::sort(&mut proposals);
        let is_off = vec![false; proposals.len()];
        Ok(Self::from_proposals(&file, resolver::resolve(proposals, &is_off)))
    }
}

impl Analysis {
    /// For findings that do not compete, and so need no resolver.
    fn of_findings(mut findings: Vec<Finding>, suppressions: &Suppressions) -> Self {
        findings.sort_by_key(|finding| finding.range.start);
        Self {
            findings: suppressions.with_severities(suppressions.without_those_off(findings)),
            ..Self::default()
        }
    }

    /// The fixes of the chosen findings, with the rest of their groups and the includes they need.
    pub fn change(&self, chosen: impl Fn(&Finding) -> bool) -> Change {
        let mut change = self.fixes(chosen);
        if !change.pieces.is_empty() {
            change.edits.extend(self.support_include.edits());
        }
        crate::edit::sort(&mut change.edits);
        change
    }

    /// Every fix.
    pub fn conversion(&self) -> Change {
        self.change(|_| true)
    }

    /// Every fix, with the support code itself in place of an include of the support header. `present` is what a
    /// support header holds, if the file includes one.
    pub fn standalone_conversion(&self, present: Pieces) -> Vec<Edit> {
        let Change { mut edits, pieces } = self.fixes(|_| true);
        if !pieces.is_empty() {
            edits.extend(self.support_include.inline_edits(pieces, present));
        }
        crate::edit::sort(&mut edits);
        edits
    }

    fn fixes(&self, chosen: impl Fn(&Finding) -> bool) -> Change {
        let fixable = || self.findings.iter().filter_map(|finding| Some((finding, finding.fix.as_ref()?)));
        let (mut groups, mut libraries) = (Vec::new(), Vec::new());
        for (finding, fix) in fixable().filter(|(finding, _)| chosen(finding)) {
            push_new(&mut groups, fix.group);
            push_new(&mut libraries, finding.library);
            push_new(&mut libraries, (!fix.pieces.is_empty()).then_some(Library::Runtime));
        }
        let is_needed = |library| {
            let is_core = matches!(library, Library::Runtime | Library::Driver | Library::Device);
            libraries.contains(&library) || is_core && !libraries.is_empty()
        };
        let is_wanted = |finding: &Finding, fix: &Fix| {
            chosen(finding)
                || fix.group.is_some_and(|group| groups.contains(&group))
                || fix.brings_header && finding.library.is_some_and(is_needed)
        };
        let mut change = Change::default();
        for (_, fix) in fixable().filter(|(finding, fix)| is_wanted(finding, fix)) {
            change.edits.extend_from_slice(&fix.edits);
            change.pieces |= fix.pieces;
        }
        change
    }
}

fn push_new<T: PartialEq>(list: &mut Vec<T>, item: Option<T>) {
    list.extend(item.filter(|item| !list.contains(item)));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn program() -> impl Strategy<Value = String> {
        let rules = rules::all().filter(|rule| rule.example.file == "example.cu");
        let samples: Vec<_> =
            rules.flat_map(|rule| rule.look_alikes.iter().copied().chain([rule.example.before])).collect();
        prop::collection::vec(prop::sample::select(samples), 1..6).prop_map(|parts| parts.concat())
    }

    proptest! {
        #![proptest_config(Config { cases: 256, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_order_of_the_rules_does_not_matter(
            text in program(),
            order in Just((0..rules::checks().count()).collect::<Vec<_>>()).prop_shuffle(),
        ) {
            let (settings, project) = (Settings::default(), Project::default());
            let input = Input { path: Path::new("a.cu"), kind: FileKind::Cuda, settings: &settings, project: &project };
            let file = input.file(Reading::new(text.as_bytes(), input.kind), None);
            let (checks, mut proposals) = (rules::checks().collect::<Vec<_>>(), Vec::new());
            order.into_iter().for_each(|position| checks[position](&file, &mut proposals));
            prop_assert_eq!(analyze_source(&file, proposals), analyze(text.as_bytes(), &input).unwrap());
        }
    }
}
