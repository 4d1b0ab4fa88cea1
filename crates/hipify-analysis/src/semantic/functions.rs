//! Functions, and whether code runs on the host or on the device.

use super::{Declaration, Expr, Model, Origin, Span, Token, Type};
use crate::syntax::{Field, Form, FunctionOutline, Node, NodeKind};

/// Where code runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    Host,
    /// A kernel or a device function.
    Device,
    Both,
    /// As outside functions, in a macro that this file does not use, or under a specifier that is defined elsewhere.
    Unknown,
}

/// A definition or a prototype.
#[derive(Clone, Copy)]
pub(crate) struct Function<'m> {
    name: Token<'m>,
    head: Span<'m>,
    parameters: Span<'m>,
    body: Option<Span<'m>>,
}

pub(crate) struct Parameter<'m> {
    pub name: Option<Token<'m>>,
    pub ty: Type,
    /// The type that it starts with, without `const`, `*` and `&`.
    pub base_type: Option<Span<'m>>,
}

impl Model<'_> {
    /// The functions that are defined here, in order. Lambdas and local classes are part of theirs.
    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> {
        self.reading.syntax.functions().iter().map(|outline| self.own().function(outline))
    }
}

impl<'m> Origin<'m> {
    pub(super) fn function(self, outline: &FunctionOutline) -> Function<'m> {
        Function {
            name: self.token(outline.name),
            head: self.span(outline.head.clone()),
            parameters: self.span(outline.parameters.clone()),
            body: Some(self.span(outline.body.clone())),
        }
    }
}

impl<'m> Token<'m> {
    /// The function whose head or body holds this token; none in a directive.
    pub fn function(self) -> Option<Function<'m>> {
        self.origin.syntax.function_around(self.index).map(|outline| self.origin.function(outline))
    }

    /// Where this code runs. That of a macro runs where the file uses the macro.
    pub fn space(self) -> Space {
        if !self.is_in_directive() {
            return self.space_in_code();
        }
        let mut spaces = self.expansion_sites().into_iter().map(Self::space_in_code);
        let first = spaces.next().unwrap_or(Space::Unknown);
        if spaces.all(|space| space == first) { first } else { Space::Unknown }
    }

    fn space_in_code(self) -> Space {
        let marked =
            self.lambda_heads().map(|head| Specifiers::of(head).space()).find(|space| *space != Space::Host);
        marked.or_else(|| Some(self.function()?.space())).unwrap_or(Space::Unknown)
    }

    /// Of each lambda around this token, from the inside out: from past its captures to before its body.
    fn lambda_heads(self) -> impl Iterator<Item = Span<'m>> {
        let syntax = self.origin.syntax;
        let bodies = syntax.brackets_around(self.index).filter(|open| syntax.punct(*open) == b'{');
        bodies.filter_map(move |open| {
            Some(self.origin.span(syntax.after(syntax.lambda_introducer(open)?)..open))
        })
    }

    /// What the function or lambda around this token returns.
    pub(super) fn enclosing_return_type(self) -> Type {
        let Some(head) = self.lambda_heads().next() else {
            return self.function().map(Function::return_type).unwrap_or_default();
        };
        let arrow = head.outermost_tokens().find(|token| token.is("->"));
        arrow
            .and_then(|arrow| self.query().spelled_type(arrow.next().through(head.last()), None))
            .unwrap_or_default()
    }
}

impl<'m> Declaration<'m> {
    pub fn as_function(self) -> Option<Function<'m>> {
        let (name, origin) = (self.name, self.name.origin);
        self.is_function().then_some(())?;
        if let Some(definition) = name.function().filter(|function| function.name == name) {
            return Some(definition);
        }
        let parameters = origin.span(name.index + 2..origin.syntax.partner(name.index + 1)?);
        Some(Function {
            name,
            head: origin.span(origin.fragment_around(name.index)?.tokens),
            parameters,
            body: None,
        })
    }

    pub fn is_parameter(self) -> bool {
        let syntax = self.name.origin.syntax;
        syntax.enclosing(self.name.index).is_some_and(|open| syntax.is_parameter_list(open))
    }
}

impl PartialEq for Function<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl<'m> Function<'m> {
    /// For an operator, the word `operator`.
    pub fn name(self) -> Token<'m> {
        self.name
    }

    /// The `+` of `operator+`.
    pub fn operator(self) -> Option<Token<'m>> {
        self.name.is("operator").then(|| self.name.next())
    }

    /// From the first specifier to before the body or the semicolon.
    pub fn head(self) -> Span<'m> {
        self.head
    }

    /// The head and the body.
    pub fn span(self) -> Span<'m> {
        self.head.first().through(self.body.unwrap_or(self.head).last())
    }

    /// With its braces.
    pub fn body(self) -> Option<Span<'m>> {
        self.body
    }

    /// The first token after it.
    pub fn followed_by(self) -> Token<'m> {
        self.span().last().next()
    }

    /// From the qualified name to the closing parenthesis of the parameters.
    pub fn declarator(self) -> Span<'m> {
        let origin = self.name.origin;
        origin.span(origin.syntax.operand_start(self.name.index)..self.parameters.end + 1)
    }

    /// All that tells it from an overload: its template head, its declarator, and what follows up to member initialisers.
    pub fn signature(self) -> impl Iterator<Item = Token<'m>> {
        let (origin, start) = (self.name.origin, self.head.start);
        let template_end =
            origin.syntax.template_end(start + 1).filter(|_| self.is_template()).unwrap_or(start);
        let qualifiers =
            origin.span(self.parameters.end + 1..self.head.end).tokens().take_while(|it| !it.is(":"));
        origin.span(start..template_end).tokens().chain(self.declarator().tokens()).chain(qualifiers)
    }

    pub fn is_template(self) -> bool {
        self.head.first().is("template")
    }

    pub fn is_in_class(self) -> bool {
        self.name.is_in_class()
    }

    /// Equal for the functions of one namespace, reopened or not, and for those of one class's body.
    pub fn scope(self) -> (String, Option<usize>) {
        let syntax = self.name.origin.syntax;
        let class_start =
            syntax.enclosing(self.name.index).filter(|_| self.is_in_class()).map(|open| syntax.start(open));
        (syntax.scope_path(self.name.index), class_start)
    }

    pub fn space(self) -> Space {
        let before_name = self.name.origin.span(self.head.start..self.declarator().start);
        // The head of `TEST(suite, name) { ... }` is only a macro's call.
        if before_name.is_empty() && !self.is_in_class() && self.name.qualifier().is_none() {
            return Space::Unknown;
        }
        Specifiers::of(before_name).space()
    }

    pub fn return_type(self) -> Type {
        let (origin, query) = (self.name.origin, self.name.query());
        let whole = origin
            .fragment_around(self.name.index)
            .and_then(|fragment| origin.tree(fragment)?.roots().next());
        match whole.and_then(|whole| query.descriptor_type(origin, whole, None)) {
            Some(Type::Function { returns }) => Type::clone(&returns),
            _ => Type::Unknown,
        }
    }

    pub fn parameters(self) -> Vec<Parameter<'m>> {
        let origin = self.name.origin;
        let each = origin.syntax.split_list(self.parameters.range()).into_iter().map(|tokens| {
            let whole = origin.tree(Form::Parameter.of(tokens)).and_then(|tree| tree.roots().next());
            let is_name = |node: &Node| node.kind() == NodeKind::Identifier;
            let name = whole.and_then(|whole| whole.child(Field::Declarator)?.descendants().find(is_name));
            Parameter {
                name: name.map(|name| origin.token(name.tokens().start)),
                ty: whole
                    .and_then(|whole| self.name.short_query().descriptor_type(origin, whole, None))
                    .unwrap_or_default(),
                base_type: whole
                    .and_then(|whole| whole.child(Field::Type))
                    .map(|ty| origin.span(ty.tokens())),
            }
        });
        each.collect()
    }

    /// The statements directly in its body.
    pub fn statements(self) -> Vec<Span<'m>> {
        self.body.map(Span::statements).unwrap_or_default()
    }

    /// The calls in its body of functions and macros that have a name.
    pub fn callees(self) -> impl Iterator<Item = Token<'m>> {
        self.body
            .into_iter()
            .flat_map(Span::tokens)
            .filter(|token| token.is_identifier() && token.is_called())
    }
}

impl<'m> Span<'m> {
    /// The outermost expressions of a simple statement: its value, what it returns, or its initialisers. `None` if it
    /// does not parse, or is a control statement.
    pub fn statement_expressions(self) -> Option<Vec<Expr<'m>>> {
        let origin = self.origin;
        let tokens = self.start..self.end - usize::from(self.last().is(";"));
        let Some(root) = origin.tree(Form::Statement.of(tokens))?.roots().next() else {
            return Some(Vec::new());
        };
        let nodes = match root.kind() {
            NodeKind::ExpressionStatement | NodeKind::Return => root.children().collect(),
            NodeKind::Declaration => {
                root.children().filter_map(|declarator| declarator.child(Field::Value)).collect::<Vec<_>>()
            }
            _ => return None,
        };
        Some(nodes.into_iter().map(|node| Expr { origin, node }).collect())
    }
}

/// What the words before a function's name say of its space, through macros.
#[derive(Default)]
struct Specifiers {
    host: bool,
    device: bool,
    has_unknown_macro: bool,
}

impl Specifiers {
    fn of(words: Span) -> Self {
        let mut specifiers = Self::default();
        specifiers.read(words, 0);
        specifiers
    }

    fn read(&mut self, words: Span, depth: usize) {
        const DEEPEST: usize = 4;
        const LONGEST: usize = 64;
        let syntax = words.origin.syntax;
        let template_end = syntax.template_end(words.start + 1).filter(|_| words.first().is("template"));
        let words = words.origin.span(template_end.map_or(words.start, |close| close + 1)..words.end);
        for word in words.outermost_tokens().take(LONGEST) {
            match word.text() {
                "__global__" | "__device__" => self.device = true,
                "__host__" => self.host = true,
                _ if word.is_identifier()
                    && depth < DEEPEST
                    && !word.next().is_any(&["::", "<", "*", "&"]) =>
                {
                    let definitions = word.macro_definitions();
                    // A word before the return type can only be a macro.
                    let precedes_type =
                        words.contains(word.next()) && syntax.is_word(word.index + 1) || depth > 0;
                    self.has_unknown_macro |=
                        definitions.is_empty() && precedes_type && !word.text().contains(char::is_lowercase);
                    definitions.into_iter().for_each(|definition| self.read(definition.body(), depth + 1));
                }
                _ => {}
            }
        }
    }

    fn space(&self) -> Space {
        match (self.host, self.device) {
            (true, true) => Space::Both,
            (false, true) => Space::Device,
            _ if self.has_unknown_macro => Space::Unknown,
            _ => Space::Host,
        }
    }
}
