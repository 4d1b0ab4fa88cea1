//! The project's arithmetic operators.

use std::ops::Range;

use hipify_mapping::Library;

use crate::port::File;
use crate::semantic::{Call, Expr, ExprKind, Function, Parameter, Span, Token};

pub(super) const ARITHMETIC: &[&str] = &["+", "-", "*", "/", "+=", "-=", "*=", "/="];
pub(super) const COMPONENTS: [&str; 4] = ["x", "y", "z", "w"];

/// A definition of a binary operator.
pub(super) struct Operator<'f> {
    pub function: Function<'f>,
    pub symbol: Token<'f>,
    pub left: Parameter<'f>,
    pub right: Parameter<'f>,
}

/// Those that the file defines with two parameters.
pub(super) fn defined_in<'f>(file: &'f File) -> impl Iterator<Item = Operator<'f>> {
    let may_have_any = file.mentions("operator") && file.sees_library(Library::Runtime);
    may_have_any
        .then(|| file.functions())
        .into_iter()
        .flatten()
        .filter(|it| it.name().is_active())
        .filter_map(Operator::new)
}

impl<'f> Operator<'f> {
    pub fn new(function: Function<'f>) -> Option<Self> {
        let symbol = function.operator().filter(|symbol| symbol.is_any(ARITHMETIC))?;
        let [left, right] = function.parameters().try_into().ok()?;
        Some(Self { function, symbol, left, right })
    }

    /// The bytes of `operator+`.
    pub fn name_bytes(&self) -> Range<usize> {
        self.function.name().through(self.symbol).bytes()
    }

    /// Whether the body is `a.x op b.x` for each component in order, and only builds a result around that.
    pub fn is_element_wise(&self) -> bool {
        let statements = self.function.statements().into_iter().map(Span::statement_expressions);
        let mut found = Vec::new();
        let length = self.left.ty.vector_length().or(self.right.ty.vector_length()).unwrap_or(0);
        statements.into_iter().all(|values| {
            values.is_some_and(|it| it.into_iter().all(|value| self.collect(value, &mut found)))
        }) && found == COMPONENTS[..length]
    }

    /// Adds the components that `value` computes. False if it does anything else.
    fn collect(&self, value: Expr<'f>, found: &mut Vec<&'static str>) -> bool {
        let (symbol, plain) = (self.symbol.text(), &self.symbol.text()[..1]);
        let mut all = |values: Vec<Expr<'f>>| values.into_iter().all(|value| self.collect(value, found));
        let computed = match value.without_parentheses().kind() {
            ExprKind::Name(_) => return true,
            ExprKind::Construct { braces } => return self.collect(braces, found),
            ExprKind::Braces => {
                return value.elements().is_some_and(|it| all(it.iter().map(|it| it.value).collect()));
            }
            ExprKind::Call(call) => return is_constructor(call) && all(call.arguments()),
            ExprKind::Binary { operator, left, right } if operator.is(symbol) => {
                self.component_of(left, right)
            }
            ExprKind::Assignment { operator, target, value } if operator.is(symbol) => {
                self.component_of(target, value)
            }
            ExprKind::Assignment { operator, target, value } if operator.is("=") => {
                let ExprKind::Member { member, .. } = target.kind() else {
                    return self.collect(value, found);
                };
                let ExprKind::Binary { operator, left, right } = value.without_parentheses().kind() else {
                    return false;
                };
                let is_result = |component: &&str| {
                    member.is(component) && (symbol == plain || reads(target, &self.left, component))
                };
                self.component_of(left, right).filter(is_result).filter(|_| operator.is(plain))
            }
            _ => None,
        };
        found.extend(computed);
        computed.is_some()
    }

    /// The component that two operands read of the two parameters.
    fn component_of(&self, first: Expr, second: Expr) -> Option<&'static str> {
        let commutes = self.symbol.text().starts_with(['+', '*']);
        let read = |a, b, component| reads(a, &self.left, component) && reads(b, &self.right, component);
        COMPONENTS
            .into_iter()
            .find(|component| read(first, second, component) || commutes && read(second, first, component))
    }
}

/// A scalar stands for each of its components.
pub(super) fn reads(value: Expr, parameter: &Parameter, component: &str) -> bool {
    let is_it =
        |value: Expr| value.as_name().zip(parameter.name).is_some_and(|(name, own)| name.is(own.text()));
    match value.without_parentheses().kind() {
        ExprKind::Member { object, member } => is_it(object) && member.is(component),
        _ => is_it(value) && parameter.ty.vector_length().is_none(),
    }
}

fn is_constructor(call: Call) -> bool {
    let is_maker = |name: Token| name.starts_with("make_") || name.named_type().vector_length().is_some();
    call.name().is_some_and(is_maker) && call.expr.ty().vector_length().is_some()
}
