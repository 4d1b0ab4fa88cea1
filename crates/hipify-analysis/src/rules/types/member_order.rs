use hipify_mapping::{FIELDS, Layout};

use crate::port::File;
use crate::proposal::{Action, Proposal, Specificity};
use crate::semantic::{Element, Expr, ExprKind, Span, Token};
use crate::{Edit, Example, FileKind, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "member-order",
    severity: Severity::Info,
    summary: "An initialiser of a struct whose members HIP has in another order",
    explanation: "Values that are given by position would compile, and go to other members. The fix names each member, \
        in HIP's order. It is an error if a value has no member in HIP, or if two values have side effects.",
    example: Example::new(
        "#include <cuda_runtime.h>\ncudaMemsetParams fill(int* cells) { return cudaMemsetParams{cells, 0, 7, 4, 16, 1}; }\n",
        "#include <hip/hip_runtime.h>\nhipMemsetParams fill(int* cells) { return hipMemsetParams{.dst = cells, \
         .elementSize = 4, .height = 1, .pitch = 0, .value = 7, .width = 16}; }\n",
    ),
    look_alikes: &[
        "cudaMemsetParams none = {0}, empty = {};\nhipMemsetParams hips = {nullptr, 4, 1, 0, 7, 16};\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for word in file.api_words() {
        let Some(layout) =
            word.entry.and_then(|entry| hipify_mapping::layout(entry.cuda, file.settings.rocm))
        else {
            continue;
        };
        for name in word.uses() {
            let aliases = name.declared_with().into_iter().filter(|it| it.is_type());
            let names = aliases.flat_map(|alias| file.occurrences(alias.name.text())).chain([name]);
            let mut initializers: Vec<_> = names.flat_map(Token::initializers).collect();
            initializers.sort_by_key(|braces| braces.bytes().start);
            initializers.dedup();
            let all: Vec<_> =
                initializers.into_iter().filter_map(|braces| proposal(file, braces, layout)).collect();
            // A refusal keeps CUDA's name, since with HIP's the values would pass for being in HIP's order.
            if all.iter().any(Proposal::is_report) {
                let refusal = all.into_iter().find(Proposal::is_report);
                proposals.extend(refusal.map(|it| it.subject(name.bytes(), Specificity::Construct)));
            } else {
                proposals.extend(all);
            }
        }
    }
}

fn proposal(file: &File, braces: Expr, layout: &Layout) -> Option<Proposal> {
    let opening = braces.span().first().bytes();
    let proposal = |message: &str| {
        Proposal::new(
            &RULE,
            opening.clone(),
            format!("HIP orders the members of `{}` differently{message}", layout.cuda),
        )
    };
    let refusal =
        |why: &str| Some(proposal(&format!(", and {why}; assign them by name")).severity(Severity::Error));
    let Some(elements) = braces.elements() else { return refusal("this initialiser cannot be read") };
    let is_zero = |element: &Element| element.value.is_null() || element.value.constant() == Some(0);
    let is_named = elements.iter().all(|element| element.designator.is_some());
    if elements.iter().all(is_zero) && !is_named || is_named && file.kind == FileKind::C {
        return None;
    }
    let (mut placed, mut next) = (Vec::new(), 0);
    for element in &elements {
        let named =
            element.designator.and_then(|name| layout.cuda_order.iter().position(|member| name.is(member)));
        let position = named.unwrap_or(next);
        next = position + 1;
        match layout.cuda_order.get(position).and_then(|member| position_in_hip(layout, member)) {
            _ if element.value.may_be_list() => return refusal("a macro hides how many values there are"),
            Some(in_hip) => placed.push((in_hip, position, element.value)),
            None if is_zero(element) => {}
            None => return refusal("one of these values has no member of its own there"),
        }
    }
    let is_in_place =
        if is_named { placed.is_sorted_by_key(|it| it.0) } else { placed.iter().all(|it| it.0 == it.1) };
    if is_in_place && placed.len() == elements.len() {
        return None;
    }
    if placed.iter().filter(|(.., value)| has_effect(*value)).count() > 1 {
        return refusal("the order of these values' side effects would change");
    }
    placed.sort_by_key(|(in_hip, ..)| *in_hip);
    let mut texts = placed.iter().map(|(in_hip, _, value)| {
        format!(".{} = {}", layout.hip_order[*in_hip], converted(file, value.span()))
    });
    let mut edits: Vec<_> = elements
        .iter()
        .zip(texts.by_ref())
        .map(|(place, text)| Edit::replace(place.span.bytes(), text))
        .collect();
    let (last_kept, last) = (edits.last()?.range.end, elements.last()?.span.bytes().end);
    edits.extend((last_kept < last).then(|| Edit::delete(last_kept..last)));
    Some(Proposal { action: Action::Replace(edits), ..proposal("") })
}

fn position_in_hip(layout: &Layout, member: &str) -> Option<usize> {
    let renamed = FIELDS.iter().find(|field| field.cuda == member && layout.cuda.starts_with(field.owner));
    let name = renamed.map_or(Some(member), |field| field.hip)?;
    layout.hip_order.iter().position(|member| *member == name)
}

fn has_effect(value: Expr) -> bool {
    match value.kind() {
        ExprKind::Call(call) if call.name().is_some_and(|name| name.is("dim3")) => {
            call.arguments().into_iter().any(has_effect)
        }
        _ => value.may_have_effect(),
    }
}

/// A value that moves takes its renames with it.
fn converted(file: &File, value: Span) -> String {
    let (mut text, mut end) = (String::new(), value.bytes().start);
    for token in value.tokens() {
        text += &String::from_utf8_lossy(&file.text()[end..token.bytes().start]);
        text += file.converted(token);
        end = token.bytes().end;
    }
    text
}
