//! The types of expressions, as CUDA has them.

use super::lookup::{Expanding, Expansion, Query};
use super::{Binding, Call, Declaration, Expr, ExprKind, MacroDefinition, Token, Type, builtins};
use crate::syntax::{Field, NodeKind};

impl Expr<'_> {
    pub fn ty(self) -> Type {
        self.span().first().query().type_of(self, None)
    }

    /// What the model knows of its type, for a person.
    pub fn describe(self) -> Option<String> {
        const LONGEST_SHOWN: usize = 60;
        let (ty, text) = (Some(self.ty()).filter(Type::is_known)?, self.span().text());
        let name = match self.without_parentheses().kind() {
            ExprKind::Name(name) | ExprKind::Member { member: name, .. } => {
                name.declarations().first().copied()
            }
            _ => None,
        };
        let place =
            name.map(|declaration| format!(", as declared {}", declaration.place())).unwrap_or_default();
        let is_short = text.len() <= LONGEST_SHOWN && !text.contains(['`', '\n', '\r']);
        Some(format!(
            "{} has the type `{ty}`{place}.",
            if is_short { format!("`{text}`") } else { "This".into() }
        ))
    }
}

impl<'m> Query<'m> {
    pub fn type_of(&self, expr: Expr<'m>, expanding: Expanding<'_, 'm>) -> Type {
        let of = |part: Expr<'m>| self.type_of(part, expanding);
        let ty = self.step(|| {
            Some(match expr.kind() {
                ExprKind::Literal(literal) if literal.is_string() => builtins::literal_type("\"\""),
                ExprKind::Literal(literal) => builtins::literal_type(literal.text()),
                ExprKind::Name(name) => self.name_type(name, expanding)?,
                ExprKind::Member { object, member } => match self.object_type(object, member, expanding) {
                    object if object.is_known() => object.map(|object| self.member_type(object, member)),
                    _ => self.type_of_every_member_named(member)?,
                },
                ExprKind::Subscript { base, .. } => of(base).pointee(),
                ExprKind::Call(call) => self.call_type(call, expanding)?,
                ExprKind::Unary { operator, operand } => match operator.text() {
                    "*" => of(operand).pointee(),
                    "&" => of(operand).pointer(self.is_const(operand)),
                    "!" | "not" => Type::Bool,
                    "++" | "--" => of(operand),
                    _ => of(operand).promoted(),
                },
                ExprKind::Binary { operator, left, right } => match operator.text() {
                    "==" | "!=" | "<" | ">" | "<=" | ">=" | "&&" | "||" | "and" | "or" => Type::Bool,
                    "," => of(right),
                    "<<" | ">>" => Some(of(left)).filter(Type::is_arithmetic)?.promoted(),
                    operator => arithmetic_type(operator, of(left).decayed(), of(right).decayed()),
                },
                ExprKind::Assignment { target, .. } => of(target),
                ExprKind::Conditional { then, otherwise, .. } => match (of(then), of(otherwise)) {
                    (first, second) if first == second => first,
                    (first, second) => first.common(&second),
                },
                ExprKind::Cast(cast) => match cast.target.kind() {
                    NodeKind::TypeDescriptor => self.descriptor_type(expr.origin, cast.target, expanding)?,
                    _ => self.specifier_type(expr.origin, cast.target, expanding)?,
                },
                ExprKind::Parenthesized(inner) => of(inner),
                ExprKind::Construct { .. } => match expr.node.child(Field::Type)? {
                    target if target.kind() == NodeKind::TypeDescriptor => {
                        self.descriptor_type(expr.origin, target, expanding)?
                    }
                    target => self.specifier_type(expr.origin, target, expanding)?,
                },
                ExprKind::SizeOf => Type::SIZE,
                ExprKind::Other if expr.node.kind() == NodeKind::New => {
                    self.specifier_type(expr.origin, expr.node.child(Field::Type)?, expanding)?.pointer(false)
                }
                ExprKind::Braces | ExprKind::Other => return None,
            })
        });
        ty.unwrap_or_default()
    }

    fn is_const(&self, value: Expr<'m>) -> bool {
        match value.without_parentheses().kind() {
            ExprKind::Name(name) => name
                .declarations()
                .iter()
                .any(|it| it.has_specifier("const") || it.has_specifier("constexpr")),
            ExprKind::Subscript { base, .. } => {
                matches!(self.type_of(base, None).decayed(), Type::Pointer { to_const: true, .. })
            }
            // A member of a constant object is constant too, and objects are not followed that far.
            _ => true,
        }
    }

    fn name_type(&self, name: Token<'m>, expanding: Expanding<'_, 'm>) -> Option<Type> {
        if name.is("this") {
            return Some(self.class_around(name)?.pointer(false));
        }
        if let Some((argument, outer)) = substituted(name, expanding) {
            return Some(self.type_of(argument, outer));
        }
        match self.bind(name, expanding) {
            _ if name.is_pasted() => None,
            Binding::Project(found) if expanding.is_none() && depends_on_expansion(name, &found) => None,
            Binding::Project(found) => Some(Type::one_of(found.into_iter().map(|it| match it.as_macro() {
                Some(definition) => self.macro_type(definition, &[], name, expanding).unwrap_or_default(),
                None => self.declared_type(it),
            }))),
            Binding::External(scope) if scope.is_empty() => Some(builtins::variable_type(name.text())),
            Binding::External(scope) => (scope == "hipify" && name.is("warp_size")).then_some(Type::INT),
            Binding::Unknown => None,
        }
    }

    /// For a member of an object whose type is not known: one of CUDA's types, if all the members of that name have it.
    fn type_of_every_member_named(&self, member: Token<'m>) -> Option<Type> {
        const STANDARD_MEMBERS: &[&str] =
            &["first", "second", "data", "value", "get", "size", "x", "y", "z", "w"];
        const MOST: usize = 4;
        let members =
            self.model.non_local_declarations(Some(member).filter(|it| !it.is_any(STANDARD_MEMBERS))?.text());
        let members =
            Some(members).filter(|all| all.len() <= MOST)?.into_iter().filter(|it| it.is_in_class());
        let ty = Type::one_of(members.map(|it| self.declared_type(it)));
        ty.external_name().is_some_and(|name| name.starts_with("hip")).then_some(ty)
    }

    fn class_around(&self, place: Token<'m>) -> Option<Type> {
        let function = place.function()?;
        let path = match function.name().qualifier() {
            Some(class) => self.scope_named(class, None)?,
            None => place.origin.syntax.scope_path(place.index),
        };
        Some(Type::Class(path.into()))
    }

    fn member_type(&self, object: &Type, member: Token<'m>) -> Type {
        match object {
            Type::Class(path) => Type::one_of(
                self.members(path, member.spelling()).into_iter().map(|it| self.declared_type(it)),
            ),
            _ => builtins::member_type(object, member.text()),
        }
    }

    fn call_type(&self, call: Call<'m>, expanding: Expanding<'_, 'm>) -> Option<Type> {
        let returned = |callee: Type| {
            callee.map(|ty| match (ty, ty.pointee()) {
                (Type::Function { returns }, _) => Type::clone(returns),
                (_, Type::Function { returns }) => Type::clone(&returns),
                _ => Type::Unknown,
            })
        };
        let Some(name) = call.callee.as_name().filter(|name| substituted(*name, expanding).is_none()) else {
            return Some(returned(self.type_of(call.callee, expanding)));
        };
        let argument =
            |position| call.argument(position).map(|it| self.type_of(it, expanding)).unwrap_or_default();
        let built_in = || Some(builtins::return_type(name.text(), argument)).filter(Type::is_known);
        match self.bind(name, expanding) {
            Binding::Unknown => None,
            Binding::External(scope) if scope == "std" && name.is("get") => {
                let position = name.template_arguments()?.0.first()?.expression()?;
                let Type::External { arguments, .. } = argument(0) else { return None };
                arguments.get(usize::try_from(self.constant(position, expanding)?).ok()?).cloned()
            }
            Binding::External(scope) if matches!(&*scope, "" | "std" | "hipify") => {
                let is_type = |ty: &Type| {
                    !matches!(ty, Type::External { .. })
                        || name.text().ends_with("_t")
                        || !name.text().contains("cu") && !name.text().contains("hip")
                        || name.text().starts_with("CU")
                };
                built_in().or_else(|| builtins::named_type(&scope, name.text()).filter(is_type))
            }
            Binding::External(_) => None,
            Binding::Project(found) if found.iter().any(|it| it.is_type()) => {
                self.named_type(name, expanding)
            }
            Binding::Project(found) => {
                // The project may only add overloads, such as `fabs` of a vector.
                let is_overload = found.iter().all(|it| it.is_function() && it.is_global());
                if let Some(ty) = is_overload.then(built_in).flatten().filter(|_| argument(0).is_arithmetic())
                {
                    return Some(ty);
                }
                let arguments = call.arguments();
                Some(Type::one_of(found.into_iter().map(|it| match it.as_macro() {
                    Some(definition) if definition.is_function_like() => {
                        self.macro_type(definition, &arguments, name, expanding).unwrap_or_default()
                    }
                    Some(_) => {
                        self.named_type(name, expanding).filter(Type::is_arithmetic).unwrap_or_default()
                    }
                    None => returned(self.declared_type(it)),
                })))
            }
        }
    }

    /// The type of a macro's body where it is used at `site`.
    pub fn macro_type(
        &self,
        definition: MacroDefinition<'m>,
        arguments: &[Expr<'m>],
        site: Token<'m>,
        outer: Expanding<'_, 'm>,
    ) -> Option<Type> {
        let body = definition.body().expression()?;
        Some(self.type_of(body, Some(&Expansion { definition, arguments, site, outer })))
    }
}

/// The argument that a macro's parameter stands for, and the expansion in which that argument is written.
pub(super) fn substituted<'e, 'm>(
    name: Token<'m>,
    expanding: Expanding<'e, 'm>,
) -> Option<(Expr<'m>, Expanding<'e, 'm>)> {
    let expansion = expanding.filter(|expansion| expansion.definition.body().contains(name))?;
    Some((*expansion.arguments.get(expansion.definition.parameter_position(name)?)?, expansion.outer))
}

/// Whether a name in a macro's body may mean a local variable where the macro is used.
fn depends_on_expansion(name: Token, found: &[Declaration]) -> bool {
    let syntax = name.origin.syntax;
    let has_locals = |first| syntax.declarators(first).locals().any(|(local, _)| !syntax.in_directive(local));
    name.is_in_directive()
        && !found[0].is_local()
        && !found[0].is_macro()
        && syntax.first(name.spelling()).is_some_and(has_locals)
}

fn arithmetic_type(operator: &str, left: Type, right: Type) -> Type {
    let is_address = |ty: &Type| matches!(ty, Type::Pointer { .. }) || ty.is("CUdeviceptr");
    let is_composite =
        |ty: &Type| matches!(ty, Type::Vector { .. }) || ty.size().is_some() && ty.external_name().is_some();
    match operator {
        "-" if is_address(&left) && is_address(&right) => Type::Int { bits: 64, signed: true },
        "+" | "-" if is_address(&left) => left,
        "+" if is_address(&right) => right,
        _ if is_composite(&left) && left == right => left,
        _ => left.common(&right),
    }
}
