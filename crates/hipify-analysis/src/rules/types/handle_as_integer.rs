use hipify_mapping::{TYPES, TypeTrait};

use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::{Expr, ExprKind, Token, Usage};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "handle-as-integer",
    severity: Severity::Error,
    summary: "A handle that is used as the integer that it is in CUDA",
    explanation: "Texture and surface objects, cuFFT plans and allocation handles are integers in CUDA and pointers in \
        HIP. Shifts, masks and values other than 0 do not compile. Cast through `uintptr_t`, and mark an unset handle \
        with 0.",
    example: Example::new(
        "#include <cuda_runtime.h>\nunsigned high(cudaTextureObject_t t) { return t >> 32; }\n",
        "#include <hip/hip_runtime.h>\nunsigned high(hipTextureObject_t t) { return t >> 32; }\n",
    ),
    look_alikes: &[
        "void f(cudaTextureObject_t t, cufftHandle* plans) { cufftHandle p = 0; use(&t, (size_t)t >> 32, plans + 1); }\n",
    ],
};

const BIT_OPERATORS: &[&str] = &["&", "|", "^", "<<", ">>", "%"];
const ORDERINGS: &[&str] = &["<", ">", "<=", ">="];
const EQUALITIES: &[&str] = &["=", "==", "!="];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let operators = [BIT_OPERATORS, ORDERINGS, EQUALITIES].concat();
    let mut places = Vec::new();
    for handle in TYPES.of_kind(TypeTrait::Pointer, file.settings.rocm).map(|row| row.hip) {
        places.extend(
            file.values_of(handle, &operators)
                .into_iter()
                .filter(|value| is_used_as_integer(*value))
                .map(Expr::bytes),
        );
        let declared = file
            .uses_in_either_spelling(handle)
            .filter(|name| name.starts_declaration())
            .flat_map(Token::declared_in_statement);
        let numbered =
            declared.filter(|it| it.initial_value().is_some_and(|value| value != 0) && it.ty().is(handle));
        places.extend(numbered.map(|declaration| declaration.name.bytes()));
    }
    // Several of CUDA's handles are one type in HIP.
    places.sort_by_key(|bytes| (bytes.start, bytes.end));
    places.dedup();
    proposals.extend(
        places
            .into_iter()
            .map(|bytes| Proposal::new(&RULE, bytes, "this handle is a pointer in HIP, not an integer")),
    );
}

fn is_used_as_integer(handle: Expr) -> bool {
    let Usage::Operand(user) = handle.usage() else { return false };
    let (ExprKind::Binary { operator, left, right }
    | ExprKind::Assignment { operator, target: left, value: right }) = user.kind()
    else {
        return false;
    };
    let other = if left == handle.with_parentheses() { right } else { left };
    match other.constant() {
        Some(value) if operator.is_any(EQUALITIES) => value != 0,
        Some(_) => operator.is_any(BIT_OPERATORS) || operator.is_any(ORDERINGS),
        None => false,
    }
}
