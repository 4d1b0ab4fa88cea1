use super::operands::{self, Operator};
use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::Parameter;
use crate::support::Pieces;
use crate::{Edit, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "scalar-operator",
    severity: Severity::Info,
    summary: "An operator between a vector and a scalar that HIP's own would displace",
    explanation: "HIP's element-wise operators accept any scalar type. With an `operator+(cuComplex, float)` of the \
        project's, `z + 1.0` would call HIP's instead, and add 1 to the imaginary part too. The fix adds a line that \
        sends every scalar type to the project's operator.",
    example: Example::new(
        "#include <cuda_runtime.h>\nfloat2 operator+(float2 z, float r) { return {z.x + r, z.y}; }\n",
        "#include <hip/hip_runtime.h>\n#include \"hipify_support.h\"\n\
         float2 operator+(float2 z, float r) { return {z.x + r, z.y}; }\n\
         HIPIFY_ANY_SCALAR_RIGHT(float2, +, float);\n",
    ),
    look_alikes: &[
        "float2 operator*(float s, float2 v) { return make_float2(v.x * s, v.y * s); }\n",
        "void operator-=(int2& v, int n) { v.x -= n; v.y -= n; }\n",
        "float2 operator*(const Matrix& m, float2 v) { return apply(m, v); }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    proposals.extend(operands::defined_in(file).filter_map(|operator| proposal(file, &operator)));
}

fn proposal(file: &File, operator: &Operator) -> Option<Proposal> {
    let Operator { function, symbol, left, right } = operator;
    let assigns = symbol.text().ends_with('=');
    let (vector, scalar, side) = match (left.ty.vector_length(), right.ty.vector_length()) {
        (Some(_), None) => (left, right, "RIGHT"),
        (None, Some(_)) if !assigns => (right, left, "LEFT"),
        _ => return None,
    };
    let is_mended = function.followed_by().starts_with("HIPIFY_ANY_SCALAR_");
    let is_plain = !function.is_in_class() && !function.is_template() && scalar.ty.is_arithmetic();
    let is_same_as_hips = || vector.ty.vector_element() == scalar.ty && operator.is_element_wise();
    if is_mended || !is_plain || !file.dialect().may_be_from_cuda() || is_same_as_hips() {
        return None;
    }
    let spelled = |parameter: &Parameter| {
        let words = parameter.base_type?.tokens().map(|word| file.converted(word));
        Some(words.collect::<Vec<_>>().join(" ").replace(" :: ", "::"))
    };
    let (vector, scalar) = (spelled(vector)? + if assigns { "&" } else { "" }, spelled(scalar)?);
    let (left, right) = if side == "RIGHT" { (&vector, &scalar) } else { (&scalar, &vector) };
    let line = format!("{}HIPIFY_ANY_SCALAR_{side}({left}, {symbol}, {right});", file.line_end());
    let message = format!("HIP's element-wise operator would take every scalar that is not a `{scalar}`");
    let edit = Edit::insert(function.span().bytes().end, line);
    Some(
        Proposal::new(&RULE, operator.name_bytes(), message)
            .rewrite([edit])
            .supply(Pieces::named("call_scalar_operator")),
    )
}
