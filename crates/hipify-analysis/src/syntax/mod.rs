//! Tokens find names; tree-sitter gives structure. Nothing here knows a CUDA API name.

mod calls;
mod declarations;
mod directives;
mod launches;
mod lexer;
mod literals;
mod scopes;
mod source;
mod trees;

pub(crate) use calls::Call;
pub(crate) use declarations::{Declaration, Scope};
pub(crate) use directives::{Directive, DirectiveKind, Include, Macro};
pub(crate) use launches::Launch;
pub(crate) use lexer::Kind;
pub(crate) use literals::{integer, vector_type};
pub(crate) use scopes::{Function, Space};
pub(crate) use source::{Source, Tokens};
pub use trees::ParseCounts;
pub(crate) use trees::Trees;
