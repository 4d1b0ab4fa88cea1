use hipify_mapping::Library;

use crate::port::{Dialect, File};
use crate::proposal::Proposal;
use crate::semantic::{Binding, Branch, Call, Declaration, Expr, Space, Token, Type};
use crate::support::Pieces;
use crate::{Example, FileKind, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "min-max",
    severity: Severity::Info,
    summary: "`min` or `max` on types for which HIP has no overload",
    explanation: "CUDA has `min` and `max` for every arithmetic type, on the host too. HIP's host code has only the one \
        for `int`, so a `float` or a `size_t` is truncated without a message; its device code turns an `int` and an \
        `unsigned` into a `double`. The fix includes the support header, which has CUDA's overloads.",
    example: Example::new(
        "#include <cuda_runtime.h>\n\
         float step(float wanted, float stable) { return min(wanted, stable); }\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n\
         float step(float wanted, float stable) { return min(wanted, stable); }\n",
    ),
    look_alikes: &[
        "int blocks(int n) { return min(n / 256 + 1, 1024); }\n",
        "__device__ float relu(float x) { return max(x, 0.0f); }\n",
        "#include <algorithm>\nfloat least(float a, float b) { return std::min(a, b); }\n",
        "#define min(a, b) ((a) < (b) ? (a) : (b))\nfloat least(float a, float b) { return min(a, b); }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let names =
        ["min", "max"].into_iter().filter(|_| file.is_gpu_code()).flat_map(|name| file.occurrences(name));
    for name in names.filter(|name| name.is_code() && may_be_cudas(file, *name)) {
        // `#define LARGER max` may get any arguments.
        let is_aliased = name.macro_around().is_some_and(|it| it.aliased_name() == Some(name));
        let arguments = name.call().map(Call::arguments).unwrap_or_default();
        let types = match arguments[..] {
            [first, second] => [first, second].map(operand_type),
            _ if is_aliased => [Type::Unknown, Type::Unknown],
            _ => continue,
        };
        let on_device = name.space() == Space::Device;
        if !is_wrong_in_hip(types, on_device, file.dialect()) {
            continue;
        }
        let harm =
            if on_device { "turns mixed integers into a `double`" } else { "takes only `int` on the host" };
        let message = format!("HIP's `{name}` {harm}; the support header has CUDA's overloads");
        let evidence = arguments.into_iter().filter_map(Expr::describe).reduce(|a, b| format!("{a} {b}"));
        let proposal = Proposal::new(&RULE, name.bytes(), message).library(Library::Device).because(evidence);
        proposals.push(proposal.supply(Pieces::named("min_max")));
    }
}

/// The project's global functions of this name only add overloads, and a macro under a condition may not be there.
fn may_be_cudas(file: &File, name: Token) -> bool {
    let is_always_taken = |branch: Branch| {
        branch.conditional().is_include_guard() || branch.names().all(|it| it.is(name.text()))
    };
    let is_always_defined = |it: &Declaration| it.is_macro() && it.name.branches().all(is_always_taken);
    // A header with calls outside functions is a fragment of one, where no include can go.
    let is_fragment = file.kind == FileKind::Header && !name.is_in_directive() && name.function().is_none();
    !name.is_member()
        && !is_fragment
        && match name.binding() {
            Binding::External(scope) => scope.is_empty(),
            Binding::Project(found) => {
                found.iter().all(|it| it.is_global() && !(is_always_defined(it) && it.name.is_in_own_file()))
            }
            Binding::Unknown => false,
        }
}

/// An enum may be wider than `int`.
fn operand_type(operand: Expr) -> Type {
    match operand.ty() {
        Type::Enum if operand.constant().is_none_or(|value| i32::try_from(value).is_err()) => Type::Unknown,
        ty => ty.promoted(),
    }
}

fn is_wrong_in_hip(types: [Type; 2], on_device: bool, dialect: Dialect) -> bool {
    let [first, second] = &types;
    if types.iter().any(|ty| ty.is_known() && !ty.is_arithmetic()) {
        false
    } else if types.iter().any(Type::is_floating) {
        !on_device
    } else if types.iter().all(Type::is_known) {
        // HIP's device code has an overload for each type of 32 bits.
        let has_overload = first == second && (*first == Type::INT || on_device && *first == Type::UNSIGNED);
        !has_overload && (dialect.may_be_unbuilt() || !on_device)
    } else {
        // HIP's code has been built, so only what is plainly truncated is touched.
        dialect.may_be_unbuilt()
    }
}
