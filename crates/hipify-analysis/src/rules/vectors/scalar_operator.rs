use super::operands::{self, Operand};
use crate::context::{File, Report};
use crate::rules::types::converted;
use crate::support::Pieces;
use crate::syntax::Kind;
use crate::{Edit, Example, FileKind, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "scalar-operator",
    severity: Severity::Info,
    summary: "An operator between a vector and a scalar that HIP's own would displace",
    explanation: "HIP's element-wise operators accept any scalar type. With an `operator+(cuComplex, float)` of the \
        project's, `z + 1.0` would call HIP's instead, and add 1 to the imaginary part too. The fix adds a line that \
        sends every scalar type to the project's operator.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nfloat2 operator+(float2 z, float r) { return {z.x + r, z.y}; }\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\nfloat2 operator+(float2 z, float r) { return {z.x + r, z.y}; }\n\
         HIPIFY_ANY_SCALAR_RIGHT(float2, +, float);\n",
    ),
    look_alikes: &[
        "float2 operator*(float s, float2 v) { return make_float2(v.x * s, v.y * s); }\n",
        "void operator-=(int2& v, int n) { v.x -= n; v.y -= n; }\n",
        "float2 operator*(const Matrix& m, float2 v) { return apply(m, v); }\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    if file.file_kind == FileKind::Hip {
        return;
    }
    for (function, operands) in operands::operators(file) {
        let (vector, scalar, side) = match &operands {
            [left, right] if left.vector.is_some() && right.vector.is_none() => (left, right, "RIGHT"),
            [left, right] if left.vector.is_none() && right.vector.is_some() => (right, left, "LEFT"),
            _ => continue,
        };
        let spelled = file.written(scalar.spelled.clone());
        let operator = file.word(function.name + 1);
        let is_same_as_hips = vector.vector.is_some_and(|(element, _)| element == spelled)
            && operands::is_element_wise(file, function, &operands);
        let is_in_class = file
            .enclosing(function.name)
            .and_then(|open| file.container(open))
            .is_some_and(|around| around.is_class);
        if is_same_as_hips
            || !is_scalar(file, scalar)
            || is_in_class
            || file.is(function.head.start, "template")
            || file.word(function.body.end).starts_with("HIPIFY_ANY_SCALAR_")
            || side == "LEFT" && operator.ends_with('=')
        {
            continue;
        }
        let reference = if operator.ends_with('=') { "&" } else { "" };
        let vector = format!("{}{reference}", String::from_utf8_lossy(converted(file, vector.spelled.start)));
        let (left, right) = if side == "RIGHT" { (&*vector, &*spelled) } else { (&*spelled, &*vector) };
        let line = format!("{}HIPIFY_ANY_SCALAR_{side}({left}, {operator}, {right});", file.line_end());
        let message =
            format!("HIP's element-wise operator would take every scalar that is not a `{spelled}`");
        report.push(
            Finding::new(&RULE, file.span(function.name..function.name + 2), message)
                .edits([Edit::insert(file.end(function.body.end - 1), line)])
                .pieces(Pieces::named("call_scalar_operator")),
        );
    }
}

/// A built-in type, or one of the customary names for the project's choice of precision.
fn is_scalar(file: &File, operand: &Operand) -> bool {
    let name = file.word(operand.spelled.end - 1).to_ascii_lowercase();
    operand.spelled.clone().all(|at| file.kind(at) == Kind::Word)
        && (file.size_of(operand.spelled.clone()).is_some() && !name.contains("half")
            || ["real", "scalar", "float", "fp"].contains(&name.trim_end_matches("_t")))
}
