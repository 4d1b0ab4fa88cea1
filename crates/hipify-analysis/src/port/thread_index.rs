//! Expressions that number the threads of a block, or the lanes of a warp.

use crate::Style;
use crate::semantic::{Cast, Expr, ExprKind};

pub(crate) const BUILT_IN_INDICES: [&str; 4] = ["threadIdx", "blockIdx", "blockDim", "gridDim"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ThreadIndex {
    /// `threadIdx.x`, or a sum that has it.
    Thread,
    /// A remainder of that, such as `threadIdx.x % 32`.
    Lane,
}

/// What `value` numbers, through variables and macros.
pub(crate) fn of(value: Expr) -> Option<ThreadIndex> {
    let mut steps_left = 64;
    within(value, &mut steps_left)
}

fn within(value: Expr, steps_left: &mut usize) -> Option<ThreadIndex> {
    *steps_left = steps_left.checked_sub(1)?;
    let mut of = |part| within(part, steps_left);
    match value.kind() {
        ExprKind::Member { object, .. } => {
            object.as_name().filter(|name| name.is("threadIdx")).map(|_| ThreadIndex::Thread)
        }
        ExprKind::Name(name) if name.text().starts_with("hipThreadIdx_") => Some(ThreadIndex::Thread),
        ExprKind::Name(name) => {
            let declaration = *name.declarations().first()?;
            of(declaration
                .as_macro()
                .map_or_else(|| declaration.initializer(), |it| it.body().expression())?)
        }
        ExprKind::Call(call) => match call.name()?.text() {
            "thread_rank" => Some(ThreadIndex::Thread),
            "__lane_id" | "lane_id" | "LaneId" => Some(ThreadIndex::Lane),
            _ => None,
        },
        ExprKind::Binary { operator, left, right } => match operator.text() {
            "+" | "*" => of(left).max(of(right)),
            "-" => of(left),
            "%" | "&" => of(left).map(|_| ThreadIndex::Lane),
            _ => None,
        },
        ExprKind::Parenthesized(inner) | ExprKind::Cast(Cast { value: inner, .. }) => of(inner),
        _ => None,
    }
}

/// `variable.axis` in a style.
pub(crate) fn component(style: Style, variable: &str, axis: &str) -> String {
    if style == Style::Macros && BUILT_IN_INDICES.contains(&variable) {
        format!("hip{}{}_{axis}", variable[..1].to_uppercase(), &variable[1..])
    } else {
        format!("{variable}.{axis}")
    }
}
