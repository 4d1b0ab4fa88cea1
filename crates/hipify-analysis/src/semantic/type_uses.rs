//! What the name of a type, or a specifier, goes with: the names that it declares, and the values that it makes.

use super::{Declaration, Expr, ExprKind, Function, Span, Token, Type};

impl<'m> Token<'m> {
    /// Whether `struct`, `union` or `enum` stands before it.
    pub fn is_tag(self) -> bool {
        self.previous().is_any(&["struct", "class", "union", "enum"])
    }

    /// What the declaration that has this type or specifier declares.
    pub fn declared_with(self) -> Vec<Declaration<'m>> {
        let names = self.declared_in_statement();
        let has_it = |it: &Declaration| {
            it.name.index > self.index && it.base_type_span().is_some_and(|ty| self.index < ty.end)
        };
        names.filter(|it| has_it(it) || it.is_type() && it.name.next().is("=")).collect()
    }

    /// The braces that make one value of the type that this word names: of a variable, of each element of an array, or
    /// after the name.
    pub fn initializers(self) -> Vec<Expr<'m>> {
        let made = self.expression().and_then(|expr| match expr.kind() {
            ExprKind::Construct { braces } if braces.span().start > self.index => Some(braces),
            _ => None,
        });
        let mut all = Vec::from_iter(made);
        for variable in self.declared_with().into_iter().filter(|it| !it.is_function() && !it.is_type()) {
            let (mut ty, mut values) = (variable.ty(), Vec::from_iter(variable.initializer()));
            while let Type::Array { of, .. } = ty {
                values = values
                    .iter()
                    .filter_map(|braces| braces.elements())
                    .flatten()
                    .map(|it| it.value)
                    .collect();
                ty = Type::clone(&of);
            }
            let is_value = !matches!(ty, Type::Pointer { .. });
            all.extend(
                values.into_iter().filter(|value| is_value && matches!(value.kind(), ExprKind::Braces)),
            );
        }
        all
    }

    /// The `x` of `T(x)`, `(T)x` or `static_cast<T>(x)`, given `T`.
    pub fn cast_value(self) -> Option<Expr<'m>> {
        if self.is_called() {
            return self.call()?.counted_arguments()?.try_into().ok().map(|[value]: [Expr; 1]| value);
        }
        let expr = self.next().is_any(&[")", ">"]).then(|| self.expression())??;
        [Some(expr), expr.parent()].into_iter().flatten().find_map(|expr| match expr.kind() {
            ExprKind::Cast(cast) if cast.target_span().only_token() == Some(self) => Some(cast.value),
            _ => None,
        })
    }
}

impl<'m> Declaration<'m> {
    /// All the `[N]` after its name.
    pub fn array_bounds(self) -> Option<Span<'m>> {
        let (syntax, start) = (self.name.origin.syntax, self.name.index + 1);
        let after_bound =
            |at: &usize| syntax.partner(*at).filter(|_| syntax.is(*at, "[")).map(|close| close + 1);
        let end = std::iter::successors(Some(start), after_bound).last()?;
        (start < end).then(|| self.name.origin.span(start..end))
    }

    /// The class of which it is a member.
    pub fn owner(self) -> Option<Type> {
        let path = self.name.origin.syntax.scope_path(self.name.index);
        (!self.is_local && !self.name.query().classes(&path).is_empty()).then(|| Type::Class((*path).into()))
    }
}

impl Type {
    /// The definitions of `operator()` in a class of the project's.
    pub fn call_operators<'m>(&self, seen_from: Token<'m>) -> Vec<Function<'m>> {
        let Type::Class(path) = self else { return Vec::new() };
        let in_class = |class: Declaration<'m>| {
            let origin = class.name.origin;
            let keywords =
                origin.named("operator").filter(move |it| origin.syntax.enclosing(it.index) == class.body());
            keywords.filter(|keyword| keyword.next().is("(")).filter_map(Token::function)
        };
        seen_from.query().classes(path).into_iter().flat_map(in_class).collect()
    }
}

impl Function<'_> {
    /// Whether it is a method that does not change its object.
    pub fn is_const(self) -> bool {
        self.declarator().last().next().is("const")
    }
}
