//! Finds the calls of a function, the values of a type and the like, without reading the rest of the file.

use rustc_hash::FxHashSet;

use super::{
    Call, Declaration, Expr, ExprKind, Function, MacroDefinition, Model, Origin, Span, Token, Type, Usage,
    builtins,
};
use crate::index::{Key, Signs, is_api_like};
use crate::syntax::{NodeKind, Role, vector_type};

impl Model<'_> {
    /// The calls of a function of CUDA's, in CUDA's spelling.
    pub fn calls_of(&self, cuda: &str) -> impl Iterator<Item = (Token<'_>, Call<'_>)> + use<'_> {
        self.uses(cuda).filter_map(|name| Some((name, name.call()?)))
    }

    /// The calls in this file of macros that are only other names for one of CUDA's functions or HIP's, each with the
    /// name that it stands for.
    pub fn calls_through_aliases(&self) -> Vec<(Token<'_>, Call<'_>)> {
        const LONGEST_CHAIN: usize = 8;
        let mut aliases: Vec<_> = self.origins_with_sign(Signs::API_ALIAS).flat_map(Origin::macros).collect();
        aliases.retain(|alias| {
            self.mentions(alias.name.text()) && alias.name.is_active() && alias.aliased_name().is_some()
        });
        let mut calls = Vec::new();
        for alias in aliases.into_iter().filter(|it| hipify_mapping::name(it.name.spelling()).is_none()) {
            let chain = std::iter::successors(alias.aliased_name(), |name| {
                name.macro_definitions().first()?.aliased_name()
            });
            let Some(target) =
                chain.take(LONGEST_CHAIN).find(|name| is_api_like(name.spelling()) && name.is_api())
            else {
                continue;
            };
            calls.extend(alias.uses().filter_map(|site| Some((target, site.call()?))));
        }
        calls.sort_by_key(|(_, call)| call.expr.span().start);
        calls.dedup_by_key(|(_, call)| call.expr.span().start);
        calls
    }

    /// The calls of a function that is spelled alike in CUDA and HIP, directly or through a macro that is another name for it.
    pub fn calls_under_any_name(&self, name: &str) -> Vec<(Token<'_>, Call<'_>)> {
        let aliases = self.macros_mentioning(name).into_iter().filter(|it| it.aliased_name().is_some());
        let aliased = aliases.flat_map(MacroDefinition::uses).filter_map(|site| Some((site, site.call()?)));
        let mut calls: Vec<_> = self.calls_of(name).chain(aliased).collect();
        calls.sort_by_key(|(name, _)| name.index);
        calls.dedup_by_key(|(name, _)| name.index);
        calls
    }

    /// Each `object.member` or `object->member` with this name: the member, and the type of the object.
    pub fn member_accesses(
        &self,
        member: &str,
    ) -> impl Iterator<Item = (Token<'_>, Expr<'_>, Type)> + use<'_> {
        self.occurrences(member).filter(|name| name.is_member()).filter_map(|name| {
            let access = name.expression()?;
            let ExprKind::Member { object, .. } = access.kind() else { return None };
            let object = name.query().object_type(object, name, None);
            // A class that does not declare the member has it from a base outside the project.
            let is_inherited = matches!(object, Type::Class(_)) && name.declarations().is_empty();
            Some((name, access, if is_inherited { Type::Unknown } else { object }))
        })
    }

    /// The expressions that have this type of CUDA's and stand beside one of `neighbours`, such as `+` or `if`.
    /// Expressions that are made from these by operators are left out.
    pub fn values_of<'m>(&'m self, cuda: &'m str, neighbours: &[&str]) -> Vec<Expr<'m>> {
        self.values_named(builtins::spellings(cuda), neighbours, |ty| ty.is(cuda))
    }

    /// [`Self::values_of`], and those that have the type under some `#if` branch or overload.
    pub fn possible_values_of<'m>(&'m self, cuda: &'m str, neighbours: &[&str]) -> Vec<Expr<'m>> {
        self.values_named(builtins::spellings(cuda), neighbours, |ty| !ty.is_always(|it| !it.is(cuda)))
    }

    /// [`Self::values_of`] for `float4` and the other vector types.
    pub fn vector_values(&self, neighbours: &[&str]) -> Vec<Expr<'_>> {
        let origins = self.origins_with_sign(Signs::VECTOR_TYPES);
        let words =
            origins.flat_map(|origin| origin.syntax.words().map(move |(_, first)| origin.syntax.word(first)));
        let mut names: Vec<_> =
            words.filter(|word| vector_type(word).is_some() || word.ends_with("Complex")).collect();
        names.sort_unstable();
        names.dedup();
        self.values_named(names, neighbours, |ty| ty.vector_length().is_some())
    }

    fn values_named<'m>(
        &'m self,
        types: Vec<&'m str>,
        neighbours: &[&str],
        is_wanted: impl Fn(&Type) -> bool,
    ) -> Vec<Expr<'m>> {
        let names = self.names_declared_with(types);
        let words = names
            .iter()
            .flat_map(|name| self.occurrences(name))
            .filter(|word| word.stands_beside(neighbours));
        let mut values = Vec::new();
        for expr in words.filter(|word| word.as_declaration().is_none()).filter_map(Token::expression) {
            let reached = std::iter::successors(Some(expr), |inner| inner.accessed_through());
            values.extend(reached.filter(|value| is_wanted(&value.ty())));
        }
        values.sort_by_key(|value| (value.span().start, value.span().end));
        values.dedup_by_key(|value| value.span().range());
        values
    }

    /// These types, their aliases, and the variables, members and functions that are declared with any of them.
    fn names_declared_with<'m>(&'m self, types: Vec<&'m str>) -> FxHashSet<&'m str> {
        const MOST_ALIASES: usize = 64;
        const FEW_HEADERS: usize = 32;
        // Each with the one header to which an alias in a class or a function is kept.
        let mut aliases: Vec<(&str, Option<Origin>)> = types.into_iter().map(|name| (name, None)).collect();
        let (mut names, mut values): (FxHashSet<_>, _) =
            (aliases.iter().map(|(name, _)| *name).collect(), Vec::new());
        for position in 0..aliases.len() + MOST_ALIASES {
            let Some(&(alias, home)) = aliases.get(position) else { break };
            let origins: Vec<_> = match home {
                Some(home) => [self.own()].into_iter().chain(home.header.map(|_| home)).collect(),
                None => self.origins_with(alias.as_bytes(), Key::mentioned).collect(),
            };
            // Past this, it is less work to ask for the type of each of this file's words.
            if origins.len() > FEW_HEADERS && self.reading.syntax.words().nth(origins.len()).is_none() {
                return self
                    .reading
                    .syntax
                    .words()
                    .map(|(_, first)| self.reading.syntax.word(first))
                    .collect();
            }
            for declaration in origins.into_iter().flat_map(|origin| declared_beside(origin.named(alias))) {
                let name = declaration.name;
                match declaration.is_macro() || declaration.is_type() {
                    _ if !names.insert(name.text()) => {}
                    true if declaration.is_local || declaration.is_in_class() => {
                        aliases.push((name.text(), Some(name.origin)))
                    }
                    true => aliases.push((name.text(), None)),
                    false => values.push(name.text()),
                }
            }
        }
        // A value passes its type on only to what is declared with `auto`.
        while let Some(value) = values.pop().filter(|_| self.mentions("auto")) {
            let deduced = declared_beside(self.own().named(value))
                .filter(|it| it.role == Role::Deduced || it.has_specifier("auto"));
            values.extend(deduced.map(|it| it.name.text()).filter(|name| names.insert(name)));
        }
        names
    }

    /// The `float4` of each `struct float4`, unless the project defines that struct.
    pub fn elaborated_vector_types(&self) -> impl Iterator<Item = Token<'_>> {
        let names =
            self.occurrences("struct").map(Token::next).filter(|name| vector_type(name.text()).is_some());
        names.filter(|name| self.non_local_declarations(name.text()).iter().all(|it| it.body().is_none()))
    }

    /// The braces that initialise something and are no element of other braces, if any file that this one sees names a
    /// vector type. Empty braces are left out.
    pub fn vector_initializer_candidates(&self) -> impl Iterator<Item = Expr<'_>> {
        let syntax = &self.reading.syntax;
        let is_list = |open: usize| {
            syntax.punct(open) == b'{' && !syntax.is_block(open) && syntax.enum_keyword(open).is_none()
        };
        let is_outermost =
            move |open: &usize| is_list(*open) && !syntax.enclosing(*open).is_some_and(is_list);
        let has_vectors = (self.visible_signs() | self.signs_around()).contains(Signs::VECTOR_TYPES);
        let opens = has_vectors.then(|| syntax.opening_braces()).into_iter().flatten();
        let opens = opens.filter(|open| syntax.punct(open + 1) != b'}').filter(is_outermost);
        let braces = opens.map(|open| self.own().token(open)).filter(|open| open.is_active());
        braces.filter_map(Token::expression).filter(|expr| expr.node.kind() == NodeKind::Braces)
    }

    /// The arithmetic operators that this file sees, in files where a class has a constructor that takes one vector.
    pub fn operators_beside_vector_constructors(&self) -> Vec<Function<'_>> {
        let origins = self.origins_with_sign(Signs::CONVERTS_FROM_VECTOR);
        let all =
            origins.flat_map(|origin| origin.syntax.functions().iter().map(move |it| origin.function(it)));
        all.filter(|function| function.operator().is_some()).collect()
    }

    /// Every definition of this operator that the file sees outside classes, or as a friend.
    pub fn operators(&self, symbol: &str) -> Vec<Function<'_>> {
        let origins = self.origins_with_sign(Signs::VECTOR_TYPES);
        let all =
            origins.flat_map(|origin| origin.syntax.functions().iter().map(move |it| origin.function(it)));
        all.filter(|function| function.operator().is_some_and(|it| it.is(symbol))).collect()
    }

    /// `template <> struct Name<Arguments> { ... };`: the name with its arguments, and the whole definition.
    pub fn class_specializations(&self) -> impl Iterator<Item = (Span<'_>, Span<'_>)> {
        let syntax = &self.reading.syntax;
        self.occurrences("template").filter_map(|keyword| {
            let name = keyword.index + 4;
            (syntax.follows(keyword.index + 1, &["<", ">"]) && syntax.is_any(name - 1, &["struct", "class"]))
                .then_some(())?;
            let body = keyword.origin.token(name).as_declaration()?.body()?;
            let head = keyword.origin.span(name..syntax.template_end(name + 1)? + 1);
            Some((head, keyword.origin.span(keyword.index..syntax.after(body) + 1)))
        })
    }
}

/// What the statements that have these words may declare, and the short macros that have them.
fn declared_beside<'m>(words: impl Iterator<Item = Token<'m>>) -> impl Iterator<Item = Declaration<'m>> {
    let mut read_up_to: Option<Span> = None;
    words.flat_map(move |word| {
        let syntax = word.origin.syntax;
        let is_new = !read_up_to.is_some_and(|statement| statement.contains(word));
        let statement = is_new
            .then(|| syntax.fragment_around(word.index))
            .flatten()
            .map(|it| word.origin.span(it.tokens));
        read_up_to = statement.or(read_up_to);
        let alias = word.macro_around().filter(|it| it.body().len() <= 3).map(|it| it.name);
        let names =
            statement.into_iter().flat_map(Span::tokens).filter(|name| name.is_identifier()).chain(alias);
        names.filter_map(move |name| {
            let role = syntax
                .role(name.index)
                .filter(|role| !matches!(role, Role::TemplateParameter | Role::Class))?;
            Some(Declaration { name, role, is_local: syntax.local_scope_end(name.index, role).is_some() })
        })
    })
}

impl Type {
    /// Whether this class of the project's has a constructor that takes one `from` and is not `explicit`.
    pub fn converts_from(&self, from: &Type, seen_from: Token) -> bool {
        let Type::Class(path) = self else { return false };
        seen_from.query().classes(path).into_iter().any(|class| {
            let origin = class.name.origin;
            let names = origin
                .named(class.name.text())
                .filter(|name| origin.syntax.enclosing(name.index) == class.body());
            let mut constructors =
                names.filter_map(|name| name.function().filter(|function| function.name() == name));
            constructors.any(|it| {
                !it.head().tokens().any(|word| word.is("explicit"))
                    && matches!(&it.parameters()[..], [only] if only.ty == *from)
            })
        })
    }
}

impl Token<'_> {
    /// Whether one of `neighbours` stands before or after the operand that has this word, or parentheses around that.
    fn stands_beside(self, neighbours: &[&str]) -> bool {
        let syntax = self.origin.syntax;
        // In a cast such as `(T)p + 1`, the operand goes on after the type.
        if matches!(syntax.punct(self.index + 1), b')' | b'>' | b'*')
            && !self.previous().is(",")
            && self.named_type().is_known()
        {
            return true;
        }
        let (mut start, mut end) = (syntax.operand_start(self.index), syntax.operand_end(self.index));
        loop {
            if syntax.is_any(start - 1, neighbours) || syntax.is_any(end, neighbours) {
                return true;
            }
            match syntax.partner(start - 1) {
                Some(close) if close == end => (start, end) = (start - 1, end + 1),
                _ if syntax.punct(start - 1) == b'*' => start -= 1,
                _ => return false,
            }
        }
    }
}

impl Expr<'_> {
    /// The element, pointee, member or result that is read from this expression.
    fn accessed_through(self) -> Option<Self> {
        let Usage::Operand(parent) = self.usage() else { return None };
        let this = self.with_parentheses();
        let is_access = match parent.kind() {
            ExprKind::Subscript { base, .. } | ExprKind::Member { object: base, .. } => base == this,
            ExprKind::Unary { operator, .. } => operator.is("*"),
            ExprKind::Binary { operator, .. } => {
                operator.is_any(&["+", "-"]) && self.ty().pointee().is_known()
            }
            ExprKind::Conditional { condition, .. } => condition != this,
            ExprKind::Call(_) => true,
            ExprKind::Cast(cast) => cast.value != this,
            _ => false,
        };
        is_access.then_some(parent)
    }
}
