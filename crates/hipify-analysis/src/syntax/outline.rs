//! Splits the code into functions, looking through namespaces, `extern "C"` and classes.

use super::{Kind, Source, Tokens};

#[derive(Debug)]
pub(crate) struct FunctionOutline {
    /// From the first specifier to before the body.
    pub head: Tokens,
    /// For an operator, the word `operator`.
    pub name: usize,
    /// Between the parentheses.
    pub parameters: Tokens,
    /// With its braces.
    pub body: Tokens,
}

/// A namespace, a class or an `extern "C"` block.
#[derive(Clone, Copy)]
pub(crate) struct Container {
    pub open: usize,
    pub name: Option<usize>,
    pub is_class: bool,
}

#[derive(Default)]
pub(super) struct Outline {
    functions: Vec<FunctionOutline>,
    containers: Vec<Container>,
}

impl Source<'_> {
    /// The functions that are defined here, in order. Lambdas and local classes are part of theirs.
    pub fn functions(&self) -> &[FunctionOutline] {
        &self.outline().functions
    }

    /// The function whose head or body holds `token`; none in a directive.
    pub fn function_around(&self, token: usize) -> Option<&FunctionOutline> {
        let functions = self.functions();
        functions
            .get(functions.partition_point(|function| function.body.end <= token))
            .filter(|function| function.head.start <= token)
    }

    /// The container whose brace is at `open`.
    pub fn container(&self, open: usize) -> Option<Container> {
        let containers = &self.outline().containers;
        if let Ok(at) = containers.binary_search_by_key(&open, |container| container.open) {
            return Some(containers[at]);
        }
        let keyword = self.class_keyword(open).filter(|keyword| !self.is(*keyword, "enum"))?;
        Some(Container { open, name: self.container_name(keyword, open), is_class: true })
    }

    /// The last word before the bases or template arguments.
    fn container_name(&self, keyword: usize, open: usize) -> Option<usize> {
        let head = self.outermost(keyword + 1..open).take_while(|at| !matches!(self.punct(*at), b':' | b'<'));
        head.filter(|at| self.is_identifier(*at) && !self.is(*at, "final")).last()
    }

    /// The namespaces, classes and scoped enum around `token`, as in `outer::Inner`. A local class gets a name that no
    /// other has, and an unnamed one that of the first thing declared with it.
    pub fn scope_path(&self, token: usize) -> String {
        self.enclosing(token).map_or_else(String::new, |open| self.inner_scope_path(open))
    }

    /// The [`Self::scope_path`] of what stands in the bracket at `open`.
    pub fn inner_scope_path(&self, open: usize) -> String {
        let mut parts = Vec::new();
        for open in
            std::iter::once(open).chain(self.brackets_around(open)).filter(|open| self.punct(*open) == b'{')
        {
            match self.container(open) {
                Some(Container { name: Some(name), .. }) if !self.is(name.saturating_sub(2), "inline") => {
                    let names = std::iter::successors(Some(name), |name| self.qualifier(*name));
                    parts.extend(names.map(|name| self.word(name).to_owned()));
                }
                Some(Container { is_class: true, .. }) => {
                    let declarator = self.after(open) + usize::from(self.punct(self.after(open)) == b'*');
                    parts.extend(
                        self.is_identifier(declarator).then(|| format!("({})", self.word(declarator))),
                    );
                }
                Some(_) => {}
                None => match self.enum_keyword(open) {
                    Some(keyword) if self.is_any(keyword + 1, &["class", "struct"]) => {
                        parts.push(self.word(keyword + 2).to_owned())
                    }
                    None if !parts.is_empty() => parts.push(open.to_string()),
                    _ => {}
                },
            }
        }
        parts.reverse();
        parts.join("::")
    }

    fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| {
            let mut outline = Outline::default();
            let (mut at, mut head) = (1, Head::at(1));
            while at < self.code().end {
                let mut next = self.after(at);
                match self.punct(at) {
                    b';' | b'}' => head = Head::at(next),
                    b':' if self.is_any(at - 1, &["public", "private", "protected"]) => head = Head::at(next),
                    b'{' if head.takes_braced_initializer(self, at) => {}
                    b'{' => {
                        if let Some(function) = head.function(self, at) {
                            outline.functions.push(function);
                        } else if let Some(container) = head.container(self, at) {
                            outline.containers.push(container);
                            next = at + 1;
                        }
                        head = Head::at(next);
                    }
                    b'<' if self.is(at - 1, "template") => next = self.template_end(at).unwrap_or(at) + 1,
                    _ => head.take(self, at),
                }
                at = next;
            }
            outline
        })
    }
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
            b"(" if !self.has_member_initializers && !source.takes_own_parentheses(at - 1) => {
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

    fn function(&self, source: &Source, open: usize) -> Option<FunctionOutline> {
        let (name, parenthesis) = self.signature.filter(|_| self.keyword.is_none() && !self.has_value)?;
        if source.kind(open - 1) == Kind::String {
            return None;
        }
        Some(FunctionOutline {
            head: self.start..open,
            name,
            parameters: parenthesis + 1..source.partner(parenthesis)?,
            body: open..source.partner(open)? + 1,
        })
    }

    fn container(&self, source: &Source, open: usize) -> Option<Container> {
        if source.kind(open - 1) == Kind::String {
            return Some(Container { open, name: None, is_class: false });
        }
        let keyword = self.keyword.filter(|keyword| !self.has_value && !source.is(*keyword, "enum"))?;
        Some(Container {
            open,
            name: source.container_name(keyword, open),
            is_class: !source.is(keyword, "namespace"),
        })
    }
}
