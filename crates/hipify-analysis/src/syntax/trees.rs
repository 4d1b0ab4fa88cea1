//! tree-sitter-cuda, run on the few statements that a rule asks about.
//!
//! Whole files parse a hundred times slower than they lex, and errors in them hide structure far away.
//! An open buffer keeps its trees: an edit moves them, and the one that it touches is reparsed from the
//! old tree.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use tree_sitter::{InputEdit, Node, ParseOptions, Parser, Point, Tree};

use super::{Source, Tokens};

/// No larger piece is handed to the parser, which takes about 20 bytes a source byte.
pub(crate) const MAX_SNIPPET_BYTES: usize = 32 << 10;
/// What one file may have parsed in all.
const MAX_FILE_PARSE_BYTES: usize = 2 << 20;
/// The parser reports progress every hundred operations. Error recovery can need many more than this.
const MAX_PROGRESS_REPORTS: usize = 2000;

/// How the trees of the last analysis were obtained.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParseCounts {
    pub fresh: usize,
    /// Reparsed from the tree of before an edit.
    pub incremental: usize,
    pub reused: usize,
}

#[derive(Default)]
pub(crate) struct Trees {
    /// By the byte where the snippet starts in the file.
    kept: BTreeMap<usize, Vec<Kept>>,
    parsed_bytes: usize,
    pub counts: ParseCounts,
    /// Where a bound kept a rule from looking.
    pub unread: Vec<Range<usize>>,
}

struct Kept {
    /// The file's bytes between a prefix and a suffix that make them a whole declaration.
    text: Vec<u8>,
    prefix: usize,
    length: usize,
    tree: Tree,
    edited: bool,
    wanted: bool,
}

impl Trees {
    /// Drops the trees that the last analysis did not ask for.
    pub fn begin_analysis(&mut self) {
        self.kept.retain(|_, group| {
            group.retain_mut(|kept| std::mem::take(&mut kept.wanted));
            !group.is_empty()
        });
        (self.parsed_bytes, self.counts) = (0, ParseCounts::default());
        self.unread.clear();
    }

    pub fn edit(&mut self, range: Range<usize>, text: &[u8]) {
        let later = self.kept.split_off(&range.end);
        self.kept.split_off(&range.start);
        for (start, group) in self.kept.range_mut(range.start.saturating_sub(MAX_SNIPPET_BYTES)..) {
            group.retain_mut(|kept| match range.start.checked_sub(*start) {
                Some(from) if from > kept.length => true,
                Some(from) if range.end - start <= kept.length && text.len() <= MAX_SNIPPET_BYTES => {
                    kept.edit(from..range.end - start, text);
                    true
                }
                _ => false,
            });
        }
        self.kept.extend(later.into_iter().map(|(start, group)| (start + text.len() - range.len(), group)));
    }

    fn tree(&mut self, start: usize, text: Vec<u8>, prefix: usize, length: usize) -> Option<Tree> {
        let group = self.kept.entry(start).or_default();
        let Some(kept) = group.iter_mut().find(|kept| kept.text == text) else {
            self.counts.fresh += 1;
            let tree = parse(&text, None)?;
            group.push(Kept { text, prefix, length, tree: tree.clone(), edited: false, wanted: true });
            return Some(tree);
        };
        if kept.edited {
            // Error recovery depends on the old tree, and findings must depend on the text alone.
            let incremental = parse(&text, Some(&kept.tree)).filter(|tree| !tree.root_node().has_error());
            *if incremental.is_some() { &mut self.counts.incremental } else { &mut self.counts.fresh } += 1;
            kept.tree = incremental.or_else(|| parse(&text, None))?;
            kept.edited = false;
        } else {
            self.counts.reused += 1;
        }
        kept.wanted = true;
        Some(kept.tree.clone())
    }
}

impl Kept {
    fn edit(&mut self, range: Range<usize>, text: &[u8]) {
        let (start_byte, old_end_byte) = (self.prefix + range.start, self.prefix + range.end);
        let (start_position, old_end_position) = (self.point(start_byte), self.point(old_end_byte));
        self.text.splice(start_byte..old_end_byte, text.iter().copied());
        self.length = self.length + text.len() - range.len();
        let new_end_byte = start_byte + text.len();
        let new_end_position = self.point(new_end_byte);
        self.tree.edit(&InputEdit {
            start_byte,
            old_end_byte,
            new_end_byte,
            start_position,
            old_end_position,
            new_end_position,
        });
        self.edited = true;
    }

    fn point(&self, offset: usize) -> Point {
        let before = &self.text[..offset];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        Point::new(memchr::memchr_iter(b'\n', before).count(), offset - line_start)
    }
}

fn parse(text: &[u8], old: Option<&Tree>) -> Option<Tree> {
    thread_local! {
        static PARSER: RefCell<Parser> = RefCell::new({
            let mut parser = Parser::new();
            parser.set_language(&tree_sitter_cuda::LANGUAGE.into()).expect("the grammar suits this tree-sitter");
            parser
        });
    }
    let mut reports = 0;
    let mut progress = |_: &_| {
        reports += 1;
        if reports > MAX_PROGRESS_REPORTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    PARSER.with_borrow_mut(|parser| {
        parser.reset();
        let options = ParseOptions::new().progress_callback(&mut progress);
        parser.parse_with_options(&mut |at, _| text.get(at..).unwrap_or_default(), old, Some(options))
    })
}

/// The tree of a run of tokens.
pub(crate) struct Snippet {
    tree: Tree,
    bytes: Range<usize>,
    prefix: usize,
}

impl Snippet {
    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    /// Where `node` stands in the file.
    pub fn range_of(&self, node: Node) -> Range<usize> {
        let in_file =
            |offset: usize| (self.bytes.start + offset.saturating_sub(self.prefix)).min(self.bytes.end);
        in_file(node.start_byte())..in_file(node.end_byte())
    }

    /// The smallest node that spans these bytes of the file.
    pub fn node_at(&self, range: Range<usize>) -> Option<Node<'_>> {
        let start = range.start.checked_sub(self.bytes.start)? + self.prefix;
        self.root().descendant_for_byte_range(start, start + range.len())
    }
}

impl Source<'_> {
    /// Parses `tokens` between `prefix` and `suffix`. `None` if that is past a bound: a rule that cannot
    /// do without the tree then calls [`Self::could_not_read`].
    pub fn parse(&self, prefix: &str, tokens: Tokens, suffix: &str) -> Option<Snippet> {
        let bytes = self.span(tokens);
        let mut trees = self.trees.borrow_mut();
        if bytes.len() > MAX_SNIPPET_BYTES || trees.parsed_bytes > MAX_FILE_PARSE_BYTES {
            return None;
        }
        /// What a parse costs whatever its size, in bytes.
        const OVERHEAD: usize = 64;
        trees.parsed_bytes += bytes.len() + OVERHEAD;
        let text = [prefix.as_bytes(), &self.bytes[bytes.clone()], suffix.as_bytes()].concat();
        let tree = trees.tree(bytes.start, text, prefix.len(), bytes.len())?;
        Some(Snippet { tree, bytes, prefix: prefix.len() })
    }

    pub fn could_not_read(&self, token: usize) {
        self.trees.borrow_mut().unread.push(self.range(token));
    }
}
