//! Findings as diagnostics.

use std::hash::BuildHasher;

use hipify_analysis::{Finding, Severity};
use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, Location, Range, Url};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::peer::Peer;
use crate::positions::Positions;
use crate::transport;

/// Like lsp-types' own, but borrowing: a large file has thousands, and they go out at each keystroke.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Diagnostic<'a> {
    range: Range,
    severity: DiagnosticSeverity,
    code: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    code_description: Option<Link>,
    source: &'static str,
    message: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related_information: Vec<DiagnosticRelatedInformation>,
}

#[derive(Serialize)]
struct Link {
    href: &'static str,
}

impl<'a> Diagnostic<'a> {
    fn new(range: Range, severity: Severity, code: &'a str, message: &'a str) -> Self {
        let severity = match severity {
            Severity::Info => DiagnosticSeverity::INFORMATION,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Error => DiagnosticSeverity::ERROR,
        };
        Self {
            range,
            severity,
            code,
            code_description: None,
            source: "hipify",
            message,
            related_information: Vec::new(),
        }
    }

    pub fn not_analysed(why: &'a str) -> Self {
        Self::new(Range::default(), Severity::Warning, "not-analysed", why)
    }

    pub fn of(finding: &'a Finding, positions: &Positions, uri: &Url, peer: Peer) -> Self {
        let related = finding.related.iter().filter(|_| peer.related_information).map(|related| {
            DiagnosticRelatedInformation {
                location: Location::new(uri.clone(), positions.range(&related.range)),
                message: related.message.clone(),
            }
        });
        Self {
            code_description: finding
                .library
                .filter(|_| peer.code_links)
                .map(|library| Link { href: library.docs_url() }),
            related_information: related.collect(),
            ..Self::new(
                positions.range(&finding.range),
                finding.severity,
                finding.rule.code,
                &finding.message,
            )
        }
    }
}

/// The diagnostics of one file, as JSON. The default is none.
#[derive(Default)]
pub struct Diagnostics(Option<Box<RawValue>>);

impl Diagnostics {
    fn new(list: &[Diagnostic]) -> Self {
        Self((!list.is_empty()).then(|| to_raw_value(list).expect("diagnostics have only strings as keys")))
    }

    pub fn of_open(findings: &[Finding], positions: &Positions, uri: &Url, peer: Peer) -> Self {
        Self::new(
            &findings.iter().map(|finding| Diagnostic::of(finding, positions, uri, peer)).collect::<Vec<_>>(),
        )
    }

    /// Only warnings and errors, so that the editor's list of problems is the to-do list of the port.
    pub fn of_closed(
        findings: &[Finding],
        positions: impl FnOnce() -> Positions,
        uri: &Url,
        peer: Peer,
    ) -> Self {
        let positions = std::cell::LazyCell::new(positions);
        let shown = findings.iter().filter(|finding| finding.severity > Severity::Info);
        Self::new(&shown.map(|finding| Diagnostic::of(finding, &positions, uri, peer)).collect::<Vec<_>>())
    }

    pub fn not_analysed(why: &str) -> Self {
        Self::new(&[Diagnostic::not_analysed(why)])
    }

    pub fn broken_settings(range: Range, why: &str) -> Self {
        Self::new(&[Diagnostic::new(range, Severity::Error, "settings", why)])
    }

    /// Stands for the list when asking whether the editor has it already. `None` if it is empty.
    pub fn digest(&self) -> Option<u64> {
        self.0.as_ref().map(|json| rustc_hash::FxBuildHasher.hash_one(json.get()))
    }

    pub fn publish(&self, uri: &Url, version: Option<i32>) {
        #[derive(Serialize)]
        struct Params<'a> {
            uri: &'a Url,
            #[serde(skip_serializing_if = "Option::is_none")]
            version: Option<i32>,
            diagnostics: &'a RawValue,
        }
        let none = || serde_json::from_str("[]").expect("this is JSON");
        let diagnostics = self.0.as_deref().unwrap_or_else(none);
        transport::notify("textDocument/publishDiagnostics", Params { uri, version, diagnostics });
    }
}
