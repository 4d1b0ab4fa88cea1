//! The types that declarations and type names spell, read from their trees.

use std::rc::Rc;

use super::lookup::{Expanding, Query, joined};
use super::{Binding, Declaration, Expr, Origin, Span, Token, Type, builtins};
use crate::syntax::{Field, Form, Node, NodeKind, Role};

impl Token<'_> {
    /// The type that this word names.
    pub fn named_type(self) -> Type {
        self.query().named_type(self, None).unwrap_or_default()
    }
}

impl Type {
    /// The types of the members that braces initialise one by one, for a plain struct of the project's.
    pub fn aggregate_members(&self, seen_from: Token) -> Option<Vec<Type>> {
        let Type::Class(path) = self else { return None };
        let query = seen_from.query();
        let unnamed = || {
            let (outer, name) = path.rsplit_once("::").unwrap_or(("", path));
            let first = *query
                .model
                .declared_in(outer, name.strip_prefix('(')?.strip_suffix(')')?.as_bytes())
                .first()?;
            Some((first.name.origin, first.name.origin.syntax.partner(first.name.index - 1)?))
        };
        let (origin, open) = match query.classes(path)[..] {
            [class] if class.bases().is_empty() => (class.name.origin, class.body()?),
            _ => unnamed()?,
        };
        let body = origin.span(open + 1..origin.syntax.partner(open)?);
        let class_name = origin.syntax.container(open)?.name.map(|name| origin.syntax.word(name));
        let is_constructor = |token: Token| Some(token.text()) == class_name && token.next().is("(");
        if body.has_directive()
            || body.outermost_tokens().any(|it| is_constructor(it) || it.is_any(&["union", ":"]))
        {
            return None;
        }
        let members = body.outermost_tokens().filter_map(Token::as_declaration);
        let fields = members.filter(|it| {
            it.role == Role::Declarator && !it.is_function() && !it.is_type() && !it.has_specifier("static")
        });
        Some(fields.map(Declaration::ty).collect())
    }
}

impl<'m> Query<'m> {
    pub fn declared_type(&self, declaration: Declaration<'m>) -> Type {
        let (name, origin) = (declaration.name, declaration.name.origin);
        let ty = self.step(|| match declaration.role {
            Role::Class => Some(Type::Class(declaration.path().into())),
            Role::Enum | Role::Enumerator => Some(Type::Enum),
            Role::TemplateParameter if declaration.is_type() => Some(Type::Generic),
            Role::TemplateParameter => {
                let start = origin.syntax.operand_start(name.index - 1);
                let start =
                    if origin.syntax.is_any(start - 1, &["unsigned", "long"]) { start - 1 } else { start };
                self.spelled_type(origin.span(start..name.index), None)
            }
            Role::TypeAlias => {
                let end = origin.fragment_around(name.index)?.tokens.end;
                self.spelled_type(origin.span(name.index + 2..end), None)
            }
            Role::Deduced => Some(self.type_of(declaration.initializer()?, None).decayed()),
            Role::Macro => self.macro_type(declaration.as_macro()?, &[], name, None),
            Role::Declarator => self.declarator_type(declaration),
            Role::MacroParameter | Role::Namespace | Role::NamespaceAlias | Role::UsingDeclaration => None,
        });
        ty.unwrap_or_default()
    }

    fn declarator_type(&self, declaration: Declaration<'m>) -> Option<Type> {
        let (origin, declarator) = (declaration.name.origin, declaration.declarator()?);
        let whole = declarator.parent()?;
        if whole.child(Field::Type)?.kind() != NodeKind::Auto || declaration.is_function() {
            return self.type_with_declarator(origin, whole, Some(declarator), None);
        }
        let value = match declaration.initializer() {
            Some(value) => self.type_of(value, None),
            None => {
                let name = origin
                    .tree(origin.fragment_around(declaration.name.index)?)?
                    .node_at(declaration.name.index)?;
                let range = super::declaration::outermost_declarator(name)?.parent()?.child(Field::Right)?;
                self.type_of(Expr { origin, node: range }, None).pointee()
            }
        };
        Some(if declaration.name.previous().is("&") { value } else { value.decayed() })
    }

    /// The type that `tokens` spell, such as `const float*`.
    pub fn spelled_type(&self, tokens: Span<'m>, expanding: Expanding<'_, 'm>) -> Option<Type> {
        let descriptor = tokens.origin.tree(Form::Type.of(tokens.range()))?.roots().next()?;
        self.descriptor_type(tokens.origin, descriptor, expanding)
    }

    /// The type of a parameter, or of a type without a name as in a cast.
    pub fn descriptor_type(
        &self,
        origin: Origin<'m>,
        whole: Node<'m>,
        expanding: Expanding<'_, 'm>,
    ) -> Option<Type> {
        self.type_with_declarator(origin, whole, whole.child(Field::Declarator), expanding)
    }

    /// Applies a declarator, from the outside in, to the type that its declaration starts with.
    fn type_with_declarator(
        &self,
        origin: Origin<'m>,
        whole: Node<'m>,
        mut declarator: Option<Node<'m>>,
        expanding: Expanding<'_, 'm>,
    ) -> Option<Type> {
        let (syntax, specifier) = (origin.syntax, whole.child(Field::Type)?);
        let mut ty = self.specifier_type(origin, specifier, expanding).unwrap_or_default();
        // The parser is not given `const`, so it is read from the words on either side.
        let is_const_after =
            |last: usize| (last + 1..).take_while(|at| syntax.is_word(*at)).any(|at| syntax.is(at, "const"));
        let is_const_before = |first: usize| {
            (0..first).rev().take_while(|at| syntax.is_word(*at)).any(|at| syntax.is(at, "const"))
        };
        let mut is_const =
            is_const_before(specifier.tokens().start) || is_const_after(specifier.tokens().start);
        while let Some(node) = declarator {
            declarator = node.child(Field::Declarator);
            match node.kind() {
                NodeKind::InitDeclarator => {}
                NodeKind::TransparentDeclarator => declarator = node.children().next(),
                NodeKind::PointerDeclarator => {
                    ty = ty.pointer(std::mem::replace(&mut is_const, is_const_after(node.tokens().start)));
                }
                NodeKind::ArrayDeclarator => {
                    let length = node
                        .child(Field::Size)
                        .and_then(|node| self.constant(Expr { origin, node }, expanding));
                    ty = Type::Array { of: Rc::new(ty), of_const: is_const, length };
                }
                // In a function, `dim3 grid(n, m);` reads as a prototype.
                NodeKind::FunctionDeclarator
                    if declarator.is_some_and(|name| is_local_variable(origin, name)) => {}
                NodeKind::FunctionDeclarator => {
                    let trailing = node.children().find(|child| child.kind() == NodeKind::TrailingReturnType);
                    let trailing =
                        trailing.and_then(|it| self.descriptor_type(origin, it.children().next()?, None));
                    ty = Type::Function { returns: Rc::new(trailing.unwrap_or(ty)) };
                }
                _ => break,
            }
        }
        Some(ty)
    }

    pub fn specifier_type(
        &self,
        origin: Origin<'m>,
        node: Node<'m>,
        expanding: Expanding<'_, 'm>,
    ) -> Option<Type> {
        let span = origin.span(node.tokens());
        match node.kind() {
            // The parser is given `int` for a type's name where a cast would be ambiguous.
            NodeKind::BuiltInType if span.last().is_identifier() => self.named_type(span.last(), expanding),
            NodeKind::BuiltInType => Some(builtins::from_keywords(span.tokens().map(Token::text))),
            NodeKind::Decltype => {
                Some(self.type_of(Expr { origin, node: node.children().next()? }, expanding))
            }
            NodeKind::ClassSpecifier if span.first().is("enum") && node.child(Field::Body).is_some() => {
                Some(Type::Enum)
            }
            NodeKind::ClassSpecifier if let Some(body) = node.child(Field::Body) => {
                Some(Type::Class(origin.syntax.inner_scope_path(body.tokens().start).into()))
            }
            NodeKind::ClassSpecifier | NodeKind::Qualified | NodeKind::TemplateType | NodeKind::Template => {
                self.specifier_type(origin, node.child(Field::Name)?, expanding)
            }
            NodeKind::TypeIdentifier | NodeKind::Identifier => self.named_type(span.first(), expanding),
            _ => None,
        }
    }

    /// `None` if the word is known to name something other than a type.
    pub fn named_type(&self, name: Token<'m>, expanding: Expanding<'_, 'm>) -> Option<Type> {
        self.step(|| match self.bind(name, expanding) {
            _ if name.is_pasted() => Some(Type::Unknown),
            Binding::Unknown => Some(Type::Unknown),
            Binding::External(scope) => Some(self.external_type(&scope, name, expanding)),
            Binding::Project(found) if !found.iter().any(|it| it.hides_api()) => {
                Some(self.external_type("", name, expanding))
            }
            Binding::Project(found) => {
                let each = found.into_iter().filter(|it| it.name != name || !it.is_macro()).filter_map(
                    |declaration| {
                        match declaration.as_macro() {
                            Some(definition) => {
                                Some(self.spelled_type(definition.body(), None).unwrap_or_default())
                            }
                            None if declaration.is_macro_parameter() => Some(Type::Unknown),
                            // `typedef struct Node Node;` adds nothing to the class.
                            None if declaration.name == name.next() => None,
                            None => declaration.is_type().then(|| self.declared_type(declaration)),
                        }
                    },
                );
                let each: Vec<_> = each.collect();
                (!each.is_empty()).then(|| Type::one_of(each))
            }
        })
    }

    fn external_type(&self, scope: &str, name: Token<'m>, expanding: Expanding<'_, 'm>) -> Type {
        if let Some(known) = builtins::named_type(scope, name.text()) {
            return known;
        }
        let is_standard = builtins::is_standard_template(name.text());
        // A bare name may be a typedef in a header that is not the project's, or a macro of the build's.
        if scope.is_empty() && !is_standard && !name.is_member_of(|_| true)
            || name.is_any(&["type", "value_type"])
        {
            return Type::Unknown;
        }
        let arguments = name.template_arguments().filter(|_| is_standard).unwrap_or_default().0;
        let arguments =
            arguments.into_iter().map(|argument| self.spelled_type(argument, expanding).unwrap_or_default());
        Type::External { name: joined(scope, name.text()).into(), arguments: arguments.collect() }
    }
}

fn is_local_variable(origin: Origin, declarator: Node) -> bool {
    declarator.kind() == NodeKind::Identifier && !origin.syntax.is_parameter_list(declarator.tokens().end)
}
