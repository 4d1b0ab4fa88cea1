//! Excerpts in the manner of rustc.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use hipify_analysis::{Finding, Severity};
use hipify_workspace::{Lines, Problem};

use super::{FileFindings, Formatter};
use crate::paths::Paths;
use crate::terminal::{self, inert_line};

/// Bytes shown on each side of a finding.
const REACH: usize = 100;

pub struct Text<'a> {
    paths: &'a Paths,
    renderer: Renderer,
}

impl<'a> Text<'a> {
    pub fn new(paths: &'a Paths) -> Self {
        let renderer = if terminal::stdout_has_colour() { Renderer::styled() } else { Renderer::plain() };
        Self { paths, renderer }
    }
}

impl Formatter for Text<'_> {
    fn file(&self, file: &FileFindings, out: &mut Vec<u8>) {
        let path = inert_line(self.paths.shown(file.path).display());
        for finding in &file.findings {
            out.extend_from_slice(self.renderer.render(&[group(finding, &path, &file.lines)]).as_bytes());
            out.extend_from_slice(b"\n\n");
        }
    }

    fn document(&self, files: Vec<&[u8]>, _: &[Problem], out: &mut dyn Write) -> io::Result<()> {
        files.iter().try_for_each(|file| out.write_all(file))
    }
}

fn group<'a>(finding: &'a Finding, path: &'a str, lines: &Lines) -> Group<'a> {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
    };
    let title = level.primary_title(terminal::inert(&finding.message)).id(finding.rule.code);
    let snippet = |range, kind: AnnotationKind, label: Option<String>| {
        let excerpt = lines.excerpt(range, REACH);
        let annotation = kind.span(excerpt.highlight).label(label);
        Snippet::source(excerpt.text).line_start(lines.position(range.start).line).annotation(annotation)
    };
    // An excerpt may be cut, so the column is given apart from it.
    let at = lines.position(finding.range.start);
    let fixed = finding.fix.as_ref().map(|_| "`convert` fixes this".to_owned());
    let related = finding.related.iter().take(3);
    Group::with_title(title)
        .element(Origin::path(path).line(at.line).char_column(at.column))
        .element(snippet(&finding.range, AnnotationKind::Primary, fixed))
        .elements(
            related.map(|other| {
                snippet(&other.range, AnnotationKind::Context, Some(inert_line(&other.message)))
            }),
        )
}
