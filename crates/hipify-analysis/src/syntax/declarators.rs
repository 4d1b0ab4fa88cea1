//! The places where a word may be declared, and how far each declaration would reach.
//!
//! This only narrows the search. Inside a function the semantic model confirms a declarator with the tree, and it
//! reads every type from there.

use std::sync::Arc;

use super::keywords::Keyword;
use super::{Kind, Source, Tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Macro,
    MacroParameter,
    TemplateParameter,
    Class,
    Enum,
    Enumerator,
    Namespace,
    /// `namespace a = b;`
    NamespaceAlias,
    /// `using a = b;`
    TypeAlias,
    /// `using a::name;`
    UsingDeclaration,
    /// `auto [a, b] = c;` or `[a = b] {}`
    Deduced,
    /// A variable, a function or a typedef.
    Declarator,
}

/// All that may declare one word in one file.
#[derive(Default)]
pub(crate) struct Declarators {
    /// In the order of their names.
    locals: Vec<Local>,
    pub others: Vec<NonLocal>,
    /// The word's occurrences in directives, among which are its `#define` and `#undef` lines.
    pub in_directives: Vec<usize>,
}

struct Local {
    role: Role,
    /// From the name on.
    scope: Tokens,
    /// The nearest earlier one whose scope holds this one.
    outer: Option<usize>,
}

/// A macro, or a member of the file, a namespace or a class.
#[derive(Clone)]
pub(crate) struct NonLocal {
    pub name: usize,
    pub role: Role,
    /// See [`Source::scope_path`].
    pub scope: Arc<str>,
}

impl Declarators {
    /// The local declarations that are in scope at `token`, from the inside out.
    pub fn locals_at(&self, token: usize) -> impl Iterator<Item = (usize, Role)> {
        let last = self.locals.partition_point(|local| local.scope.start <= token).checked_sub(1);
        std::iter::successors(last, |index| self.locals[*index].outer)
            .map(|index| &self.locals[index])
            .filter(move |local| token < local.scope.end)
            .map(|local| (local.scope.start, local.role))
    }

    pub fn locals(&self) -> impl Iterator<Item = (usize, Role)> {
        self.locals.iter().map(|local| (local.scope.start, local.role))
    }
}

impl Source<'_> {
    /// `first` is the word's first occurrence.
    pub fn find_declarators(&self, first: usize) -> Declarators {
        let in_directives = self.occurrences(first).filter(|at| self.in_directive(*at)).collect();
        let mut found = Declarators { in_directives, ..Declarators::default() };
        for (name, role) in self.occurrences(first).filter_map(|at| Some((at, self.role(at)?))) {
            match self.local_scope_end(name, role) {
                Some(end) => {
                    let earlier = std::iter::successors(found.locals.len().checked_sub(1), |at| {
                        found.locals[*at].outer
                    });
                    let outer = { earlier }.find(|at| name < found.locals[*at].scope.end);
                    found.locals.push(Local { role, scope: name..end, outer });
                }
                None => {
                    found.others.push(NonLocal { name, role, scope: self.declared_scope(name, role).into() })
                }
            }
        }
        found
    }

    /// In `namespace a::b {`, `b` is a member of `a`.
    pub fn declared_scope(&self, name: usize, role: Role) -> String {
        match self.qualifier(name).filter(|_| role == Role::Namespace) {
            Some(outer) => [&self.declared_scope(outer, role), self.word(outer)]
                .join("::")
                .trim_start_matches(':')
                .into(),
            None => self.scope_path(name),
        }
    }

    /// What the word at `name` would declare, if it stands where a declaration can.
    pub fn role(&self, name: usize) -> Option<Role> {
        if self.in_directive(name) {
            let definition = self.macro_around(name)?;
            if name < definition.body.start {
                return (name >= definition.name).then_some(if name == definition.name {
                    Role::Macro
                } else {
                    Role::MacroParameter
                });
            }
            if name == definition.body.start {
                return None;
            }
        }
        let next = self.punct(name + 1);
        match self.text(name - 1) {
            b"." | b"->" | b"(" => None,
            b"namespace" if next == b'=' => Some(Role::NamespaceAlias),
            b"namespace" => (!self.is(name - 2, "using")).then_some(Role::Namespace),
            b"using" => (next == b'=').then_some(Role::TypeAlias),
            b"::" => self.qualified_role(name),
            _ if self.is_template_parameter(name) => Some(Role::TemplateParameter),
            _ if let Some(role) = self.class_role(name) => Some(role),
            b"{" | b"," | b"[" if let Some(role) = self.listed_role(name) => Some(role),
            _ => self.may_be_declarator(name).then_some(Role::Declarator),
        }
    }

    /// The last name of `using a::name;` or of `namespace a::name {`.
    fn qualified_role(&self, name: usize) -> Option<Role> {
        let keyword = matches!(self.punct(name + 1), b';' | b'{').then(|| self.operand_start(name) - 1)?;
        match (self.text(keyword), self.punct(name + 1)) {
            (b"using", b';') => Some(Role::UsingDeclaration),
            (b"namespace", b'{') => Some(Role::Namespace),
            _ => None,
        }
    }

    fn is_template_parameter(&self, name: usize) -> bool {
        matches!(self.punct(name + 1), b'=' | b',' | b'>')
            && (self.is_word(name - 1) || self.is(name - 1, "..."))
            && self.template_head_around(name).is_some()
    }

    /// The name in `struct name {`, `class API name : Base {` or `enum name {`.
    fn class_role(&self, name: usize) -> Option<Role> {
        if !self.is_any(name + 1, &["{", ":", "final", "<"]) {
            return None;
        }
        let head = self
            .outermost_backward(name - 1)
            .take(4)
            .take_while(|at| self.is_word(*at) || self.punct(*at) == b')');
        let keyword = { head }.find(|at| self.is_any(*at, &["struct", "class", "union", "enum"]))?;
        let is_specialization = self.punct(name + 1) == b'<';
        let opens_body = !is_specialization
            || self.template_end(name + 1).is_some_and(|close| matches!(self.punct(close + 1), b'{' | b':'));
        let is_enum = self.is(keyword, "enum") || self.is(keyword - 1, "enum");
        opens_body.then_some(if is_enum { Role::Enum } else { Role::Class })
    }

    /// An enumerator, a structured binding or a capture with a value.
    fn listed_role(&self, name: usize) -> Option<Role> {
        let open = self.enclosing(name)?;
        match self.punct(open) {
            b'{' => self.enum_keyword(open).map(|_| Role::Enumerator),
            b'[' => {
                let before = open - 1 - usize::from(self.is_any(open - 1, &["&", "&&"]));
                (self.is(before, "auto")
                    || self.punct(name + 1) == b'='
                        && self.punct(before) != b']'
                        && !self.is_identifier(open - 1))
                .then_some(Role::Deduced)
            }
            _ => None,
        }
    }

    pub fn enum_keyword(&self, open: usize) -> Option<usize> {
        self.class_keyword(open).filter(|keyword| self.is(*keyword, "enum"))
    }

    fn may_be_declarator(&self, name: usize) -> bool {
        let next = self.punct(name + 1);
        let may_end = matches!(next, b'=' | b';' | b',' | b')' | b'[' | b'(' | b'{' | b':')
            || self.keyword(name + 1) == Some(Keyword::Attribute);
        // In `T (*f)(...)`, `T` is a type.
        if !may_end
            || self.keyword(name).is_some()
            || next == b'(' && self.punct(self.after(name + 1)) == b'('
        {
            return false;
        }
        let is_decoration = |at: usize| {
            self.is_any(at, &["*", "&", "&&", "..."]) || self.keyword(at) == Some(Keyword::Specifier)
        };
        let last = (0..name).rev().find(|at| !is_decoration(*at)).unwrap_or(0);
        let has_star = (last + 1..name).any(|at| self.kind(at) == Kind::Punct);
        let follows_type = match self.punct(last) {
            // `void (*name)(int)`
            b'(' => {
                return has_star
                    && next == b')'
                    && self.is_any(name + 2, &["(", "["])
                    && self.name_ending_at(last - 1 - usize::from(self.punct(last - 1) == b'*')).is_some();
            }
            b',' => {
                self.enclosing(name).is_none_or(|open| self.punct(open) == b'{' || self.is(open - 1, "for"))
                    && !self.is_in_angle_brackets(name)
            }
            b'}' => self.partner(last).is_some_and(|open| self.class_keyword(open).is_some()),
            b')' => {
                self.is(self.before(last), "decltype")
                    || !has_star && self.takes_own_parentheses(self.before(last))
            }
            _ => self.name_ending_at(last).is_some_and(|type_name| self.may_start_declaration(type_name)),
        };
        let is_in_place = || match self.enclosing(name) {
            None => true,
            Some(open) if self.punct(open) == b'{' => self.is_block(open),
            Some(open) => self.control_statement(open - 1).is_some() || self.is_parameter_list(open),
        };
        follows_type && is_in_place() && !self.is_call_or_value(name, last)
    }

    /// Whether what stands before the type that has this name could end a statement or qualify a declaration.
    fn may_start_declaration(&self, type_name: usize) -> bool {
        let start = self.operand_start(type_name);
        match self.text(start - 1) {
            _ if self.is_member(type_name) => false,
            b"return" | b"new" | b"delete" | b"throw" | b"case" | b"sizeof" | b"and" | b"or" | b"not"
            | b"operator" => false,
            b";" | b"{" | b"}" | b"(" | b")" | b"]" | b"," | b":" | b">" | b">>" => true,
            _ => self.kind(start - 1) != Kind::Punct,
        }
    }

    /// Rules out what only looks like a declarator. `last` ends the supposed type.
    fn is_call_or_value(&self, name: usize, last: usize) -> bool {
        if self.is_among_declarations(name) {
            let class = self.enclosing(name).and_then(|open| self.container(open)?.name);
            let is_constructor = class.is_some_and(|class| self.text(class) == self.text(name));
            let is_in_function_head =
                self.function_around(name).is_some_and(|function| function.name != name);
            let earlier = self
                .outermost_backward(last)
                .take(64)
                .take_while(|at| !matches!(self.punct(*at), b',' | b';' | b'{' | b'}'));
            let is_in_value = { earlier }.any(|at| self.is_initializing_equals(at));
            return is_constructor || is_in_function_head || is_in_value;
        }
        // In a function, `MACRO name(...)` is a call, however the parser reads it.
        let may_be_macro = self.is_identifier(last)
            && last + 1 == name
            && (!self.same_line(last, name)
                || !self.text(last).iter().any(u8::is_ascii_lowercase) && self.text(last).len() > 2);
        self.punct(name + 1) == b'(' && may_be_macro && !self.is_parameter_list(name + 1)
    }

    /// Where the scope of a local declaration ends. `None` for a macro, or a member of a namespace or a class.
    pub fn local_scope_end(&self, name: usize, role: Role) -> Option<usize> {
        let macro_end = self.macro_around(name).map(|definition| definition.body.end);
        match role {
            Role::Macro => return None,
            Role::MacroParameter => return macro_end,
            Role::TemplateParameter => return Some(self.declaration_end(name)),
            _ => {}
        }
        for open in self.brackets_around(name) {
            match self.punct(open) {
                b'(' if self.is_parameter_list(open) => return Some(self.declaration_end(open)),
                b'(' if self.control_statement(open - 1).is_some() => {
                    return Some(self.statement_end(open - 1));
                }
                b'[' if self.punct(name + 1) == b'=' => return Some(self.declaration_end(open)),
                b'{' if self.enum_keyword(open).is_none() => match self.container(open) {
                    Some(_) if macro_end.is_none() => return None,
                    _ => return Some(self.partner(open).unwrap_or(self.code().end).max(name + 1)),
                },
                _ => {}
            }
        }
        macro_end
    }

    /// Past the function, lambda or class in whose head `token` stands.
    fn declaration_end(&self, token: usize) -> usize {
        if let Some(function) = self.function_around(token).filter(|function| token < function.body.start) {
            return function.body.end;
        }
        let is_last =
            |at: &usize| matches!(self.punct(*at), b';' | b'{' | b'}' | b')') || self.kind(*at) == Kind::Edge;
        let last = self.outermost(token..usize::MAX).take(super::blocks::LONGEST_STATEMENT).find(is_last);
        self.after(last.unwrap_or(token))
    }
}
