use std::collections::BTreeMap;

use hipify_mapping::{Library, TYPES, TypeTrait};

use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::{Expr, ExprKind, Token, Usage};
use crate::{Example, FileKind, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "enum-as-number",
    severity: Severity::Warning,
    summary: "A library enum that is written as a number",
    explanation: "Many enumerators have other values in HIP: `CUBLAS_OP_N` is 0 and `HIPBLAS_OP_N` is 111. A number that \
        is cast to such an enum, or passed for one in C, silently means something else, as does one that is read as a \
        truth value or an index. Write the enumerator's name.",
    example: Example::new(
        "#include <cublas_v2.h>\nauto transposed = (cublasOperation_t)1;\n",
        "#include <hipblas/hipblas.h>\nauto transposed = (hipblasOperation_t)1;\n",
    ),
    look_alikes: &[
        "void f(bool flip) { cublasOperation_t op = flip ? CUBLAS_OP_T : CUBLAS_OP_N; }\n",
        "auto a = (cublasOperation_t)CUBLAS_OP_T;\nauto ok = (cublasStatus_t)0;\nint size = sizeof(cublasOperation_t) * 2;\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let (rocm, mut found) = (file.settings.rocm, BTreeMap::new());
    for (word, hip) in file.hip_names() {
        let Some(row) = TYPES.find(hip, TypeTrait::Renumbered, rocm) else { continue };
        // Where only some numbers have moved, a value that is not known is most likely one of the others.
        let has_moved =
            |value: &Expr| match (row.value, value.span().only_token().filter(|it| it.is_number())) {
                (Some(moved), number) => number
                    .and_then(Token::constant)
                    .is_some_and(|it| moved.split(' ').any(|moved| moved.parse() == Ok(it))),
                (None, number) => number.is_some() || value.ty().is_integer(),
            };
        for name in word.uses() {
            found.extend(
                converted_value(name)
                    .filter(has_moved)
                    .map(|value| (value.bytes().start, (value, format!("`{name}`")))),
            );
        }
    }
    // Programs read cuBLAS's enums as truth values and indices, because they count from 0.
    let uses_blas =
        file.sees_library(Library::Blas) || file.hip_names().any(|(_, hip)| hip.starts_with("hipblas"));
    let enums = TYPES.of_kind(TypeTrait::Renumbered, rocm).filter(|row| uses_blas && row.value.is_none());
    for name in
        enums.map(|row| row.hip).filter(|hip| hip.starts_with("hipblas") && !hip.starts_with("hipblasLt"))
    {
        let values = file
            .values_of(name, &["?", "!", "if", "[", "==", "!="])
            .into_iter()
            .filter(|value| is_read_as_number(*value));
        found.extend(values.map(|value| (value.bytes().start, (value, format!("`{name}`")))));
    }
    let operations =
        (file.kind == FileKind::C).then(|| operations_given_as_numbers(file)).into_iter().flatten();
    found.extend(operations.map(|value| (value.bytes().start, (value, "operations".to_owned()))));
    proposals.extend(found.into_values().filter(|_| file.dialect().may_be_from_cuda()).map(|(value, of)| {
        Proposal::new(
            &RULE,
            value.bytes(),
            format!("the values of {of} differ in HIP; write the enumerator's name"),
        )
    }));
}

/// What is cast to the type `name`, or initialises a variable of it.
fn converted_value(name: Token<'_>) -> Option<Expr<'_>> {
    if name.starts_declaration() {
        return name.declared_in_statement().next()?.initializer();
    }
    let expression = name.expression()?;
    [Some(expression), expression.parent()].into_iter().flatten().find_map(|it| match it.kind() {
        ExprKind::Cast(cast) if cast.target_span().only_token() == Some(name) => Some(cast.value),
        ExprKind::Call(call) if call.name() == Some(name) => call.argument(0),
        _ => None,
    })
}

/// `op ? a : b`, `if (op)`, `!op`, `names[op]` or `op == 0`.
fn is_read_as_number(value: Expr) -> bool {
    let Usage::Operand(parent) = value.usage() else { return matches!(value.usage(), Usage::Condition) };
    match parent.kind() {
        ExprKind::Conditional { condition: operand, .. } | ExprKind::Subscript { index: operand, .. } => {
            operand == value.with_parentheses()
        }
        ExprKind::Unary { operator, .. } => operator.is("!"),
        _ => {
            matches!(value.binary_use(), Some(("==" | "!=", other)) if other.span().only_token().is_some_and(Token::is_number))
        }
    }
}

/// C converts a number by itself. These routines take their operations right after the handle.
fn operations_given_as_numbers<'f>(file: &'f File) -> impl Iterator<Item = Expr<'f>> {
    let routines = file.words(|word| word.starts_with(b"cublas") || word.starts_with(b"hipblas")).into_iter();
    let operations = routines.flat_map(|word| {
        let count = [("gemm", 2), ("gemv", 1)]
            .iter()
            .find(|(stem, _)| word.text().contains(stem))
            .map_or(0, |form| form.1);
        file.calls_of(word.text()).flat_map(move |(_, call)| call.arguments().into_iter().skip(1).take(count))
    });
    operations.filter(|operation| operation.span().only_token().is_some_and(Token::is_number))
}
