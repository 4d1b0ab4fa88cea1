use hipify_mapping::Library;

use super::operands::COMPONENTS;
use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::{Element, Expr, ExprKind, Token, Type};
use crate::{Edit, Example, FileKind, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "vector-braces",
    severity: Severity::Info,
    summary: "A vector that is written as the plain struct that it is in CUDA",
    explanation: "Braces that leave components out set them to 0 in CUDA. HIP's constructors want them all, and copy a \
        single value into every component. The fix writes the zeros, gives each element of an array its own braces, \
        and drops designators and the word `struct`.",
    example: Example::new(
        "#include <cuda_runtime.h>\nfloat4 east{1.f};\nfloat4 sums[8] = {0};\n\
         int2 steps[] = {1, 0, 0, 1};\nstruct int2 at = {.x = 3};\n",
        "#include <hip/hip_runtime.h>\nfloat4 east{1.f, 0, 0, 0};\nfloat4 sums[8] = {};\n\
         int2 steps[] = {{1, 0}, {0, 1}};\nint2 at = {3, 0};\n",
    ),
    look_alikes: &[
        "float2 a = {1, 2}, none{};\nfloat2 copy{a};\nfloat2 pair[2] = {a, {3, 4}};\nfloat2 get() { return a; }\n",
        "struct float2 { float x, y; };\nstruct float2 origin = {0};\n",
        "struct Point : float2 { float weight; };\nauto get() -> float2 { return make(1); }\n",
    ],
};

/// Of structs and arrays in one another.
const DEEPEST: usize = 8;

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    if !file.sees_library(Library::Runtime) || !file.dialect().may_be_from_cuda() {
        return;
    }
    proposals.extend(file.elaborated_vector_types().filter_map(elaborated));
    for braces in file.vector_initializer_candidates().filter(|_| file.kind != FileKind::C) {
        let mut repair = Repair::default();
        repair.visit(braces, &braces.destination_type(), DEEPEST);
        let proposal = |message| Proposal::new(&RULE, braces.span().first().bytes(), message);
        proposals.push(if repair.skips_component {
            proposal("HIP's vectors take no designators: give every component, in order")
                .severity(Severity::Error)
        } else if !repair.edits.is_empty() {
            proposal("HIP's vectors are initialised with every component, in order")
                .rewrite(repair.edits)
                .for_both_vendors()
        } else if repair.has_unknown_value {
            proposal("if this value is a number, give the vector's other components too")
                .severity(Severity::Warning)
        } else {
            continue;
        });
    }
}

fn elaborated(name: Token) -> Option<Proposal> {
    let keyword = name.struct_keyword()?;
    let proposal =
        Proposal::new(&RULE, keyword.through(name).bytes(), "HIP's vector types are typedefs, not structs");
    Some(match name.forward_declaration() {
        Some(_) => proposal.severity(Severity::Error),
        None => {
            proposal.rewrite([Edit::delete(keyword.bytes().start..name.bytes().start)]).for_both_vendors()
        }
    })
}

#[derive(Default)]
struct Repair {
    edits: Vec<Edit>,
    skips_component: bool,
    /// A single value, which may be a vector or a number.
    has_unknown_value: bool,
}

impl Repair {
    fn visit(&mut self, braces: Expr, ty: &Type, depth: usize) {
        let seen_from = braces.span().first();
        if !matches!(braces.kind(), ExprKind::Braces) || !holds_vectors(ty, seen_from, depth) {
            return;
        }
        let Some(elements) = braces.elements().filter(|elements| !elements.is_empty()) else { return };
        match ty {
            _ if let Some(length) = ty.vector_length() => self.complete(&elements, length),
            Type::Array { length: Some(_), .. } if is_zero(braces) => {
                self.edits.push(Edit::delete(seen_from.bytes().end..braces.span().last().bytes().start));
            }
            Type::Array { of, .. } => match of.vector_length() {
                Some(length) if elements.iter().all(|it| it.value.ty().is_arithmetic()) => {
                    self.group(&elements, length)
                }
                _ => elements.iter().for_each(|element| self.visit(element.value, of, depth - 1)),
            },
            _ if is_sequence(ty) => {
                elements.iter().for_each(|it| self.visit(it.value, &ty.pointee(), depth - 1))
            }
            _ => {
                let members = ty.aggregate_members(seen_from).unwrap_or_default();
                // Past a designator, or a member without braces of its own, positions say nothing.
                let lines_up = |(element, member): &(&Element, Type)| {
                    element.designator.is_none()
                        && (member.is_arithmetic() || !element.value.ty().is_arithmetic())
                };
                elements
                    .iter()
                    .zip(members)
                    .take_while(lines_up)
                    .for_each(|(it, member)| self.visit(it.value, &member, depth - 1));
            }
        }
    }

    /// Makes one vector's list whole.
    fn complete(&mut self, elements: &[Element], length: usize) {
        for (element, component) in elements.iter().zip(COMPONENTS) {
            let Some(designator) = element.designator else { continue };
            self.skips_component |= !designator.is(component);
            self.edits.push(Edit::delete(element.span.bytes().start..element.value.bytes().start));
        }
        let are_components = match elements {
            _ if elements.len() >= length || elements.iter().any(|it| it.value.may_be_list()) => false,
            [only] if only.designator.is_none() => {
                let ty = only.value.ty();
                self.has_unknown_value |= ty == Type::Unknown;
                ty.is_arithmetic()
            }
            _ => true,
        };
        if let Some(last) = elements.last().filter(|_| are_components) {
            let [_, zeros] = Edit::wrap(
                elements[0].span.bytes().start - 1..last.span.bytes().end,
                "",
                ", 0".repeat(length - elements.len()),
            );
            self.edits.push(zeros);
        }
    }

    /// Puts braces around each vector of a flat list.
    fn group(&mut self, elements: &[Element], length: usize) {
        for vector in elements.chunks(length) {
            let bytes = vector[0].span.bytes().start..vector[vector.len() - 1].span.bytes().end;
            self.edits.extend(Edit::wrap(bytes, "{", ", 0".repeat(length - vector.len()) + "}"));
        }
    }
}

fn holds_vectors(ty: &Type, seen_from: Token, depth: usize) -> bool {
    let holds = |part: &Type| holds_vectors(part, seen_from, depth - 1);
    match ty {
        _ if depth == 0 => false,
        Type::Array { of, .. } => holds(of),
        _ if is_sequence(ty) => holds(&ty.pointee()),
        // One level of members keeps the cost of a wide struct low.
        Type::Class(_) => ty
            .aggregate_members(seen_from)
            .is_some_and(|it| it.iter().any(|it| holds_vectors(it, seen_from, depth.min(3) - 1))),
        _ => ty.vector_length().is_some(),
    }
}

/// A container whose braces hold its elements.
fn is_sequence(ty: &Type) -> bool {
    matches!(
        ty.external_name(),
        Some("vector" | "host_vector" | "device_vector" | "deque" | "list" | "initializer_list")
    )
}

/// `{0}` or `{{0.f}}`
fn is_zero(braces: Expr) -> bool {
    let mut values = braces.span().tokens().filter(|token| !token.is_any(&["{", "}"]));
    let is_zero = |value: Token| {
        value.is_number() && value.text().trim_end_matches(['f', 'F', 'u', 'U']).parse() == Ok(0.0)
    };
    values.next().is_some_and(is_zero) && values.next().is_none()
}
