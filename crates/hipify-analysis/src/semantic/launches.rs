//! Kernel launches: `kernel<<<settings>>>(arguments)`.

use super::{Expr, Model, Origin, Span, Token};
use crate::index::Signs;
use crate::syntax::{Chevrons, Form, NodeKind};

#[derive(Clone, Copy)]
pub(crate) struct Launch<'m> {
    pub kernel: Span<'m>,
    /// More than one token where nvcc's `<< <` is written.
    pub opening: Span<'m>,
    pub closing: Span<'m>,
}

impl Model<'_> {
    pub fn launches(&self) -> impl Iterator<Item = Launch<'_>> {
        self.own().launches()
    }

    /// The uses in this file's code of macros that launch a kernel.
    pub fn launches_through_macros(&self) -> Vec<Token<'_>> {
        let launches = self
            .origins_with_sign(Signs::LAUNCH_MACRO)
            .flat_map(Origin::launches)
            .map(|it| it.opening.first());
        let converted = self.macros_mentioning("hipLaunchKernelGGL").into_iter().map(|it| it.body().first());
        let mut sites: Vec<_> =
            launches.chain(converted).filter(|it| it.is_active()).flat_map(Token::expansion_sites).collect();
        sites.sort_by_key(|site| site.index);
        sites.dedup();
        sites
    }
}

impl<'m> Origin<'m> {
    fn launches(self) -> impl Iterator<Item = Launch<'m>> + use<'m> {
        self.syntax.launches().iter().map(move |Chevrons { kernel, opening, closing }| Launch {
            kernel: self.span(kernel.clone()),
            opening: self.span(opening.clone()),
            closing: self.span(closing.clone()),
        })
    }
}

impl<'m> Launch<'m> {
    /// From the kernel to the closing chevrons.
    pub fn span(self) -> Span<'m> {
        self.kernel.first().through(self.closing.last())
    }

    /// Each half that has blanks in it, with its joined form.
    pub fn spaced_chevrons(self) -> impl Iterator<Item = (Span<'m>, &'static str)> {
        [(self.opening, "<<<"), (self.closing, ">>>")].into_iter().filter(|(half, _)| half.len() > 1)
    }

    /// The grid, the block, and the shared memory and the stream if they are given. `None` if they do not parse, or a
    /// macro hides how many there are.
    pub fn settings(self) -> Option<Vec<Expr<'m>>> {
        let origin = self.kernel.origin;
        let tree = origin.tree(Form::LaunchSettings.of(self.opening.start..self.closing.end));
        let node = tree.and_then(|tree| tree.roots().find(|node| node.kind() == NodeKind::LaunchSettings));
        // The grammar takes no braces among the settings, as in `<<<{2, 2}, 64>>>`.
        let as_list = || {
            origin
                .tree(Form::Expressions.of(self.opening.end..self.closing.start))
                .map(|it| it.roots().collect())
        };
        let nodes: Vec<_> = node.map(|node| node.children().collect()).or_else(as_list)?;
        let settings: Vec<_> = nodes.into_iter().map(|node| Expr { origin, node }).collect();
        (!settings.iter().any(|setting| setting.may_be_list())).then_some(settings)
    }

    /// Whether the settings may go on past the grid and the block. It parses nothing.
    pub fn may_have_shared_memory(self) -> bool {
        let settings = self.kernel.origin.span(self.opening.end..self.closing.start);
        settings.outermost_tokens().filter(|token| token.is(",")).nth(1).is_some()
    }

    /// The parenthesis of the arguments and what stands in it, unless a macro leaves them to its caller.
    pub fn arguments(self) -> Option<(Token<'m>, Span<'m>)> {
        let (origin, open) = (self.kernel.origin, self.closing.last().next());
        let close = origin.syntax.partner(open.index).filter(|_| open.is("("))?;
        Some((open, origin.span(open.index + 1..close)))
    }
}
