//! Calls and their arguments.

use super::{Kind, Source, Tokens};

pub(crate) struct Call {
    pub open: usize,
    pub close: usize,
    pub arguments: Vec<Tokens>,
}

/// How far the two ends of a template's argument list may be apart, in tokens.
const LONGEST_TEMPLATE: usize = 512;

impl Source<'_> {
    /// The call of the function named at `name`, which may have template arguments.
    pub fn call(&self, name: usize) -> Option<Call> {
        let open = self.call_parenthesis(name)?;
        let close = self.partner(open)?;
        Some(Call { open, close, arguments: self.arguments(open + 1..close) })
    }

    /// Where the arguments of a call of `name` open. Unlike [`Self::call`], it parses nothing.
    pub fn call_parenthesis(&self, name: usize) -> Option<usize> {
        let open = if self.punct(name + 1) == b'<' { self.template_end(name + 1)? + 1 } else { name + 1 };
        (self.punct(open) == b'(').then_some(open)
    }

    /// The name of the function whose parentheses directly hold `token`.
    pub fn callee_around(&self, token: usize) -> Option<usize> {
        let open = self.enclosing(token).filter(|open| self.punct(*open) == b'(')?;
        Some(open - 1).filter(|name| self.kind(*name) == Kind::Word)
    }

    /// Splits a list of expressions. Only the tree can tell `f<a, b>(c)` from two comparisons; the tokens
    /// decide where it has errors, as in a macro body.
    pub fn arguments(&self, list: Tokens) -> Vec<Tokens> {
        if list.is_empty() {
            return Vec::new();
        }
        let commas = self.commas_by_tree(list.clone()).unwrap_or_else(|| self.commas_by_tokens(list.clone()));
        split(list, commas)
    }

    /// Splits a list of parameters or of types, where `<` always opens a template.
    pub fn parameters(&self, list: Tokens) -> Vec<Tokens> {
        if list.is_empty() { Vec::new() } else { split(list.clone(), self.commas_by_tokens(list)) }
    }

    fn commas_by_tree(&self, list: Tokens) -> Option<Vec<usize>> {
        let snippet = self.parse("int _=f(", list, ");").filter(|snippet| !snippet.root().has_error())?;
        let initializer = snippet.root().child(0)?.child_by_field_name("declarator")?;
        let arguments = initializer.child_by_field_name("value")?.child_by_field_name("arguments")?;
        let mut cursor = arguments.walk();
        let commas = arguments.children(&mut cursor).filter(|child| child.kind() == ",");
        Some(commas.map(|comma| self.token_at(snippet.range_of(comma).start)).collect())
    }

    fn commas_by_tokens(&self, list: Tokens) -> Vec<usize> {
        let mut commas = Vec::new();
        let mut at = list.start;
        while at < list.end {
            match self.punct(at) {
                b',' => commas.push(at),
                b'<' if self.kind(at - 1) == Kind::Word => {
                    at = self.template_end(at).filter(|close| *close < list.end).unwrap_or(at);
                }
                _ => {}
            }
            at = self.after(at);
        }
        commas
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
        for at in self.outermost(open..usize::MAX).take(LONGEST_TEMPLATE) {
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
        for at in std::iter::successors(Some(close), |at| Some(self.before(*at))).take(LONGEST_TEMPLATE) {
            match self.punct(at) {
                b'<' if depth <= 1 => return Some(at),
                b'<' => depth -= 1,
                b';' | b'(' | b'[' | b'{' => return None,
                _ if self.kind(at) == Kind::Edge => return None,
                _ => depth += self.closing_angles(at),
            }
        }
        None
    }

    /// The first token of the postfix expression that ends at `last`, such as `a::b<c>`, `a[i].b` or `(*f)`.
    pub fn operand_start(&self, last: usize) -> usize {
        if self.kind(last) == Kind::Edge {
            return last + 1;
        }
        let mut at = last;
        for _ in 0..LONGEST_TEMPLATE {
            let opener = match self.punct(at) {
                b')' | b']' => self.partner(at),
                _ if self.closing_angles(at) > 0 => self.template_start(at),
                _ => None,
            };
            if let Some(opener) = opener {
                let named = self.kind(opener - 1) == Kind::Word && !self.is_keyword(opener - 1);
                if !(named || self.punct(opener - 1) == b']') {
                    return opener;
                }
                at = opener - 1;
            } else if self.is(at - 1, "template") && at > 2 {
                at -= 1;
            } else if at > 2 && (self.is_member(at) || self.is(at - 1, "##") || self.qualifier(at).is_some())
            {
                at -= 2;
            } else {
                return at - usize::from(self.is(at - 1, "::"));
            }
            if self.kind(at) == Kind::Edge {
                return at + 1;
            }
        }
        at
    }
}

fn split(list: Tokens, commas: Vec<usize>) -> Vec<Tokens> {
    let starts = std::iter::once(list.start).chain(commas.iter().map(|comma| comma + 1));
    starts.zip(commas.iter().copied().chain([list.end])).map(|(start, end)| start..end).collect()
}
