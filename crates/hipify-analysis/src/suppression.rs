//! Comments that turn rules off.
//!
//! `hipify: ignore` covers its own line if code precedes it, and else the next line. `hipify: off` and
//! `hipify: on` enclose a region. Each may list rule codes in brackets.

use std::ops::Range;

use memchr::{memchr2, memmem, memrchr2};

use crate::{Edit, Example, FileKind, Finding, Rule, Settings, Severity, line_end};

pub(crate) static RULE: Rule = Rule {
    code: "unknown-rule",
    severity: Severity::Warning,
    summary: "A comment turns off a rule that does not exist",
    explanation: "The code in its brackets is probably misspelt, so the comment has no effect. Each finding shows its code.",
    example: Example::new("// hipify: ignore[renam]\nint n;\n", ""),
    look_alikes: &["// hipify: ignore[rename, warp]\nint n;\n"],
};

const MARK: &str = "hipify:";

/// What the user has turned off in one file, by comments and by settings.
pub(crate) struct Suppressions<'a> {
    /// With the codes that are off there; none stands for all.
    regions: Vec<(Range<usize>, Vec<&'a str>)>,
    misspelt: Vec<Finding>,
    settings: &'a Settings,
}

impl<'a> Suppressions<'a> {
    /// For files whose comments start with `#`.
    pub fn in_build_file(text: &'a [u8], settings: &'a Settings) -> Self {
        let comment = |mark: usize| {
            let hash = text[..mark].trim_ascii_end().strip_suffix(b"#")?.len();
            Some(hash..line_around(text, mark).end)
        };
        Self::new(text, &memmem::find_iter(text, MARK).filter_map(comment).collect::<Vec<_>>(), settings)
    }

    pub fn new(text: &'a [u8], comments: &[Range<usize>], settings: &'a Settings) -> Self {
        let mut regions: Vec<(Range<usize>, Vec<&str>)> = Vec::new();
        let (mut open, mut misspelt) = (Vec::<usize>::new(), Vec::new());
        for mark in memmem::find_iter(text, MARK) {
            let comment = comments.get(comments.partition_point(|comment| comment.end <= mark));
            let Some(comment) = comment.filter(|comment| comment.start < mark) else { continue };
            let command = command(&text[mark + MARK.len()..comment.end])
                .filter(|(verb, _)| ["ignore", "off", "on"].contains(verb));
            for code in
                command.iter().flat_map(|(_, codes)| codes).filter(|code| Rule::with_code(code).is_none())
            {
                misspelt.push(Finding::new(
                    &RULE,
                    mark..mark + MARK.len(),
                    format!("no rule is named `{code}`"),
                ));
            }
            match command {
                Some(("ignore", codes)) => regions.push((ignored_line(text, comment), codes)),
                Some(("off", codes)) => {
                    open.push(regions.len());
                    regions.push((mark..usize::MAX, codes));
                }
                Some(("on", codes)) => open.retain(|region| {
                    let (range, off) = &mut regions[*region];
                    let ends = codes.is_empty() || off.iter().any(|code| codes.contains(code));
                    range.end = if ends { mark } else { range.end };
                    !ends
                }),
                _ => {}
            }
        }
        Self { regions, misspelt, settings }
    }

    pub fn misspelt_codes(&self) -> impl Iterator<Item = Finding> {
        self.misspelt.iter().cloned()
    }

    /// For each of the sorted `findings`, whether it is turned off.
    pub fn are_off(&self, findings: &[&Finding]) -> Vec<bool> {
        let is_off_everywhere =
            |finding: &&Finding| self.settings.severities.get(finding.rule.code) == Some(&None);
        let mut are_off: Vec<_> = findings.iter().map(is_off_everywhere).collect();
        let position = |offset| findings.partition_point(|finding| finding.range.start < offset);
        for (range, codes) in &self.regions {
            for at in position(range.start)..position(range.end) {
                are_off[at] |= codes.is_empty() || codes.contains(&findings[at].rule.code);
            }
        }
        are_off
    }

    pub fn without_those_off(&self, findings: Vec<Finding>) -> Vec<Finding> {
        let are_off = self.are_off(&findings.iter().collect::<Vec<_>>());
        findings
            .into_iter()
            .zip(are_off)
            .filter_map(|(finding, is_off)| (!is_off).then_some(finding))
            .collect()
    }

    pub fn with_severities(&self, mut findings: Vec<Finding>) -> Vec<Finding> {
        for finding in &mut findings {
            finding.severity = self
                .settings
                .severities
                .get(finding.rule.code)
                .copied()
                .flatten()
                .unwrap_or(finding.severity);
        }
        findings
    }
}

fn command(rest: &[u8]) -> Option<(&str, Vec<&str>)> {
    let rest = rest.utf8_chunks().next()?.valid().trim_start();
    let (verb, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
    let list = rest.trim_start().strip_prefix('[').map(|list| list.split(']').next().unwrap_or(list));
    Some((verb, list.into_iter().flat_map(|list| list.split(',')).map(str::trim).collect()))
}

/// Lines of comments that are stacked above the code do not count as its next line.
fn ignored_line(text: &[u8], comment: &Range<usize>) -> Range<usize> {
    const MOST_STACKED: usize = 16;
    let mut line = line_around(text, comment.start).start..line_around(text, comment.end).end;
    let is_code = |bytes: &[u8]| bytes.iter().any(|byte| byte.is_ascii_graphic());
    if is_code(&text[line.start..comment.start]) || is_code(&text[comment.end..line.end]) {
        return line;
    }
    for _ in 0..MOST_STACKED {
        let next = line.end + if text[line.end..].starts_with(b"\r\n") { 2 } else { 1 };
        line = line_around(text, next.min(text.len()));
        let content = text[line.clone()].trim_ascii_start();
        if !content.starts_with(b"// hipify:") && !content.starts_with(b"# hipify:") {
            break;
        }
    }
    line.start..continued_end(text, line)
}

/// Where `line` ends once the lines that it continues into are joined to it.
fn continued_end(text: &[u8], mut line: Range<usize>) -> usize {
    while text[line.clone()].trim_ascii_end().ends_with(b"\\") && line.end < text.len() {
        line = line_around(text, line.end + if text[line.end..].starts_with(b"\r\n") { 2 } else { 1 });
    }
    line.end + 1
}

/// Without its line end.
fn line_around(text: &[u8], offset: usize) -> Range<usize> {
    let start = memrchr2(b'\n', b'\r', &text[..offset]).map_or(0, |at| at + 1);
    start..memchr2(b'\n', b'\r', &text[offset..]).map_or(text.len(), |length| offset + length)
}

/// The edit that silences `finding` with a comment. That goes above the whole of a continued line, since
/// a line comment inside one would end it.
pub fn suppression(text: &[u8], kind: FileKind, finding: &Finding) -> Edit {
    let mut start = line_around(text, finding.range.start).start;
    while let Some(before) =
        text[..start].strip_suffix(b"\r\n").or(text[..start].split_last().map(|split| split.1))
        && before.ends_with(b"\\")
    {
        start = line_around(text, before.len()).start;
    }
    start += if start == 0 && text.starts_with(b"\xEF\xBB\xBF") { 3 } else { 0 };
    // In a Makefile, a comment after a tab would be handed to the shell.
    let indent =
        text[start..].iter().take_while(|byte| matches!(byte, b' ' | b'\t') && kind != FileKind::Make);
    let indent: String = indent.map(|byte| char::from(*byte)).collect();
    let opener = if kind.is_source() { "//" } else { "#" };
    Edit::insert(start, format!("{indent}{opener} {MARK} ignore[{}]{}", finding.rule.code, line_end(text)))
}
