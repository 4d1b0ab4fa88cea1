//! Loops, `if` statements and the labels of a `switch`.

use super::{Declaration, Expr, Model, Origin, Span, Token};
use crate::syntax::{ControlStatement, Field, Form, Node, NodeKind};

/// An `if`, an `else`, a `switch` or a loop.
#[derive(Clone, Copy)]
pub(crate) struct Control<'m> {
    origin: Origin<'m>,
    statement: ControlStatement,
}

/// `case NAME:`, or the use of a macro that makes a whole case of `NAME`.
#[derive(Clone, Copy)]
pub(crate) struct CaseLabel<'m> {
    pub name: Token<'m>,
    pub span: Span<'m>,
    /// The macro holds the case's statements too, and ends them with `return` or `break`.
    pub is_macro: bool,
}

impl Model<'_> {
    pub fn for_loops(&self) -> impl Iterator<Item = Control<'_>> {
        self.controls_named("for")
    }

    /// `do` loops are left out.
    pub fn while_loops(&self) -> impl Iterator<Item = Control<'_>> {
        let ends_do_loop = |keyword: Token| {
            keyword
                .origin
                .syntax
                .partner(keyword.index - 1)
                .is_some_and(|open| keyword.origin.syntax.is(open - 1, "do"))
        };
        self.controls_named("while").filter(move |control| !ends_do_loop(control.keyword()))
    }

    fn controls_named(&self, keyword: &str) -> impl Iterator<Item = Control<'_>> + use<'_> {
        self.occurrences(keyword).filter_map(|keyword| {
            Some(Control {
                origin: keyword.origin,
                statement: keyword.origin.syntax.control_statement(keyword.index)?,
            })
        })
    }
}

impl<'m> Token<'m> {
    /// The control statements whose head or body holds this token, from the inside out.
    pub fn controls(self) -> impl Iterator<Item = Control<'m>> + use<'m> {
        let statements = self.origin.syntax.controls_around(self.index).into_iter();
        statements.map(move |statement| Control { origin: self.origin, statement })
    }

    /// The label whose value this name is.
    pub fn case_label(self) -> Option<CaseLabel<'m>> {
        let keyword = self.qualifier().unwrap_or(self).previous();
        if keyword.is("case") && self.next().is(":") {
            return Some(CaseLabel { name: self, span: keyword.through(self.next()), is_macro: false });
        }
        let callee = self.enclosing_callee().filter(|_| self.previous().is("("))?;
        let body = callee.macro_definitions().first()?.body();
        (body.first().is("case") && body.tokens().any(|word| word.is_any(&["return", "break"])))
            .then_some(())?;
        let after = self.origin.token(self.origin.syntax.after(callee.index + 1));
        Some(CaseLabel {
            name: self,
            span: callee.through(if after.is(";") { after } else { after.previous() }),
            is_macro: true,
        })
    }
}

impl<'m> Span<'m> {
    /// The statements directly in these tokens or, if they are a block, in that. A label counts as one.
    pub fn statements(self) -> Vec<Self> {
        let syntax = self.origin.syntax;
        let is_block = self.first().is("{") && syntax.partner(self.start) == Some(self.end - 1);
        let tokens = if is_block { self.start + 1..self.end - 1 } else { self.range() };
        syntax.statements(tokens).map(|statement| self.origin.span(statement)).collect()
    }

    /// Whether this statement is `break`, `return`, `throw` or `continue`, or a block that ends in one.
    pub fn always_leaves(self) -> bool {
        match self.first().text() {
            "{" if self.len() > 2 => {
                self.statements().last().is_some_and(|last| last.len() < self.len() && last.always_leaves())
            }
            first => matches!(first, "break" | "return" | "throw" | "continue"),
        }
    }
}

impl<'m> Control<'m> {
    pub fn keyword(self) -> Token<'m> {
        self.origin.token(self.statement.keyword)
    }

    pub fn is_loop(self) -> bool {
        self.keyword().is_any(&["for", "while", "do"])
    }

    /// With its parentheses.
    pub fn head(self) -> Option<Span<'m>> {
        self.statement.head.map(|open| self.origin.span(open..self.origin.syntax.after(open)))
    }

    pub fn body(self) -> Span<'m> {
        self.origin
            .span(self.statement.body_start..self.origin.syntax.statement_end(self.statement.body_start))
    }

    pub fn condition(self) -> Option<Expr<'m>> {
        let condition = self.node()?.child(Field::Condition)?;
        let node = if condition.kind() == NodeKind::ConditionClause {
            condition.child(Field::Value)?
        } else {
            condition
        };
        Some(Expr { origin: self.origin, node })
    }

    /// The value that the variable of a `for` loop starts with.
    pub fn initial_value(self) -> Option<Expr<'m>> {
        let initializer = self.node()?.child(Field::Initializer)?;
        if initializer.kind() == NodeKind::Assignment {
            return Some(Expr { origin: self.origin, node: initializer.children().nth(1)? });
        }
        self.origin
            .span(initializer.tokens())
            .tokens()
            .find_map(Token::as_declaration)
            .and_then(Declaration::initializer)
    }

    fn node(self) -> Option<Node<'m>> {
        let head = self.head()?;
        let keyword = if head.first().previous().is("constexpr") { head.start - 2 } else { head.start - 1 };
        self.origin.tree(Form::Statement.of(keyword..head.end))?.roots().next()
    }
}

impl<'m> CaseLabel<'m> {
    /// Equal for the labels of one `switch`.
    pub fn switch_start(self) -> Option<usize> {
        self.span.origin.syntax.enclosing(self.span.start).map(|open| self.span.origin.syntax.start(open))
    }

    /// The statements that it leads to, up to the next label.
    pub fn statements(self) -> Vec<Span<'m>> {
        let (origin, syntax) = (self.span.origin, self.span.origin.syntax);
        let end = syntax
            .enclosing(self.span.start)
            .and_then(|open| syntax.partner(open))
            .filter(|_| !self.is_macro);
        let is_label = |statement: &Span| statement.first().is_any(&["case", "default"]);
        let rest = syntax.statements(self.span.end..end.unwrap_or(0)).map(|statement| origin.span(statement));
        rest.take(MOST_STATEMENTS).skip_while(is_label).take_while(|statement| !is_label(statement)).collect()
    }

    /// Whether its statements are reached through this label alone.
    pub fn is_only_way_in(self) -> bool {
        let follows_label = self.span.last().next().is_any(&["case", "default"]);
        !follows_label && !self.may_be_entered_from_above()
    }

    pub fn may_be_entered_from_above(self) -> bool {
        let (origin, syntax) = (self.span.origin, self.span.origin.syntax);
        let last = self.span.first().previous();
        if syntax.enclosing(self.span.start) == Some(last.index) {
            return false;
        }
        let inside = if last.is(";") { last.previous() } else { last };
        if self.is_macro {
            return origin.token(syntax.before(inside.index)).text() != self.span.first().text();
        }
        let start = syntax.statement_start(syntax.partner(inside.index).unwrap_or(inside.index));
        let previous = start.and_then(|start| syntax.statements(start..self.span.start).last());
        !previous.is_some_and(|statement| origin.span(statement).always_leaves())
    }
}

/// Of one case.
const MOST_STATEMENTS: usize = 1024;
