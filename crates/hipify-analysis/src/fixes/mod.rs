//! Edits that several rules make.

pub(crate) mod condition;
pub(crate) mod guard;
pub(crate) mod placement;
pub(crate) mod support_include;

use crate::Edit;
use crate::proposal::Proposal;
use crate::semantic::{Expr, Function};
use crate::support::Pieces;

/// True in every AMD build, even above the first HIP include.
pub(crate) const IF_AMD: &str = "#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)";

/// Makes HIP's compiler prefer a function to its own with the same parameters.
const PREFERRED: &str = "HIPIFY_PREFERRED";

pub(crate) fn is_preferred(function: Function) -> bool {
    function.head().tokens().any(|word| word.is(PREFERRED))
}

/// Makes the proposal's action the marking of `function` as preferred.
pub(crate) fn prefer(proposal: Proposal, function: Function) -> Proposal {
    proposal
        .rewrite([Edit::insert(function.head().bytes().end, format!(" {PREFERRED}"))])
        .supply(Pieces::named("call_preferred"))
}

/// The edits that put C-style casts before `value`, with parentheses if it needs them.
pub(crate) fn cast(value: Expr, casts: &str) -> Vec<Edit> {
    if value.is_cast_operand() {
        let [opening, _] = Edit::wrap(value.bytes(), casts, "");
        vec![opening]
    } else {
        Edit::wrap(value.bytes(), format!("{casts}("), ")").into()
    }
}
