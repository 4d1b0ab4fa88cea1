//! SARIF 2.1.0.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use hipify_analysis::{Edit, Finding, Rule, Severity};
use hipify_workspace::{Lines, Problem};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::{FileFindings, Formatter, push_element, write_array};
use crate::paths::Paths;

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub struct Sarif<'a>(pub &'a Paths);

impl Sarif<'_> {
    fn artifact(&self, path: &Path) -> Value {
        let path = self.0.relative(path);
        let parts =
            path.iter().map(|part| percent_encode(part.as_encoded_bytes(), ESCAPED_IN_URI).to_string());
        json!({ "uri": parts.collect::<Vec<_>>().join("/") })
    }
}

impl Formatter for Sarif<'_> {
    fn file(&self, file: &FileFindings, out: &mut Vec<u8>) {
        let artifact = self.artifact(file.path);
        file.findings.iter().for_each(|finding| push_element(out, &result(finding, &artifact, &file.lines)));
    }

    fn document(&self, files: Vec<&[u8]>, refused: &[Problem], out: &mut dyn Write) -> io::Result<()> {
        let rules: Vec<_> = Rule::all().into_iter().map(descriptor).collect();
        let tool = json!({ "driver": { "name": "hipify-ls", "version": env!("CARGO_PKG_VERSION"), "rules": rules } });
        let notification = |problem: &Problem| {
            let location =
                json!({ "physicalLocation": { "artifactLocation": self.artifact(&problem.path) } });
            json!({ "level": "error", "message": message(&problem.message), "locations": [location] })
        };
        let invocation = json!({
            "executionSuccessful": refused.is_empty(),
            "toolExecutionNotifications": refused.iter().map(notification).collect::<Vec<_>>(),
        });
        write!(out, r#"{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{{"tool":{tool},"#)?;
        write!(out, r#""invocations":[{invocation}],"columnKind":"unicodeCodePoints","results":"#)?;
        write_array(&files, out)?;
        writeln!(out, "}}]}}")
    }
}

fn descriptor(rule: &Rule) -> Value {
    json!({
        "id": rule.code,
        "shortDescription": { "text": rule.summary },
        "help": { "text": rule.explanation, "markdown": rule.explanation },
        "defaultConfiguration": { "level": level(rule.severity) },
    })
}

fn result(finding: &Finding, artifact: &Value, lines: &Lines) -> Value {
    let place = |range| json!({ "artifactLocation": artifact, "region": region(range, lines) });
    let mut result = json!({
        "ruleId": finding.rule.code,
        "level": level(finding.severity),
        "message": message(&finding.message),
        "locations": [{ "physicalLocation": place(&finding.range) }],
    });
    if !finding.related.is_empty() {
        let related = finding.related.iter().enumerate().map(|(id, other)| {
            json!({ "id": id, "physicalLocation": place(&other.range), "message": message(&other.message) })
        });
        result["relatedLocations"] = related.collect();
    }
    // Viewers apply one fix at a time, so one that needs its group or the support header is not offered.
    let stands_alone = |fix: &&hipify_analysis::Fix| fix.group.is_none() && fix.pieces.is_empty();
    if let Some(fix) = finding.fix.as_ref().filter(stands_alone).filter(|fix| !fix.edits.is_empty()) {
        let replacement = |edit: &Edit| json!({ "deletedRegion": region(&edit.range, lines), "insertedContent": { "text": edit.text } });
        let replacements: Vec<_> = fix.edits.iter().map(replacement).collect();
        result["fixes"] = json!([{
            "description": { "text": "Convert to HIP" },
            "artifactChanges": [{ "artifactLocation": artifact, "replacements": replacements }],
        }]);
    }
    result
}

fn region(range: &Range<usize>, lines: &Lines) -> Value {
    let (start, end) = (lines.position(range.start), lines.position(range.end));
    json!({ "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column })
}

/// In a message, `{0}` would be a placeholder and `[a](b)` a link.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace("](", "] (") })
}

fn level(severity: Severity) -> &'static str {
    if severity == Severity::Info { "note" } else { severity.as_str() }
}
