//! Which `#if` arms an AMD build sees.

mod chains;
mod editors;
mod expression;
mod macros;

pub(crate) use chains::{Audience, Chain, Chains};
pub(crate) use editors::is_for_editors;
pub(crate) use expression::{Lookup, constant, evaluate, holds};
pub(crate) use macros::{MacroKind, macro_kind};
