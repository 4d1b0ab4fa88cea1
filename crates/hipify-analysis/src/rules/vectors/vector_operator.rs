use crate::context::{File, Report};
use crate::support::Pieces;
use crate::syntax::{Function, Kind, Space, Tokens, vector_type};
use crate::{Edit, Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "vector-operator",
    severity: Severity::Info,
    summary: "An operator on `float4` or its kin that clashes with HIP's own",
    explanation: "CUDA's vector types have no operators, so projects write their own. HIP has element-wise ones, and \
        `*`, `/` and the compound assignments between two vectors become ambiguous. An operator that is element-wise \
        too is kept for NVIDIA builds only. Any other, such as a complex product, is marked so that HIP's compiler \
        prefers it: deleting it would change the results.",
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

pub(super) const MARK: &str = "HIPIFY_PREFERRED";

pub(super) fn check(file: &File, report: &mut Report) {
    if !file.mentions("operator") || !file.sees_library(hipify_mapping::Library::Runtime) {
        return;
    }
    for function in file.functions().iter().filter(|function| file.is(function.name, "operator")) {
        let Some(operands) = clashing_operands(file, function) else { continue };
        let range = file.span(function.name..function.name + 2);
        let bytes = file.span(function.head.start..function.body.end);
        let guard =
            is_element_wise(file, function, &operands).then(|| super::for_nvidia_only(file, bytes.clone()));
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

struct Operands<'f> {
    names: [&'f str; 2],
    length: usize,
}

/// HIP's other operators are templates, which lose to the project's. So does any of HIP's to one that is
/// for the device alone.
fn clashing_operands<'f>(file: &'f File, function: &Function) -> Option<Operands<'f>> {
    let is_marked = file.is(function.head.end - 1, MARK) || file.is(function.head.start, "template");
    if !file.is_any(function.name + 1, &["*", "/", "+=", "-=", "*=", "/="])
        || is_marked
        || function.space == Space::Device
    {
        return None;
    }
    let [left, right] = <[Tokens; 2]>::try_from(file.parameters(function.parameters.clone())).ok()?;
    let vector = |parameter: &Tokens| {
        parameter.clone().find(|at| !file.is(*at, "const")).and_then(|at| Some((at, vector_of(file, at)?)))
    };
    let ((spelled, left_type), (_, right_type)) = (vector(&left)?, vector(&right)?);
    let is_own =
        file.named(file.word(spelled)).any(|at| file.is(at - 1, "struct") && file.punct(at + 1) == b'{');
    let names = [file.word(left.end - 1), file.word(right.end - 1)];
    (left_type == right_type && !is_own).then_some(Operands { names, length: left_type.1 as usize })
}

fn vector_of<'f>(file: &'f File, at: usize) -> Option<(&'f str, i64)> {
    match super::converted(file, at) {
        b"hipComplex" | b"hipFloatComplex" | b"hipfftComplex" => vector_type("float2"),
        b"hipDoubleComplex" | b"hipfftDoubleComplex" => vector_type("double2"),
        _ => vector_type(file.word(at)),
    }
}

/// Whether the body is `a.x op b.x` for each component in order, and only builds a result around that.
fn is_element_wise(file: &File, function: &Function, operands: &Operands) -> bool {
    let operator = file.word(function.name + 1);
    let (plain, [left, right]) = (&operator[..1], operands.names);
    let mut components = ["x", "y", "z", "w"][..operands.length].iter().peekable();
    let mut at = function.body.start;
    while at < function.body.end {
        let component = components.peek().map_or("", |component| **component);
        let assigns = |target: &str| file.follows(at, &[target, ".", component, "="]);
        let start = if operator == plain && assigns(file.word(at)) || assigns(left) { at + 4 } else { at };
        let spelled = if start == at { operator } else { plain };
        if file.follows(start, &[left, ".", component, spelled, right, ".", component]) {
            components.next();
            at = start + 7;
        } else if matches!(file.punct(at), b'{' | b'}' | b'(' | b')' | b',' | b';' | b'=')
            || file.kind(at) == Kind::Word
                && (file.punct(at + 1) != b'('
                    || file.is(at, "return")
                    || vector_type(file.word(at).trim_start_matches("make_")).is_some())
        {
            at += 1;
        } else {
            return false;
        }
    }
    components.next().is_none()
}
