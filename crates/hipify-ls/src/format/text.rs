//! Excerpts in the manner of rustc.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use hipify_analysis::{Finding, Related, Severity};
use hipify_workspace::{Excerpt, Lines, Problem};

use super::{FileFindings, Formatter};
use crate::paths::Paths;
use crate::terminal::{self, inert_line};

/// Bytes shown on each side of a finding.
const REACH: usize = 100;
const MOST_NOTES: usize = 5;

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
            out.extend_from_slice(self.render(finding, &path, &file.lines).as_bytes());
            out.extend_from_slice(b"\n\n");
        }
    }

    fn document(&self, files: Vec<&[u8]>, _: &[Problem], out: &mut dyn Write) -> io::Result<()> {
        files.iter().try_for_each(|file| out.write_all(file))
    }
}

impl Text<'_> {
    fn render(&self, finding: &Finding, path: &str, lines: &Lines) -> String {
        let level = match finding.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Info => Level::INFO,
        };
        let title = level.primary_title(terminal::inert(&finding.message)).id(finding.rule.code);
        let at = lines.position(finding.range.start);
        let Excerpt { text, highlight } = lines.excerpt(&finding.range, REACH);
        let column_in_excerpt = text[..highlight.start].chars().count() + 1;
        let label = finding.fix.as_ref().map(|_| "`convert` fixes this");
        let mark = AnnotationKind::Primary.span(highlight).label(label);
        let snippet = Snippet::source(text).path(path).line_start(at.line).annotation(mark);
        let note = |other: &Related| {
            let line = lines.position(other.range.start).line;
            Level::NOTE.message(inert_line(format_args!("line {line}: {}", other.message)))
        };
        let group = title.element(snippet).elements(finding.related.iter().take(MOST_NOTES).map(note));
        // The renderer counts columns from the start of the excerpt, which a long line's is not.
        let place = |column| format!("{path}:{}:{column}", at.line);
        self.renderer.render(&[group]).replacen(&place(column_in_excerpt), &place(at.column), 1)
    }
}
