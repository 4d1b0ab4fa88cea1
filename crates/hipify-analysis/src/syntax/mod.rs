//! Tokens find names; tree-sitter gives structure. Nothing here knows a name of CUDA's libraries.
//!
//! A whole file parses a hundred times slower than it lexes, and an error in it hides structure far away. So the
//! tokens cut the text into [`Fragment`]s, and the parser gets those that the semantic model asks about.

mod blocks;
mod declarators;
mod directives;
mod fragments;
mod keywords;
mod launches;
mod lexer;
mod literals;
mod operands;
mod outline;
mod parser;
mod shape;
mod source;
mod tree;

pub(crate) use blocks::ControlStatement;
pub(crate) use declarators::{Declarators, NonLocal, Role};
pub(crate) use directives::{Directive, DirectiveKind, Include, Macro};
pub(crate) use fragments::{Form, Fragment};
pub(crate) use launches::Chevrons;
pub(crate) use lexer::Kind;
pub(crate) use literals::{integer, vector_type};
pub(crate) use outline::FunctionOutline;
pub use parser::ParseCounts;
pub(crate) use parser::{KeptTrees, TooLong};
pub(crate) use source::{Source, Tokens};
pub(crate) use tree::{Field, Node, NodeKind, Tree};
