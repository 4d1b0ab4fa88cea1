//! A support header as a project keeps it: perhaps older than this release, reformatted, or edited.
//!
//! Each piece follows a mark with its name and the fingerprint of the text that was written.

use std::collections::HashSet;
use std::ops::Range;

use memchr::memmem;

use super::banner::{self, BANNER};
use super::fingerprint::{fingerprint, without_comments};
use super::{Pieces, RUNTIME, text_of};
use crate::{Edit, line_end};

const MARK: &str = "// ---- piece: ";

/// The first release wrote no fingerprints. This has the name and the fingerprint of each of its pieces.
const FIRST_RELEASE: &str = include_str!("first_release.txt");

pub struct Header<'a> {
    text: &'a [u8],
    pub(super) sections: Vec<Section<'a>>,
}

pub(super) struct Section<'a> {
    pub name: &'a str,
    pub state: State,
    /// Its first line.
    pub mark: Range<usize>,
    /// From the mark to past the last line of the piece.
    piece: Range<usize>,
    /// What follows up to the next mark, which is the project's own.
    tail: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    Current,
    /// As another release wrote it.
    Stale,
    /// Unedited, and unknown here: a later release wrote it.
    Newer,
    Edited,
}

/// A piece with its mark, and a line feed at the end.
pub(super) fn marked(name: &str) -> String {
    let text = text_of(name).unwrap_or_default();
    format!("{MARK}{name} {:08x}\n{text}", fingerprint(text.as_bytes()))
}

/// Each mark in `text`: its line, the piece's name, and the fingerprint if it has one.
pub(super) fn marks(text: &[u8]) -> impl Iterator<Item = (Range<usize>, &str, Option<u32>)> {
    memmem::find_iter(text, MARK).filter_map(|start| {
        let end = start + memchr::memchr2(b'\n', b'\r', &text[start..])?;
        let mut words = str::from_utf8(&text[start + MARK.len()..end]).ok()?.split_whitespace();
        Some((start..end, words.next()?, words.next().and_then(|stamp| u32::from_str_radix(stamp, 16).ok())))
    })
}

impl<'a> Header<'a> {
    /// `None` if the file is no support header.
    pub fn read(text: &'a [u8]) -> Option<Self> {
        let banner_end = banner::of_support_header(text)?;
        let mut marks: Vec<_> = marks(text).collect();
        // In the first release, the include of the runtime had no mark.
        let first_mark = marks.first().map_or(text.len(), |(line, ..)| line.start);
        let unmarked = memmem::find(text.get(banner_end..first_mark)?, b"#if defined(__HIPCC__)");
        if let Some(start) = unmarked.filter(|_| marks.iter().all(|(_, name, _)| *name != RUNTIME)) {
            marks.insert(0, (banner_end + start..banner_end + start, RUNTIME, None));
        }
        let ends = marks.iter().skip(1).map(|(line, ..)| line.start).chain([text.len()]);
        let sections = marks.iter().zip(ends);
        let sections =
            sections.map(|((line, name, stamp), end)| Section::read(text, line.clone(), end, name, *stamp));
        Some(Self { text, sections: sections.collect() })
    }

    pub fn pieces(&self) -> Pieces {
        Pieces::with_names(self.sections.iter().map(|section| section.name))
    }

    pub fn is_edited(&self) -> bool {
        self.sections.iter().any(|section| section.state == State::Edited)
    }

    /// The edits that renew the stale pieces and add the `needed` ones. What the project wrote stays.
    pub fn renewal(&self, needed: Pieces) -> Vec<Edit> {
        let line_end = line_end(self.text);
        let new_banner = BANNER.trim_start_matches("// ").trim_end().replace('\n', line_end);
        let mut edits =
            Vec::from_iter(banner::outdated(self.text).map(|words| Edit::replace(words, new_banner)));
        let is_stale = self.sections.iter().any(|section| section.state == State::Stale);
        if is_stale || !edits.is_empty() || !self.pieces().contains(needed) {
            let end = self.sections.last().map_or(self.text.len(), |last| last.piece.end);
            let start = self.sections.first().map_or(end, |first| first.piece.start);
            let is_below_blank_line = self.text[..start].ends_with(line_end.repeat(2).as_bytes());
            let gap = if is_below_blank_line { "" } else { "\n" };
            let pieces = self.pieces() | needed;
            let text = gap.to_owned() + &self.renewed(pieces | self.successors(pieces));
            edits.push(Edit::replace(start..end, text.replace('\n', line_end)));
        }
        edits
    }

    /// All sections in today's order, with line feeds.
    fn renewed(&self, pieces: Pieces) -> String {
        let text =
            |range: &Range<usize>| String::from_utf8_lossy(&self.text[range.clone()]).replace("\r\n", "\n");
        let mut names: Vec<_> = [RUNTIME].into_iter().chain(pieces.names()).collect();
        for section in self.sections.iter().filter(|section| text_of(section.name).is_none()) {
            names.extend((!names.contains(&section.name)).then_some(section.name));
        }
        let mut parts = Vec::new();
        for name in names {
            let mut sections = self.sections.iter().filter(|section| section.name == name).peekable();
            parts.extend(sections.peek().is_none().then(|| marked(name)));
            for section in sections {
                let is_kept = match section.state {
                    State::Current => self.text[section.mark.clone()].ends_with(stamp_of(name).as_bytes()),
                    State::Stale => false,
                    State::Newer | State::Edited => true,
                };
                let piece =
                    if is_kept { Some(text(&section.piece)) } else { text_of(name).map(|_| marked(name)) };
                // The last tail lies beyond the edit, and stays at the end.
                let tail = Some(&section.tail).filter(|tail| tail.end < self.text.len()).map(text);
                let whole = piece.unwrap_or_default() + &tail.unwrap_or_default();
                parts.extend((!whole.trim().is_empty()).then(|| whole.trim_end().to_owned() + "\n"));
            }
        }
        parts.join("\n")
    }

    /// The pieces to which names of the stale ones have moved. Files that are not being converted may use them.
    fn successors(&self, pieces: Pieces) -> Pieces {
        let kept = without_comments(pieces.names().filter_map(text_of).collect::<String>().as_bytes());
        let kept: HashSet<_> = words(&kept).collect();
        let mut successors = Pieces::NONE;
        for section in self.sections.iter().filter(|section| section.state == State::Stale) {
            let old = without_comments(&self.text[section.piece.clone()]);
            for word in words(&old).filter(|word| !kept.contains(word)) {
                for scope in ["", "hipify::", "cooperative_groups::"] {
                    successors |= Pieces::providing(&[scope.as_bytes(), word].concat()).unwrap_or_default();
                }
            }
        }
        successors
    }
}

impl<'a> Section<'a> {
    fn read(text: &[u8], mark: Range<usize>, end: usize, name: &'a str, stamp: Option<u32>) -> Self {
        let current = text_of(name).map(|text| fingerprint(text.as_bytes()));
        let released = FIRST_RELEASE.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        let released = released.and_then(|stamp| u32::from_str_radix(stamp, 16).ok());
        let state_up_to = |end: usize| match Some(fingerprint(&text[mark.end..end])) {
            found if found == current => Some(State::Current),
            found if found != stamp && found != released => None,
            _ if current.is_none() && released.is_none() => Some(State::Newer),
            _ => Some(State::Stale),
        };
        // A piece ends with an `#endif`. The project may have put a few more below it.
        let past_line =
            |at: usize| memchr::memchr(b'\n', &text[at..end]).map_or(end, |length| at + length + 1);
        let endifs = memmem::rfind_iter(&text[mark.end..end], "endif").map(|at| past_line(mark.end + at));
        let unedited = endifs.take(8).find_map(|end| Some((state_up_to(end)?, end)));
        let (state, piece_end) = unedited.unwrap_or((State::Edited, end));
        Self { name, state, piece: mark.start..piece_end, tail: piece_end..end, mark }
    }
}

fn stamp_of(name: &str) -> String {
    format!("{:08x}", fingerprint(text_of(name).unwrap_or_default().as_bytes()))
}

fn words(code: &[u8]) -> impl Iterator<Item = &[u8]> {
    code.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_')
}
