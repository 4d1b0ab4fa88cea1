//! Whether a word is being declared. The tokens propose and the tree confirms, since either alone takes
//! a call after a macro with no semicolon for a declaration.

use super::{Kind, Source, Tokens};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Scope {
    Global,
    /// A member of the class or namespace with this name; an unnamed class has the empty name.
    Member(Vec<u8>),
    Local(Tokens),
}

#[derive(Clone, Debug)]
pub(crate) struct Declaration {
    pub name: usize,
    pub scope: Scope,
}

/// In tokens outside brackets, each way.
const LONGEST_STATEMENT: usize = 1024;

impl Source<'_> {
    pub fn declaration(&self, name: usize) -> Option<Declaration> {
        if let Some(definition) = self.macro_around(name) {
            let scope = if definition.name == name {
                Scope::Global
            } else if definition.parameters.is_some_and(|parameters| parameters.contains(&name))
                || self.is_declarator(name)
            {
                Scope::Local(name..definition.body.end)
            } else {
                return None;
            };
            return Some(Declaration { name, scope });
        }
        if let Some(scope) = self.template_around(name) {
            return Some(Declaration { name, scope: Scope::Local(scope) });
        }
        let declares = !self.in_directive(name)
            && (self.is_introduced_by_keyword(name) || self.is_enumerator(name) || self.is_declarator(name));
        declares.then(|| Declaration { name, scope: self.scope_of(name) })
    }

    /// If `name` is declared as a template's parameter, the tokens from there to the template's end.
    fn template_around(&self, name: usize) -> Option<Tokens> {
        const LONGEST_HEAD: usize = 128;
        if !matches!(self.punct(name + 1), b'=' | b',' | b'>') || self.kind(name - 1) != Kind::Word {
            return None;
        }
        let backward = std::iter::successors(Some(name), |at| Some(self.before(*at))).take(LONGEST_HEAD);
        let open = backward
            .take_while(|at| {
                !matches!(self.punct(*at), b';' | b'{' | b'}' | b'(') && self.kind(*at) != Kind::Edge
            })
            .find(|at| self.punct(*at) == b'<' && self.is(at - 1, "template"))?;
        let close = self.template_end(open).filter(|close| *close > name)?;
        let mut rest = self.outermost(close..usize::MAX).take(LONGEST_STATEMENT);
        let last = rest.find(|at| matches!(self.punct(*at), b';' | b'{') || self.kind(*at) == Kind::Edge)?;
        Some(name..self.after(last))
    }

    fn is_introduced_by_keyword(&self, name: usize) -> bool {
        match self.text(name - 1) {
            b"struct" | b"class" | b"union" | b"enum" => self.is_any(name + 1, &["{", ":", "final"]),
            b"namespace" => {
                self.is_any(name + 1, &["{", "=", "::"]) && !self.is(name.wrapping_sub(2), "using")
            }
            b"using" => self.punct(name + 1) == b'=',
            _ => false,
        }
    }

    fn is_enumerator(&self, name: usize) -> bool {
        matches!(self.punct(name - 1), b'{' | b',')
            && self.enclosing(name).is_some_and(|open| self.enum_keyword(open).is_some())
    }

    fn enum_keyword(&self, open: usize) -> Option<usize> {
        let head = (0..open)
            .rev()
            .take(8)
            .take_while(|at| self.kind(*at) == Kind::Word || self.is_any(*at, &[":", "::"]));
        head.filter(|_| self.punct(open) == b'{').find(|at| self.is(*at, "enum"))
    }

    fn is_declarator(&self, name: usize) -> bool {
        self.may_be_declarator(name) && self.tree_shows_declarator(name)
    }

    fn may_be_declarator(&self, name: usize) -> bool {
        if !matches!(self.punct(name + 1), b'=' | b';' | b',' | b')' | b'[' | b'(' | b'{' | b':') {
            return false;
        }
        // `__launch_bounds__(n) f(...)` is an attribute, and `T (*f)(...)` a type.
        let after = self.after(name + 1);
        if self.punct(name + 1) == b'('
            && (self.is_any(name, super::scopes::ATTRIBUTES) || self.punct(after) == b'(')
        {
            return false;
        }
        let previous = name - 1;
        let in_list = self.enclosing(name).is_some_and(|open| {
            self.punct(open) != b'{' || self.is_any(open - 1, &["=", ",", "{", "(", "]", "return"])
        });
        let in_parameters = self.enclosing(name).is_some_and(|open| self.punct(open) == b'(');
        match self.text(previous) {
            b"}" => self.punct(name + 1) == b';' || self.punct(name + 1) == b',',
            b"," => !in_list && (!self.in_directive(name) || self.type_before(name).is_some()),
            b"*" | b"&" | b"&&" | b">" | b">>" => !in_list || in_parameters,
            b"const" => self.punct(previous - 1) == b'*' || self.punct(name + 1) == b'=',
            _ if self.kind(previous) != Kind::Word || self.is_keyword(previous) => false,
            _ if self.macro_around(name).is_some_and(|definition| definition.body.start == name) => false,
            // Inside a function, `MACRO name(...)` is a call, however the parser reads it.
            _ if self.punct(name + 1) == b'(' && (self.in_directive(name) || self.is_in_body(name)) => {
                self.same_line(previous, name) && self.text(previous).iter().any(u8::is_ascii_lowercase)
            }
            _ => true,
        }
    }

    fn is_in_body(&self, token: usize) -> bool {
        self.function_around(token).is_some_and(|function| function.body.contains(&token))
    }

    fn tree_shows_declarator(&self, name: usize) -> bool {
        // Outside functions a word between a type and `(` can only be a declarator. Macros among its
        // specifiers would mislead the parser.
        let at_top = !self.in_directive(name)
            && self.enclosing(name).is_none_or(|open| self.container(open).is_some());
        let statement = self.statement_around(name);
        if let Some(statement) = &statement
            && at_top
            && self.punct(name - 1) != b','
        {
            let is_value = |at: usize| self.punct(at) == b'=' && !self.is(statement.start, "template");
            return !self.outermost(statement.start..name).any(is_value);
        }
        let suffix = |statement: &Tokens| if self.punct(statement.end) == b'{' { "{}" } else { ";" };
        let Some(snippet) =
            statement.and_then(|statement| self.parse("", statement.clone(), suffix(&statement)))
        else {
            self.could_not_read(name);
            return false;
        };
        let Some(mut node) = snippet.node_at(self.range(name)) else { return false };
        while let Some(parent) = node.parent() {
            let mut cursor = parent.walk();
            let is_declarator =
                parent.children_by_field_name("declarator", &mut cursor).any(|child| child == node);
            match parent.kind() {
                "reference_declarator" | "parenthesized_declarator" => {}
                _ if !is_declarator => return false,
                kind if kind.ends_with("_declarator") => {}
                "parameter_declaration" if self.is_in_body(name) => return self.is_local_parameter(name),
                _ => return true,
            }
            node = parent;
        }
        false
    }

    /// In a function, `T x(a & b);` parses as a prototype. Only lambdas and handlers have parameters there.
    fn is_local_parameter(&self, name: usize) -> bool {
        self.enclosing(name).is_some_and(|open| self.is_any(open - 1, &["]", "catch"]))
    }

    /// The statement or declaration that holds `token`, without its `;` or its block.
    pub fn statement_around(&self, token: usize) -> Option<Tokens> {
        let outside =
            self.brackets_around(token).take_while(|open| self.punct(*open) != b'{').last().unwrap_or(token);
        let first = self.macro_around(token).map_or(0, |definition| definition.body.start);
        let is_boundary = |at: usize| matches!(self.punct(at), b';' | b'{') || self.kind(at) == Kind::Edge;
        let opens = |at: usize| {
            let is_label =
                self.punct(at) == b':' && self.is_any(at - 1, &["public", "private", "protected", "default"]);
            // The brace in `struct { ... } name;` belongs to the statement.
            is_boundary(at)
                || at < first
                || is_label
                || self.punct(at) == b'}' && !(at + 1 == token && self.punct(token + 1) != b'(')
        };
        let backward = std::iter::successors(Some(outside - 1), |at| Some(self.before(*at)));
        let start = backward.take(LONGEST_STATEMENT).find(|at| opens(*at))? + 1;
        let mut forward = self.outermost(outside..usize::MAX).take(LONGEST_STATEMENT);
        Some(start..forward.find(|at| is_boundary(*at) || self.punct(*at) == b'}')?)
            .filter(|statement| !statement.is_empty())
    }

    fn scope_of(&self, name: usize) -> Scope {
        for open in self.brackets_around(name) {
            let end = self.partner(open).map_or(self.code().end, |close| close + 1);
            if self.punct(open) != b'{' {
                // `(*name)(...)` only groups a declarator.
                if self.punct(end) == b'(' && self.punct(name - 1) == b'*' {
                    continue;
                }
                let mut rest = self.outermost(end..usize::MAX).take(LONGEST_STATEMENT);
                let last =
                    rest.find(|at| matches!(self.punct(*at), b';' | b'{') || self.kind(*at) == Kind::Edge);
                return Scope::Local(name..last.map_or(end, |last| self.after(last)));
            }
            if let Some(keyword) = self.enum_keyword(open) {
                if self.is_any(keyword + 1, &["class", "struct"]) {
                    return Scope::Local(name..end);
                }
                continue;
            }
            match self.container(open) {
                None => return Scope::Local(name..end),
                Some(container) if container.name.is_some() || container.is_class => {
                    return Scope::Member(
                        container.name.map(|name| self.text(name).to_vec()).unwrap_or_default(),
                    );
                }
                Some(_) => {}
            }
        }
        Scope::Global
    }

    /// Whether members of one of these classes or namespaces, which are sorted, can be named at `token` without a
    /// qualifier.
    pub fn sees_members_of(&self, scopes: &[Vec<u8>], token: usize) -> bool {
        let is_listed = |name: &[u8]| scopes.binary_search_by(|scope| scope[..].cmp(name)).is_ok();
        let in_container =
            self.brackets_around(token).filter_map(|open| self.container(open)).any(|container| {
                let Some(name) = container.name else { return is_listed(b"") && container.is_class };
                // Bases stand between the name and the brace.
                (name..container.open).any(|at| is_listed(self.text(at)))
            });
        let in_method = || {
            let function = self.function_around(token);
            function.is_some_and(|function| {
                (self.operand_start(function.name)..function.name).any(|at| is_listed(self.text(at)))
            })
        };
        let is_imported = || {
            let imports = self.named("namespace").take(256).filter(|at| self.is(at - 1, "using"));
            imports
                .flat_map(|at| (at + 1..).take_while(|at| self.kind(*at) == Kind::Word || self.is(*at, "::")))
                .any(|at| is_listed(self.text(at)))
        };
        in_container || in_method() || is_imported()
    }

    /// The type in the nearest earlier declaration of the variable at `token`, going by tokens alone: the
    /// last word of `const T&`, `T*` or `T a, b`.
    pub fn declared_type(&self, token: usize) -> Option<usize> {
        let first = self.first(self.text(token))?;
        let mut known = self.declarators.borrow_mut();
        let declarators = known.entry(first).or_insert_with(|| {
            self.occurrences(first).filter_map(|at| Some((at, self.type_before(at)?))).collect()
        });
        declarators[..declarators.partition_point(|(at, _)| *at <= token)].last().map(|(_, name)| *name)
    }

    /// The declared type of the object in `object.member`, `object->member` or `object[i].member`.
    pub fn object_type(&self, member: usize) -> Option<usize> {
        let mut object = member.checked_sub(2).filter(|_| self.is_member(member))?;
        while self.punct(object) == b']' {
            object = self.before(object);
        }
        self.declared_type(object)
    }

    /// The last word of the type, if `name` looks like a declarator.
    pub fn type_before(&self, name: usize) -> Option<usize> {
        if !matches!(self.punct(name + 1), b'=' | b';' | b',' | b')' | b'[' | b'{' | b'(') {
            return None;
        }
        let mut at = name - 1;
        if self.punct(at) == b',' && self.enclosing(name).is_none_or(|open| self.punct(open) == b'{') {
            let statement = self.statement_around(name)?;
            let first = self
                .outermost(statement.start..name)
                .find(|at| matches!(self.punct(*at), b'=' | b',' | b'[' | b'('))?;
            at = first
                .checked_sub(2)
                .filter(|at| *at >= statement.start && self.kind(first - 1) == Kind::Word)?;
        }
        while self.is_any(at, &["*", "&", "const", "__restrict__", "__restrict", "volatile"]) {
            at -= 1;
        }
        let is_product = at + 1 < name
            && !(self.is_keyword(at.wrapping_sub(1)) && !self.is(at.wrapping_sub(1), "return")
                || self.kind(at.wrapping_sub(1)) != Kind::Punct
                || self.is_any(at.wrapping_sub(1), &[";", "{", "}", "(", ",", "::", ":"]));
        (self.kind(at) == Kind::Word && !self.is_keyword(at) && !is_product).then_some(at)
    }
}
