//! The values of integer constant expressions, through macros, constants and enumerators.

use super::expr_types::substituted;
use super::lookup::{Expanding, Expansion, Query};
use super::{Binding, Declaration, Expr, ExprKind, Span, Token, Type};
use crate::preprocessor::apply_operator;
use crate::syntax::{Field, Role, integer};

impl Expr<'_> {
    pub fn constant(self) -> Option<i64> {
        self.span().first().query().constant(self, None)
    }
}

impl Span<'_> {
    pub fn constant(self) -> Option<i64> {
        self.only_token().map_or_else(|| self.expression()?.constant(), Token::constant)
    }
}

impl Token<'_> {
    /// The value of a number, or of the constant that this word names.
    pub fn constant(self) -> Option<i64> {
        if self.is_number() { integer(self.text()) } else { self.query().named_constant(self, &[], None) }
    }
}

impl Declaration<'_> {
    /// The value that it starts with, whether or not that can change.
    pub fn initial_value(self) -> Option<i64> {
        match self.as_macro() {
            Some(definition) => definition.body().constant().filter(|_| !definition.is_function_like()),
            None => self.initializer()?.constant(),
        }
    }
}

impl<'m> Query<'m> {
    pub fn constant(&self, expr: Expr<'m>, expanding: Expanding<'_, 'm>) -> Option<i64> {
        let of = |part: Expr<'m>| self.constant(part, expanding);
        self.step(|| match expr.kind() {
            ExprKind::Literal(literal) => integer(literal.text()),
            ExprKind::Name(name) => self.named_constant(name, &[], expanding),
            ExprKind::Call(call) => self.named_constant(call.callee.as_name()?, &call.arguments(), expanding),
            ExprKind::Parenthesized(inner) => of(inner),
            ExprKind::Unary { operator, operand } => {
                let value = match operator.text() {
                    "+" => of(operand)?,
                    "-" => of(operand)?.wrapping_neg(),
                    "~" => !of(operand)?,
                    "!" => i64::from(of(operand)? == 0),
                    _ => return None,
                };
                Some(converted(value, &self.type_of(expr, expanding)))
            }
            ExprKind::Binary { operator, left, right } if !operator.is(",") => {
                apply_operator(operator.spelling(), of(left), of(right))
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                of(if of(condition)? != 0 { then } else { otherwise })
            }
            ExprKind::Cast(cast) => Some(converted(
                of(cast.value)?,
                &Some(self.type_of(expr, expanding)).filter(Type::is_integer)?,
            )),
            ExprKind::Braces => match &expr.elements()?[..] {
                [only] => of(only.value),
                _ => None,
            },
            ExprKind::SizeOf => match (expr.node.child(Field::Type), expr.node.child(Field::Value)) {
                (Some(descriptor), _) => self.descriptor_type(expr.origin, descriptor, expanding)?.size(),
                (_, value) => {
                    // The parser cannot tell `sizeof(type)` from `sizeof(variable)`.
                    let value = expr.with(value?);
                    let named = value
                        .as_name()
                        .and_then(|name| self.named_type(name, expanding))
                        .filter(Type::is_known);
                    named.unwrap_or_else(|| self.type_of(value, expanding)).size()
                }
            },
            _ => None,
        })
    }

    /// The value on which all declarations of `name` agree. `arguments` are those of a macro.
    fn named_constant(
        &self,
        name: Token<'m>,
        arguments: &[Expr<'m>],
        expanding: Expanding<'_, 'm>,
    ) -> Option<i64> {
        if let Some((argument, outer)) = substituted(name, expanding) {
            return self.constant(argument, outer);
        }
        let value = |declaration: Declaration<'m>| match declaration.as_macro() {
            Some(definition) if definition.is_function_like() == arguments.is_empty() => None,
            Some(definition) => {
                let expansion = Expansion { definition, arguments, site: name, outer: expanding };
                self.constant(definition.body().expression()?, Some(&expansion))
            }
            None => {
                let is_variable = declaration.role == Role::Declarator && !declaration.is_parameter();
                let is_constant = declaration.role == Role::Enumerator
                    || is_variable
                        && (declaration.has_specifier("const") || declaration.has_specifier("constexpr"));
                self.constant(is_constant.then(|| declaration.initializer())??, None)
            }
        };
        match self.bind(name, expanding) {
            Binding::Project(found) => {
                let first = value(found[0])?;
                found[1..].iter().all(|other| value(*other) == Some(first)).then_some(first)
            }
            _ => ["false", "true"].iter().position(|word| name.is(word)).map(|truth| truth as i64),
        }
    }
}

/// `value` as a narrower integer type holds it.
fn converted(value: i64, ty: &Type) -> i64 {
    match *ty {
        Type::Int { bits: bits @ ..64, signed: false } => value & ((1 << bits) - 1),
        Type::Int { bits: bits @ ..64, signed: true } => value << (64 - bits) >> (64 - bits),
        _ => value,
    }
}
