//! Guesses about an expression that several rules share.

use super::File;
use crate::syntax::Kind;

impl File<'_> {
    /// Whether `member` is read from a `cudaDeviceProp`. An object that is declared elsewhere goes by its name.
    pub fn is_device_property(&self, member: usize) -> bool {
        if !self.is_member(member) {
            return false;
        }
        match self.object_type(member).filter(|declared| !self.is(*declared, "auto")) {
            Some(declared) => self.names_type(declared, "cudaDeviceProp"),
            None => {
                let object = self.written(self.operand_start(member)..member).to_ascii_lowercase();
                object.contains("prop") && self.sees_library(hipify_mapping::Library::Runtime)
            }
        }
    }

    /// Whether the expression that ends at `last` is only shown to a person.
    pub fn is_printed(&self, last: usize) -> bool {
        let before = self.operand_start(last) - 1;
        let is_argument = self.punct(before) == b',' && matches!(self.punct(last + 1), b',' | b')');
        let has_format =
            |open: usize| self.outermost(open + 1..before).take(64).any(|at| self.kind(at) == Kind::String);
        self.is(before, "<<") && !self.is(before - 1, "1")
            || is_argument && self.enclosing(last).is_some_and(has_format)
    }
}
