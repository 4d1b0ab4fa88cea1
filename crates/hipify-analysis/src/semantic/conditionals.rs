//! Handles for `#if` conditionals, their branches, and the tests in their conditions.

use std::ops::Range;

use super::{Declaration, Function, MacroDefinition, Model, Origin, Span, Token};
use crate::preprocessor::{
    BranchId, ConditionalId, MacroKind, MacroState, Vendor, evaluate, holds, macro_kind,
};
use crate::syntax::{DirectiveKind, Kind};

/// From `#if` to `#endif`.
#[derive(Clone, Copy)]
pub(crate) struct Conditional<'m> {
    origin: Origin<'m>,
    id: ConditionalId,
}

/// What follows one `#if`, `#elif` or `#else`.
#[derive(Clone, Copy)]
pub(crate) struct Branch<'m> {
    origin: Origin<'m>,
    pub id: BranchId,
}

/// One of the operands that `&&`, `||` and `!` combine in a condition.
#[derive(Clone, Copy)]
pub(crate) struct Test<'m> {
    pub branch: Branch<'m>,
    pub span: Span<'m>,
}

impl Model<'_> {
    /// In the order of their `#if` lines.
    pub fn conditionals(&self) -> impl Iterator<Item = Conditional<'_>> {
        self.reading.syntax.conditionals.ids().map(|id| Conditional { origin: self.own(), id })
    }

    /// The innermost branch at a byte.
    pub fn branch_at(&self, offset: usize) -> Option<Branch<'_>> {
        self.branches_around(offset).next()
    }

    /// From the inside out.
    pub fn branches_around(&self, offset: usize) -> impl Iterator<Item = Branch<'_>> {
        self.own().branches_around(offset)
    }

    /// Whether only NVIDIA builds see this byte.
    pub fn is_inactive(&self, offset: usize) -> bool {
        self.reading.syntax.conditionals.is_inactive(offset)
    }
}

impl<'m> Origin<'m> {
    fn branches_around(self, offset: usize) -> impl Iterator<Item = Branch<'m>> + use<'m> {
        self.syntax.conditionals.branches_around(offset).map(move |id| Branch { origin: self, id })
    }
}

impl<'m> Token<'m> {
    pub fn branch(self) -> Option<Branch<'m>> {
        self.branches().next()
    }

    /// The branches around it, from the inside out.
    pub fn branches(self) -> impl Iterator<Item = Branch<'m>> + use<'m> {
        self.origin.branches_around(self.bytes().start)
    }

    pub fn vendor(self) -> Vendor {
        self.origin.syntax.conditionals.vendor_at(self.bytes().start)
    }

    /// Whether more than an include guard stands around it.
    pub fn is_conditional(self) -> bool {
        self.origin.syntax.conditionals.is_conditional(self.bytes().start)
    }

    /// Whether every AMD build sees it.
    pub fn is_certain(self) -> bool {
        self.origin.syntax.conditionals.is_certain(self.bytes().start)
    }

    /// Whether every build that sees `place` sees this token.
    pub fn is_certain_at(self, place: Self) -> bool {
        self.branch().is_none_or(|branch| branch.bytes().contains(&place.bytes().start))
    }

    /// Whether the two stand in different branches of one conditional.
    pub fn is_alternative_to(self, other: Self) -> bool {
        let excludes =
            |own: Branch| other.branches().any(|it| it != own && it.conditional().id == own.conditional().id);
        self.origin.header == other.origin.header && self.branches().any(excludes)
    }

    pub fn is_for_editors(self) -> bool {
        self.branch().is_some_and(|branch| branch.data().is_for_editors)
    }

    /// Whether no GPU compiler reads it, as under `#ifndef __CUDACC__` or a test for an editor.
    pub fn is_for_host_compilers(self) -> bool {
        self.branch()
            .is_some_and(|branch| branch.data().is_for_host_compilers || branch.data().is_for_editors)
    }

    /// The kinds of the macros that decide whether it is compiled.
    pub fn tested_around(self) -> impl Iterator<Item = MacroKind> + use<'m> {
        self.branches().flat_map(|branch| branch.conditional().tested())
    }

    pub fn macro_kind(self) -> MacroKind {
        macro_kind(self.text())
    }

    /// The test in which this word of a condition stands.
    pub fn test(self) -> Option<Test<'m>> {
        let directive = self.origin.syntax.directive_of(self.index)?;
        matches!(directive.kind, DirectiveKind::If | DirectiveKind::Elif).then_some(())?;
        let branch = self.origin.branches_around(directive.bytes.end).next()?;
        let tests = branch.tests().into_iter();
        Some(
            { tests }
                .find(|test| test.span.contains(self))
                .unwrap_or(Test { branch, span: self.through(self) }),
        )
    }
}

impl<'m> Conditional<'m> {
    pub fn branches(self) -> impl Iterator<Item = Branch<'m>> + Clone + use<'m> {
        self.origin.syntax.conditionals[self.id]
            .branches
            .iter()
            .map(move |id| Branch { origin: self.origin, id: *id })
    }

    /// From its `#if` to past its `#endif` line.
    pub fn bytes(self) -> Range<usize> {
        let conditionals = &self.origin.syntax.conditionals;
        conditionals[conditionals[self.id].branches[0]].opener.bytes.start..conditionals[self.id].end
    }

    /// Whether a condition names HIP or AMD, so that its author has decided what AMD builds take.
    pub fn mentions_hip(self) -> bool {
        self.origin.syntax.conditionals[self.id].mentions_hip
    }

    pub fn is_include_guard(self) -> bool {
        self.origin.syntax.conditionals[self.id].is_include_guard
    }

    /// Whether one branch is spelled in HIP and another in CUDA.
    pub fn splits_vendors(self) -> bool {
        self.origin.syntax.conditionals.splits_vendors(self.origin.syntax, self.id)
    }

    /// The macros in its conditions.
    pub fn names(self) -> impl Iterator<Item = Token<'m>> + use<'m> {
        self.branches().flat_map(Branch::names)
    }

    pub fn tested(self) -> impl Iterator<Item = MacroKind> + use<'m> {
        self.names().map(Token::macro_kind)
    }

    pub fn is_in_function(self) -> bool {
        let open = self.branches().next().and_then(|first| first.data().opener.enclosing);
        open.is_some_and(|open| self.origin.syntax.function_around(open).is_some())
    }

    /// Each branch, with whether it is the one taken if each macro is as `state` says.
    pub fn evaluate(self, state: impl Fn(Token<'m>) -> MacroState) -> Vec<(Branch<'m>, Option<bool>)> {
        let syntax = self.origin.syntax;
        let taken = syntax
            .conditionals
            .taken(self.id, |opener| holds(syntax, opener, &|name| state(self.origin.token(name))));
        self.branches().zip(taken).collect()
    }
}

impl PartialEq for Branch<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.origin.header, self.id) == (other.origin.header, other.id)
    }
}

impl<'m> Branch<'m> {
    fn data(self) -> &'m crate::preprocessor::Branch {
        &self.origin.syntax.conditionals[self.id]
    }

    pub fn conditional(self) -> Conditional<'m> {
        Conditional { origin: self.origin, id: self.data().conditional }
    }

    /// From past its opening line to the next directive of its conditional.
    pub fn bytes(self) -> Range<usize> {
        self.data().bytes.clone()
    }

    pub fn vendor(self) -> Vendor {
        self.data().vendor
    }

    /// Whether it, or a branch around it, depends on CUDA's version or on the GPU's architecture.
    pub fn is_versioned(self) -> bool {
        self.data().is_versioned
    }

    /// `if`, `ifdef`, `elif` and the like.
    pub fn keyword(self) -> Token<'m> {
        self.origin.token(self.data().opener.keyword())
    }

    pub fn condition(self) -> Span<'m> {
        self.origin.span(self.data().opener.operands())
    }

    /// The macros in its condition.
    pub fn names(self) -> impl Iterator<Item = Token<'m>> + use<'m> {
        self.condition().tokens().filter(|word| word.is_identifier() && !word.is("defined"))
    }

    /// Its tokens outside directives. Those of a branch that is nested too deeply to read are left out.
    pub fn code(self) -> Span<'m> {
        let code = self.data().code.clone();
        self.origin.span(if self.is_too_deep() { code.start..code.start } else { code })
    }

    /// Its code, then its directives.
    pub fn tokens(self) -> impl Iterator<Item = Token<'m>> + use<'m> {
        let tokens = self.origin.syntax.conditionals.tokens_of(self.origin.syntax, self.id);
        tokens.take(if self.is_too_deep() { 0 } else { usize::MAX }).map(move |at| self.origin.token(at))
    }

    pub fn macros(self) -> impl Iterator<Item = MacroDefinition<'m>> + use<'m> {
        self.origin.macros_in(if self.is_too_deep() { 0..0 } else { self.bytes() })
    }

    pub fn functions(self) -> impl Iterator<Item = Function<'m>> + use<'m> {
        let (functions, code) = (self.origin.syntax.functions(), self.code());
        let later = functions[functions.partition_point(|function| function.name < code.start)..].iter();
        later
            .take_while(move |function| function.name < code.end)
            .map(move |function| self.origin.function(function))
    }

    /// What it declares outside functions and brackets.
    pub fn declarations(self) -> impl Iterator<Item = Declaration<'m>> + use<'m> {
        let words = self.code().outermost_tokens().filter(|word| word.function().is_none());
        words.filter_map(Token::as_declaration)
    }

    /// Whether an `#error` stands directly in it.
    pub fn has_error_directive(self) -> bool {
        let syntax = self.origin.syntax;
        let mut errors =
            syntax.directives_in(self.bytes()).iter().filter(|it| it.kind == DirectiveKind::Error);
        !self.is_too_deep()
            && errors.any(|error| syntax.conditionals.branch_at(error.bytes.start) == Some(self.id))
    }

    fn is_too_deep(self) -> bool {
        self.origin.syntax.conditionals.is_too_deep(self.id)
    }

    pub fn tests(self) -> Vec<Test<'m>> {
        const MOST_TESTS: usize = 256;
        let syntax = self.origin.syntax;
        let (mut pending, mut tests) = (vec![self.condition().range()], Vec::new());
        while let Some(tokens) = pending.pop().filter(|_| tests.len() < MOST_TESTS) {
            let is_group = |open: usize| syntax.punct(open) == b'(' && syntax.after(open) == tokens.end;
            let negates_all = syntax.punct(tokens.start) == b'!'
                && (is_group(tokens.start + 1)
                    || syntax.is(tokens.start + 1, "defined")
                    || tokens.len() == 2);
            if let Some(operator) =
                syntax.outermost(tokens.clone()).find(|at| syntax.is_any(*at, &["&&", "||", "and", "or"]))
            {
                pending.extend([operator + 1..tokens.end, tokens.start..operator]);
            } else if is_group(tokens.start) {
                pending.push(tokens.start + 1..tokens.end - 1);
            } else if negates_all {
                pending.push(tokens.start + 1..tokens.end);
            } else if !tokens.is_empty() {
                tests.push(Test { branch: self, span: self.origin.span(tokens) });
            }
        }
        tests
    }
}

impl<'m> Test<'m> {
    /// Whether it asks only whether a macro is defined.
    pub fn is_presence(self) -> bool {
        self.branch.keyword().text().ends_with("def") || self.span.first().is("defined")
    }

    /// Whether it is the whole condition, or has parentheses of its own.
    pub fn is_enclosed(self) -> bool {
        self.span.range() == self.branch.condition().range()
            || self.span.origin.syntax.partner(self.span.start - 1) == Some(self.span.end)
    }

    /// Whether it ends in a quote, which may be unclosed.
    pub fn ends_in_quote(self) -> bool {
        matches!(self.span.origin.syntax.kind(self.span.end - 1), Kind::String | Kind::Char)
    }

    /// The operator and the right operand of `name >= operand` and the like.
    pub fn comparison_of(self, name: Token<'m>) -> Option<(&'m str, Token<'m>)> {
        Some((name.next().text(), name.next().next()))
            .filter(|_| name.next().is_any(&["<", "<=", ">", ">=", "==", "!="]))
    }

    /// The left operand of `operand < name` and of the other orderings.
    pub fn bounded_by(self, name: Token<'m>) -> Option<Token<'m>> {
        name.previous().is_any(&["<", "<=", ">", ">="]).then(|| name.previous().previous())
    }

    /// Whether it holds if each macro is as `state` says. `#ifndef X` is the negation of the test of `X`.
    pub fn evaluate(self, state: impl Fn(Token<'m>) -> MacroState) -> Option<bool> {
        let origin = self.span.origin;
        match self.span.tokens().rfind(|word| word.is_identifier()).filter(|_| self.is_presence()) {
            Some(name) => Some(state(name) != MacroState::Undefined),
            None => evaluate(origin.syntax, self.span.range(), &|name| state(origin.token(name)))
                .map(|value| value != 0),
        }
    }
}
