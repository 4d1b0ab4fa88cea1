//! Name lookup: from a word to its declarations, through blocks, classes, namespaces, `using` and headers.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Declaration, Expr, ExprKind, MacroDefinition, Model, Origin, Token, Type};
use crate::index::{FileId, Key, Signs};
use crate::syntax::{NonLocal, Role, Tokens};

/// More overloads or alternatives tell nothing new.
const MOST_DECLARATIONS: usize = 64;

/// What a word refers to.
pub(crate) enum Binding<'m> {
    /// Never empty. Several are overloads, or alternatives under `#if`.
    Project(Vec<Declaration<'m>>),
    /// Something that the project does not declare, in the namespace or class with this path.
    External(String),
    /// A member of something whose type is not known.
    Unknown,
}

type ByWord<T> = RefCell<FxHashMap<Box<[u8]>, Rc<[T]>>>;

/// What the lookups of one file share.
#[derive(Default)]
pub(super) struct Names {
    /// Sorted by scope.
    non_locals: ByWord<Visible>,
    imports: OnceCell<Vec<Import>>,
    /// For each word of this file, where a function hands it to a macro that declares it.
    macro_locals: ByWord<usize>,
}

/// A declaration outside functions, in this file or in a header.
struct Visible {
    header: Option<FileId>,
    declarator: NonLocal,
}

/// A using-directive.
#[derive(PartialEq)]
struct Import {
    namespace: String,
    /// `None` outside functions.
    block: Option<Tokens>,
}

/// One question to the model. It may follow only so many declarations, so that a cycle ends in `Unknown`.
pub(super) struct Query<'m> {
    pub model: &'m Model<'m>,
    steps_left: Cell<u32>,
    depth: Cell<u32>,
    follows_imports: bool,
}

/// One use of a macro, while its body is being read.
pub(super) struct Expansion<'e, 'm> {
    pub definition: MacroDefinition<'m>,
    pub arguments: &'e [Expr<'m>],
    pub site: Token<'m>,
    pub outer: Expanding<'e, 'm>,
}

pub(super) type Expanding<'e, 'm> = Option<&'e Expansion<'e, 'm>>;

impl<'m> Token<'m> {
    pub fn binding(self) -> Binding<'m> {
        self.query().bind(self, None)
    }

    /// What the project declares under this name here.
    pub fn declarations(self) -> Vec<Declaration<'m>> {
        match self.binding() {
            Binding::Project(declarations) => declarations,
            _ => Vec::new(),
        }
    }

    /// Whether this is a member of a library's namespace, by a qualifier, a using-declaration or a using-directive.
    pub fn is_member_of(self, is_namespace: impl Fn(&str) -> bool) -> bool {
        match self.binding() {
            Binding::External(scope) if scope.is_empty() => self.query().imports_at(self).any(&is_namespace),
            Binding::External(scope) => is_namespace(&scope),
            _ => false,
        }
    }

    /// Whether `other`, written in this word's place, would mean something of the project's that is not global.
    pub fn would_be_shadowed_as(self, other: &str) -> bool {
        !self.is_globally_qualified()
            && self.query().unqualified(self, other.as_bytes(), None).iter().any(|it| !it.is_global())
    }

    /// For a type as it is declared. A longer search ends among templates, where the answer is `Unknown` anyway.
    pub(super) fn short_query(self) -> Query<'m> {
        const MOST_STEPS: u32 = 96;
        Query { steps_left: MOST_STEPS.into(), ..self.query() }
    }

    pub(super) fn query(self) -> Query<'m> {
        const MOST_STEPS: u32 = 2048;
        Query {
            model: self.origin.model,
            steps_left: MOST_STEPS.into(),
            depth: 0.into(),
            follows_imports: true,
        }
    }
}

impl Model<'_> {
    /// All that this file and its headers declare under `name` outside functions, macros included.
    pub fn non_local_declarations(&self, name: &str) -> Vec<Declaration<'_>> {
        self.non_locals(name.as_bytes()).iter().map(|visible| self.declaration_of(visible)).collect()
    }

    /// Whether a class that this file sees has a member with this name.
    pub fn declares_member(&self, name: &str) -> bool {
        self.non_local_declarations(name).into_iter().any(Declaration::is_in_class)
    }

    /// Whether this file or its headers may declare `name`, in any scope.
    pub fn may_declare(&self, name: &str) -> bool {
        let syntax = &self.reading.syntax;
        syntax.first(name.as_bytes()).is_some_and(|first| syntax.declarators(first).locals().next().is_some())
            || !self.non_locals(name.as_bytes()).is_empty()
    }

    /// The declarations of `name` in the scope with this path. Macros count as members of the global scope.
    pub(super) fn declared_in(&self, scope: &str, name: &[u8]) -> Vec<Declaration<'_>> {
        let all =
            if self.is_common(name) { self.candidates_in(scope, name).into() } else { self.non_locals(name) };
        let from = all.partition_point(|visible| visible.scope() < scope);
        let within = all[from..].iter().take_while(|visible| visible.scope() == scope);
        within.take(MOST_DECLARATIONS).map(|visible| self.declaration_of(visible)).collect()
    }

    /// Below an umbrella header, thousands of classes have an `x`. This reads only the files that may have it in `scope`.
    fn candidates_in(&self, scope: &str, name: &[u8]) -> Vec<Visible> {
        let class = scope.rsplit("::").next().unwrap_or_default().as_bytes();
        let in_files = |most| {
            let mut headers =
                [class, b""].map(|class| self.some_files_with(Key::member(class, name), most)).concat();
            headers.sort_unstable();
            headers.dedup();
            let origins = headers.into_iter().map(|header| self.origin(Some(header)));
            visible_in(std::iter::once(self.own()).chain(origins), name)
        };
        // A namespace that every header opens is known from the first few.
        let first = in_files(MOST_DECLARATIONS + 1);
        let is_enough = first.iter().filter(|visible| visible.scope() == scope).count() >= MOST_DECLARATIONS;
        if is_enough { first } else { in_files(usize::MAX) }
    }

    fn is_common(&self, name: &[u8]) -> bool {
        self.index.is_common(Key::declared(name))
    }

    fn declaration_of(&self, visible: &Visible) -> Declaration<'_> {
        let NonLocal { name, role, .. } = visible.declarator;
        Declaration { name: self.origin(visible.header).token(name), role, is_local: false }
    }

    fn non_locals(&self, name: &[u8]) -> Rc<[Visible]> {
        if let Some(known) = self.names.non_locals.borrow().get(name) {
            return Rc::clone(known);
        }
        let found = visible_in(self.origins_with(name, Key::declared), name);
        Rc::clone(self.names.non_locals.borrow_mut().entry(name.into()).or_insert(found.into()))
    }

    fn imports(&self) -> &[Import] {
        const MOST_PER_FILE: usize = 1024;
        self.names.imports.get_or_init(|| {
            let mut imports = Vec::new();
            for origin in self.origins_with_sign(Signs::USING_DIRECTIVE) {
                let keywords =
                    origin.named("namespace").filter(|it| it.previous().is("using") && it.is_active());
                for keyword in keywords.take(MOST_PER_FILE) {
                    let (syntax, name) = (origin.syntax, keyword.last_name_after());
                    let block =
                        syntax.enclosing(keyword.index).filter(|open| syntax.container(*open).is_none());
                    let block = block
                        .filter(|_| origin.header.is_none())
                        .map(|open| keyword.index..syntax.after(open));
                    let namespace = Query { follows_imports: false, ..name.query() }.scope_named(name, None);
                    let import = namespace.map(|namespace| Import { namespace, block });
                    imports
                        .extend(import.filter(|import| import.block.is_some() || !imports.contains(import)));
                }
            }
            imports
        })
    }
}

/// What these files declare under `name` outside functions, sorted by scope.
fn visible_in<'m>(origins: impl Iterator<Item = Origin<'m>>, name: &[u8]) -> Vec<Visible> {
    let mut found = Vec::new();
    for origin in origins {
        let Some(first) = origin.syntax.first(name) else { continue };
        let declarators = origin.syntax.declarators(first);
        let active = declarators.others.iter().filter(|declarator| origin.syntax.is_active(declarator.name));
        found.extend(
            active.map(|declarator| Visible { header: origin.header, declarator: declarator.clone() }),
        );
    }
    found.sort_by(|a, b| a.scope().cmp(b.scope()));
    found
}

impl Visible {
    fn scope(&self) -> &str {
        if self.declarator.role == Role::Macro { "" } else { &self.declarator.scope }
    }
}

impl<'m> Token<'m> {
    /// The last part of the qualified name that follows this token, as in `namespace a::b`.
    pub(super) fn last_name_after(self) -> Self {
        let first = if self.next().is("::") { self.next().next() } else { self.next() };
        std::iter::successors(Some(first), |name| name.qualified()).last().unwrap_or(first)
    }
}

impl<'m> Query<'m> {
    /// Runs one step of the query, or gives `None` if it has gone too far.
    pub fn step<T>(&self, work: impl FnOnce() -> Option<T>) -> Option<T> {
        const DEEPEST: u32 = 80;
        self.steps_left.set(self.steps_left.get().checked_sub(1).filter(|_| self.depth.get() < DEEPEST)?);
        self.depth.update(|depth| depth + 1);
        let result = work();
        self.depth.update(|depth| depth - 1);
        result
    }

    pub fn bind(&self, name: Token<'m>, expanding: Expanding<'_, 'm>) -> Binding<'m> {
        let binding = self.step(|| {
            let (found, scope) = if name.is_member() {
                let ExprKind::Member { object, .. } = name.expression()?.kind() else { return None };
                let scope = self.object_type(object, name, expanding).scope()?.to_owned();
                (self.members(&scope, name.spelling()), scope)
            } else if let Some(qualifier) = name.qualifier() {
                let scope = self.scope_named(qualifier, expanding)?;
                (self.members(&scope, name.spelling()), scope)
            } else if name.is_globally_qualified() {
                (self.model.declared_in("", name.spelling()), String::new())
            } else {
                (self.unqualified(name, name.spelling(), expanding), String::new())
            };
            Some(self.choose(found, name, scope))
        });
        binding.unwrap_or(Binding::Unknown)
    }

    /// Drops the declarations that this use cannot mean, and follows a using-declaration.
    fn choose(&self, mut found: Vec<Declaration<'m>>, name: Token<'m>, scope: String) -> Binding<'m> {
        if !found.is_empty() && self.model.is_gpu_code() && !name.is_for_host_compilers() {
            found.retain(|declaration| !declaration.name.is_for_host_compilers());
        }
        let import =
            found.iter().find(|it| it.role == Role::UsingDeclaration && it.name != name).map(|it| it.name);
        found.retain(|declaration| declaration.role != Role::UsingDeclaration);
        match import {
            Some(import) if found.is_empty() => self.bind(import, None),
            _ if found.is_empty() => Binding::External(scope),
            _ => Binding::Project(found),
        }
    }

    fn unqualified(
        &self,
        name: Token<'m>,
        spelling: &[u8],
        expanding: Expanding<'_, 'm>,
    ) -> Vec<Declaration<'m>> {
        // A macro's body sees the names of the place where it is used.
        let sites =
            std::iter::successors(expanding, |expansion| expansion.outer).map(|expansion| expansion.site);
        let places = || std::iter::once(name).chain(sites.clone());
        if let Some(locals) =
            places().map(|place| locals_at(place, spelling)).find(|locals| !locals.is_empty())
        {
            return locals;
        }
        // `None` for a name with too many declarations to list.
        let visible = (!self.model.is_common(spelling)).then(|| self.model.non_locals(spelling));
        let may_be_visible = visible.as_ref().is_none_or(|all| !all.is_empty());
        if (may_be_visible || spelling == b"warpSize")
            && let Some(local) = declared_by_macro(name, spelling)
        {
            return vec![local];
        }
        let place = places().last().unwrap_or(name);
        if visible.as_ref().is_none_or(|all| all.last().is_some_and(|last| !last.scope().is_empty())) {
            let paths =
                [self.class_of_method_around(place), Some(place.origin.syntax.scope_path(place.index))];
            let mut members = paths
                .iter()
                .flatten()
                .flat_map(|path| enclosing_paths(path))
                .map(|it| self.members(it, spelling));
            if let Some(found) = members.find(|found| !found.is_empty()) {
                return found;
            }
        }
        let mut found = self.model.declared_in("", spelling);
        super::macros::retain_those_in_effect(&mut found, place);
        if found.is_empty() && may_be_visible {
            found.extend(self.imports_at(place).flat_map(|namespace| self.members(namespace, spelling)));
        }
        found
    }

    /// The class or namespace of `void Scope::f() { ... }`.
    fn class_of_method_around(&self, place: Token<'m>) -> Option<String> {
        let function = place.origin.syntax.function_around(place.index).filter(|it| it.name < place.index)?;
        let name = place.origin.token(function.name);
        let name = if name.previous().is("~") { name.previous() } else { name };
        self.scope_named(name.qualifier()?, None)
    }

    /// The members with this name of a namespace, or of a class or else its bases.
    pub fn members(&self, scope: &str, name: &[u8]) -> Vec<Declaration<'m>> {
        let own = self.model.declared_in(scope, name);
        if !own.is_empty() || !self.model.is_common(name) && self.model.non_locals(name).is_empty() {
            return own;
        }
        let inherited = self.step(|| {
            let bases = self.classes(scope).into_iter().flat_map(Declaration::bases);
            let bases = bases.filter_map(|base| self.scope_named(base, None)).filter(|base| base != scope);
            bases.map(|base| self.members(&base, name)).find(|found| !found.is_empty())
        });
        inherited.unwrap_or_default()
    }

    /// The definitions of the class with this path: more than one if it is specialized.
    pub fn classes(&self, path: &str) -> Vec<Declaration<'m>> {
        let (outer, name) = path.rsplit_once("::").unwrap_or(("", path));
        let mut classes = self.model.declared_in(outer, name.as_bytes());
        classes.retain(|class| class.role == Role::Class);
        classes
    }

    pub fn scope_named(&self, name: Token<'m>, expanding: Expanding<'_, 'm>) -> Option<String> {
        self.step(|| match self.bind(name, expanding) {
            Binding::Unknown => None,
            Binding::External(scope) => Some(joined(&scope, name.text())),
            Binding::Project(found) => match (found[0].role, found[0].as_macro()) {
                (Role::Class | Role::Enum | Role::Namespace, _) => Some(found[0].path()),
                (Role::NamespaceAlias, _) => self.scope_named(found[0].name.next().last_name_after(), None),
                (_, Some(definition)) => {
                    self.scope_named(Some(definition.body().last()).filter(|it| *it != found[0].name)?, None)
                }
                _ => self.declared_type(found[0]).scope().map(str::to_owned),
            },
        })
    }

    fn imports_at(&self, place: Token<'m>) -> impl Iterator<Item = &'m str> + use<'m> {
        let imports = if self.follows_imports { self.model.imports() } else { &[] };
        let reaches = move |block: &Tokens| {
            place.is_in_own_file() && (place.is_in_directive() || block.contains(&place.index))
        };
        imports
            .iter()
            .filter(move |import| import.block.as_ref().is_none_or(reaches))
            .map(|import| &*import.namespace)
    }

    /// The type whose member `object.member` or `object->member` names.
    pub fn object_type(&self, object: Expr<'m>, member: Token<'m>, expanding: Expanding<'_, 'm>) -> Type {
        let ty = self.type_of(object, expanding);
        let operator =
            if member.previous().is("template") { member.previous().previous() } else { member.previous() };
        match ty {
            _ if operator.is("->") => ty.pointee(),
            // Outside functions, `dim3 grid(n, m);` reads as a prototype.
            Type::Function { returns } => Type::clone(&returns),
            _ => ty,
        }
    }
}

/// The innermost local declaration of `name` at `place`, with its alternatives under `#if`.
fn locals_at<'m>(place: Token<'m>, name: &[u8]) -> Vec<Declaration<'m>> {
    let (origin, mut found) = (place.origin, Vec::<Declaration>::new());
    let Some(first) = origin.syntax.first(name) else { return found };
    for (index, role) in origin.syntax.declarators(first).locals_at(place.index) {
        let local = Declaration { name: origin.token(index), role, is_local: true };
        let is_alternative = |last: &Declaration| last.name.is_alternative_to(local.name);
        if found.last().is_some_and(|last| !is_alternative(last)) {
            break;
        }
        if local.name.is_active() && !local.name.is_alternative_to(place) && !local.is_refuted() {
            found.push(local);
        }
    }
    found
}

/// The local variable that a macro declares above `place`, as `DECLARE(name);` does.
fn declared_by_macro<'m>(place: Token<'m>, name: &[u8]) -> Option<Declaration<'m>> {
    let (origin, cache) = (place.origin, &place.origin.model.names.macro_locals);
    (place.is_in_own_file() && !place.is_in_directive()).then_some(())?;
    let known = cache.borrow().get(name).cloned();
    let arguments = known.unwrap_or_else(|| {
        let occurrences =
            origin.syntax.first(name).into_iter().flat_map(|first| origin.token(first).later_occurrences());
        let found: Rc<[_]> = occurrences
            .filter(|it| !it.is_in_directive() && it.declaration_in_macro().is_some())
            .map(|it| it.index)
            .collect();
        cache.borrow_mut().insert(name.into(), Rc::clone(&found));
        found
    });
    let argument = origin.token(*arguments[..arguments.partition_point(|at| *at <= place.index)].last()?);
    let block =
        origin.syntax.brackets_around(argument.index).find(|open| origin.syntax.punct(*open) == b'{')?;
    argument.declaration_in_macro().filter(|_| place.index < origin.syntax.after(block))
}

/// `a::b` and then `a`.
fn enclosing_paths(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path).filter(|path| !path.is_empty()), |path| Some(path.rsplit_once("::")?.0))
}

pub(super) fn joined(scope: &str, name: &str) -> String {
    if scope.is_empty() { name.to_owned() } else { [scope, "::", name].concat() }
}
