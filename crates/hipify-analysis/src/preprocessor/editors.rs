//! Arms that only an editor's parser reads.

use super::Chains;
use crate::syntax::Source;

const EDITORS: &[&str] =
    &["__INTELLISENSE__", "__CDT_PARSER__", "__JETBRAINS_IDE__", "__CLION_IDE__", "__RESHARPER__"];

/// Whether `token` stands under a test for an editor. Such an arm defines what a GPU compiler would.
pub(crate) fn is_for_editors(source: &Source, chains: &Chains, token: usize) -> bool {
    chains.arms_around(source.start(token)).map(|arm| &chains.arms[arm].opener).any(|opener| {
        let is_negated =
            source.is(opener.keyword(), "ifndef") || opener.operands().any(|at| source.punct(at) == b'!');
        !is_negated && opener.operands().any(|at| source.is_any(at, EDITORS))
    })
}
