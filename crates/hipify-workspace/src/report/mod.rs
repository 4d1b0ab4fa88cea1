//! The porting report: one HTML page that holds its data, its style and its script.

mod releases;

use std::collections::BTreeMap;

use hipify_analysis::{Finding, Rule, Severity};
use hipify_mapping::{Library, Release};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::{Analyzed, Lines, Monitor, Problem, Result, Snapshot, Tally, is_hip_code};
use releases::Need;

/// Bytes of source shown on each side of a finding.
const REACH: usize = 70;
/// The scripts share one scope, and the last starts the page.
const SCRIPTS: [&str; 8] = [
    include_str!("page/data.js"),
    include_str!("page/elements.js"),
    include_str!("page/filters.js"),
    include_str!("page/findings.js"),
    include_str!("page/navigation.js"),
    include_str!("page/overview.js"),
    include_str!("page/releases.js"),
    include_str!("page/start.js"),
];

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
}

/// A line and a column, with the source before, at and after a finding that is left for a person.
#[derive(Serialize)]
#[serde(untagged)]
enum Place {
    Automatic(usize, usize),
    Quoted(usize, usize, String, String, String),
}

/// What the report takes from one file.
struct File {
    path: String,
    is_hip: bool,
    tally: Tally,
    causes: Vec<(Cause, Vec<Place>)>,
    needs: BTreeMap<Need, Vec<usize>>,
}

/// `page/data.js` declares the same shape.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    project: String,
    target: String,
    rocm: String,
    releases: Vec<String>,
    files: Vec<&'a str>,
    hip_files: usize,
    refused: Vec<String>,
    passed_over: Vec<String>,
    /// Summary and explanation by code.
    rules: BTreeMap<&'a str, (&'a str, &'a str)>,
    causes: Vec<&'a Cause>,
    /// File, cause and places.
    rows: Vec<(usize, usize, &'a [Place])>,
    needs: Vec<(&'a Need, Vec<LinesOfFile<'a>>)>,
}

type LinesOfFile<'a> = (usize, &'a [usize]);

impl Snapshot<'_> {
    pub fn report(&self, monitor: &dyn Monitor) -> Result<Report> {
        let project = self.index.project();
        let scan = self.scan(monitor, |analyzed| File {
            path: analyzed.file.path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
            is_hip: is_hip_code(analyzed.text, analyzed.file.kind),
            tally: Tally::of_file(&analyzed.analysis.findings),
            causes: by_cause(&analyzed),
            needs: releases::needs(
                analyzed.text,
                &self.workspace.input(&analyzed.file.path, analyzed.file.kind, &project),
            ),
        })?;
        let (mut causes, mut rows, mut numbers) = (Vec::new(), Vec::new(), FxHashMap::default());
        let mut needs = BTreeMap::<_, Vec<_>>::new();
        for (file_number, file) in scan.results.iter().enumerate() {
            for (cause, places) in &file.causes {
                let cause_number = *numbers.entry(cause).or_insert_with(|| {
                    causes.push(cause);
                    causes.len() - 1
                });
                rows.push((file_number, cause_number, &places[..]));
            }
            for (need, lines) in &file.needs {
                needs.entry(need).or_default().push((file_number, &lines[..]));
            }
        }
        let data = Data {
            project: self.workspace.root().file_name().unwrap_or_default().to_string_lossy().into_owned(),
            target: self.workspace.target().to_string(),
            rocm: self.workspace.target().rocm.to_string(),
            releases: Release::all().iter().map(|release| release.rocm.to_string()).collect(),
            files: scan.results.iter().map(|file| file.path.as_str()).collect(),
            hip_files: scan.results.iter().filter(|file| file.is_hip).count(),
            refused: scan.problems.iter().map(Problem::to_string).collect(),
            passed_over: self.notes().iter().map(Problem::to_string).collect(),
            rules: Rule::all()
                .into_iter()
                .map(|rule| (rule.code, (rule.summary, rule.explanation)))
                .collect(),
            causes,
            rows,
            needs: needs.into_iter().collect(),
        };
        let (html, tally) = (page(&data), scan.results.iter().map(|file| file.tally).sum());
        Ok(Report { html, tally, problems: scan.problems })
    }
}

fn by_cause(analyzed: &Analyzed) -> Vec<(Cause, Vec<Place>)> {
    let lines = std::cell::LazyCell::new(|| Lines::new(analyzed.text));
    let mut causes: Vec<(Cause, Vec<Place>)> = Vec::new();
    let mut numbers = FxHashMap::default();
    for finding in &analyzed.analysis.findings {
        let (code, outcome) = (finding.rule.code, outcome(finding));
        let number = *numbers.entry((code, finding.message.as_str(), outcome)).or_insert_with(|| {
            let library = library(finding, analyzed.text);
            causes.push((Cause { code, message: finding.message.clone(), outcome, library }, Vec::new()));
            causes.len() - 1
        });
        let at = lines.position(finding.range.start);
        causes[number].1.push(if finding.fix.is_some() {
            Place::Automatic(at.line, at.column)
        } else {
            let excerpt = lines.excerpt(&finding.range, REACH);
            let (text, hit) = (excerpt.text, excerpt.highlight);
            let (before, after) = (text[..hit.start].trim_start(), &text[hit.end..]);
            Place::Quoted(at.line, at.column, before.into(), text[hit].into(), after.into())
        });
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

/// A library's names, headers and link flags are all filed under it.
fn library(finding: &Finding, text: &[u8]) -> Option<&'static str> {
    let word = &text[finding.range.clone()];
    let family = hipify_mapping::family(word).map(|family| family.title);
    let known = family.or(finding.library.map(Library::cuda_name));
    known.or_else(|| hipify_mapping::file_owner(str::from_utf8(word).ok()?))
}

/// Users' text is only ever in the JSON, where no `<` is left to end the element that holds it.
fn page(data: &Data) -> String {
    let json = serde_json::to_string(data).expect("plain data always serialises").replace('<', "\\u003c");
    format!(
        include_str!("page/page.html"),
        style = include_str!("page/page.css"),
        data = json,
        script = SCRIPTS.concat(),
    )
}
