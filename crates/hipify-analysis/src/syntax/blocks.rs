//! What a pair of brackets holds, and where statements end.

use super::keywords::Keyword;
use super::{Kind, Source, Tokens};

/// In tokens outside brackets, each way.
pub(super) const LONGEST_STATEMENT: usize = 1024;
const LONGEST_HEAD: usize = 32;
const DEEPEST: usize = 64;

/// An `if`, `else`, `switch`, `try` or loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ControlStatement {
    pub keyword: usize,
    /// The parenthesis of the head. That of a `do` loop follows its body.
    pub head: Option<usize>,
    pub body_start: usize,
}

impl Source<'_> {
    /// Whether the brace at `open` holds statements or declarations, rather than a list of values.
    pub fn is_block(&self, mut open: usize) -> bool {
        for _ in 0..DEEPEST {
            let Some(last) = self.partner(open).map(|close| close - 1) else { return true };
            match self.text(open - 1) {
                _ if self.punct(last) == b';' => return true,
                b"=" | b"," | b"(" | b"return" | b"?" | b"<<<" => return false,
                b")" => return !self.is_cast_before_braces(open - 1),
                b"" | b";" | b"}" | b"else" | b"do" | b"try" => return true,
                _ if self.container(open).is_some() || self.lambda_introducer(open).is_some() => return true,
                _ if self.function_around(open).is_some_and(|function| function.body.start == open) => {
                    return true;
                }
                // The last thing inside decides: `{ if (a) { b; } }` or `{ {1, 2} }`.
                _ if self.punct(last) == b'}' && last > open => open = self.partner(last).unwrap_or(open),
                _ => return false,
            }
        }
        true
    }

    /// The `(float2)` of `z = (float2){1, 0}`.
    fn is_cast_before_braces(&self, close: usize) -> bool {
        let before = self.before(close);
        let follows_operator = self.kind(before) == Kind::Punct
            && !matches!(self.punct(before), b')' | b']')
            && self.closing_angles(before) == 0
            && !self.is(before - 1, "operator");
        follows_operator || self.is(before, "return")
    }

    /// The `[` of the lambda whose body or parameters open at `open`.
    pub fn lambda_introducer(&self, open: usize) -> Option<usize> {
        let is_in_head = |at: &usize| match self.text(*at) {
            b")" | b"->" | b"::" | b"*" | b"&" | b"<" | b">" => self.punct(open) == b'{',
            _ => self.is_word(*at),
        };
        let close = self.outermost_backward(open - 1).take(LONGEST_HEAD).find(|at| !is_in_head(at))?;
        let bracket = self.partner(close).filter(|_| self.punct(close) == b']')?;
        let is_subscript = self.may_name_type(bracket - 1) && !self.opens_macro_body(bracket)
            || self.is_any(bracket - 1, &["]", ")", ">", "operator", "delete", "new"]);
        let is_attribute = self.punct(bracket + 1) == b'[';
        (!is_subscript && !is_attribute).then_some(bracket)
    }

    /// The `struct`, `class`, `union` or `enum` whose body opens at `open`.
    pub(super) fn class_keyword(&self, open: usize) -> Option<usize> {
        let is_in_head = |at: &usize| match self.text(*at) {
            b":" | b"::" | b"," | b"<" | b">" | b">>" => true,
            b")" => self.keyword(self.before(*at)) == Some(Keyword::Attribute),
            _ => self.is_word(*at),
        };
        let mut head = self.outermost_backward(open - 1).take(LONGEST_HEAD).take_while(is_in_head);
        let keyword = head.find(|at| self.is_any(*at, &["struct", "class", "union", "enum"]))?;
        (self.punct(open) == b'{').then(|| keyword - usize::from(self.is(keyword - 1, "enum")))
    }

    /// A block after which its statement goes on: the body of a lambda or of a class.
    pub(super) fn is_embedded_block(&self, open: usize) -> bool {
        self.lambda_introducer(open).is_some() || self.class_keyword(open).is_some()
    }

    fn ends_statement(&self, open: usize) -> bool {
        self.is_block(open) && !self.is_embedded_block(open)
    }

    /// Whether the parenthesis at `open` holds the parameters of a function, a lambda or a handler.
    pub fn is_parameter_list(&self, open: usize) -> bool {
        if self.punct(open) != b'(' || self.takes_own_parentheses(open - 1) {
            return false;
        }
        if self.is(open - 1, "catch") || self.lambda_introducer(open).is_some() {
            return true;
        }
        if let Some(function) = self.function_around(open).filter(|function| open < function.body.start) {
            return function.parameters.start == open + 1;
        }
        let after = self.after(open);
        if self.is_among_declarations(open) {
            // `(*name)(...)` only groups a declarator, and `x = f(...)` is a call.
            let mut earlier = self.statement_start(open).unwrap_or(open)..open;
            return self.punct(after) != b'(' && !earlier.any(|at| self.is_initializing_equals(at));
        }
        // A function that a macro defines: `void name(...) {`.
        let has_type = |name: usize| self.is_word(name - 1) || self.is_any(name - 1, &["*", "&", ">", "##"]);
        self.in_directive(open)
            && (self.punct(after) == b'{' || self.follows(after, &["const", "{"]))
            && self.is_identifier(open - 1)
            && has_type(open - 1)
            && !self.opens_macro_body(open - 1)
    }

    /// The `=` of `x = 1`, but not that of `operator=` or of a template parameter's default.
    pub(super) fn is_initializing_equals(&self, at: usize) -> bool {
        self.punct(at) == b'=' && !self.is(at - 1, "operator") && self.template_head_around(at).is_none()
    }

    /// The `<` and the `>` of the `template <...>` that holds `token`.
    pub(super) fn template_head_around(&self, token: usize) -> Option<(usize, usize)> {
        let open = self.opening_angles_before(token).find(|at| self.is(at - 1, "template"))?;
        Some((open, self.template_end(open).filter(|close| *close > token)?))
    }

    /// Whether `token` stands among a template's parameters or arguments.
    pub(super) fn is_in_angle_brackets(&self, token: usize) -> bool {
        self.opening_angles_before(token).any(|at| self.template_end(at).is_some_and(|close| close > token))
    }

    /// Each `<` before `token` in its statement and its brackets, the nearest first.
    fn opening_angles_before(&self, token: usize) -> impl Iterator<Item = usize> {
        const LONGEST: usize = 256;
        let earlier = self.outermost_backward(token).take(LONGEST);
        earlier
            .take_while(|at| !matches!(self.punct(*at), b';' | b'{' | b'}' | b'('))
            .filter(|at| self.punct(*at) == b'<')
    }

    /// Whether `token` stands directly in the file, a namespace or a class.
    pub(super) fn is_among_declarations(&self, token: usize) -> bool {
        !self.in_directive(token) && self.enclosing(token).is_none_or(|open| self.container(open).is_some())
    }

    /// The first token after the last `;` or block before `token`, among the tokens of the same brackets.
    pub fn statement_start(&self, token: usize) -> Option<usize> {
        let floor = self.macro_around(token).map_or(0, |definition| definition.body.start);
        let mut start = token;
        for at in self.outermost_backward(token - 1).take(LONGEST_STATEMENT) {
            let opener = self.partner(at).filter(|opener| *opener < at).unwrap_or(at);
            match self.punct(at) {
                _ if at < floor => return Some(start),
                b';' | b'{' | b'(' | b'[' => return Some(start),
                b'}' if self.ends_statement(opener) => return Some(start),
                _ => start = opener,
            }
        }
        (self.kind(start - 1) == Kind::Edge).then_some(start)
    }

    /// The `;`, block or closing bracket that ends the simple statement which holds `token`.
    pub(super) fn simple_statement_end(&self, token: usize) -> Option<usize> {
        self.outermost(token..usize::MAX).take(LONGEST_STATEMENT).find(|at| match self.punct(*at) {
            b';' | b'}' | b')' | b']' => true,
            b'{' => self.ends_statement(*at),
            _ => self.kind(*at) == Kind::Edge,
        })
    }

    /// The control statement that starts at `keyword`, if one does. The end of a `do` loop starts none.
    pub fn control_statement(&self, keyword: usize) -> Option<ControlStatement> {
        match self.text(keyword) {
            b"if" | b"for" | b"while" | b"switch" | b"catch" => {
                let open = keyword + 1 + usize::from(self.is(keyword + 1, "constexpr"));
                let close = self.partner(open).filter(|_| self.punct(open) == b'(')?;
                Some(ControlStatement { keyword, head: Some(open), body_start: close + 1 })
            }
            b"else" | b"try" | b"do" => {
                Some(ControlStatement { keyword, head: None, body_start: keyword + 1 })
            }
            _ => None,
        }
    }

    /// Past the label that starts at `start`, if one does.
    pub fn label_end(&self, start: usize) -> Option<usize> {
        if !self.is(start, "case") {
            return (self.is_word(start) && self.punct(start + 1) == b':').then_some(start + 2);
        }
        let colon =
            self.outermost(start..usize::MAX).take(LONGEST_HEAD).find(|at| self.punct(*at) == b':')?;
        Some(colon + 1)
    }

    /// Past the whole statement that starts at `start`, with the statements that it controls.
    pub fn statement_end(&self, start: usize) -> usize {
        // The `if` and `do` statements whose bodies have not ended yet.
        let (mut unfinished, mut at) = (Vec::new(), start);
        for _ in 0..LONGEST_STATEMENT {
            if let Some(control) = self.control_statement(at) {
                unfinished.push(control.keyword);
                at = control.body_start;
                continue;
            }
            let last = self.simple_statement_end(at).unwrap_or(at);
            let is_cut_off = !matches!(self.punct(last), b';' | b'{');
            at = if is_cut_off { last } else { self.after(last) };
            loop {
                match unfinished.pop().map(|keyword| self.text(keyword)) {
                    None => return at,
                    Some(b"if") if self.is(at, "else") => break,
                    Some(b"do") if self.is(at, "while") => {
                        at = self.after(at + 1);
                        at += usize::from(self.punct(at) == b';');
                    }
                    Some(_) => {}
                }
            }
        }
        at
    }

    /// The statements directly inside `tokens`. A label counts as one.
    pub fn statements(&self, tokens: Tokens) -> impl Iterator<Item = Tokens> {
        let mut start = tokens.start;
        std::iter::from_fn(move || {
            (start < tokens.end).then(|| {
                let end = self.label_end(start).unwrap_or_else(|| self.statement_end(start));
                let statement = start..end.clamp(start + 1, tokens.end);
                start = statement.end;
                statement
            })
        })
    }

    /// The control statements whose head or body holds `token`, from the inside out.
    pub fn controls_around(&self, token: usize) -> Vec<ControlStatement> {
        let mut controls = Vec::new();
        for inner in std::iter::once(token).chain(self.brackets_around(token)) {
            let Some(mut at) = self.statement_start(inner) else { continue };
            let first = controls.len();
            while at <= inner {
                match (self.control_statement(at), self.label_end(at)) {
                    (Some(control), _) => {
                        controls.insert(first, self.whole_loop(control));
                        at = control.body_start;
                    }
                    (None, Some(end)) => at = end,
                    (None, None) => break,
                }
            }
        }
        controls
    }

    /// Joins the two halves of `do { ... } while (...)`, given either.
    pub fn whole_loop(&self, half: ControlStatement) -> ControlStatement {
        let keyword = half.keyword;
        if self.is(keyword, "do") {
            let tail = self.control_statement(self.statement_end(half.body_start));
            return ControlStatement { head: tail.and_then(|tail| tail.head), ..half };
        }
        let start = self.before(keyword - 1);
        if self.is(keyword, "while") && self.punct(keyword - 1) == b'}' && self.is(start, "do") {
            return ControlStatement { keyword: start, head: half.head, body_start: start + 1 };
        }
        half
    }
}
