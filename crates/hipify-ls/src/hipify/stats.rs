//! Statistics, in the layouts that scripts read from hipify-perl and hipify-clang.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use hipify_analysis::{Construct, Edit, Finding, Severity};
use hipify_workspace::{Analyzed, Lines};

use super::category::{self, Ranked};
use crate::terminal::inert_line;

#[derive(PartialEq, Eq, PartialOrd, Ord, Clone)]
struct Reference {
    name: String,
    /// `None` if it is left unconverted.
    becomes: Option<String>,
    kind: Ranked,
    api: Ranked,
}

#[derive(Default)]
pub struct Stats {
    references: BTreeMap<Reference, usize>,
    warnings: usize,
    replaced_bytes: usize,
    bytes: usize,
    changed_lines: usize,
    lines: usize,
}

impl Stats {
    pub fn of(analyzed: &Analyzed, edits: &[Edit], warnings: usize) -> Self {
        let (text, lines) = (analyzed.text, Lines::new(analyzed.text));
        let mut references = BTreeMap::new();
        for at_one_place in analyzed.analysis.findings.chunk_by(|a, b| a.range == b.range) {
            let candidates = at_one_place.iter().filter_map(|finding| reference(finding, text));
            if let Some(found) = candidates.min_by_key(|found| found.becomes.is_none()) {
                *references.entry(found).or_default() += 1;
            }
        }
        let mut changed: Vec<_> = edits.iter().map(|edit| lines.position(edit.range.start).line).collect();
        changed.dedup();
        Self {
            references,
            warnings,
            replaced_bytes: edits.iter().map(|edit| edit.range.len()).sum(),
            bytes: text.len(),
            changed_lines: changed.len(),
            lines: lines.position(text.len()).line - 1,
        }
    }

    fn add(mut self, other: &Self) -> Self {
        for (reference, count) in &other.references {
            *self.references.entry(reference.clone()).or_default() += count;
        }
        self.warnings += other.warnings;
        self.replaced_bytes += other.replaced_bytes;
        self.bytes += other.bytes;
        self.changed_lines += other.changed_lines;
        self.lines += other.lines;
        self
    }

    /// The converted or the unconverted references, counted by `key`.
    fn by<'a, K: Ord>(&'a self, converted: bool, key: impl Fn(&'a Reference) -> K) -> BTreeMap<K, usize> {
        let mut counts = BTreeMap::new();
        for (reference, count) in self.references.iter().filter(|row| row.0.becomes.is_some() == converted) {
            *counts.entry(key(reference)).or_default() += count;
        }
        counts
    }

    fn count(&self, converted: bool) -> usize {
        self.by(converted, |_| ()).into_values().sum()
    }
}

fn reference(finding: &Finding, text: &[u8]) -> Option<Reference> {
    let header = |text: &str| text.split(['<', '>', '"']).nth(1).unwrap_or(text).to_owned();
    let written = String::from_utf8_lossy(&text[finding.range.clone()]);
    let edits = finding.fix.as_ref().map(|fix| fix.edits.as_slice());
    if edits.is_none() && finding.severity < Severity::Error {
        return None;
    }
    let launch_macro = finding.construct == Construct::Launch;
    let own_edit = edits
        .unwrap_or_default()
        .iter()
        .find(|edit| finding.range.contains(&edit.range.start) && !edit.range.is_empty());
    let mut becomes = edits.map(|_| own_edit.map_or(&*written, |edit| &edit.text).to_owned());
    let (name, kind) = match finding.entry {
        _ if finding.construct == Construct::Include => {
            becomes = becomes.as_deref().map(header);
            (header(&written), category::include_type(&header(&written), finding.library))
        }
        _ if launch_macro => {
            becomes = Some("hipLaunchKernelGGL".to_owned());
            ("cudaLaunchKernel".to_owned(), category::named_type("kernel_launch"))
        }
        Some(entry) => (entry.cuda.to_owned(), category::name_type(entry, &text[finding.range.end..])),
        None if !written.is_empty() && written.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') => {
            let is_device = written.starts_with("__") && written.contains(|c: char| c.is_ascii_lowercase());
            let kind = category::named_type(if is_device { "device_function" } else { "library" });
            (written.into_owned(), kind)
        }
        None => return None,
    };
    Some(Reference { name, becomes, kind, api: category::api(finding.library) })
}

pub struct Report<'a> {
    pub files: Vec<(&'a Path, &'a Stats)>,
    /// How many files the command line named.
    pub given: usize,
    pub elapsed: Duration,
}

/// A part of hipify-clang's layout.
struct Section {
    title: String,
    /// The CSV has this heading in place of the title.
    column: Option<&'static str>,
    rows: Vec<(String, String)>,
}

impl Report<'_> {
    /// Each file, and their sum if several were named.
    fn each<T>(&self, show: impl Fn(&str, &Stats, bool) -> T) -> Vec<T> {
        let files = self.files.iter().map(|(path, stats)| show(&inert_line(path.display()), stats, false));
        let sum = || self.files.iter().fold(Stats::default(), |sum, file| sum.add(file.1));
        files.chain((self.given > 1).then(|| show("GLOBAL", &sum(), true))).collect()
    }

    pub fn as_perl(&self) -> String {
        let show = |name: &str, stats: &Stats, is_sum: bool| {
            let (converted, Stats { lines, warnings, .. }) = (stats.count(true), stats);
            if converted + warnings == 0 && !is_sum {
                return String::new();
            }
            let names = stats.by(true, |found| (&found.name, found.becomes.as_deref().unwrap_or_default()));
            let row = |((cuda, hip), count)| inert_line(format_args!("  {cuda} => {hip}: {count}")) + "\n";
            format!(
                "\n[HIPIFY] info: file '{name}' statistics:\n  CONVERTED refs count: {converted}\n  \
                 TOTAL lines of code: {lines}\n  WARNINGS: {warnings}\n[HIPIFY] info: CONVERTED refs by names:\n{}{}",
                names.into_iter().map(row).collect::<String>(),
                if is_sum { "\n" } else { "" },
            )
        };
        self.each(show).concat()
    }

    pub fn as_clang(&self) -> String {
        let show = |section: Section| {
            let rows: String =
                section.rows.iter().map(|(name, value)| format!("  {name}: {value}\n")).collect();
            format!(
                "{}[HIPIFY] info: {}\n{rows}",
                if section.column.is_none() { "\n" } else { "" },
                section.title
            )
        };
        self.sections().into_iter().map(show).collect()
    }

    pub fn as_csv(&self) -> anyhow::Result<Vec<u8>> {
        let mut text = Vec::new();
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(b';').flexible(true);
        for section in self.sections() {
            text.push(b'\n');
            let mut writer = builder.from_writer(&mut text);
            match section.column {
                Some(column) => writer.write_record([column, "Count"])?,
                None => writer.write_record([section.title])?,
            }
            for (name, value) in section.rows {
                // A spreadsheet would run a header name such as `=x.h` as a formula.
                let quote = if name.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
                writer.write_record([format!("{quote}{name}"), value])?;
            }
            writer.flush()?;
        }
        Ok(text)
    }

    fn sections(&self) -> Vec<Section> {
        let bytes: usize = self.files.iter().map(|file| file.1.bytes).sum();
        // Files are converted at once, so each is given its share of the time.
        let seconds = |stats: &Stats| self.elapsed.as_secs_f64() * stats.bytes as f64 / bytes.max(1) as f64;
        let files = self.each(|name, stats, _| file_sections(name, stats, seconds(stats)));
        let mut sections: Vec<_> = files.into_iter().flatten().collect();
        if self.given > 1 {
            let converted = self.files.iter().filter(|file| file.1.changed_lines > 0).count();
            let rows = [("CONVERTED files", converted), ("PROCESSED files", self.given)];
            sections.push(Section { title: "TOTAL statistics:".into(), column: None, rows: text_rows(rows) });
        }
        sections
    }
}

fn file_sections(name: &str, stats: &Stats, seconds: f64) -> Vec<Section> {
    let percent = |part: usize, whole: usize| format!("{:.1}", 100.0 * part as f64 / whole.max(1) as f64);
    let (converted, unconverted) = (stats.count(true), stats.count(false));
    let rows = [
        ("CONVERTED refs count", converted.to_string()),
        ("UNCONVERTED refs count", unconverted.to_string()),
        (
            "CONVERSION %",
            if unconverted == 0 { percent(1, 1) } else { percent(converted, converted + unconverted) },
        ),
        ("REPLACED bytes", stats.replaced_bytes.to_string()),
        ("TOTAL bytes", stats.bytes.to_string()),
        ("CHANGED lines of code", stats.changed_lines.to_string()),
        ("TOTAL lines of code", stats.lines.to_string()),
        ("CODE CHANGED (in bytes) %", percent(stats.replaced_bytes, stats.bytes)),
        ("CODE CHANGED (in lines) %", percent(stats.changed_lines, stats.lines)),
        ("TIME ELAPSED s", format!("{seconds:.2}")),
    ];
    let mut sections =
        vec![Section { title: format!("file '{name}' statistics:"), column: None, rows: text_rows(rows) }];
    for (label, converted) in [("CONVERTED", true), ("UNCONVERTED", false)] {
        let ranked = |counts: BTreeMap<Ranked, usize>| {
            text_rows(counts.into_iter().map(|(key, count)| (key.1, count)))
        };
        let tables = [
            ("type", "CUDA ref type", ranked(stats.by(converted, |found| found.kind))),
            ("API", "CUDA API", ranked(stats.by(converted, |found| found.api))),
            ("names", "CUDA ref name", text_rows(stats.by(converted, |found| found.name.as_str()))),
        ];
        for (by, column, rows) in tables.into_iter().filter(|table| !table.2.is_empty()) {
            sections.push(Section { title: format!("{label} refs by {by}:"), column: Some(column), rows });
        }
    }
    sections
}

fn text_rows<'a>(rows: impl IntoIterator<Item = (&'a str, impl ToString)>) -> Vec<(String, String)> {
    rows.into_iter().map(|(name, value)| (inert_line(name), value.to_string())).collect()
}
