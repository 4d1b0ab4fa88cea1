//! What the parser is given for a fragment: its shape, with every identifier and literal spelled alike.
//!
//! Comments, specifiers, attributes and nested bodies are left out, since the grammar stumbles on unknown ones and the
//! model reads them from the tokens. Most statements then share their shape with another, and so their tree.

use super::keywords::Keyword;
use super::{Form, Fragment, Kind, Source};

/// No longer fragment is parsed.
const MOST_TOKENS: usize = 4096;

pub(super) struct Shape {
    /// A prefix, one word for each of `tokens` with a space after it, and a suffix.
    pub text: Vec<u8>,
    pub prefix_length: usize,
    pub tokens: Vec<u32>,
}

impl Source<'_> {
    /// `None` if the fragment is too long.
    pub(super) fn shape(&self, fragment: &Fragment) -> Option<Shape> {
        let (prefix, suffix) = match fragment.form {
            Form::Statement => ("{", ";}"),
            Form::Member => ("struct x{", ";};"),
            Form::Parameter => ("void x(", ");"),
            Form::Expressions => ("x=x(", ");"),
            Form::Type => ("using x=", ";"),
            Form::LaunchSettings => ("x=x", "();"),
        };
        let capacity = fragment.tokens.len().min(64);
        let mut shape = Shape {
            text: Vec::with_capacity(3 * capacity + 16),
            prefix_length: prefix.len(),
            tokens: Vec::with_capacity(capacity),
        };
        shape.text.extend(prefix.bytes());
        let mut at = fragment.tokens.start;
        while at < fragment.tokens.end {
            if let Some(next) = self.past_ignored(at, shape.tokens.last().map(|last| *last as usize)) {
                at = next;
                continue;
            }
            shape.text.extend(self.placeholder(at));
            shape.text.push(b' ');
            shape.tokens.push(at as u32);
            if shape.tokens.len() > MOST_TOKENS {
                return None;
            }
            at = if self.has_own_fragments(at, fragment) { self.after(at).max(at + 2) - 1 } else { at + 1 };
        }
        shape.text.extend(suffix.bytes());
        Some(shape)
    }

    /// Whether what the bracket at `at` holds is parsed by itself.
    fn has_own_fragments(&self, at: usize, fragment: &Fragment) -> bool {
        match self.punct(at) {
            b'{' => self.is_long_list(at) || self.is_block(at) || self.class_keyword(at).is_some(),
            b'(' => fragment.form != Form::Expressions && self.is_parameter_list(at),
            _ => false,
        }
    }

    /// Past the tokens from `at` on that the parser does not get. `previous` is the last one that it got.
    fn past_ignored(&self, at: usize, previous: Option<usize>) -> Option<usize> {
        match (self.keyword(at), self.text(at)) {
            (Some(Keyword::Specifier), b"extern") if self.kind(at + 1) == Kind::String => Some(at + 2),
            (Some(Keyword::Attribute), _) if self.punct(at + 1) == b'(' => Some(self.after(at + 1)),
            (Some(Keyword::Specifier | Keyword::Attribute), _) => Some(at + 1),
            (_, b"template") if self.punct(at + 1) == b'<' => Some(self.template_end(at + 1)? + 1),
            (_, b"template" | b"#") => Some(at + 1),
            (_, b"[") if self.punct(at + 1) == b'[' => Some(self.after(at)),
            (_, b"##") => Some(if self.punct(at - 1) == b',' { at + 1 } else { at + 2 }),
            (None, _) if self.is_word(at) && self.is_specifier_macro(at, previous) => Some(at + 1),
            _ => None,
        }
    }

    /// Only a type and a declarator stand side by side, so a third word is a macro: `HD float f()`, `HD Vec f()`,
    /// `float* RESTRICT p` or `void f() NOEXCEPT`.
    fn is_specifier_macro(&self, at: usize, previous: Option<usize>) -> bool {
        let next = (at + 1..).find(|next| self.keyword(*next) != Some(Keyword::Specifier)).unwrap_or(at);
        let follows_type = previous.is_some_and(|previous| {
            self.may_name_type(previous) && !self.is_any(previous - 1, &["struct", "class", "union", "enum"])
                || matches!(self.punct(previous), b'*' | b'&')
        });
        let follows_parameters = previous
            .and_then(|close| self.partner(close))
            .is_some_and(|open| open < at - 1 && self.is_parameter_list(open));
        if follows_parameters
            || self.keyword(next) == Some(Keyword::Type)
            || self.is_any(next, &["struct", "typedef", "return"])
        {
            return true;
        }
        if !self.is_identifier(next) {
            return false;
        }
        let is_capitals =
            |word: usize| !self.text(word).iter().any(u8::is_ascii_lowercase) && self.text(word).len() > 1;
        let next_is_type = self.is_word(next + 1) && (is_capitals(at) || !is_capitals(next))
            || self.is_any(next + 1, &["*", "&", "::", "<"]) && previous.is_none();
        follows_type || next_is_type
    }

    fn placeholder(&self, at: usize) -> &[u8] {
        match self.kind(at) {
            Kind::Number | Kind::Char => b"0",
            Kind::String => b"\"\"",
            Kind::Word if self.keyword(at).is_some() => self.text(at),
            // The grammar cannot tell the cast `(T) - x` from the difference `(n) - x`.
            Kind::Word
                if self.partner(at - 1) == Some(at + 1) && self.is_any(at + 2, &["-", "+", "*", "&"]) =>
            {
                if self.is_used_as_type(at) {
                    b"int"
                } else {
                    b"0"
                }
            }
            Kind::Word => b"x",
            _ => self.text(at),
        }
    }

    /// Whether the word is spelled as types are, or stands where only a type can somewhere in the file.
    fn is_used_as_type(&self, word: usize) -> bool {
        const LOOKED_AT: usize = 64;
        let is_type_here = |at: usize| {
            self.is_identifier(at + 1) && !self.in_directive(at)
                || self.punct(at + 1) == b'*' && matches!(self.punct(at + 2), b')' | b'>')
        };
        matches!(self.text(word), [.., b'_', b't'] | b"uint" | [b'C', b'U', b'a'..=b'z', ..])
            || self.named(self.word(word)).take(LOOKED_AT).any(is_type_here)
    }
}
