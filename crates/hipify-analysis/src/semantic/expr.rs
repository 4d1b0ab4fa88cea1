//! A typed view of the expressions in a fragment's tree.

use std::ops::Range;

use super::{Origin, Span, Token};
use crate::syntax::{Field, Form, Fragment, Node, NodeKind};

#[derive(Clone, Copy)]
pub(crate) struct Expr<'m> {
    pub(super) origin: Origin<'m>,
    pub(super) node: Node<'m>,
}

#[derive(Clone, Copy)]
pub(crate) enum ExprKind<'m> {
    /// The last part of the name, without template arguments.
    Name(Token<'m>),
    Literal(Token<'m>),
    Member {
        object: Expr<'m>,
        member: Token<'m>,
    },
    Subscript {
        base: Expr<'m>,
        index: Expr<'m>,
    },
    Call(Call<'m>),
    /// Also `++` and `--`, before or after.
    Unary {
        operator: Token<'m>,
        operand: Expr<'m>,
    },
    Binary {
        operator: Token<'m>,
        left: Expr<'m>,
        right: Expr<'m>,
    },
    Assignment {
        operator: Token<'m>,
        target: Expr<'m>,
        value: Expr<'m>,
    },
    Conditional {
        condition: Expr<'m>,
        then: Expr<'m>,
        otherwise: Expr<'m>,
    },
    Cast(Cast<'m>),
    Parenthesized(Expr<'m>),
    /// `{a, b}`
    Braces,
    /// `T{a, b}` or `(T){a, b}`
    Construct {
        braces: Expr<'m>,
    },
    SizeOf,
    Other,
}

#[derive(Clone, Copy)]
pub(crate) struct Call<'m> {
    pub expr: Expr<'m>,
    pub callee: Expr<'m>,
    pub(super) list: Node<'m>,
}

/// `(T)x`, `static_cast<T>(x)` or `float(x)`.
#[derive(Clone, Copy)]
pub(crate) struct Cast<'m> {
    pub value: Expr<'m>,
    /// The word `static_cast` or another like it.
    pub keyword: Option<Token<'m>>,
    pub(super) target: Node<'m>,
}

/// One item in braces.
pub(crate) struct Element<'m> {
    /// The `x` of `.x = value`.
    pub designator: Option<Token<'m>>,
    pub span: Span<'m>,
    pub value: Expr<'m>,
}

impl<'m> Token<'m> {
    /// The smallest expression that holds this token: for a member's name, the whole `object.member`.
    ///
    /// If the statement does not parse, the argument or the operand around the token is parsed alone. What uses that
    /// expression is then not known.
    pub fn expression(self) -> Option<Expr<'m>> {
        let (origin, syntax, index) = (self.origin, self.origin.syntax, self.index);
        let within = |fragment: Fragment| {
            let nodes = std::iter::successors(origin.tree(fragment)?.node_at(index), |node| node.parent());
            Some(Expr { origin, node: { nodes }.find(|node| is_expression(*node))? })
        };
        let operand = || syntax.operand_start(index)..syntax.operand_end(index);
        syntax
            .fragment_around(index)
            .and_then(within)
            .or_else(|| within(Form::Expressions.of(syntax.item_around(index)?)))
            .or_else(|| within(Form::Expressions.of(self.is_identifier().then(operand)?)))
    }

    /// The call of the function that this word names. A declaration is no call.
    pub fn call(self) -> Option<Call<'m>> {
        let callee = (self.is_called() && self.as_declaration().is_none()).then(|| self.expression())??;
        callee.parent()?.as_call().filter(|call| call.callee == callee)
    }

    /// The name before the parentheses that directly hold this token. It parses nothing.
    pub fn enclosing_callee(self) -> Option<Self> {
        let syntax = self.origin.syntax;
        let open = syntax.enclosing(self.index).filter(|open| syntax.punct(*open) == b'(')?;
        Some(self.origin.token(open - 1)).filter(|name| name.is_identifier())
    }

    /// What stands in the parentheses after a word such as `__launch_bounds__`, which is no function.
    pub fn attribute_arguments(self) -> Vec<Span<'m>> {
        let syntax = self.origin.syntax;
        let list =
            syntax.partner(self.index + 1).filter(|_| self.next().is("(")).map(|close| self.index + 2..close);
        syntax.split_list(list.unwrap_or_default()).into_iter().map(|item| self.origin.span(item)).collect()
    }
}

impl<'m> Span<'m> {
    /// The one expression that these tokens are.
    pub fn expression(self) -> Option<Expr<'m>> {
        let mut roots = self.origin.tree(Form::Expressions.of(self.range()))?.roots();
        let node = roots.next().filter(|_| roots.next().is_none())?;
        Some(Expr { origin: self.origin, node })
    }
}

fn is_expression(node: Node) -> bool {
    use NodeKind::*;
    let is_part_of_name = node.parent().is_some_and(|parent| match parent.kind() {
        Qualified | Template | TransparentDeclarator => true,
        Member => parent.children().next() != Some(node),
        _ => node.field() == Field::Declarator,
    });
    let is_type = node.field() == Field::Type;
    let may_be_expression = matches!(
        node.kind(),
        Identifier
            | Qualified
            | Template
            | Literal
            | Member
            | Subscript
            | Call
            | Unary
            | Update
            | Binary
            | Comma
            | Assignment
            | Conditional
            | Cast
            | Parenthesized
            | Braces
            | CompoundLiteral
            | SizeOf
            | New
            | PackExpansion
    );
    may_be_expression && !is_part_of_name && !is_type
}

impl PartialEq for Expr<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl<'m> Expr<'m> {
    pub fn span(self) -> Span<'m> {
        let mut tokens = self.node.tokens();
        // The parser is given only the first part of a pasted name, and the name of a stringified one.
        while self.origin.syntax.is(tokens.end, "##") {
            tokens.end += 2;
        }
        tokens.start -= usize::from(self.origin.syntax.is(tokens.start - 1, "#"));
        self.origin.span(tokens)
    }

    pub fn bytes(self) -> Range<usize> {
        self.span().bytes()
    }

    pub fn kind(self) -> ExprKind<'m> {
        self.read_kind().unwrap_or(ExprKind::Other)
    }

    fn read_kind(self) -> Option<ExprKind<'m>> {
        let child = |position: usize| self.node.children().nth(position).map(|node| self.with(node));
        let token_after = |expr: Self| Some(self.origin.token(expr.node.next_token()?));
        let first = self.origin.token(self.node.tokens().start);
        Some(match self.node.kind() {
            // The parser is given a number for a variable's name where a cast would be ambiguous.
            NodeKind::Literal if !first.is_identifier() || first.next().is_string() => {
                ExprKind::Literal(first)
            }
            NodeKind::Literal | NodeKind::Identifier | NodeKind::Qualified | NodeKind::Template => {
                ExprKind::Name(self.last_name(self.node)?)
            }
            NodeKind::Member => {
                ExprKind::Member { object: child(0)?, member: self.last_name(child(1)?.node)? }
            }
            NodeKind::Subscript => {
                ExprKind::Subscript { base: child(0)?, index: self.with(child(1)?.node.children().next()?) }
            }
            NodeKind::Call => {
                let call = Call { expr: self, callee: child(0)?, list: self.node.children().last()? };
                call.as_cast().map_or(ExprKind::Call(call), ExprKind::Cast)
            }
            NodeKind::Unary | NodeKind::Update => {
                let operand = child(0)?;
                let is_postfix = operand.node.tokens().start == first.index;
                ExprKind::Unary { operator: if is_postfix { token_after(operand)? } else { first }, operand }
            }
            NodeKind::Binary | NodeKind::Comma => {
                ExprKind::Binary { operator: token_after(child(0)?)?, left: child(0)?, right: child(1)? }
            }
            NodeKind::Assignment => ExprKind::Assignment {
                operator: token_after(child(0)?)?,
                target: child(0)?,
                value: child(1)?,
            },
            NodeKind::Conditional => {
                ExprKind::Conditional { condition: child(0)?, then: child(1)?, otherwise: child(2)? }
            }
            NodeKind::Cast => {
                ExprKind::Cast(Cast { value: child(1)?, keyword: None, target: child(0)?.node })
            }
            NodeKind::Parenthesized => ExprKind::Parenthesized(child(0)?),
            NodeKind::Braces => ExprKind::Braces,
            NodeKind::CompoundLiteral => ExprKind::Construct { braces: child(1)? },
            NodeKind::SizeOf => ExprKind::SizeOf,
            _ => return None,
        })
    }

    fn last_name(self, mut node: Node<'m>) -> Option<Token<'m>> {
        while matches!(node.kind(), NodeKind::Qualified | NodeKind::Template) {
            node = node.child(Field::Name)?;
        }
        Some(self.origin.token(node.tokens().start))
    }

    pub(super) fn with(self, node: Node<'m>) -> Self {
        Self { node, ..self }
    }

    /// The expression of which this is an operand or an argument.
    pub fn parent(self) -> Option<Self> {
        let parent = self.node.parent()?;
        let is_list = matches!(
            parent.kind(),
            NodeKind::Arguments | NodeKind::SubscriptArguments | NodeKind::Designated
        );
        let parent = if is_list { parent.parent()? } else { parent };
        is_expression(parent).then(|| self.with(parent))
    }

    pub fn without_parentheses(self) -> Self {
        match self.kind() {
            ExprKind::Parenthesized(inner) => inner.without_parentheses(),
            _ => self,
        }
    }

    /// This expression with the parentheses around it.
    pub fn with_parentheses(self) -> Self {
        let outer = std::iter::successors(Some(self), |it| {
            it.parent().filter(|it| it.node.kind() == NodeKind::Parenthesized)
        });
        outer.last().unwrap_or(self)
    }

    pub fn as_name(self) -> Option<Token<'m>> {
        if let ExprKind::Name(name) = self.without_parentheses().kind() { Some(name) } else { None }
    }

    pub fn as_call(self) -> Option<Call<'m>> {
        if let ExprKind::Call(call) = self.kind() { Some(call) } else { None }
    }

    /// The `x` of `&x`.
    pub fn address_of(self) -> Option<Self> {
        match self.without_parentheses().kind() {
            ExprKind::Unary { operator, operand } if operator.is("&") => Some(operand),
            _ => None,
        }
    }

    pub fn is_null(self) -> bool {
        self.span().only_token().is_some_and(|token| token.is_any(&["0", "NULL", "nullptr"]))
    }

    /// Whether a prefix operator or a cast can stand before it without parentheses.
    pub fn is_cast_operand(self) -> bool {
        use NodeKind::*;
        let binds_tightly = matches!(
            self.node.kind(),
            Identifier | Qualified | Literal | Member | Subscript | Call | Parenthesized | Unary | Cast
        );
        binds_tightly
            && !self.as_name().is_some_and(|name| name.is_in_directive() && self.node.kind() != Parenthesized)
    }

    /// Whether it has an assignment or an increment in it.
    pub fn may_assign(self) -> bool {
        self.descendants().any(|it| matches!(it.node.kind(), NodeKind::Assignment | NodeKind::Update))
    }

    /// Whether evaluating it may change something: it assigns, or calls a function.
    pub fn may_have_effect(self) -> bool {
        self.may_assign() || self.descendants().any(|part| part.as_call().is_some())
    }

    /// This expression and all that it is made of, each before its parts.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.node.descendants().filter(|node| is_expression(*node)).map(move |node| self.with(node))
    }

    /// Whether it may stand for several values, as a pack does, or a macro whose body is a list.
    pub fn may_be_list(self) -> bool {
        let is_list_macro =
            |name: Token| name.is("__VA_ARGS__") || name.macro_definitions().iter().any(|it| it.is_list());
        let name = self.as_call().map_or(self, |call| call.callee);
        self.node.kind() == NodeKind::PackExpansion
            || matches!(name.kind(), ExprKind::Name(name) if is_list_macro(name))
    }

    /// The items of braces. `None` if one does not parse, or a directive stands among them.
    pub fn elements(self) -> Option<Vec<Element<'m>>> {
        let (origin, span) = (self.origin, self.span());
        if self.node.kind() != NodeKind::Braces || span.has_directive() {
            return None;
        }
        if origin.syntax.is_long_list(span.start) {
            let items = origin
                .syntax
                .split_list(span.start + 1..span.end - 1)
                .into_iter()
                .map(|item| origin.span(item));
            return items
                .map(|span| Some(Element { designator: None, span, value: span.expression()? }))
                .collect();
        }
        let element = |node: Node<'m>| {
            let span = self.with(node).span();
            let is_designated = node.kind() == NodeKind::Designated;
            let value = self.with(if is_designated { node.child(Field::Value)? } else { node });
            Some(Element { designator: is_designated.then(|| span.first().next()), span, value })
        };
        self.node.children().map(element).collect()
    }
}

impl<'m> Call<'m> {
    /// The name of the function or method.
    pub fn name(self) -> Option<Token<'m>> {
        match self.callee.without_parentheses().kind() {
            ExprKind::Name(name) | ExprKind::Member { member: name, .. } => Some(name),
            _ => None,
        }
    }

    pub fn arguments(self) -> Vec<Expr<'m>> {
        self.list.children().map(|node| self.expr.with(node)).collect()
    }

    pub fn argument(self, position: usize) -> Option<Expr<'m>> {
        self.list.children().nth(position).map(|node| self.expr.with(node))
    }

    /// The arguments, unless a macro or a pack hides how many there are.
    pub fn counted_arguments(self) -> Option<Vec<Expr<'m>>> {
        Some(self.arguments()).filter(|arguments| !arguments.iter().any(|argument| argument.may_be_list()))
    }

    fn as_cast(self) -> Option<Cast<'m>> {
        let (callee, value) = (self.callee.node, self.argument(0).filter(|_| self.argument(1).is_none())?);
        if callee.kind() == NodeKind::BuiltInType {
            return Some(Cast { value, keyword: None, target: callee });
        }
        let keyword = self.expr.origin.token(callee.tokens().start);
        keyword.is_any(&["static_cast", "reinterpret_cast", "const_cast", "dynamic_cast"]).then_some(())?;
        let target =
            callee.children().find(|it| it.kind() == NodeKind::TemplateArguments)?.children().next()?;
        Some(Cast { value, keyword: Some(keyword), target })
    }
}

impl<'m> Cast<'m> {
    /// The type as it is written, between the parentheses or the angle brackets.
    pub fn target_span(self) -> Span<'m> {
        let origin = self.value.origin;
        match self
            .keyword
            .and_then(|keyword| Some(keyword.index + 2..origin.syntax.template_end(keyword.index + 1)?))
        {
            Some(tokens) => origin.span(tokens),
            None => origin.span(self.target.tokens()),
        }
    }

    /// The `static_cast<` and the `>` of a named cast.
    pub fn delimiters(self) -> Option<(Span<'m>, Token<'m>)> {
        let keyword = self.keyword?;
        Some((keyword.through(keyword.next()), self.target_span().last().next()))
            .filter(|(_, close)| close.is(">"))
    }
}
