//! Where template arguments, list items and postfix expressions begin and end, so that text can be cut there.

use super::{Kind, Source, Tokens};

/// How far the two ends of a template's argument list, or of a postfix expression, may be apart.
const FARTHEST: usize = 512;

impl Source<'_> {
    /// Where the arguments open, if the name at `name` is called. It may have template arguments.
    pub fn call_parenthesis(&self, name: usize) -> Option<usize> {
        let open = if self.punct(name + 1) == b'<' { self.template_end(name + 1)? + 1 } else { name + 1 };
        (self.punct(open) == b'(').then_some(open)
    }

    /// Splits at the commas that stand outside brackets and template arguments.
    pub fn split_list(&self, list: Tokens) -> Vec<Tokens> {
        let (mut items, mut start, mut at) = (Vec::new(), list.start, list.start);
        while at < list.end {
            match self.punct(at) {
                b',' => items.push(std::mem::replace(&mut start, at + 1)..at),
                b'<' if self.is_word(at - 1) => {
                    at = self.template_end(at).filter(|close| *close < list.end).unwrap_or(at);
                }
                _ => {}
            }
            at = self.after(at);
        }
        items.extend((start < list.end).then_some(start..list.end));
        items
    }

    /// How many template argument lists the token at `at` would close.
    pub fn closing_angles(&self, at: usize) -> usize {
        match self.text(at) {
            angles @ (b">" | b">>" | b">>>") => angles.len(),
            _ => 0,
        }
    }

    /// The token that closes the template arguments which open at `open`.
    pub fn template_end(&self, open: usize) -> Option<usize> {
        let mut depth = 0;
        for at in self.outermost(open..usize::MAX).take(FARTHEST) {
            match self.punct(at) {
                b'<' => depth += 1,
                b';' | b')' | b']' | b'{' | b'}' => return None,
                _ if self.kind(at) == Kind::Edge => return None,
                _ if self.closing_angles(at) >= depth => return Some(at),
                _ => depth -= self.closing_angles(at),
            }
        }
        None
    }

    /// The `<` of the template arguments which close at `close`.
    pub fn template_start(&self, close: usize) -> Option<usize> {
        let mut depth = 0;
        for at in self.outermost_backward(close).take(FARTHEST) {
            match self.punct(at) {
                b'<' if depth <= 1 => return Some(at),
                b'<' => depth -= 1,
                b';' | b'(' | b'[' | b'{' => return None,
                _ => depth += self.closing_angles(at),
            }
        }
        None
    }

    /// The name in `name` or `name<arguments>`, given the last token.
    pub fn name_ending_at(&self, last: usize) -> Option<usize> {
        let name = if self.closing_angles(last) > 0 { self.template_start(last)? - 1 } else { last };
        self.may_name_type(name).then_some(name)
    }

    /// The `scope` of `scope::name`, `scope<T>::name` or `scope::template name`.
    pub fn qualifier(&self, name: usize) -> Option<usize> {
        let colons = name - 1 - usize::from(self.is(name - 1, "template"));
        let last = colons.checked_sub(1).filter(|_| self.is(colons, "::"))?;
        // In `cudaError_t ::cudaFree` or `MACRO ::cudaFree`, a line break sets the word apart.
        let is_attached = match self.closing_angles(last) {
            0 => self.is_identifier(last) && self.same_line(last, colons) && !self.opens_macro_body(colons),
            _ => self.end(last) == self.start(colons),
        };
        self.name_ending_at(last).filter(|_| is_attached)
    }

    /// `x.name`, `x->name` or `x.template name`.
    pub fn is_member(&self, name: usize) -> bool {
        let operator = name - 1 - usize::from(self.is(name - 1, "template"));
        self.punct(operator) == b'.' || self.is(operator, "->") && !self.is_return_arrow(operator)
    }

    /// The arrow of `auto f() -> T {`, `[](int) -> T {` or `auto f() -> T;`.
    fn is_return_arrow(&self, arrow: usize) -> bool {
        let mut head =
            self.outermost_backward(arrow - 1).take(4).skip_while(|at| self.keyword(*at).is_some());
        let open =
            head.next().filter(|close| self.punct(*close) == b')').and_then(|close| self.partner(close));
        open.is_some_and(|open| self.is_parameter_list(open))
    }

    /// The first token of the postfix expression that ends at `last`, such as `a::b<c>`, `a[i].b` or `(*f)`.
    pub fn operand_start(&self, last: usize) -> usize {
        let mut at = last;
        for _ in 0..FARTHEST {
            let opener = match self.punct(at) {
                b')' | b']' => self.partner(at),
                _ if self.closing_angles(at) > 0 => self.template_start(at),
                _ => None,
            };
            at = match opener {
                _ if self.kind(at) == Kind::Edge => return at + 1,
                _ if self.opens_macro_body(opener.unwrap_or(at)) => return opener.unwrap_or(at),
                Some(opener) if self.is_applied_to_operand(opener) => opener - 1,
                Some(opener) => return opener,
                None if self.is(at - 1, "template") && self.is_any(at - 2, &[".", "->", "::"]) => at - 1,
                None if self.is_any(at - 1, &[".", "->", "##"]) || self.qualifier(at).is_some() => at - 2,
                None => return at - usize::from(self.is(at - 1, "::")),
            };
        }
        at
    }

    /// Whether the bracket at `opener` calls or indexes what stands before it.
    fn is_applied_to_operand(&self, opener: usize) -> bool {
        match self.punct(opener - 1) {
            b']' => true,
            // `f()[i]`, but not `(T)(x)` or `if (a) (x)`.
            b')' => self.punct(opener) == b'[',
            _ => self.name_ending_at(opener - 1).is_some(),
        }
    }

    /// Past the postfix expression that has the name at `name` in it.
    pub fn operand_end(&self, name: usize) -> usize {
        let mut at = name + 1;
        for _ in 0..FARTHEST {
            at = match self.text(at) {
                b"(" | b"[" if self.partner(at).is_some() => self.after(at),
                b"." | b"->" | b"::" | b"##" if self.is_word(at + 1) => at + 2,
                b"<" if let Some(open) = self.call_parenthesis(at - 1) => open,
                _ => break,
            };
        }
        at
    }
}
