//! Conditions in which some macros are not known.

use crate::syntax::{Directive, DirectiveKind, Kind, Source, Tokens, integer};

/// What is known of a macro.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MacroState {
    Unknown,
    Undefined,
    /// With its value, if that is known too.
    Defined(Option<i64>),
}

const DEEPEST: usize = 32;
const LONGEST: usize = 512;

/// Whether the condition of an `#if`, `#elif` or `#else` holds; `lookup` gets a name's token.
pub(crate) fn holds(
    source: &Source,
    directive: &Directive,
    lookup: &dyn Fn(usize) -> MacroState,
) -> Option<bool> {
    let operands = directive.operands();
    match source.text(directive.keyword()) {
        _ if directive.kind == DirectiveKind::Else => Some(true),
        b"ifdef" | b"elifdef" => is_defined(lookup(operands.start)),
        b"ifndef" | b"elifndef" => is_defined(lookup(operands.start)).map(|defined| !defined),
        _ => evaluate(source, operands, lookup).map(|value| value != 0),
    }
}

pub(crate) fn evaluate(source: &Source, tokens: Tokens, lookup: &dyn Fn(usize) -> MacroState) -> Option<i64> {
    let mut reader = Reader { source, at: tokens.start, end: tokens.end, lookup };
    let value = (tokens.len() <= LONGEST).then(|| reader.binary(0, 0))?;
    value.filter(|_| reader.at == tokens.end)
}

fn is_defined(lookup: MacroState) -> Option<bool> {
    (lookup != MacroState::Unknown).then_some(lookup != MacroState::Undefined)
}

struct Reader<'r> {
    source: &'r Source<'r>,
    at: usize,
    end: usize,
    lookup: &'r dyn Fn(usize) -> MacroState,
}

impl Reader<'_> {
    fn binary(&mut self, lowest: u8, depth: usize) -> Option<i64> {
        let mut left = self.unary(depth);
        while self.at < self.end {
            let operator = self.source.text(self.at);
            let Some(precedence) = precedence(operator).filter(|precedence| *precedence > lowest) else {
                break;
            };
            self.at += 1;
            left = apply_operator(operator, left, self.binary(precedence, depth));
        }
        left
    }

    fn unary(&mut self, depth: usize) -> Option<i64> {
        let (source, at) = (self.source, self.at);
        if at >= self.end || depth > DEEPEST {
            self.at = usize::MAX - 1;
            return None;
        }
        self.at += 1;
        match source.text(at) {
            b"!" | b"not" => self.unary(depth + 1).map(|value| i64::from(value == 0)),
            b"-" => self.unary(depth + 1).map(i64::wrapping_neg),
            b"~" => self.unary(depth + 1).map(|value| !value),
            b"+" => self.unary(depth + 1),
            b"(" => {
                let value = self.binary(0, depth + 1).filter(|_| Some(self.at) == source.partner(at));
                self.at = source.after(at);
                value
            }
            b"defined" => {
                let name = if source.punct(at + 1) == b'(' { at + 2 } else { at + 1 };
                self.at = source.after(at + 1);
                is_defined((self.lookup)(name)).map(i64::from)
            }
            b"true" => Some(1),
            b"false" => Some(0),
            _ if source.kind(at) == Kind::Number => integer(source.word(at)),
            _ if source.punct(at + 1) == b'(' => {
                self.at = source.after(at + 1);
                None
            }
            _ if source.kind(at) != Kind::Word => None,
            _ => match (self.lookup)(at) {
                MacroState::Unknown => None,
                MacroState::Undefined => Some(0),
                MacroState::Defined(value) => value,
            },
        }
    }
}

fn precedence(operator: &[u8]) -> Option<u8> {
    Some(match operator {
        b"||" | b"or" => 1,
        b"&&" | b"and" => 2,
        b"|" => 3,
        b"^" => 4,
        b"&" => 5,
        b"==" | b"!=" => 6,
        b"<" | b">" | b"<=" | b">=" => 7,
        b"<<" | b">>" => 8,
        b"+" | b"-" => 9,
        b"*" | b"/" | b"%" => 10,
        _ => return None,
    })
}

/// `None` stands for a value that is not known.
pub(crate) fn apply_operator(operator: &[u8], left: Option<i64>, right: Option<i64>) -> Option<i64> {
    let truths = [left, right].map(|value| value.map(|value| value != 0));
    match operator {
        b"||" | b"or" if truths.contains(&Some(true)) => return Some(1),
        b"&&" | b"and" if truths.contains(&Some(false)) => return Some(0),
        _ => {}
    }
    let (left, right) = (left?, right?);
    Some(match operator {
        b"||" | b"or" => 0,
        b"&&" | b"and" => 1,
        b"|" => left | right,
        b"^" => left ^ right,
        b"&" => left & right,
        b"==" => i64::from(left == right),
        b"!=" => i64::from(left != right),
        b"<" => i64::from(left < right),
        b">" => i64::from(left > right),
        b"<=" => i64::from(left <= right),
        b">=" => i64::from(left >= right),
        b"<<" => left.checked_shl(u32::try_from(right).ok()?)?,
        b">>" => left.checked_shr(u32::try_from(right).ok()?)?,
        b"+" => left.checked_add(right)?,
        b"-" => left.checked_sub(right)?,
        b"*" => left.checked_mul(right)?,
        b"/" => left.checked_div(right)?,
        _ => left.checked_rem(right)?,
    })
}
