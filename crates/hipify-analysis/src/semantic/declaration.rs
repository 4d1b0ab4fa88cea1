//! One declaration of a name.

use super::lookup::joined;
use super::{Expr, MacroDefinition, Span, Token, Type};
use crate::syntax::{Field, Form, Fragment, Node, NodeKind, Role};

#[derive(Clone, Copy)]
pub(crate) struct Declaration<'m> {
    pub name: Token<'m>,
    pub(super) role: Role,
    pub(super) is_local: bool,
}

impl<'m> Token<'m> {
    /// The declaration whose name this is.
    pub fn as_declaration(self) -> Option<Declaration<'m>> {
        let syntax = self.origin.syntax;
        let role = syntax.role(self.index).filter(|_| self.is_identifier())?;
        let declaration =
            Declaration { name: self, role, is_local: syntax.local_scope_end(self.index, role).is_some() };
        (role != Role::UsingDeclaration && !declaration.is_refuted() && !declaration.is_doubtful())
            .then_some(declaration)
    }

    /// Whether this is the type of the variable that follows it, with no `*` between them.
    pub fn starts_declaration(self) -> bool {
        self.next().as_declaration().is_some_and(|it| !it.is_parameter() && !it.is_function())
    }

    /// All that the statement around this token declares outside brackets.
    pub fn declared_in_statement(self) -> impl Iterator<Item = Declaration<'m>> + use<'m> {
        let statement =
            self.origin.fragment_around(self.index).map(|fragment| self.origin.span(fragment.tokens));
        statement.into_iter().flat_map(Span::outermost_tokens).filter_map(Token::as_declaration)
    }
}

impl PartialEq for Declaration<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl<'m> Declaration<'m> {
    pub fn is_local(self) -> bool {
        self.is_local
    }

    /// A macro, or a member of the global namespace.
    pub fn is_global(self) -> bool {
        self.role == Role::Macro
            || !self.is_local && self.name.origin.syntax.scope_path(self.name.index).is_empty()
    }

    pub fn is_in_class(self) -> bool {
        self.name.is_in_class()
    }

    pub fn as_macro(self) -> Option<MacroDefinition<'m>> {
        self.name.macro_around().filter(|_| self.role == Role::Macro)
    }

    pub fn is_macro(self) -> bool {
        self.role == Role::Macro
    }

    pub fn is_macro_parameter(self) -> bool {
        self.role == Role::MacroParameter
    }

    pub fn is_namespace_alias(self) -> bool {
        self.role == Role::NamespaceAlias
    }

    pub fn is_function(self) -> bool {
        self.role == Role::Declarator
            && self.name.next().is("(")
            && self.name.origin.syntax.is_parameter_list(self.name.index + 1)
    }

    /// Whether it names a type, rather than a value that has one.
    pub fn is_type(self) -> bool {
        match self.role {
            Role::Class | Role::Enum | Role::TypeAlias => true,
            Role::TemplateParameter => self.name.previous().is_any(&["class", "typename", "..."]),
            Role::Declarator => self.has_specifier("typedef"),
            _ => false,
        }
    }

    /// Whether this word, such as `const` or `__shared__`, stands before the name in its declaration.
    pub fn has_specifier(self, word: &str) -> bool {
        let start = self.declarator_fragment().map_or(self.name.index, |fragment| fragment.tokens.start);
        self.name.origin.span(start..self.name.index).outermost_tokens().any(|token| token.is(word))
    }

    /// Of a variable, a function or a macro's value; for the name of a type, that type.
    pub fn ty(self) -> Type {
        if self.has_specifier("auto") { self.name.query() } else { self.name.short_query() }
            .declared_type(self)
    }

    /// The value after `=`, or the braces after the name.
    pub fn initializer(self) -> Option<Expr<'m>> {
        let origin = self.name.origin;
        if matches!(self.role, Role::Enumerator | Role::Deduced) {
            let item = origin.syntax.item_around(self.name.index).filter(|_| self.name.next().is("="))?;
            return origin.span(self.name.index + 2..item.end).expression();
        }
        let declarator = outermost_declarator(self.node_in(origin.fragment_around(self.name.index)?)?)?;
        let value = match declarator.kind() {
            NodeKind::InitDeclarator => declarator.child(Field::Value),
            // That of a member, a parameter or a condition follows its declarator.
            _ => declarator
                .parent()?
                .children()
                .skip_while(|it| *it != declarator)
                .nth(1)
                .filter(|it| it.field() == Field::Value),
        };
        value.map(|node| Expr { origin, node })
    }

    /// The whole statement that declares it, with its semicolon.
    pub fn statement(self) -> Option<Span<'m>> {
        let tokens = self.name.origin.fragment_around(self.name.index)?.tokens;
        self.name
            .origin
            .token(tokens.end)
            .is(";")
            .then(|| self.name.origin.span(tokens.start..tokens.end + 1))
    }

    /// The type that its declaration starts with, without specifiers.
    pub fn base_type_span(self) -> Option<Span<'m>> {
        Some(self.name.origin.span(self.declarator()?.parent()?.child(Field::Type)?.tokens()))
    }

    /// Where it is declared, for a person.
    pub fn place(self) -> String {
        let origin = self.name.origin;
        match origin.header {
            Some(header) => format!("in `{}`", origin.model.index.path(header).display()),
            None => "in this file".to_owned(),
        }
    }

    /// Of a class, an enum or a namespace.
    pub(super) fn path(self) -> String {
        let syntax = self.name.origin.syntax;
        self.body().map_or_else(
            || joined(&syntax.declared_scope(self.name.index, self.role), self.name.text()),
            |open| syntax.inner_scope_path(open),
        )
    }

    /// The brace of a class.
    pub(super) fn body(self) -> Option<usize> {
        const LONGEST_HEAD: usize = 256;
        let syntax = self.name.origin.syntax;
        let mut head = syntax.outermost(self.name.index..syntax.code().end).take(LONGEST_HEAD);
        head.find(|at| syntax.punct(*at) == b'{').filter(|_| self.role == Role::Class)
    }

    /// The last name of each base of a class.
    pub(super) fn bases(self) -> Vec<Token<'m>> {
        let (origin, syntax) = (self.name.origin, self.name.origin.syntax);
        let Some(open) = self.body() else { return Vec::new() };
        let colon =
            syntax.outermost(self.name.index..open).find(|at| syntax.punct(*at) == b':').unwrap_or(open);
        let bases = syntax.split_list(colon + 1..open).into_iter();
        bases.filter_map(|base| syntax.name_ending_at(base.end - 1)).map(|name| origin.token(name)).collect()
    }

    /// The declarator that has this name, as a child of its declaration.
    pub(super) fn declarator(self) -> Option<Node<'m>> {
        outermost_declarator(self.node_in(self.declarator_fragment()?)?)
    }

    /// The tree shows that the word declares nothing.
    pub(super) fn is_refuted(self) -> bool {
        let node = || self.node_in(self.declarator_fragment()?);
        self.needs_confirming() && node().is_some_and(|node| outermost_declarator(node).is_none())
    }

    /// The word may declare something, in a statement that does not parse.
    pub(super) fn is_doubtful(self) -> bool {
        self.needs_confirming()
            && self.declarator_fragment().and_then(|fragment| self.node_in(fragment)).is_none()
    }

    /// Outside functions a word between a type and the end of a declarator can only be a declarator.
    fn needs_confirming(self) -> bool {
        self.role == Role::Declarator && self.is_local
    }

    fn node_in(self, fragment: Fragment) -> Option<Node<'m>> {
        self.name.origin.tree(fragment)?.node_at(self.name.index)
    }

    /// The declaration up to this name's value, which is shorter, and parses whatever the value holds.
    fn declarator_fragment(self) -> Option<Fragment> {
        let (syntax, name) = (self.name.origin.syntax, self.name.index);
        let Fragment { mut tokens, form } = self.name.origin.fragment_around(name)?;
        if let Some(head) = syntax.control_statement(tokens.start).and_then(|control| control.head) {
            tokens = head + 1..tokens.end - 1;
        }
        let is_end = |at: &usize| {
            matches!(syntax.punct(*at), b'=' | b';') || syntax.punct(*at) == b':' && form != Form::Member
        };
        let end = syntax.outermost(name..tokens.end).find(is_end).unwrap_or(tokens.end);
        Some(form.of(tokens.start..end))
    }
}

/// Climbs from a name through the declarators around it. `None` if the name declares nothing.
pub(super) fn outermost_declarator(name: Node) -> Option<Node> {
    use NodeKind::*;
    let mut node = name;
    loop {
        let parent = node.parent()?;
        match parent.kind() {
            TransparentDeclarator | Qualified => {}
            _ if node.field() != Field::Declarator => return None,
            InitDeclarator | PointerDeclarator | ArrayDeclarator | FunctionDeclarator => {}
            Declaration | Typedef | RangeFor => return Some(node),
            _ => return None,
        }
        node = parent;
    }
}
