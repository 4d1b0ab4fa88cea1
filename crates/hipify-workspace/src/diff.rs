//! Unified diffs. The edits already say what changed, so no search is needed and the time is linear.

use std::ops::Range;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use hipify_analysis::Edit;
use rayon::prelude::*;

use crate::{FileChange, Plan, SupportChange, git};

const CONTEXT: usize = 3;

/// Whole lines, by index, and what replaces them.
struct Replacement {
    lines: Range<usize>,
    text: Vec<u8>,
}

/// A diff, and the folder in which `git apply` and `patch -p1` apply all of it.
pub struct PlacedDiff {
    pub text: Vec<u8>,
    pub folder: PathBuf,
}

impl Plan {
    /// The diff for someone who works in the absolute folder `current`, and would apply it there.
    pub fn diff_for(&self, current: &Path) -> PlacedDiff {
        let root = self.root();
        let top = git::repository_around(root);
        let support = self.support.iter().map(|support| &support.path);
        let changed: Vec<_> =
            self.files.iter().map(|file| &file.path).chain(support).map(|path| root.join(path)).collect();
        let is_all_here = changed.iter().all(|path| path.starts_with(current));
        let top_above = git::repository_around(current).filter(|top| *top != current);
        let folder = match top_above {
            None if is_all_here => current,
            Some(top) if is_all_here => {
                // Git reads its own dialect from the top, and skips with status 0 what is not below the current
                // folder. The plain dialect it reads from here, unless a path seems to start at the top.
                let way_down = current.strip_prefix(top).unwrap_or(current);
                let is_clear = |path: &PathBuf| {
                    let inside = path.strip_prefix(current).unwrap_or(path);
                    ["", "a", "b"].iter().all(|side| !Path::new(side).join(inside).starts_with(way_down))
                };
                if changed.iter().all(is_clear) && self.files.iter().all(|file| file.renamed_to.is_none()) {
                    return PlacedDiff {
                        text: self.diff_from(current, Dialect::Plain),
                        folder: current.into(),
                    };
                }
                top
            }
            _ => top.unwrap_or(root),
        };
        PlacedDiff { text: self.diff_from(folder, Dialect::Git), folder: folder.into() }
    }

    fn diff_from(&self, folder: &Path, dialect: Dialect) -> Vec<u8> {
        let place = |path: &Path| pathdiff::diff_paths(self.root().join(path), folder).unwrap_or_default();
        self.diff_with(&place, dialect)
    }

    /// A unified diff for `git apply` or `patch -p1`, with `prefix` before its paths.
    pub fn diff(&self, prefix: &Path) -> Vec<u8> {
        self.diff_with(&|path| prefix.join(path), Dialect::Git)
    }

    fn diff_with(&self, place: &Place, dialect: Dialect) -> Vec<u8> {
        let mut parts: Vec<_> = self.files.par_iter().map(|file| file.diff_with(place, dialect)).collect();
        parts.extend(self.support.iter().map(|support| support.diff_with(place, dialect)));
        parts.concat()
    }
}

impl FileChange {
    /// A unified diff, with `prefix` before its paths.
    pub fn diff(&self, prefix: &Path) -> Vec<u8> {
        self.diff_with(&|path| prefix.join(path), Dialect::Git)
    }

    fn diff_with(&self, place: &Place, dialect: Dialect) -> Vec<u8> {
        unified(Some(&place(&self.path)), &place(self.new_path()), &self.old, &self.edits, dialect)
    }
}

impl SupportChange {
    pub fn diff(&self, prefix: &Path) -> Vec<u8> {
        self.diff_with(&|path| prefix.join(path), Dialect::Git)
    }

    fn diff_with(&self, place: &Place, dialect: Dialect) -> Vec<u8> {
        let (path, old) = (place(&self.path), self.old.as_deref());
        let old_text = old.unwrap_or_default();
        // The project's own lines above and below the pieces stay out of the edit, since they need not be UTF-8.
        let (old_lines, new_lines) = (old_text.lines_with_terminator(), self.new.lines_with_terminator());
        let same = |(a, b): (&[u8], &[u8])| (a == b).then_some(a.len());
        let start: usize = old_lines.zip(new_lines).map_while(same).sum();
        let (old_rest, new_rest) = (&old_text[start..], &self.new[start..]);
        let end: usize = old_rest
            .lines_with_terminator()
            .rev()
            .zip(new_rest.lines_with_terminator().rev())
            .map_while(same)
            .sum();
        let edit =
            Edit::replace(start..old_text.len() - end, new_rest[..new_rest.len() - end].to_str_lossy());
        unified(old.map(|_| path.as_path()), &path, old_text, &[edit], dialect)
    }
}

/// Spells a path of the project as the diff needs it.
type Place<'a> = dyn Fn(&Path) -> PathBuf + Sync + 'a;

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    /// It can also say that a file is renamed.
    Git,
    Plain,
}

/// `old_path` is `None` for a new file.
fn unified(
    old_path: Option<&Path>,
    new_path: &Path,
    old: &[u8],
    edits: &[Edit],
    dialect: Dialect,
) -> Vec<u8> {
    let (a, b) = (quoted("a/", old_path.unwrap_or(new_path)), quoted("b/", new_path));
    let mut header = String::new();
    if dialect == Dialect::Git {
        header += &format!("diff --git {a} {b}\n");
        match old_path {
            None => header += "new file mode 100644\n",
            Some(path) if path != new_path => {
                header += &format!("rename from {}\nrename to {}\n", quoted("", path), quoted("", new_path));
            }
            Some(_) => {}
        }
    }
    if !edits.is_empty() {
        header += &format!("--- {}\n+++ {b}\n", if old_path.is_some() { &a } else { "/dev/null" });
    }
    let mut diff = header.into_bytes();

    let line_ends = memchr::memchr_iter(b'\n', old).map(|at| at + 1).filter(|&end| end < old.len());
    let last_end = (!old.is_empty()).then_some(old.len());
    let starts: Vec<_> = std::iter::once(0).chain(line_ends).chain(last_end).collect();
    let old_lines = |lines: Range<usize>| &old[starts[lines.start]..starts[lines.end]];
    let (mut added, mut removed) = (0, 0);
    for hunk in replacements(old, &starts, edits).chunk_by(|a, b| b.lines.start - a.lines.end <= 2 * CONTEXT)
    {
        let first = hunk[0].lines.start.saturating_sub(CONTEXT);
        let end = (hunk[hunk.len() - 1].lines.end + CONTEXT).min(starts.len() - 1);
        let new_first = first + added - removed;
        let (mut body, mut at) = (Vec::new(), first);
        for replacement in hunk {
            push_lines(&mut body, b' ', old_lines(at..replacement.lines.start));
            removed += push_lines(&mut body, b'-', old_lines(replacement.lines.clone()));
            added += push_lines(&mut body, b'+', &replacement.text);
            at = replacement.lines.end;
        }
        push_lines(&mut body, b' ', old_lines(at..end));
        let ranges = format!("@@ -{} +{} @@\n", span(first..end), span(new_first..end + added - removed));
        diff.extend_from_slice(ranges.as_bytes());
        diff.append(&mut body);
    }
    diff
}

/// `starts` ends with the length of the text.
fn replacements(old: &[u8], starts: &[usize], edits: &[Edit]) -> Vec<Replacement> {
    let count = starts.len() - 1;
    let line_of =
        |offset| (starts.partition_point(|&start| start <= offset) - 1).min(count.saturating_sub(1));
    let lines_of = |edit: &Edit| line_of(edit.range.start)..(line_of(edit.range.end) + 1).min(count);
    let neighbours = edits.chunk_by(|a, b| lines_of(b).start <= lines_of(a).end);
    let replacement = |edits: &[Edit]| {
        let mut lines = lines_of(&edits[0]).start..lines_of(&edits[edits.len() - 1]).end;
        let base = starts[lines.start];
        let shift = |edit: &Edit| Edit::replace(edit.range.start - base..edit.range.end - base, &*edit.text);
        let shifted: Vec<_> = edits.iter().map(shift).collect();
        let new = hipify_analysis::apply(&old[base..starts[lines.end]], &shifted);

        // An inserted line leaves its neighbour as it was.
        let mut new_lines: std::collections::VecDeque<_> = new.lines_with_terminator().collect();
        let old_line = |line: usize| &old[starts[line]..starts[line + 1]];
        while !lines.is_empty() && new_lines.pop_back_if(|line| *line == old_line(lines.end - 1)).is_some() {
            lines.end -= 1;
        }
        while !lines.is_empty() && new_lines.pop_front_if(|line| *line == old_line(lines.start)).is_some() {
            lines.start += 1;
        }
        Replacement { lines, text: new_lines.make_contiguous().concat() }
    };
    neighbours.map(replacement).collect()
}

fn push_lines(diff: &mut Vec<u8>, mark: u8, text: &[u8]) -> usize {
    let mut count = 0;
    for line in text.lines_with_terminator() {
        diff.push(mark);
        diff.extend_from_slice(line);
        if !line.ends_with(b"\n") {
            diff.extend_from_slice(b"\n\\ No newline at end of file\n");
        }
        count += 1;
    }
    count
}

fn span(lines: Range<usize>) -> String {
    format!("{},{}", lines.start + usize::from(!lines.is_empty()), lines.len())
}

/// Quoted as git and patch read it, unless it is plain ASCII without spaces.
fn quoted(side: &str, path: &Path) -> String {
    let bytes = bstr::join("/", path.iter().map(|part| part.as_encoded_bytes()));
    let is_plain = |byte: u8| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\\');
    let spell = |&byte: &u8| match byte {
        _ if is_plain(byte) || byte == b' ' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    let quote = if bytes.iter().copied().all(is_plain) { "" } else { "\"" };
    format!("{quote}{side}{}{quote}", bytes.iter().map(spell).collect::<String>())
}
