//! Inline PTX: `reader` reads it, and `translation` writes C++ for the instructions that `instructions` knows.

mod inline_ptx;
mod instructions;
mod reader;
mod registers;
mod translation;

pub(super) static RULES: super::Registry = &[(&inline_ptx::RULE, inline_ptx::check)];
