use super::operands::{self, Operand};
use crate::context::{File, Report};
use crate::rules::types::{MARK, for_nvidia_only};
use crate::support::Pieces;
use crate::syntax::{Function, Space};
use crate::{Edit, Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "vector-operator",
    severity: Severity::Info,
    summary: "An operator on `float4` or its kin that clashes with HIP's own",
    explanation: "CUDA's vector types have no operators, so projects write their own. HIP has element-wise ones, and \
        `*`, `/` and the compound assignments between two vectors become ambiguous. An operator that is element-wise \
        too is kept for NVIDIA builds only. Any other, such as a complex product, is marked so that HIP's compiler \
        prefers it: deleting it would change the results. A template for any type cannot be marked, and gets a warning.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nvoid operator+=(float2& a, float2 b) { a.x += b.x; a.y += b.y; }\nfloat2 operator*(float2 a, float2 b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n#ifndef __HIP_PLATFORM_AMD__\nvoid operator+=(float2& a, float2 b) { a.x += b.x; a.y += b.y; }\n#endif\nfloat2 operator*(float2 a, float2 b) HIPIFY_PREFERRED { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }\n",
    ),
    look_alikes: &[
        "float2 operator+(float2 a, float2 b) { return {a.x + b.x, a.y + b.y}; }\n",
        "float2 operator*(float2 a, float b) { return {a.x * b, a.y * b}; }\n",
        "struct float2 { float x, y; };\nvoid operator+=(float2& a, float2 b) { a.x += b.x; a.y += b.y; }\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    for (function, operands) in operands::operators(file) {
        let range = file.span(function.name..function.name + 2);
        if file.is(function.head.start, "template") {
            let message = "HIP's element-wise operator wins over this template for `float2` and its kin; overload it for them";
            report.extend(
                is_displaced(file, function, &operands)
                    .then(|| Finding::new(&RULE, range, message).severity(Severity::Warning)),
            );
            continue;
        }
        if !clashes(file, function, &operands) {
            continue;
        }
        let bytes = file.span(function.head.start..function.body.end);
        let guard = operands::is_element_wise(file, function, &operands)
            .then(|| for_nvidia_only(file, bytes.clone()));
        if let Some(edits) = guard.flatten() {
            let finding =
                Finding::new(&RULE, range, "HIP has this element-wise operator, and two would be ambiguous");
            report.push_rewriting(finding.edits(edits).for_both_vendors(), bytes);
        } else {
            let finding = Finding::new(
                &RULE,
                range,
                "HIP has an element-wise operator of this kind, so this one must be preferred",
            );
            let edit = Edit::insert(file.end(function.head.end - 1), format!(" {MARK}"));
            report.push(finding.edits([edit]).pieces(Pieces::named("call_preferred")));
        }
    }
}

/// HIP's `+` and `-` are templates, which lose to the project's. So does any of HIP's to one that is for the
/// device alone.
fn clashes(file: &File, function: &Function, [left, right]: &[Operand; 2]) -> bool {
    !file.is_any(function.name + 1, &["+", "-"])
        && !file.is(function.head.end - 1, MARK)
        && function.space != Space::Device
        && left.vector.is_some()
        && left.vector == right.vector
}

/// Whether this is `T operator*(T, T)` for any `T`, and a product that mixes the components.
fn is_displaced(file: &File, function: &Function, [left, right]: &[Operand; 2]) -> bool {
    let is_parameter = |operand: &Operand| {
        let name = file.word(operand.spelled.start);
        operand.spelled.len() == 1
            && (function.head.start..function.name)
                .any(|at| file.is_any(at, &["class", "typename"]) && file.is(at + 1, name))
    };
    let mixes = |at: usize| {
        file.follows(at, &[left.name, ".", "x", "*", right.name, ".", "y"])
            || file.follows(at, &[left.name, ".", "y", "*", right.name, ".", "x"])
    };
    is_parameter(left) && is_parameter(right) && function.body.clone().any(mixes)
}
