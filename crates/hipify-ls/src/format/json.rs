//! One JSON array, with an object on each line.

use std::io::{self, Write};

use hipify_workspace::Problem;
use serde::Serialize;

use super::{FileFindings, Formatter, REFUSED, push_element, write_array};
use crate::paths::{Paths, portable};

pub struct Json<'a>(pub &'a Paths);

#[derive(Serialize)]
struct Record<'a> {
    path: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    severity: &'a str,
    code: &'a str,
    message: &'a str,
    fixable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    library: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs_rocm: Option<String>,
}

impl Formatter for Json<'_> {
    fn file(&self, file: &FileFindings, out: &mut Vec<u8>) {
        let path = portable(&self.0.relative(file.path));
        for finding in &file.findings {
            let (start, end) =
                (file.lines.position(finding.range.start), file.lines.position(finding.range.end));
            let record = Record {
                path: &path,
                line: start.line,
                column: start.column,
                end_line: end.line,
                end_column: end.column,
                severity: finding.severity.as_str(),
                code: finding.rule.code,
                message: &finding.message,
                fixable: finding.fix.is_some(),
                library: finding.library.map(|library| library.cuda_name()),
                needs_rocm: finding.needs_rocm.map(|release| release.to_string()),
            };
            push_element(out, &record);
        }
    }

    fn document(&self, files: Vec<&[u8]>, refused: &[Problem], out: &mut dyn Write) -> io::Result<()> {
        let mut refusals = Vec::new();
        for problem in refused {
            let record = Record {
                path: &portable(&self.0.relative(&problem.path)),
                line: 1,
                column: 1,
                end_line: 1,
                end_column: 1,
                severity: "error",
                code: REFUSED,
                message: &problem.message,
                fixable: false,
                library: None,
                needs_rocm: None,
            };
            push_element(&mut refusals, &record);
        }
        write_array(&[files, vec![&refusals]].concat(), out)?;
        writeln!(out)
    }
}
