use rustc_hash::FxHashSet;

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

pub(super) fn check(file: &File, report: &mut Report) {
    let mut variables = FxHashSet::default();
    for at in file.uses_in_either_spelling("CUdeviceptr") {
        if file.punct(at - 1) == b'('
            && file.punct(at + 1) == b')'
            && file.kind(at + 2) == Kind::Word
            && matches!(file.punct(at + 3), b'+' | b'-')
        {
            report.extend(finding(file, at - 1..at + 3));
        } else if let Some(statement) = file.statement_around(at) {
            let declared = file.outermost(at + 1..statement.end).take_while(|at| file.punct(*at) != b')');
            variables.extend(
                declared
                    .filter(|name| *name == at + 1 || file.punct(name - 1) == b',')
                    .map(|name| file.text(name)),
            );
        }
    }
    for first in variables.into_iter().filter_map(|name| file.first(name)) {
        let operators = ["+", "-", "+=", "-=", "%", "&", "|", "/", ">>", "++", "--"];
        for at in file
            .occurrences(first)
            .filter(|at| file.is_any(at + 1, &operators) || file.is_any(at - 1, &["+", "-"]))
        {
            let is_pointer = file.declared_type(at).is_some_and(|declared| {
                file.is_either_spelling(declared, "CUdeviceptr") && file.punct(declared + 1) != b'*'
            });
            if is_pointer && !matches!(file.punct(at + 1), b'.' | b'[' | b'(') {
                report.extend(finding(file, file.operand_start(at)..at + 1));
            }
        }
    }
}

fn finding(file: &File, operand: std::ops::Range<usize>) -> Option<Finding> {
    let (span, operator) = (file.span(operand.clone()), operand.end);
    let follows_cast = file.punct(operand.start - 1) == b')'
        && !file.is_any(file.before(operand.start - 1), &["if", "while", "for"]);
    if follows_cast || matches!(file.punct(operand.start - 1), b'&' | b'*') {
        return None;
    }
    let finding =
        Finding::new(&RULE, span.clone(), "`hipDeviceptr_t` is `void*`, so byte offsets go through `char*`");
    let edits = match file.word(operator) {
        assignment @ ("+=" | "-=") if !file.written(operand.clone()).contains(['(', '+', '-']) => {
            let is_end =
                |at: &usize| matches!(file.punct(*at), b';' | b',' | b')') || file.kind(*at) == Kind::Edge;
            let end = file.outermost(operator + 1..usize::MAX).find(is_end)?;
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
