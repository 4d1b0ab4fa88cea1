//! The porting report: one HTML page that holds its data, its style and its script.

use std::collections::BTreeMap;

use hipify_analysis::{Finding, Rule, Severity};
use hipify_mapping::{Library, Version};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::{Analyzed, Lines, Monitor, Problem, Result, Snapshot, Tally};

/// Bytes of source shown on each side of a finding.
const REACH: usize = 70;
/// Earlier releases are not told apart.
const OLDEST: Version = hipify_mapping::Release::all()[0].rocm;

pub struct Report {
    pub html: String,
    pub tally: Tally,
    /// Files that were refused. The page lists them too.
    pub problems: Vec<Problem>,
}

/// What the findings with one message have in common.
#[derive(PartialEq, Eq, Hash, Serialize)]
struct Cause {
    code: &'static str,
    message: String,
    outcome: &'static str,
    library: Option<&'static str>,
    /// The first ROCm release that has what the code uses.
    release: Option<(u16, u16)>,
}

/// Line, column, and the source before, at and after a finding.
type Place = (usize, usize, String, String, String);

/// The findings of one cause in one file. Those that convert automatically are only counted.
#[derive(Default)]
struct Occurrences {
    count: usize,
    places: Vec<Place>,
}

/// The page's script declares the same shape.
#[derive(Serialize)]
struct Data<'a> {
    project: String,
    target: String,
    rocm: (u16, u16),
    oldest: String,
    files: Vec<String>,
    refused: Vec<String>,
    /// Summary and explanation by code.
    rules: BTreeMap<&'a str, (&'a str, &'a str)>,
    causes: Vec<&'a Cause>,
    /// File, cause, count and places.
    rows: Vec<(usize, usize, usize, &'a [Place])>,
}

impl Snapshot<'_> {
    pub fn report(&self, monitor: &dyn Monitor) -> Result<Report> {
        let rocm = self.workspace.target().rocm;
        let scan = self.scan(monitor, |analyzed| {
            let path = analyzed.file.path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            (path, Tally::of_file(&analyzed.analysis.findings), by_cause(&analyzed, rocm))
        })?;
        let mut data = Data {
            project: self.workspace.root().file_name().unwrap_or_default().to_string_lossy().into_owned(),
            target: self.workspace.target().to_string(),
            rocm: (rocm.major, rocm.minor),
            oldest: OLDEST.to_string(),
            files: scan.results.iter().map(|file| file.0.clone()).collect(),
            refused: scan.problems.iter().map(Problem::to_string).collect(),
            rules: Rule::all()
                .into_iter()
                .map(|rule| (rule.code, (rule.summary, rule.explanation)))
                .collect(),
            causes: Vec::new(),
            rows: Vec::new(),
        };
        let mut numbers = FxHashMap::default();
        for (file, (_, _, causes)) in scan.results.iter().enumerate() {
            for (cause, found) in causes {
                let number = *numbers.entry(cause).or_insert_with(|| {
                    data.causes.push(cause);
                    data.causes.len() - 1
                });
                data.rows.push((file, number, found.count, &found.places));
            }
        }
        let (html, tally) = (page(&data), scan.results.iter().map(|file| file.1).sum());
        Ok(Report { html, tally, problems: scan.problems })
    }
}

fn by_cause(analyzed: &Analyzed, rocm: Version) -> Vec<(Cause, Occurrences)> {
    let lines = std::cell::LazyCell::new(|| Lines::new(analyzed.text));
    let mut causes: Vec<(Cause, Occurrences)> = Vec::new();
    let mut numbers = FxHashMap::default();
    for finding in &analyzed.analysis.findings {
        let key = (finding.rule.code, finding.message.as_str(), outcome(finding));
        let number = *numbers.entry(key).or_insert_with(|| {
            causes.push((cause(finding, analyzed.text, rocm), Occurrences::default()));
            causes.len() - 1
        });
        let found = &mut causes[number].1;
        found.count += 1;
        if finding.fix.is_none() {
            let (at, excerpt) = (lines.position(finding.range.start), lines.excerpt(&finding.range, REACH));
            let (text, hit) = (excerpt.text, excerpt.highlight);
            let (before, after) = (text[..hit.start].trim_start(), &text[hit.end..]);
            found.places.push((at.line, at.column, before.into(), text[hit].into(), after.into()));
        }
    }
    causes
}

fn outcome(finding: &Finding) -> &'static str {
    match finding.severity {
        _ if finding.fix.is_some() => "automatic",
        Severity::Error => "blocks",
        Severity::Warning => "risky",
        Severity::Info => "note",
    }
}

fn cause(finding: &Finding, text: &[u8], rocm: Version) -> Cause {
    // A name that converts although the target lacks it comes from the support header.
    let added = finding
        .entry
        .and_then(|entry| entry.hip_life.added)
        .filter(|added| OLDEST < *added && *added <= rocm);
    let family = || hipify_mapping::family(&text[finding.range.clone()]).map(|family| family.title);
    let release = finding.needs_rocm.or(added.filter(|_| finding.fix.is_some()));
    Cause {
        code: finding.rule.code,
        message: finding.message.clone(),
        outcome: outcome(finding),
        library: finding.library.map(Library::cuda_name).or_else(family),
        release: release.map(|release| (release.major, release.minor)),
    }
}

/// Users' text is only ever in the JSON, where no `<` is left to end the element that holds it.
fn page(data: &Data) -> String {
    let json = serde_json::to_string(data).expect("plain data always serialises").replace('<', "\\u003c");
    format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        data = json,
        script = include_str!("page.js"),
    )
}
