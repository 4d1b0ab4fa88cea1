use crate::context::{File, Report};
use crate::syntax::Kind;
use crate::{Edit, Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "device-pointer-arithmetic",
    severity: Severity::Info,
    summary: "Arithmetic on a `CUdeviceptr`",
    explanation: "`CUdeviceptr` is an integer, and `hipDeviceptr_t` is `void*`. Adding and subtracting bytes goes through \
        `char*`, which the fix writes. Masks, remainders and increments are errors: cast to `uintptr_t` and back.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nvoid f(CUdeviceptr base, int n) {\n  CUdeviceptr p = base + 4 * n;\n  p += n;\n}\n",
        "#include <hip/hip_runtime.h>\nvoid f(hipDeviceptr_t base, int n) {\n  hipDeviceptr_t p = (char*)base + 4 * n;\n  p = (char*)p + (n);\n}\n",
    ),
    look_alikes: &[
        "void f(CUdeviceptr p, CUdeviceptr* list) { float* q = (float*)p + 1; use(list + 1, &p, q + 1); }\n",
        "void f(CUdeviceptr p) { use(p); }\nint g(int p) { return p + 1; }\n",
    ],
};

const TYPE: &str = "CUdeviceptr";

pub(super) fn check(file: &File, report: &mut Report) {
    for at in file.uses_in_either_spelling(TYPE) {
        if file.follows(at - 1, &["(", file.word(at), ")"])
            && file.kind(at + 2) == Kind::Word
            && matches!(file.punct(at + 3), b'+' | b'-')
        {
            report.extend(finding(file, at - 1..at + 3));
        } else if file.follows(at.wrapping_sub(2), &["static_cast", "<", TYPE, ">"]) {
            report.push(loosened_cast(file, at - 2, at + 1));
        } else if file.punct(at + 1) == b'*' && matches!(file.punct(at + 2), b'>' | b')') {
            let assignment =
                file.statement_around(at).filter(|statement| file.punct(statement.start) == b'*');
            let operator =
                assignment.and_then(|statement| file.outermost(statement).find(|at| file.punct(*at) == b'='));
            report.extend(
                operator
                    .filter(|operator| *operator > at)
                    .and_then(|operator| from_integer(file, operator + 1)),
            );
        }
    }
    let operators = ["+", "-", "+=", "-=", "%", "&", "|", "/", ">>", "++", "--"];
    for at in super::variables_of(file, TYPE).into_iter().flat_map(|first| file.occurrences(first)) {
        let may_matter = file.is_any(at + 1, &operators)
            || matches!(file.punct(at + 1), b'=' | b'[')
            || file.is_any(at - 1, &["+", "-", "=", "("]);
        let Some(value) = may_matter.then(|| super::value_of(file, at, TYPE)).flatten() else { continue };
        if file.punct(value.end) == b'=' {
            report.extend(from_integer(file, value.end + 1));
        } else if file.is_any(value.end, &operators) || file.is_any(value.start - 1, &["+", "-"]) {
            report.extend(finding(file, value));
        } else {
            report.extend(to_integer(file, value));
        }
    }
}

/// `static_cast` converts between integers, but not between an integer and a pointer.
fn loosened_cast(file: &File, keyword: usize, close: usize) -> Finding {
    let edits = [
        Edit::replace(file.start(keyword)..file.end(keyword + 1), "("),
        Edit::replace(file.range(close), ")"),
    ];
    let message = "`hipDeviceptr_t` is `void*`, which `static_cast` does not convert to or from an integer";
    Finding::new(&RULE, file.range(keyword), message).edits(edits).for_both_vendors()
}

/// A device pointer that is all that an integer is assigned, or cast from.
fn to_integer(file: &File, value: std::ops::Range<usize>) -> Option<Finding> {
    let before = value.start - 1;
    if file.partner(before) == Some(value.end) && file.punct(before - 1) == b'>' {
        let keyword = file.template_start(before - 1)? - 1;
        return (file.is(keyword, "static_cast") && is_integer(file, before - 2))
            .then(|| loosened_cast(file, keyword, before - 1));
    }
    let declared = file
        .declared_type(before - 1)
        .filter(|_| file.punct(before) == b'=' && file.punct(value.end) == b';')?;
    let finding = Finding::new(
        &RULE,
        file.span(value.clone()),
        "`hipDeviceptr_t` is `void*`, so it needs a cast to become an integer",
    );
    is_integer(file, declared)
        .then(|| finding.edits([Edit::insert(file.start(value.start), "(size_t)")]).for_both_vendors())
}

fn is_integer(file: &File, type_name: usize) -> bool {
    file.kind(type_name) == Kind::Word
        && (file.size_of(type_name..type_name + 1).is_some() || file.is(type_name, "uintptr_t"))
        && file.punct(type_name + 1) != b'*'
}

/// The right side of an assignment to a device pointer, if that is an integer variable.
fn from_integer(file: &File, value: usize) -> Option<Finding> {
    let declared = file.declared_type(value).filter(|_| file.punct(value + 1) == b';')?;

    let finding =
        Finding::new(&RULE, file.range(value), "`hipDeviceptr_t` is `void*`, so an integer needs a cast");
    is_integer(file, declared)
        .then(|| finding.edits([Edit::insert(file.start(value), "(hipDeviceptr_t)(size_t)")]))
}

fn finding(file: &File, operand: std::ops::Range<usize>) -> Option<Finding> {
    let (span, operator) = (file.span(operand.clone()), operand.end);
    if super::follows_cast(file, operand.start) || matches!(file.punct(operand.start - 1), b'&' | b'*') {
        return None;
    }
    let finding =
        Finding::new(&RULE, span.clone(), "`hipDeviceptr_t` is `void*`, so byte offsets go through `char*`");
    let edits = match file.word(operator) {
        assignment @ ("+=" | "-=") if !file.written(operand.clone()).contains(['(', '+', '-']) => {
            let is_end = |at: &usize| {
                matches!(file.punct(*at), b';' | b',' | b')' | b'}') || file.kind(*at) == Kind::Edge
            };
            let end =
                file.outermost(operator + 1..usize::MAX).find(is_end).filter(|end| *end > operator + 1)?;
            let text = format!("= (char*){} {} (", file.written(operand), &assignment[..1]);
            vec![
                Edit::replace(file.start(operator)..file.start(operator + 1), text),
                Edit::insert(file.end(end - 1), ")"),
            ]
        }
        "+=" | "-=" | "%" | "&" | "|" | "/" | ">>" | "++" | "--" => {
            let message = format!(
                "`hipDeviceptr_t` is `void*`, which has no `{}`: cast it to `uintptr_t`",
                file.word(operator)
            );
            return Some(Finding::new(&RULE, span, message).severity(Severity::Error));
        }
        _ => vec![Edit::insert(span.start, "(char*)")],
    };
    Some(finding.edits(edits))
}
