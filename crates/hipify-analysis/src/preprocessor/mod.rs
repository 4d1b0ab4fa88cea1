//! Which `#if` arms an AMD build sees.

mod chains;
mod expression;
mod macros;

pub(crate) use chains::{Audience, Chain, Chains};
pub(crate) use expression::{Lookup, constant, evaluate, holds};
pub(crate) use macros::{MacroKind, macro_kind};
