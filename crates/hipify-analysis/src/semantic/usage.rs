//! What is done with the value of an expression.

use super::{Call, Declaration, Expr, ExprKind, Span, Type};
use crate::syntax::{Field, NodeKind};

#[derive(Clone, Copy)]
pub(crate) enum Usage<'m> {
    /// It is a part of this expression, other than an argument. Parentheses are looked through.
    Operand(Expr<'m>),
    Argument {
        call: Call<'m>,
        position: usize,
    },
    Initializes(Declaration<'m>),
    Returned,
    /// Of an `if`, a loop or a `switch`.
    Condition,
    CaseLabel,
    /// It is a statement by itself.
    Discarded,
    /// As of a macro's body, or in a statement that does not parse.
    Unknown,
}

impl<'m> Expr<'m> {
    pub fn usage(self) -> Usage<'m> {
        let this = self.with_parentheses();
        if let Some(parent) = this.parent() {
            return match parent.as_call().filter(|call| call.callee != this) {
                Some(call) => {
                    let position = call.arguments().iter().position(|argument| *argument == this);
                    position.map_or(Usage::Unknown, |position| Usage::Argument { call, position })
                }
                None => Usage::Operand(parent),
            };
        }
        let Some(parent) = this.node.parent() else { return Usage::Unknown };
        let ends_macro = || this.span().first().is_in_directive() && !this.span().last().next().is(";");
        match parent.kind() {
            NodeKind::ExpressionStatement if !ends_macro() => Usage::Discarded,
            NodeKind::Return => Usage::Returned,
            NodeKind::Case => Usage::CaseLabel,
            NodeKind::ConditionClause => Usage::Condition,
            NodeKind::For if this.node.field() == Field::Condition => Usage::Condition,
            NodeKind::For => Usage::Discarded,
            _ => this.initialized().map_or(Usage::Unknown, Usage::Initializes),
        }
    }

    /// The variable of `T x = value`, `T x{...}` or `T x(value)`.
    fn initialized(self) -> Option<Declaration<'m>> {
        let parent = self.node.parent()?;
        let is_only_argument = parent.kind() == NodeKind::Arguments && parent.children().count() == 1;
        let (value, parent) = if is_only_argument { (parent, parent.parent()?) } else { (self.node, parent) };
        (value.field() == Field::Value
            && matches!(parent.kind(), NodeKind::InitDeclarator | NodeKind::Declaration))
        .then_some(())?;
        let declarator = parent
            .children()
            .take_while(|child| *child != value)
            .filter(|it| it.field() == Field::Declarator)
            .last()?;
        let mut names = declarator.descendants().filter(|node| node.kind() == NodeKind::Identifier);
        let name = self.origin.token(names.next()?.tokens().start);
        // `T Class::member = value` defines what the class declares.
        name.as_declaration().or_else(|| name.declarations().first().copied())
    }

    /// The type to which its value is converted without a cast, or which its braces initialise.
    pub fn destination_type(self) -> Type {
        match self.usage() {
            Usage::Initializes(variable) => variable.ty(),
            Usage::Returned => self.span().first().enclosing_return_type(),
            Usage::Argument { call, position } => {
                let overloads = call.name().map(|name| name.declarations()).unwrap_or_default();
                let parameters =
                    overloads.into_iter().map(|it| it.as_function()?.parameters().into_iter().nth(position));
                Type::one_of(
                    parameters.map(|parameter| parameter.map(|parameter| parameter.ty).unwrap_or_default()),
                )
            }
            Usage::Operand(parent) => match parent.kind() {
                ExprKind::Assignment { operator, target, value }
                    if operator.is("=") && value == self.with_parentheses() =>
                {
                    target.ty()
                }
                ExprKind::Construct { .. } => parent.ty(),
                _ => Type::Unknown,
            },
            _ => Type::Unknown,
        }
    }

    /// The operator of which this is an operand, and the other operand.
    pub fn binary_use(self) -> Option<(&'m str, Expr<'m>)> {
        let Usage::Operand(parent) = self.usage() else { return None };
        let ExprKind::Binary { operator, left, right } = parent.kind() else { return None };
        Some((operator.text(), if left == self.with_parentheses() { right } else { left }))
    }

    /// Whether it is assigned to or incremented.
    pub fn is_assigned(self) -> bool {
        let Usage::Operand(parent) = self.usage() else { return false };
        match parent.kind() {
            ExprKind::Assignment { target, .. } => target == self.with_parentheses(),
            ExprKind::Unary { operator, .. } => operator.is_any(&["++", "--"]),
            _ => false,
        }
    }

    /// Also if its address is taken.
    pub fn may_be_written(self) -> bool {
        self.is_assigned() || matches!(self.usage(), Usage::Operand(parent) if parent.address_of().is_some())
    }

    /// Whether its value, or a number worked out from it, is only shown to a person.
    pub fn is_only_printed(self) -> bool {
        let is_string = |expr: &Expr| expr.span().outermost_tokens().any(|token| token.is_string());
        match self.usage() {
            Usage::Argument { call, position } => {
                call.arguments()[..position].iter().any(is_string)
                    || call.name().is_some_and(|name| name.is("to_string"))
            }
            Usage::Operand(parent) => match parent.kind() {
                ExprKind::Binary { operator, left, .. }
                    if operator.is("<<") && left != self.with_parentheses() =>
                {
                    !left.ty().is_arithmetic()
                }
                ExprKind::Binary { operator, .. } if operator.is_any(&["+", "-", "*", "/", "%"]) => {
                    parent.is_only_printed()
                }
                ExprKind::Cast(_) => parent.is_only_printed(),
                _ => false,
            },
            _ => false,
        }
    }

    /// The statement that is only this expression, with its semicolon, unless an `if` or a loop controls it directly.
    pub fn whole_statement(self) -> Option<Span<'m>> {
        let span = self.span();
        let stands_alone = span.first().previous().is_any(&[";", "{", "}"]) && span.last().next().is(";");
        (stands_alone && matches!(self.usage(), Usage::Discarded))
            .then(|| span.first().through(span.last().next()))
    }
}
