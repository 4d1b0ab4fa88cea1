//! Inline PTX: `statement` reads the C++ around it, `reader` the PTX, and `translation` writes C++ for the
//! instructions that `instructions` knows.

mod inline_ptx;
mod instructions;
mod reader;
mod registers;
mod statement;
mod translation;

pub(crate) use statement::KEYWORDS;

pub(super) static RULES: super::Registry = &[(&inline_ptx::RULE, inline_ptx::check)];
