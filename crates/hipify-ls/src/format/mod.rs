//! The output formats of `check`.

mod github;
mod json;
mod sarif;
mod text;

use std::io::{self, Write};
use std::path::Path;

use hipify_analysis::Finding;
use hipify_workspace::{Lines, Problem};

use crate::args::Format;
use crate::paths::Paths;

/// The code under which a refused file appears among the findings.
const REFUSED: &str = "file-refused";

pub struct FileFindings<'a> {
    pub path: &'a Path,
    pub lines: Lines<'a>,
    pub findings: Vec<&'a Finding>,
}

/// Files are formatted in parallel, while their text is at hand, and joined at the end.
pub trait Formatter: Sync {
    fn file(&self, file: &FileFindings, out: &mut Vec<u8>);

    fn document(&self, files: Vec<&[u8]>, refused: &[Problem], out: &mut dyn Write) -> io::Result<()>;
}

pub fn formatter(format: Format, paths: &Paths) -> Box<dyn Formatter + '_> {
    match format {
        Format::Text => Box::new(text::Text::new(paths)),
        Format::Json => Box::new(json::Json(paths)),
        Format::Sarif => Box::new(sarif::Sarif(paths)),
        Format::Github => Box::new(github::Github(paths)),
    }
}

/// Adds an element of a JSON array, after a comma.
fn push_element(out: &mut Vec<u8>, element: &impl serde::Serialize) {
    out.extend_from_slice(b",\n");
    serde_json::to_writer(out, element).expect("plain data always serialises to memory");
}

/// The array of what [`push_element`] made.
fn write_array(parts: &[&[u8]], out: &mut dyn Write) -> io::Result<()> {
    let mut parts = parts.iter().filter(|part| !part.is_empty());
    let Some(first) = parts.next() else { return out.write_all(b"[]") };
    out.write_all(b"[")?;
    out.write_all(&first[1..])?;
    parts.try_for_each(|part| out.write_all(part))?;
    out.write_all(b"\n]")
}
