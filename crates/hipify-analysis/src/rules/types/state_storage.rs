use hipify_mapping::{Library, TYPES, TypeTrait};

use crate::port::File;
use crate::port::names::pieces_for;
use crate::proposal::Proposal;
use crate::semantic::{Declaration, Token, Type};
use crate::{Edit, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "state-storage",
    severity: Severity::Info,
    summary: "A cuRAND state in a `__shared__` or `__device__` variable",
    explanation: "hipRAND's states have constructors, which such a variable may not have. The fix gives it storage of \
        the same size that is not initialised, and that converts to the state or to a pointer to the first one. A state \
        inside a struct, or one of several variables in a declaration, is an error.",
    example: Example::new(
        "#include <curand_kernel.h>\n__device__ curandState states[64];\n",
        "#include <hip/hip_runtime.h>\n#include <hiprand/hiprand_kernel.h>\n#include \"hipify_support.h\"\n\
         __device__ hipify::uninitialized<hiprandState[64]> states;\n",
    ),
    look_alikes: &["#include <curand_kernel.h>\n__device__ curandState* states;\n\
        __device__ curandState next(curandState state) { extern __shared__ curandState all[]; return state; }\n"],
};

const WRAPPER: &str = "hipify::uninitialized";

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let is_state = |hip: &str| TYPES.find(hip, TypeTrait::Constructed, file.settings.rocm).is_some();
    if !file.sees_library(Library::Rand) && !file.hip_names().any(|(_, hip)| is_state(hip)) {
        return;
    }
    for space in
        ["__shared__", "__device__", "__constant__"].into_iter().flat_map(|space| file.occurrences(space))
    {
        let variables: Vec<_> = space.declared_with().into_iter().filter(|it| !it.is_function()).collect();
        for variable in &variables {
            let is_dynamic = space.is("__shared__") && variable.has_specifier("extern");
            let element = element_type(variable.ty());
            if is_dynamic || !holds_state(&element, space, &is_state, 0) {
                continue;
            }
            let message =
                "hipRAND's states have constructors, which a variable in the GPU's memory may not have";
            let edits =
                wrapped(*variable).filter(|_| variables.len() == 1 && element.external_name().is_some());
            let proposal = match edits {
                Some(edits) => Proposal::new(&RULE, variable.name.bytes(), message)
                    .rewrite(edits)
                    .supply(pieces_for(WRAPPER)),
                None => Proposal::new(
                    &RULE,
                    variable.name.bytes(),
                    format!("{message}; declare the states by themselves"),
                )
                .severity(Severity::Error),
            };
            proposals.push(proposal.library(Library::Rand));
        }
    }
}

fn element_type(ty: Type) -> Type {
    if let Type::Array { of, .. } = &ty { element_type(Type::clone(of)) } else { ty }
}

fn holds_state(ty: &Type, seen_from: Token, is_state: &impl Fn(&str) -> bool, depth: usize) -> bool {
    const DEEPEST: usize = 4;
    let mut members = ty.aggregate_members(seen_from).into_iter().flatten().filter(|_| depth < DEEPEST);
    ty.external_name().is_some_and(is_state)
        || members.any(|member| holds_state(&element_type(member), seen_from, is_state, depth + 1))
}

fn wrapped(variable: Declaration) -> Option<Vec<Edit>> {
    let bounds = variable.array_bounds();
    let closing = format!("{}>", bounds.map(|bounds| bounds.text()).unwrap_or_default());
    let mut edits = Vec::from(Edit::wrap(variable.base_type_span()?.bytes(), format!("{WRAPPER}<"), closing));
    edits.extend(bounds.map(|bounds| Edit::delete(bounds.bytes())));
    variable.initializer().is_none().then_some(edits)
}
