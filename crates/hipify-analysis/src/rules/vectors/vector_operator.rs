use super::operands::{self, ARITHMETIC, Operator, reads};
use crate::fixes::{self, guard};
use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::{Expr, ExprKind, Space, Span, Token, Type, Usage};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "vector-operator",
    severity: Severity::Info,
    summary: "An operator on `float4` or its kin that clashes with HIP's own",
    explanation: "CUDA's vector types have no operators, so projects write their own. HIP has element-wise ones, and \
        `*`, `/` and the compound assignments between two vectors become ambiguous. An operator that is element-wise \
        too is kept for NVIDIA builds only. Any other, such as a complex product, is marked so that HIP's compiler \
        prefers it: deleting it would change the results. A template for any type cannot be marked, and gets a warning.",
    example: Example::new(
        "#include <cuda_runtime.h>\nvoid operator+=(float2& a, float2 b) { a.x += b.x; a.y += b.y; }\n\
         float2 operator*(float2 a, float2 b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n#ifndef __HIP_PLATFORM_AMD__\n\
         void operator+=(float2& a, float2 b) { a.x += b.x; a.y += b.y; }\n#endif\n\
         float2 operator*(float2 a, float2 b) HIPIFY_PREFERRED { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }\n",
    ),
    look_alikes: &[
        "float2 operator+(float2 a, float2 b) { return {a.x + b.x, a.y + b.y}; }\n",
        "float2 operator*(float2 a, float b) { return {a.x * b, a.y * b}; }\n",
        "struct float2 { float x, y; };\nvoid operator+=(float2& a, float2 b) { a.x += b.x; a.y += b.y; }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for operator in operands::defined_in(file) {
        let (function, proposal) =
            (operator.function, |message| Proposal::new(&RULE, operator.name_bytes(), message));
        if function.is_template() {
            let message = "HIP's element-wise operator wins over this template for `float2` and its kin; overload it for them";
            proposals.extend(is_displaced(&operator).then(|| proposal(message).severity(Severity::Warning)));
        } else if clashes(&operator) {
            let bytes = function.span().bytes();
            proposals.push(
                match operator
                    .is_element_wise()
                    .then(|| guard::for_nvidia_only(file, bytes.clone()))
                    .flatten()
                {
                    Some(edits) => proposal("HIP has this element-wise operator, and two would be ambiguous")
                        .guard_out(bytes, edits),
                    None => fixes::prefer(
                        proposal(
                            "HIP has an element-wise operator of this kind, so this one must be preferred",
                        ),
                        function,
                    ),
                },
            );
        }
    }
    proposals.extend(uses_through_conversion(file));
}

/// HIP's `+` and `-` are templates, which lose to the project's. So does any of HIP's to one that is for the
/// device alone.
fn clashes(Operator { function, symbol, left, right }: &Operator) -> bool {
    !symbol.is_any(&["+", "-"])
        && !fixes::is_preferred(*function)
        && function.space() != Space::Device
        && left.ty.vector_length().is_some()
        && left.ty == right.ty
}

/// Whether this is `T operator*(T, T)` for any `T`, and a product that mixes the components.
fn is_displaced(Operator { function, left, right, .. }: &Operator) -> bool {
    let mixes = |product: Expr| match product.kind() {
        ExprKind::Binary { left: a, right: b, .. } => {
            [("x", "y"), ("y", "x")].iter().any(|(x, y)| reads(a, left, x) && reads(b, right, y))
        }
        _ => false,
    };
    let products = function.body().into_iter().flat_map(Span::tokens).filter(|token| token.is("*"));
    left.ty == Type::Generic && right.ty == Type::Generic && products.filter_map(Token::expression).any(mixes)
}

/// `a * b` of two vectors, where CUDA converts them to a class of the project's and calls that class's operator.
fn uses_through_conversion(file: &File) -> Vec<Proposal> {
    let candidates: Vec<_> =
        file.operators_beside_vector_constructors().into_iter().filter_map(Operator::new).collect();
    if candidates.is_empty() || !file.dialect().may_be_from_cuda() {
        return Vec::new();
    }
    let proposal = |value: Expr| {
        let Usage::Operand(whole) = value.usage() else { return None };
        let ExprKind::Binary { operator, left, right } = whole.kind() else { return None };
        let vector = value.ty();
        (left == value.with_parentheses() && right.ty() == vector).then_some(())?;
        let converts = |it: &&Operator| {
            it.symbol.is(operator.text())
                && [&it.left, &it.right].iter().all(|it| it.ty.converts_from(&vector, operator))
        };
        let class = &candidates.iter().find(converts)?.left.ty;
        let mut others = file.operators(operator.text()).into_iter().filter_map(Operator::new);
        let message = format!(
            "HIP's element-wise `{operator}` takes the place of that of `{class}`; convert the operands yourself"
        );
        (!others.any(|it| it.left.ty == vector && it.right.ty == vector))
            .then(|| Proposal::new(&RULE, operator.bytes(), message).severity(Severity::Warning))
    };
    file.vector_values(ARITHMETIC).into_iter().filter_map(proposal).collect()
}
