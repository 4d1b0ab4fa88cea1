//! Which `#if` branches each compiler sees.

mod conditionals;
mod expression;
mod file;
mod macros;

pub(crate) use conditionals::{Branch, BranchId, ConditionalId, Vendor};
pub(crate) use expression::{MacroState, apply_operator, evaluate, holds};
pub(crate) use file::FileSyntax;
pub(crate) use macros::{MacroKind, macro_kind};
