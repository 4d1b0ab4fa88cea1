//! The workflow commands that GitHub Actions shows as annotations.

use std::io::{self, Write};
use std::path::Path;

use hipify_analysis::Severity;
use hipify_workspace::Problem;

use super::{FileFindings, Formatter, REFUSED};
use crate::paths::{Paths, portable};
use crate::terminal::inert;

pub struct Github<'a>(pub &'a Paths);

impl Github<'_> {
    fn command(&self, level: &str, path: &Path, place: &str, code: &str, message: &str) -> String {
        let file = data(&portable(&self.0.relative(path))).replace(':', "%3A").replace(',', "%2C");
        format!("::{level} file={file},{place}title={code}::{}\n", data(message))
    }
}

impl Formatter for Github<'_> {
    fn file(&self, file: &FileFindings, out: &mut Vec<u8>) {
        for finding in &file.findings {
            let level = if finding.severity == Severity::Info { "notice" } else { finding.severity.as_str() };
            let (start, end) =
                (file.lines.position(finding.range.start), file.lines.position(finding.range.end));
            let mut place = format!("line={},endLine={},", start.line, end.line);
            // GitHub takes columns only for an annotation within one line.
            if start.line == end.line {
                place += &format!("col={},endColumn={},", start.column, end.column);
            }
            out.extend(self.command(level, file.path, &place, finding.rule.code, &finding.message).bytes());
        }
    }

    fn document(&self, files: Vec<&[u8]>, refused: &[Problem], out: &mut dyn Write) -> io::Result<()> {
        files.iter().try_for_each(|file| out.write_all(file))?;
        let refusal = |problem: &Problem| self.command("error", &problem.path, "", REFUSED, &problem.message);
        refused.iter().try_for_each(|problem| out.write_all(refusal(problem).as_bytes()))
    }
}

fn data(text: &str) -> String {
    inert(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}
