//! Runs tree-sitter-cuda on fragments.
//!
//! An open buffer keeps its trees: an edit moves them, and a fragment whose shape has changed is reparsed from its old
//! tree. Other files share the trees of the shapes that their thread has met.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tree_sitter::{InputEdit, ParseOptions, ParseState, Parser, Point};

use super::shape::Shape;
use super::tree::{NodeData, lower};
use super::{Form, Fragment, Source, Tree};

/// The parser reports progress every hundred operations. An ambiguous statement can need many more than this.
const MOST_PROGRESS_REPORTS: usize = 2000;
/// What a thread remembers, which comes to a few megabytes.
const MOST_SHAPES: usize = 8192;
const LONGEST_SHARED_SHAPE: usize = 512;

/// `None` for a fragment with a syntax error.
type Nodes = Option<Arc<[NodeData]>>;

/// How the trees of an open buffer's last analysis were obtained.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParseCounts {
    pub fresh: usize,
    /// Reparsed from the tree of before an edit.
    pub incremental: usize,
    pub reused: usize,
}

/// The trees of an open buffer.
#[derive(Default)]
pub(crate) struct KeptTrees {
    /// Of the last analysis, by the byte where each fragment starts.
    earlier: FxHashMap<(usize, Form), Kept>,
    current: Vec<((usize, Form), Kept)>,
    pub counts: ParseCounts,
}

struct Kept {
    shape: Vec<u8>,
    tree: Option<tree_sitter::Tree>,
    nodes: Nodes,
}

/// A fragment past the limits on parsing.
pub(crate) struct TooLong;

impl Source<'_> {
    /// The fragment's tree, or `None` if it has a syntax error.
    pub fn parse(&self, fragment: &Fragment, kept: Option<&mut KeptTrees>) -> Result<Option<Tree>, TooLong> {
        let shape = self.shape(fragment).ok_or(TooLong)?;
        let nodes = match kept {
            Some(kept) => kept.nodes((self.start(fragment.tokens.start), fragment.form), &shape),
            None => shared_nodes(&shape),
        };
        Ok(nodes.map(|nodes| Tree::new(nodes, shape)))
    }
}

fn shared_nodes(shape: &Shape) -> Nodes {
    thread_local! {
        static KNOWN: RefCell<FxHashMap<Vec<u8>, Nodes>> = RefCell::default();
    }
    KNOWN.with_borrow_mut(|known| {
        if let Some(nodes) = known.get(&shape.text) {
            return nodes.clone();
        }
        let nodes = parse(&shape.text, None).map(|tree| lower(&tree, shape));
        if known.len() == MOST_SHAPES {
            known.clear();
        }
        if shape.text.len() <= LONGEST_SHARED_SHAPE {
            known.insert(shape.text.clone(), nodes.clone());
        }
        nodes
    })
}

impl KeptTrees {
    /// Drops the trees that the last analysis did not ask for.
    pub fn begin_analysis(&mut self) {
        self.earlier.clear();
        self.earlier.extend(self.current.drain(..));
        self.counts = ParseCounts::default();
    }

    pub fn edit(&mut self, replaced: Range<usize>, inserted: usize) {
        for ((start, _), _) in &mut self.current {
            if *start >= replaced.end {
                *start = *start - replaced.len() + inserted;
            }
        }
    }

    fn nodes(&mut self, place: (usize, Form), shape: &Shape) -> Nodes {
        let kept = match self.earlier.remove(&place) {
            Some(same) if same.shape == shape.text => {
                self.counts.reused += 1;
                same
            }
            earlier => {
                let reparsed = earlier.and_then(|earlier| earlier.reparse(&shape.text));
                *if reparsed.is_some() { &mut self.counts.incremental } else { &mut self.counts.fresh } += 1;
                // Whether the parser meets an error depends on the old tree, and findings must depend on the text alone.
                let tree = reparsed.or_else(|| parse(&shape.text, None));
                Kept { shape: shape.text.clone(), nodes: tree.as_ref().map(|tree| lower(tree, shape)), tree }
            }
        };
        let nodes = kept.nodes.clone();
        self.current.push((place, kept));
        nodes
    }
}

impl Kept {
    fn reparse(self, new: &[u8]) -> Option<tree_sitter::Tree> {
        let (old, mut tree) = (self.shape, self.tree?);
        let start_byte = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let ends = old[start_byte..].iter().rev().zip(new[start_byte..].iter().rev());
        let same_ending = ends.take_while(|(a, b)| a == b).count();
        let (old_end_byte, new_end_byte) = (old.len() - same_ending, new.len() - same_ending);
        // A shape is one line.
        tree.edit(&InputEdit {
            start_byte,
            old_end_byte,
            new_end_byte,
            start_position: Point::new(0, start_byte),
            old_end_position: Point::new(0, old_end_byte),
            new_end_position: Point::new(0, new_end_byte),
        });
        parse(new, Some(&tree))
    }
}

/// Gives up at the first error, since recovering from one is slow and only gives a guess.
fn parse(text: &[u8], old: Option<&tree_sitter::Tree>) -> Option<tree_sitter::Tree> {
    thread_local! {
        static PARSER: RefCell<Parser> = RefCell::new({
            let mut parser = Parser::new();
            parser.set_language(&tree_sitter_cuda::LANGUAGE.into()).expect("the grammar suits this tree-sitter");
            parser
        });
    }
    let mut reports = 0;
    let mut progress = |state: &ParseState| {
        reports += 1;
        let gives_up = state.has_error() || reports > MOST_PROGRESS_REPORTS;
        if gives_up { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let tree = PARSER.with_borrow_mut(|parser| {
        parser.reset();
        let options = ParseOptions::new().progress_callback(&mut progress);
        parser.parse_with_options(&mut |at, _| text.get(at..).unwrap_or_default(), old, Some(options))
    });
    tree.filter(|tree| !tree.root_node().has_error())
}
