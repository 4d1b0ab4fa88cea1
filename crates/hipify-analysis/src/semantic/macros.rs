//! Macros: their definitions here and in headers, where they are used, and the names that they build.

use std::ops::Range;

use super::{Declaration, Model, Origin, Span, Token};
use crate::index::{Key, Signs};
use crate::syntax::Macro;

#[derive(Clone, Copy)]
pub(crate) struct MacroDefinition<'m> {
    pub name: Token<'m>,
    parameters: Option<Span<'m>>,
    body: Span<'m>,
}

/// A name that `##` builds, from a first part that is no parameter.
#[derive(Clone, Copy)]
pub(crate) struct PastedName<'m> {
    pub definition: MacroDefinition<'m>,
    pub prefix: Token<'m>,
}

impl<'m> Origin<'m> {
    fn macro_definition(self, definition: Macro) -> MacroDefinition<'m> {
        let parameters = definition.parameters.map(|parameters| self.span(parameters));
        MacroDefinition { name: self.token(definition.name), parameters, body: self.span(definition.body) }
    }

    pub(super) fn macros(self) -> impl Iterator<Item = MacroDefinition<'m>> + use<'m> {
        self.syntax.macros().map(move |definition| self.macro_definition(definition))
    }

    pub(super) fn macros_in(
        self,
        bytes: Range<usize>,
    ) -> impl Iterator<Item = MacroDefinition<'m>> + use<'m> {
        let definitions =
            self.syntax.directives_in(bytes).iter().filter_map(move |it| self.syntax.as_macro(it));
        definitions.map(move |definition| self.macro_definition(definition))
    }
}

impl Model<'_> {
    /// The macros that this file defines.
    pub fn macros(&self) -> impl Iterator<Item = MacroDefinition<'_>> {
        self.own().macros()
    }

    /// The definitions of a macro, here and in the headers that this file sees.
    pub fn macros_named(&self, name: &str) -> Vec<MacroDefinition<'_>> {
        self.declared_in("", name.as_bytes()).into_iter().filter_map(Declaration::as_macro).collect()
    }

    /// The names that macros build from a prefix like CUDA's or HIP's, here and in the headers that this file sees.
    pub fn pasted_names(&self) -> impl Iterator<Item = PastedName<'_>> {
        let definitions = self.origins_with_sign(Signs::PASTING_MACRO).flat_map(Origin::macros);
        definitions.flat_map(|definition| {
            let is_prefix =
                move |word: &Token| word.is_pasted_prefix() && definition.parameter_position(*word).is_none();
            definition.body.tokens().filter(is_prefix).map(move |prefix| PastedName { definition, prefix })
        })
    }

    /// The macros that this file sees whose bodies have `word`.
    pub(super) fn macros_mentioning(&self, word: &str) -> Vec<MacroDefinition<'_>> {
        let uses = self.origins_with(word.as_bytes(), Key::mentioned).flat_map(|origin| origin.named(word));
        let in_body = |word: Token<'_>| {
            word.is_active() && word.macro_around().is_some_and(|it| it.body.contains(word))
        };
        uses.filter(|word| word.is_in_directive() && in_body(*word)).filter_map(Token::macro_around).collect()
    }
}

impl<'m> Token<'m> {
    /// The macro whose definition holds this token.
    pub fn macro_around(self) -> Option<MacroDefinition<'m>> {
        self.origin.syntax.macro_around(self.index).map(|definition| self.origin.macro_definition(definition))
    }

    /// The definitions that may be in effect for the macro that this word names.
    pub fn macro_definitions(self) -> Vec<MacroDefinition<'m>> {
        let mut found = self.origin.model.declared_in("", self.spelling());
        found.retain(|declaration| declaration.is_macro());
        retain_those_in_effect(&mut found, self);
        found.into_iter().filter_map(Declaration::as_macro).collect()
    }

    /// `#undef name`
    pub fn is_undefined_here(self) -> bool {
        self.is_in_directive() && self.previous().is("undef")
    }

    /// The places in this file's code where the macro that holds this token is expanded, through other macros too.
    pub fn expansion_sites(self) -> Vec<Self> {
        const MOST_MACROS: usize = 16;
        const MOST_USES: usize = 64;
        let (mut pending, mut sites) = (Vec::from_iter(self.macro_around()), Vec::new());
        for _ in 0..MOST_MACROS {
            let Some(definition) = pending.pop() else { break };
            for site in definition.uses().take(MOST_USES) {
                match site.macro_around() {
                    Some(outer) => pending.push(outer),
                    None => sites.push(site),
                }
            }
        }
        sites
    }

    /// The declarator that this word becomes as the argument of a macro that starts a statement.
    pub(super) fn declaration_in_macro(self) -> Option<Declaration<'m>> {
        let is_argument = self.previous().is_any(&["(", ","]) && self.next().is_any(&[")", ","]);
        let callee = is_argument
            .then(|| self.enclosing_callee())?
            .filter(|it| it.previous().is_any(&[";", "{", "}"]))?;
        let definition = *callee.macro_definitions().first()?;
        let position = callee.attribute_arguments().iter().position(|it| it.only_token() == Some(self))?;
        let syntax = definition.name.origin.syntax;
        // One in braces of the macro's own ends with them.
        let is_outermost =
            |word: &Token| syntax.brackets_around(word.index).all(|open| syntax.punct(open) != b'{');
        let mut uses = definition
            .body
            .tokens()
            .filter(|word| definition.parameter_position(*word) == Some(position))
            .filter(is_outermost);
        uses.find_map(Token::as_declaration)
    }

    /// Whether `##` gets this word, here or as an argument of macros.
    pub fn reaches_paste(self) -> bool {
        const DEEPEST: usize = 4;
        self.reaches_paste_within(DEEPEST)
    }

    fn reaches_paste_within(self, depth: usize) -> bool {
        let Some(callee) = self.enclosing_callee().filter(|_| depth > 0 && !self.is_pasted()) else {
            return self.is_pasted();
        };
        let is_this = |argument: &Span| argument.only_token() == Some(self);
        let Some(position) = callee.attribute_arguments().iter().position(is_this) else { return false };
        callee.macro_definitions().into_iter().take(4).any(|definition| {
            let uses = definition
                .body
                .tokens()
                .filter(|word| definition.parameter_position(*word) == Some(position));
            uses.take(8).any(|word| word.reaches_paste_within(depth - 1))
        })
    }
}

/// Drops the macros among `found` that this file defines only below `place`, or has replaced or undefined above it.
pub(super) fn retain_those_in_effect(found: &mut Vec<Declaration>, place: Token) {
    let Some(name) = found.iter().find(|it| it.is_macro()).map(|it| it.name) else { return };
    if !place.is_in_own_file() || place.macro_around().is_some() {
        return;
    }
    let offset = place.bytes().start;
    // The last `#define` or `#undef` above that every build which gets here has read.
    let syntax = place.origin.syntax;
    let is_change =
        |it: &Token| it.previous().is_any(&["define", "undef"]) && it.is_active() && it.is_certain_at(place);
    let last_change = syntax.first(name.spelling()).and_then(|first| {
        let directives = syntax.declarators(first);
        let changes = directives.in_directives.iter().rev().map(|at| place.origin.token(*at));
        changes.filter(|it| it.bytes().start < offset).take(64).find(is_change)
    });
    let since = last_change.map(|change| change.bytes().start);
    found.retain(|it| match it.name.is_in_own_file() {
        _ if !it.is_macro() => true,
        true => (since.unwrap_or(0)..offset).contains(&it.name.bytes().start),
        false => since.is_none(),
    });
}

impl<'m> MacroDefinition<'m> {
    pub fn body(self) -> Span<'m> {
        self.body
    }

    pub fn is_function_like(self) -> bool {
        self.parameters.is_some()
    }

    /// `#define cudaMalloc hipMalloc`
    pub fn is_shim_line(self) -> bool {
        self.name.as_declaration().is_some_and(Declaration::is_shim_line)
    }

    /// The `b` of `#define a b`.
    pub fn aliased_name(self) -> Option<Token<'m>> {
        self.body.only_token().filter(|name| name.is_identifier() && !self.is_function_like())
    }

    /// Whether its body is several values with commas between them.
    pub fn is_list(self) -> bool {
        self.body.origin.syntax.split_list(self.body.range()).len() > 1
    }

    pub fn parameter_position(self, word: Token) -> Option<usize> {
        self.parameters?.tokens().step_by(2).position(|parameter| parameter.spelling() == word.spelling())
    }

    /// Where the model's own file uses it, in code or in another macro.
    pub fn uses(self) -> impl Iterator<Item = Token<'m>> + use<'m> {
        self.name.origin.model.occurrences(self.name.text()).filter(move |word| {
            let is_definition = word.macro_around().is_some_and(|around| !around.body.contains(*word));
            word.is_code() && !is_definition && (!self.is_function_like() || word.next().is("("))
        })
    }
}

impl<'m> PastedName<'m> {
    /// Each use of the macro in the model's own file, with what it puts after the prefix.
    pub fn endings(self) -> impl Iterator<Item = (Token<'m>, String)> {
        let parts =
            std::iter::successors(Some(self.prefix), |part| part.next().is("##").then(|| part.next().next()));
        self.definition.uses().filter_map(move |site| {
            let arguments = site.attribute_arguments();
            let is_outer_parameter =
                |word| site.macro_around().is_some_and(|outer| outer.parameter_position(word).is_some());
            let part = |part: Token<'m>| match self.definition.parameter_position(part) {
                Some(position) => {
                    arguments.get(position).map(|it| it.first()).filter(|it| !is_outer_parameter(*it))
                }
                None => Some(part),
            };
            Some((
                site,
                parts.clone().skip(1).map(|it| part(it).map(Token::text)).collect::<Option<String>>()?,
            ))
        })
    }
}
