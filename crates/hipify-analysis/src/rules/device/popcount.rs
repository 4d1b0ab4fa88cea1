use hipify_mapping::Library;

use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::{Expr, ExprKind, Token, Type, Usage};
use crate::{Edit, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "popcount-sign",
    severity: Severity::Info,
    summary: "Signed arithmetic on `__popc`, whose result is unsigned in HIP",
    explanation: "CUDA's `__popc` and `__popcll` return `int`, and HIP's return `unsigned`. A result that should be \
        negative then wraps around, which shows once it is compared, divided or stored in a wider or a \
        floating-point variable. The fix casts the count to `int`.",
    example: Example::new(
        "__device__ float dot(unsigned a, unsigned b) { return 32 - 2 * __popc(a ^ b); }\n",
        "#include <hip/hip_runtime.h>\n\
         __device__ float dot(unsigned a, unsigned b) { return 32 - 2 * static_cast<int>(__popc(a ^ b)); }\n",
    ),
    look_alikes: &[
        "__device__ void rank(unsigned m, int* out) { int last = __popc(m) - 1; out[__popc(m)] = last; }\n",
        "__device__ float share(unsigned m) { return __popc(m - 1) / 32.0f; }\n",
    ],
};

const COUNTS: [&str; 2] = ["__popc", "__popcll"];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let calls = COUNTS.into_iter().flat_map(|name| file.calls_under_any_name(name));
    for (name, call) in calls.filter(|(_, call)| file.dialect().has_cuda_meaning() && sign_matters(call.expr))
    {
        let message = format!("HIP's `{name}` is unsigned, so what is worked out from it cannot be negative");
        let proposal = Proposal::new(&RULE, name.bytes(), message).library(Library::Device);
        proposals.push(
            proposal.rewrite(Edit::wrap(call.expr.bytes(), "static_cast<int>(", ")")).for_both_vendors(),
        );
    }
}

/// Follows a count outward, through the expressions that are `int` in CUDA and `unsigned` in HIP, to where that shows.
/// The cast restores CUDA's own type, so it is made wherever the model cannot tell.
fn sign_matters(count: Expr) -> bool {
    let (mut value, mut may_be_negative) = (count, false);
    loop {
        let user = match value.usage() {
            Usage::Operand(user) => user,
            Usage::Argument { call, .. } if call.name().is_some_and(|name| name.text().contains("shfl")) => {
                call.expr
            }
            Usage::Argument { call, .. } if call.name().is_some_and(|name| is_generic(name, value)) => {
                return true;
            }
            Usage::Initializes(variable) if variable.has_specifier("auto") => return true,
            Usage::Returned if !value.destination_type().is_known() => return true,
            Usage::Argument { .. } | Usage::Initializes(_) | Usage::Returned => {
                return may_be_negative && widens(&value.destination_type());
            }
            Usage::Condition | Usage::CaseLabel | Usage::Discarded => return false,
            Usage::Unknown => return true,
        };
        match user.kind() {
            ExprKind::Binary { operator, left, right } => {
                let is_left = left == value.with_parentheses();
                let other = if is_left { right } else { left };
                let ty = other.ty().promoted();
                match operator.text() {
                    "&&" | "||" => return false,
                    "<<" | ">>" if !is_left => return false,
                    ">>" if may_be_negative => return true,
                    "<<" | ">>" | "," => {}
                    // The count is converted to the other's type in CUDA too.
                    _ if ty.is_known() && ty != Type::INT => return may_be_negative && ty != Type::UNSIGNED,
                    "==" | "!=" => return may_be_negative && !ty.is_known(),
                    "/" | "%" | "<" | ">" | "<=" | ">=" if may_be_negative || !is_never_negative(other) => {
                        return true;
                    }
                    "<" | ">" | "<=" | ">=" => return false,
                    "&" => may_be_negative &= !is_never_negative(other),
                    operator => may_be_negative |= operator == "-" || !is_never_negative(other),
                }
            }
            ExprKind::Assignment { operator, target, .. } => {
                let divides_signed = operator.is_any(&["/=", "%="]) && target.ty() != Type::UNSIGNED;
                return divides_signed || may_be_negative && widens(&target.ty());
            }
            ExprKind::Unary { operator, .. } if operator.is("!") => return false,
            ExprKind::Unary { .. } => may_be_negative = true,
            ExprKind::Conditional { condition, .. } if condition == value.with_parentheses() => return false,
            ExprKind::Conditional { then, otherwise, .. } => {
                may_be_negative |= !is_never_negative(then) || !is_never_negative(otherwise)
            }
            ExprKind::Cast(_) => return may_be_negative && widens(&user.ty()),
            ExprKind::Subscript { .. } => return may_be_negative,
            ExprKind::Call(_) => {}
            // Braces do not narrow an `unsigned` to an `int`.
            _ => return true,
        }
        value = user;
    }
}

/// Whether the function takes its meaning from the type of `argument`.
fn is_generic(function: Token, argument: Expr) -> bool {
    function.is_any(&["min", "max", "abs"])
        || !function.declarations().is_empty() && !argument.destination_type().is_arithmetic()
}

/// Sums and products wrap back when they end in 32 bits or fewer.
fn widens(ty: &Type) -> bool {
    *ty != Type::Bool && ty.integer_bits().is_none_or(|bits| bits > 32)
}

fn is_never_negative(value: Expr) -> bool {
    match value.without_parentheses().kind() {
        ExprKind::Call(call) => call.name().is_some_and(|name| name.is_any(&COUNTS)),
        ExprKind::Binary { operator, left, right } if operator.is_any(&["+", "*"]) => {
            is_never_negative(right) && is_never_negative(left)
        }
        _ => value.constant().is_some_and(|constant| constant >= 0),
    }
}
