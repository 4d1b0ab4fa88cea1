//! Cuts the text into pieces that parse alone.

use super::blocks::LONGEST_STATEMENT;
use super::{Kind, Source, Tokens};

/// Braces with more tokens are parsed one element at a time.
const LONGEST_LIST: usize = 256;

/// What a run of tokens is parsed as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    /// A simple statement or declaration, a `case` label, or the head of a function or of a control statement.
    Statement,
    /// The same, in a class.
    Member,
    Parameter,
    /// One expression, or several with commas between them.
    Expressions,
    Type,
    /// From `<<<` to `>>>`.
    LaunchSettings,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fragment {
    pub tokens: Tokens,
    pub form: Form,
}

impl Form {
    pub fn of(self, tokens: Tokens) -> Fragment {
        Fragment { tokens, form: self }
    }
}

impl Source<'_> {
    /// The statement, parameter or element of a long list that holds `token`. `None` if it is too long.
    pub fn fragment_around(&self, token: usize) -> Option<Fragment> {
        let mut outside = token;
        for open in self.brackets_around(token) {
            match self.punct(open) {
                b'{' if self.is_block(open) => break,
                b'{' if self.is_long_list(open) => {
                    return Some(Form::Expressions.of(self.item_around(outside)?));
                }
                b'(' if self.is_parameter_list(open) => {
                    return Some(Form::Parameter.of(self.parameter_around(outside)?));
                }
                _ => outside = open,
            }
        }
        let is_in_class =
            self.enclosing(outside).and_then(|open| self.container(open)).is_some_and(|it| it.is_class);
        let form = if is_in_class { Form::Member } else { Form::Statement };
        Some(form.of(self.statement_around(outside)?))
    }

    pub fn is_long_list(&self, open: usize) -> bool {
        self.after(open) - open > LONGEST_LIST
    }

    /// The simple statement that holds `token`, or the label or head before it that does.
    pub(super) fn statement_around(&self, token: usize) -> Option<Tokens> {
        let mut start = self.statement_start(token)?;
        while let Some(end) = self.prefix_end(start) {
            if token < end {
                return Some(start..end);
            }
            start = end;
        }
        if let Some(function) = self.function_around(token).filter(|function| function.head.contains(&token))
        {
            // Member initialisers are no part of a declaration.
            let mut rest = self.outermost(function.parameters.end + 1..function.head.end);
            return Some(start..rest.find(|at| self.punct(*at) == b':').unwrap_or(function.head.end));
        }
        Some(start..self.simple_statement_end(token)?)
    }

    /// Past what stands before a statement: a label, the head of a control statement, or a macro's call that has no
    /// semicolon, as in `FOR_EACH(i) sum += i;`.
    fn prefix_end(&self, start: usize) -> Option<usize> {
        let after_call = self.after(start + 1);
        let is_macro_call = self.is_identifier(start)
            && self.punct(start + 1) == b'('
            && self.is_word(after_call)
            && !self.is_any(after_call, &["const", "noexcept", "override", "and", "or"]);
        let control = self.control_statement(start).map(|control| control.body_start);
        control.or_else(|| self.label_end(start)).or(is_macro_call.then_some(after_call))
    }

    /// The tokens between the commas or brackets on either side of `token`.
    pub fn item_around(&self, token: usize) -> Option<Tokens> {
        let floor = self.macro_around(token).map_or(0, |definition| definition.body.start);
        let mut earlier = self.outermost_backward(token - 1).take(LONGEST_STATEMENT);
        let start = earlier
            .find(|at| matches!(self.punct(*at), b',' | b';' | b'(' | b'[' | b'{') || *at < floor)?
            + 1;
        let mut later = self.outermost(token..usize::MAX).take(LONGEST_STATEMENT);
        let is_end = |at: &usize| {
            matches!(self.punct(*at), b',' | b';' | b')' | b']' | b'}') || self.kind(*at) == Kind::Edge
        };
        Some(start..later.find(is_end)?)
    }

    fn parameter_around(&self, token: usize) -> Option<Tokens> {
        let open = self.enclosing(token)?;
        let list = open + 1..self.partner(open).filter(|close| close - open < LONGEST_STATEMENT)?;
        self.split_list(list).into_iter().find(|parameter| parameter.contains(&token))
    }
}
