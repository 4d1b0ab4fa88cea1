//! From a file's text to its findings, and from findings to one change.

use std::cmp::Reverse;
use std::path::Path;

use hipify_mapping::Library;

use crate::context::File;
use crate::reading::{Reading, Tokenized};
use crate::support::Pieces;
use crate::syntax::Trees;
use crate::{Edit, FileKind, Finding, Fix, Project, Settings, build_files, rules, suppression};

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
    /// Adds the support header's include, if the file lacks it.
    support_include: Vec<Edit>,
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
    analyze_with(text, tokenized, input, &mut Trees::default())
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
    trees: &mut Trees,
) -> Result<Analysis, Refusal> {
    within_limit(text)?;
    if !input.kind.is_source() {
        let comments = suppression::hash_comments(text);
        let findings = as_the_user_wants(build_files::check(text, input), text, &comments, input.settings);
        return Ok(Analysis { findings, support_include: Vec::new() });
    }
    if crate::support::is_generated(text) {
        return Ok(Analysis::default());
    }
    trees.begin_analysis();
    let file = File::new(Reading::resume(tokenized, text, input.kind), input);
    file.trees.replace(std::mem::take(trees));
    let mut findings = as_the_user_wants(rules::run(&file), text, &file.comments, input.settings);
    let support_include = rules::includes::support_header::settle(&file, &mut findings);
    *trees = file.trees.take();
    Ok(Analysis { findings, support_include })
}

fn as_the_user_wants(
    mut findings: Vec<Finding>,
    text: &[u8],
    comments: &[std::ops::Range<usize>],
    settings: &Settings,
) -> Vec<Finding> {
    findings.sort_by_key(|finding| (finding.range.start, Reverse(finding.range.end), finding.rule.code));
    suppression::apply(&mut findings, text, comments);
    findings.retain_mut(|finding| match settings.severities.get(finding.rule.code) {
        Some(chosen) => chosen.map(|severity| finding.severity = severity).is_some(),
        None => true,
    });
    findings
}

impl Analysis {
    /// The fixes of the chosen findings, with the rest of their groups and the includes they need.
    pub fn change(&self, chosen: impl Fn(&Finding) -> bool) -> Change {
        let fixable = || self.findings.iter().filter_map(|finding| Some((finding, finding.fix.as_ref()?)));
        let (mut groups, mut libraries) = (Vec::new(), Vec::new());
        for (finding, fix) in fixable().filter(|(finding, _)| chosen(finding)) {
            push_new(&mut groups, fix.group);
            push_new(&mut libraries, finding.library);
            push_new(&mut libraries, (!fix.pieces.is_empty()).then_some(Library::Runtime));
        }
        let is_wanted = |finding: &Finding, fix: &Fix| {
            chosen(finding)
                || fix.group.is_some_and(|group| groups.contains(&group))
                || rules::includes::declares_any_of(finding, &libraries)
        };
        self.merge(fixable().filter(|(finding, fix)| is_wanted(finding, fix)).map(|(_, fix)| fix).collect())
    }

    /// Every fix.
    pub fn conversion(&self) -> Change {
        self.change(|_| true)
    }

    /// A fix lands whole or not at all: of two that overlap, the one that starts later is left out.
    fn merge(&self, mut fixes: Vec<&Fix>) -> Change {
        loop {
            let mut edits: Vec<_> = fixes
                .iter()
                .enumerate()
                .flat_map(|(at, fix)| fix.edits.iter().map(move |edit| (edit, at)))
                .collect();
            // An include goes above the code that is inserted at the same place.
            edits.sort_by_key(|(edit, _)| (edit.range.start, edit.range.end, !edit.text.starts_with('#')));
            let mut fits = vec![true; fixes.len()];
            let mut covered = 0;
            for (edit, fix) in &edits {
                fits[*fix] &= edit.range.start >= covered;
                covered = if fits[*fix] { edit.range.end } else { covered };
            }
            if fits.contains(&false) {
                fixes = fixes.into_iter().zip(fits).filter_map(|(fix, fits)| fits.then_some(fix)).collect();
                continue;
            }
            let pieces = fixes.iter().fold(Pieces::NONE, |pieces, fix| pieces | fix.pieces);
            let mut edits: Vec<_> = edits.into_iter().map(|(edit, _)| edit.clone()).collect();
            for include in self.support_include.iter().filter(|_| !pieces.is_empty()) {
                insert_line(&mut edits, include.clone());
            }
            return Change { edits, pieces };
        }
    }
}

/// Puts a whole line after other lines that are inserted at its place, and before edits of the code there.
fn insert_line(edits: &mut Vec<Edit>, mut line: Edit) {
    let at = line.range.start;
    let comes_first =
        |edit: &Edit| edit.range.start < at || edit.range == (at..at) && edit.text.contains("#include");
    let index = edits.iter().rposition(comes_first).map_or(0, |last| last + 1);
    let free = index.checked_sub(1).map_or(at, |last| edits[last].range.end.max(at));
    line.range = free..free;
    edits.insert(index, line);
}

fn push_new<T: PartialEq>(list: &mut Vec<T>, item: Option<T>) {
    list.extend(item.filter(|item| !list.contains(item)));
}
