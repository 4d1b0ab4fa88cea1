use crate::fixes;
use crate::port::File;
use crate::proposal::Repeated;
use crate::proposal::{Action, Proposal};
use crate::semantic::{Cast, Declaration, Expr, ExprKind, Token, Usage};
use crate::{Edit, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "device-pointer-arithmetic",
    severity: Severity::Info,
    summary: "Arithmetic on a `CUdeviceptr`",
    explanation: "`CUdeviceptr` is an integer, and `hipDeviceptr_t` is `void*`. Adding and subtracting bytes goes through \
        `char*`, which the fix writes. Masks, remainders and increments are errors: cast to `uintptr_t` and back.",
    example: Example::new(
        "#include <cuda_runtime.h>\n#include <cuda.h>\nvoid f(CUdeviceptr base, int n) {\n  CUdeviceptr p = base + 4 * n;\n  p += n;\n\
         }\n",
        "#include <hip/hip_runtime.h>\nvoid f(hipDeviceptr_t base, int n) {\n  hipDeviceptr_t p = (char*)base + 4 * n;\n  p = (char*)p + (n);\n\
         }\n",
    ),
    look_alikes: &[
        "void f(CUdeviceptr p, CUdeviceptr* list) { float* q = (float*)p + 1; use(list + 1, &p, q + 1); }\n",
        "void f(CUdeviceptr p) { use(p); }\nint g(int p) { return p + 1; }\n",
    ],
};

const TYPE: &str = "CUdeviceptr";
const INTEGER_OPERATORS: &[&str] = &["%", "&", "|", "/", ">>"];

#[rustfmt::skip]
const NEIGHBOURS: &[&str] = &["+", "-", "+=", "-=", "%", "&", "|", "/", ">>", "++", "--", "&=", "|=", "=", ">", "?", ":", "return"];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for pointer in file.possible_values_of(TYPE, NEIGHBOURS) {
        if !pointer.ty().is(TYPE) {
            let message =
                "where this is a `hipDeviceptr_t`, which is `void*`, a byte offset must go through `char*`";
            let warning = Proposal::new(&RULE, pointer.bytes(), message)
                .severity(Severity::Warning)
                .because(pointer.describe());
            proposals.extend(matches!(pointer.binary_use(), Some(("+" | "-", _))).then_some(warning));
            continue;
        }
        let each = [made_by_static_cast(pointer), use_of(pointer)];
        proposals.extend(each.into_iter().flatten().map(|proposal| proposal.because(pointer.describe())));
    }
    let declared = file
        .uses_in_either_spelling(TYPE)
        .filter(|name| name.starts_declaration())
        .flat_map(Token::declared_in_statement);
    proposals.extend(
        declared.filter(|it| it.ty().is(TYPE)).filter_map(Declaration::initializer).filter_map(from_integer),
    );
}

fn use_of(pointer: Expr) -> Option<Proposal> {
    let Usage::Operand(user) = pointer.usage() else { return to_integer(pointer) };
    let through_bytes = || {
        Proposal::new(
            &RULE,
            pointer.bytes(),
            "`hipDeviceptr_t` is `void*`, so byte offsets go through `char*`",
        )
    };
    let lacks = |operator: &str| {
        let message =
            format!("`hipDeviceptr_t` is `void*`, which has no `{operator}`: cast it to `uintptr_t`");
        Proposal::new(&RULE, pointer.bytes(), message).severity(Severity::Error)
    };
    match user.kind() {
        ExprKind::Binary { operator, .. } if operator.is_any(&["+", "-"]) => {
            // `(p + 255) & ~255` needs an integer throughout. The difference of two pointers is one.
            Some(match user.binary_use().filter(|_| user.ty().is(TYPE)) {
                Some((outer, _)) if INTEGER_OPERATORS.contains(&outer) => lacks(outer),
                _ => through_bytes().rewrite(fixes::cast(pointer, "(char*)")),
            })
        }
        ExprKind::Binary { operator, .. } if operator.is_any(INTEGER_OPERATORS) => {
            Some(lacks(operator.text()))
        }
        ExprKind::Unary { operator, .. } if operator.is_any(&["++", "--"]) => Some(lacks(operator.text())),
        ExprKind::Assignment { target, .. } if target != pointer.with_parentheses() => to_integer(pointer),
        ExprKind::Assignment { operator, value, .. } if operator.is("=") => from_integer(value),
        ExprKind::Assignment { operator, target, value }
            if operator.is_any(&["+=", "-="]) && can_be_repeated(target) =>
        {
            // `p += n` becomes `p = (char*)p + (n)`.
            let [opening, closing] = Edit::wrap(value.bytes(), format!(" {} (", &operator.text()[..1]), ")");
            let edits = vec![
                Edit::replace(operator.bytes().start..value.bytes().start, "= (char*)"),
                opening,
                closing,
            ];
            let repeated = Some(Repeated { operand: target.bytes(), after_edit: 0 });
            Some(Proposal { action: Action::Rewrite { edits, repeated }, ..through_bytes() })
        }
        ExprKind::Assignment { operator, .. } => Some(lacks(operator.text())),
        ExprKind::Cast(cast) if user.ty().is_integer() => loosened(cast),
        _ => None,
    }
}

fn can_be_repeated(target: Expr) -> bool {
    !target.may_assign() && !target.descendants().any(|part| part.as_call().is_some())
}

fn made_by_static_cast(pointer: Expr) -> Option<Proposal> {
    if let ExprKind::Cast(cast) = pointer.kind() { loosened(cast) } else { None }
}

/// `static_cast` converts between integers, but not between an integer and a pointer.
fn loosened(cast: Cast) -> Option<Proposal> {
    let (opening, closing) = cast.delimiters().filter(|(opening, _)| opening.first().is("static_cast"))?;
    let message = "`hipDeviceptr_t` is `void*`, which `static_cast` does not convert to or from an integer";
    let edits = [Edit::replace(opening.bytes(), "("), Edit::replace(closing.bytes(), ")")];
    Some(Proposal::new(&RULE, opening.first().bytes(), message).rewrite(edits).for_both_vendors())
}

fn to_integer(pointer: Expr) -> Option<Proposal> {
    let destination = pointer.destination_type();
    let proposal = Proposal::new(
        &RULE,
        pointer.bytes(),
        "`hipDeviceptr_t` is `void*`, so it needs a cast to become an integer",
    );
    destination.integer_bits().map(|_| proposal.rewrite(fixes::cast(pointer, "(size_t)")).for_both_vendors())
}

/// A value that a device pointer is set to.
fn from_integer(value: Expr) -> Option<Proposal> {
    let proposal =
        Proposal::new(&RULE, value.bytes(), "`hipDeviceptr_t` is `void*`, so an integer needs a cast");
    (value.ty().is_integer() && value.constant() != Some(0))
        .then(|| proposal.rewrite(fixes::cast(value, "(hipDeviceptr_t)(size_t)")))
}
