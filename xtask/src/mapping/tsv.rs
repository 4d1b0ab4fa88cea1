//! The format of `mapping-data/`: `#` comments, a header, then tab-separated rows sorted by their cells.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};
use hipify_mapping::Releases;

/// In a target column: HIP has nothing for it.
pub const NONE: &str = "(none)";

pub struct Row {
    /// File and line, for errors.
    pub place: String,
    cells: BTreeMap<String, String>,
}

impl Row {
    /// Empty cells at the end of a row may be left off.
    pub fn get(&self, column: &str) -> Option<&str> {
        self.cells.get(column).map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn required(&self, column: &str) -> Result<&str> {
        self.get(column).with_context(|| format!("{}: `{column}` is empty", self.place))
    }

    /// The words of a cell, in which `cu{da,}Free` stands for `cudaFree` and `cuFree`.
    pub fn words(&self, column: &str) -> Result<Vec<String>> {
        Ok(self.required(column)?.split(' ').flat_map(expanded).collect())
    }

    /// An empty cell stands for every release.
    pub fn releases(&self) -> Result<Releases> {
        Ok(self.parsed("releases")?.unwrap_or_default())
    }

    /// The `hip` column.
    pub fn target(&self) -> Result<Option<&str>> {
        Ok(Some(self.required("hip")?).filter(|hip| *hip != NONE))
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, column: &str) -> Result<Option<T>> {
        self.get(column).map(str::parse).transpose().map_err(|error| anyhow!("{}: {error}", self.place))
    }
}

fn expanded(pattern: &str) -> Vec<String> {
    let parts = pattern.split_once('{').and_then(|(start, rest)| Some((start, rest.split_once('}')?)));
    let Some((start, (choices, end))) = parts else { return vec![pattern.to_owned()] };
    choices.split(',').flat_map(|choice| expanded(&[start, choice, end].concat())).collect()
}

/// Reads a file by its path below `mapping-data/`.
pub fn read(file: &str) -> Result<Vec<Row>> {
    let path = super::data_dir().join(file);
    parse(file, &fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?)
}

fn parse(file: &str, text: &str) -> Result<Vec<Row>> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let (_, header) = lines.next().with_context(|| format!("{file} has no header"))?;
    let mut rows = Vec::new();
    let mut previous = "";
    for (number, line) in lines {
        let place = format!("{file}:{number}");
        ensure!(previous < line, "{place}: out of order or repeated; rows are sorted as by `LC_ALL=C sort`");
        ensure!(line.split('\t').count() <= header.split('\t').count(), "{place}: more cells than columns");
        let cells = header.split('\t').zip(line.split('\t'));
        rows.push(Row { place, cells: cells.map(|(column, cell)| (column.into(), cell.into())).collect() });
        previous = line;
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn cells_are_found_by_header() {
        let rows = parse("t.tsv", "# why\r\ncuda\thip\tnote\r\na\tb\r\n").unwrap();
        assert_eq!((rows[0].get("hip"), rows[0].get("note")), (Some("b"), None));
    }

    #[test]
    fn braces_stand_for_several_names() {
        let rows = parse("t.tsv", "cuda\ncu{da,}Free{,Host} other\n").unwrap();
        assert_eq!(rows[0].words("cuda").unwrap().join(" "), "cudaFree cudaFreeHost cuFree cuFreeHost other");
    }

    #[test]
    fn a_row_out_of_order_is_named() {
        let error = parse("t.tsv", "cuda\nb\na\n").err().unwrap();
        assert!(error.to_string().starts_with("t.tsv:3: out of order"));
    }
}
