//! Splits the code into functions, looking through namespaces, `extern "C"` and classes.

use super::{Kind, Source, Tokens};

/// Where a function runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    Host,
    Device,
    /// `__host__ __device__`, or a macro that may stand for it.
    Both,
    Kernel,
}

#[derive(Debug)]
pub(crate) struct Function {
    /// From the first specifier to before the body.
    pub head: Tokens,
    /// For an operator, the word `operator`.
    pub name: usize,
    /// Between the parentheses.
    pub parameters: Tokens,
    /// With its braces.
    pub body: Tokens,
    pub space: Space,
}

impl Function {
    pub fn is_device_only(&self) -> bool {
        matches!(self.space, Space::Device | Space::Kernel)
    }
}

/// A namespace, a class or an `extern "C"` block.
pub(crate) struct Container {
    pub open: usize,
    pub name: Option<usize>,
    pub is_class: bool,
}

#[derive(Default)]
pub(super) struct Scopes {
    functions: Vec<Function>,
    containers: Vec<Container>,
}

/// Words whose parentheses are no parameter list.
#[rustfmt::skip]
pub(super) const ATTRIBUTES: &[&str] = &[
    "__launch_bounds__", "__attribute__", "__align__", "alignas", "__declspec", "decltype", "noexcept", "throw",
    "requires", "__cluster_dims__", "__maxnreg__", "__builtin_align__", "explicit", "_Pragma",
];

impl Source<'_> {
    /// The functions that are defined here, in order. Lambdas and local classes are part of theirs.
    pub fn functions(&self) -> &[Function] {
        &self.scopes().functions
    }

    /// The function whose head or body holds `token`; none in a directive.
    pub fn function_around(&self, token: usize) -> Option<&Function> {
        let functions = self.functions();
        functions
            .get(functions.partition_point(|function| function.body.end <= token))
            .filter(|function| function.head.start <= token)
    }

    /// The container whose brace is at `open`.
    pub fn container(&self, open: usize) -> Option<&Container> {
        let containers = &self.scopes().containers;
        containers.binary_search_by_key(&open, |container| container.open).ok().map(|at| &containers[at])
    }

    /// The names of the classes that have `base` among their bases.
    pub fn classes_derived_from(&self, base: &[u8]) -> impl Iterator<Item = usize> {
        const MOST_USES: usize = 256;
        let containers = &self.scopes().containers;
        self.occurrences(self.first(base).unwrap_or(0)).take(MOST_USES).filter_map(|at| {
            let next = containers.get(containers.partition_point(|container| container.open < at))?;
            next.name.filter(|name| next.is_class && *name < at)
        })
    }

    /// The brackets that are open at `token`, from the inside out, to a depth that real code never has.
    pub fn brackets_around(&self, token: usize) -> impl Iterator<Item = usize> {
        const DEEPEST: usize = 64;
        std::iter::successors(self.enclosing(token), |open| self.enclosing(*open)).take(DEEPEST)
    }

    fn scopes(&self) -> &Scopes {
        self.scopes.get_or_init(|| {
            let mut scopes = Scopes::default();
            let (mut at, mut head) = (1, Head::at(1));
            while at < self.code().end {
                let mut next = self.after(at);
                match self.punct(at) {
                    b';' | b'}' => head = Head::at(next),
                    b':' if self.is_any(at - 1, &["public", "private", "protected"]) => head = Head::at(next),
                    b'{' if head.takes_braced_initializer(self, at) => {}
                    b'{' => {
                        if let Some(function) = head.function(self, at) {
                            scopes.functions.push(function);
                        } else if let Some(container) = head.container(self, at) {
                            scopes.containers.push(container);
                            next = at + 1;
                        }
                        head = Head::at(next);
                    }
                    b'<' if self.is(at - 1, "template") => next = self.template_end(at).unwrap_or(at) + 1,
                    _ => head.take(self, at),
                }
                at = next;
            }
            scopes
        })
    }

    fn space(&self, specifiers: Tokens) -> Space {
        let (mut host, mut device) = (false, false);
        for at in specifiers.filter(|at| self.kind(*at) == Kind::Word) {
            let bodies = self.definitions(at).take(8).flat_map(|definition| definition.body.take(32));
            let mut is_defined_here = false;
            for word in std::iter::once(at).chain(bodies.inspect(|_| is_defined_here = true)) {
                match self.text(word) {
                    b"__global__" => return Space::Kernel,
                    b"__device__" => device = true,
                    b"__host__" => host = true,
                    _ => {}
                }
            }
            if !is_defined_here && looks_like_device_macro(self.word(at)) {
                (host, device) = (true, true);
            }
        }
        match (host, device) {
            (_, false) => Space::Host,
            (false, true) => Space::Device,
            (true, true) => Space::Both,
        }
    }
}

fn looks_like_device_macro(word: &str) -> bool {
    !word.bytes().any(|byte| byte.is_ascii_lowercase())
        && word.split('_').any(|part| {
            part.contains("DEVICE")
                || matches!(part, "HD" | "DEV" | "GPU" | "KERNEL" | "CALLABLE" | "HOSTDEV")
        })
}

/// What has been seen since the last declaration ended.
#[derive(Default)]
struct Head {
    start: usize,
    /// The function's name and its opening parenthesis.
    signature: Option<(usize, usize)>,
    /// `namespace`, `struct` and the like, after any parameter list.
    keyword: Option<usize>,
    operator: Option<usize>,
    has_member_initializers: bool,
    has_value: bool,
}

impl Head {
    fn at(start: usize) -> Self {
        Self { start, ..Self::default() }
    }

    fn take(&mut self, source: &Source, at: usize) {
        match source.text(at) {
            b"operator" => self.operator = Some(at),
            b"=" if !source.is(at - 1, "operator") => self.has_value = true,
            b":" => self.has_member_initializers = self.signature.is_some() && self.keyword.is_none(),
            b"namespace" | b"struct" | b"class" | b"union" | b"enum" if !source.is(at - 1, "enum") => {
                self.keyword = Some(at);
            }
            b"(" if !self.has_member_initializers && !source.is_any(at - 1, ATTRIBUTES) => {
                let last = if source.closing_angles(at - 1) > 0 {
                    source.template_start(at - 1).unwrap_or(at)
                } else {
                    at
                } - 1;
                let names_class = self.keyword == Some(at.wrapping_sub(2));
                if let Some(name) =
                    self.operator.or((source.kind(last) == Kind::Word && !names_class).then_some(last))
                {
                    (self.signature, self.keyword) = (Some((name, at)), None);
                }
            }
            _ => {}
        }
    }

    /// `member{value}` between a constructor's parameters and its body.
    fn takes_braced_initializer(&self, source: &Source, open: usize) -> bool {
        self.has_member_initializers
            && (source.kind(open - 1) == Kind::Word || source.closing_angles(open - 1) > 0)
    }

    fn function(&self, source: &Source, open: usize) -> Option<Function> {
        let (name, parenthesis) = self.signature.filter(|_| self.keyword.is_none() && !self.has_value)?;
        if source.kind(open - 1) == Kind::String {
            return None;
        }
        Some(Function {
            head: self.start..open,
            name,
            parameters: parenthesis + 1..source.partner(parenthesis)?,
            body: open..source.partner(open)? + 1,
            space: source.space(self.start..name),
        })
    }

    fn container(&self, source: &Source, open: usize) -> Option<Container> {
        if source.kind(open - 1) == Kind::String {
            return Some(Container { open, name: None, is_class: false });
        }
        let keyword = self.keyword.filter(|keyword| !self.has_value && !source.is(*keyword, "enum"))?;
        let before_bases =
            source.outermost(keyword + 1..open).take_while(|at| !matches!(source.punct(*at), b':' | b'<'));
        let name =
            before_bases.filter(|at| source.kind(*at) == Kind::Word && !source.is(*at, "final")).last();
        Some(Container { open, name, is_class: !source.is(keyword, "namespace") })
    }
}
