//! Integer expressions in which some values are not known.

use crate::syntax::{Directive, DirectiveKind, Kind, Source, Tokens, integer};

/// What is known of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lookup {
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
    lookup: &dyn Fn(usize) -> Lookup,
) -> Option<bool> {
    let operands = directive.operands();
    match source.text(directive.keyword()) {
        _ if directive.kind == DirectiveKind::Else => Some(true),
        b"ifdef" | b"elifdef" => is_defined(lookup(operands.start)),
        b"ifndef" | b"elifndef" => is_defined(lookup(operands.start)).map(|defined| !defined),
        _ => evaluate(source, operands, lookup).map(|value| value != 0),
    }
}

pub(crate) fn evaluate(source: &Source, tokens: Tokens, lookup: &dyn Fn(usize) -> Lookup) -> Option<i64> {
    let mut reader = Reader { source, at: tokens.start, end: tokens.end, lookup };
    let value = (tokens.len() <= LONGEST).then(|| reader.binary(0, 0))?;
    value.filter(|_| reader.at == tokens.end)
}

/// The value of an expression in code, following the file's own macros and constants.
pub(crate) fn constant(source: &Source, tokens: Tokens) -> Option<i64> {
    const MOST_NAMES: usize = 32;
    fn within(source: &Source, tokens: Tokens, budget: &std::cell::Cell<usize>) -> Option<i64> {
        evaluate(source, tokens, &|name| {
            let Some(left) = budget.get().checked_sub(1) else { return Lookup::Unknown };
            budget.set(left);
            Lookup::Defined(only_value(source, name).and_then(|value| within(source, value, budget)))
        })
    }
    within(source, tokens, &MOST_NAMES.into())
}

/// The expression behind a macro or a constant that the file defines once.
fn only_value(source: &Source, name: usize) -> Option<Tokens> {
    let mut macros = source.definitions(name);
    if let Some(definition) = macros.next() {
        return (definition.parameters.is_none() && macros.next().is_none()).then_some(definition.body);
    }
    let uses = source.occurrences(source.first(source.text(name))?).take(256);
    let mut assignments = uses.filter(|at| source.punct(at + 1) == b'=');
    let only = assignments.next().filter(|_| assignments.next().is_none())?;
    let statement = source.statement_around(only)?;
    let is_constant = (statement.start..only).any(|at| source.is_any(at, &["const", "constexpr"]));
    (is_constant && source.enclosing(only) == source.enclosing(statement.start))
        .then_some(only + 2..statement.end)
}

fn is_defined(lookup: Lookup) -> Option<bool> {
    (lookup != Lookup::Unknown).then_some(lookup != Lookup::Undefined)
}

struct Reader<'r> {
    source: &'r Source<'r>,
    at: usize,
    end: usize,
    lookup: &'r dyn Fn(usize) -> Lookup,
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
            left = combine(operator, left, self.binary(precedence, depth));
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
                source.is(at, "sizeof").then(|| source.size_of(at + 2..self.at - 1))?
            }
            _ if source.kind(at) != Kind::Word => None,
            _ => match (self.lookup)(at) {
                Lookup::Unknown => None,
                Lookup::Undefined => Some(0),
                Lookup::Defined(value) => value,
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

fn combine(operator: &[u8], left: Option<i64>, right: Option<i64>) -> Option<i64> {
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
