//! What a file needs of a ROCm release, whatever the target is and however far it has been converted.

use std::collections::BTreeMap;

use hipify_mapping::{HipName, IncludeTarget, Release, Status, Version};

use crate::index::Reading;
use crate::port::File;
use crate::{Finding, Input, Refusal, Settings, Severity, Tokenized, analyze, support};

/// A name or a header that some releases have and others lack.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Requirement {
    /// As HIP spells it.
    pub name: String,
    /// For each of [`Release::all`], whether it has the name.
    pub is_in: Vec<bool>,
    /// The first of those is only the first that is known to have it.
    pub may_be_older: bool,
}

impl Requirement {
    /// `None` if all releases have the name, or none has: it then decides nothing.
    fn new(name: &str, is_in: impl Fn(Version) -> bool) -> Option<Self> {
        let is_in: Vec<_> = Release::all().iter().map(|release| is_in(release.rocm)).collect();
        (is_in.contains(&true) && is_in.contains(&false)).then(|| Self {
            name: name.into(),
            is_in,
            may_be_older: false,
        })
    }
}

/// By the byte at which each is used.
pub fn requirements(text: &[u8], input: &Input) -> Result<BTreeMap<usize, Requirement>, Refusal> {
    let mut found = BTreeMap::new();
    if !input.kind.is_source() || support::is_generated(text) {
        return Ok(found);
    }
    // Only the rules know what they can supply or avoid. What they cannot is an error in the oldest release if it
    // came later, and in the newest if it was removed.
    for release in [Release::all().first(), Release::all().last()].into_iter().flatten() {
        let settings = Settings { rocm: release.rocm, severities: BTreeMap::new(), ..input.settings.clone() };
        let findings = analyze(text, &Input { settings: &settings, ..*input })?.findings;
        // In code that only some builds compile, such an error has become a warning.
        let is_removed = |finding: &Finding| {
            finding.entry.is_some_and(|entry| matches!(entry.status(release.rocm), Status::Removed { .. }))
        };
        let left =
            findings.iter().filter(|finding| finding.severity > Severity::Info && finding.fix.is_none());
        let errors = left.filter(|finding| finding.needs_rocm.is_some() || is_removed(finding));
        found.extend(errors.filter_map(|error| Some((error.range.start, of_error(error, text)?))));
    }
    found.extend(of_hip_code(&input.file(Reading::resume(Tokenized::default(), text, input.kind), None)));
    Ok(found)
}

fn of_error(error: &Finding, text: &[u8]) -> Option<Requirement> {
    let written = str::from_utf8(&text[error.range.clone()]).ok()?;
    if let Some(entry) = error.entry.filter(|entry| entry.cuda == written) {
        let name = entry.hip.or(entry.successor.map(|(successor, _)| successor))?;
        let is_in =
            |rocm| matches!(entry.status(rocm), Status::Same | Status::Renamed(_) | Status::Rewrite(_));
        if let Some(requirement) = Requirement::new(name, is_in) {
            return Some(Requirement { may_be_older: entry.added_by, ..requirement });
        }
    }
    let since = error.needs_rocm?;
    match hipify_mapping::include(written).map(|header| header.target) {
        Some(IncludeTarget::Path(path)) => Requirement::new(&path, |rocm| since <= rocm),
        _ => Requirement::new(written, |rocm| since <= rocm),
    }
}

fn of_hip_code(file: &File) -> Vec<(usize, Requirement)> {
    let mut found = Vec::new();
    for word in file.words(|word| {
        word.windows(3).any(|part| part.eq_ignore_ascii_case(b"hip")) || word.starts_with(b"__AMD")
    }) {
        let name = word.text();
        let Some(requirement) = of_hip_name(name) else { continue };
        let uses = file.uses(name).filter(|token| token.is_code());
        found.extend(uses.map(|token| (token.bytes().start, requirement.clone())));
    }
    for include in file.includes().filter(|include| file.resolve(include).is_none()) {
        let is_in = |rocm| HipName::lacking_header(&include.path, rocm).is_none();
        found.extend(
            Requirement::new(&include.path, is_in).map(|requirement| (include.bytes.start, requirement)),
        );
    }
    found.retain(|(offset, requirement)| !is_guarded(file, *offset, &requirement.name));
    found
}

fn of_hip_name(name: &str) -> Option<Requirement> {
    // A release that is only known to have the name is still the lowest that can be promised.
    let source = hipify_mapping::source_of(name).filter(|entry| entry.added_by && entry.hip == Some(name));
    let known_from = source.and_then(|entry| entry.hip_life.added);
    let is_in = |rocm| HipName::lacking(name, rocm).is_none() && known_from.is_none_or(|first| first <= rocm);
    Some(Requirement { may_be_older: known_from.is_some(), ..Requirement::new(name, is_in)? })
}

/// Whether the code tests the release, or whether it has `name`, and so serves those that lack it too.
fn is_guarded(file: &File, offset: usize, name: &str) -> bool {
    let asks_for_release = |tested: &str| {
        let lower = tested.to_ascii_lowercase();
        tested == name
            || tested == "__has_include"
            || lower.contains("version") && (lower.contains("hip") || lower.contains("roc"))
    };
    let mut branches = file.branches_around(offset).flat_map(|branch| branch.conditional().branches());
    branches.any(|branch| branch.names().any(|tested| asks_for_release(tested.text())))
}
