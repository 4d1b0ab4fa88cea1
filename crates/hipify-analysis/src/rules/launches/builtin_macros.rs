use crate::port::File;
use crate::port::thread_index::{BUILT_IN_INDICES, component};
use crate::proposal::{OneSource, Proposal};
use crate::semantic::{ExprKind, Token};
use crate::{Edit, Example, Rule, Severity, Style};

pub(super) static RULE: Rule = Rule {
    code: "builtin-macro",
    severity: Severity::Info,
    summary: "A thread index or dynamic shared memory, when the style asks for HIP's macros",
    explanation: "Only with `style = \"macros\"`. CUDA's spellings are valid HIP; the macros suit projects whose older \
        HIP code uses them.",
    example: Example::new(
        "#include <cuda_runtime.h>\n\
         __global__ void k() { extern __shared__ unsigned int tile[]; tile[threadIdx.x] = gridDim.y; }\n",
        "#include <hip/hip_runtime.h>\n\
         __global__ void k() { HIP_DYNAMIC_SHARED(unsigned int, tile) tile[hipThreadIdx_x] = hipGridDim_y; }\n",
    )
    .with(|settings| settings.style = Style::Macros),
    look_alikes: &[
        "int cells(dim3 gridDim, Launch l) { return gridDim.x * l.blockDim.x; }\n",
        "__global__ void k() { extern __shared__ __align__(16) char raw[]; }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    if file.settings.style != Style::Macros {
        return;
    }
    let indices = BUILT_IN_INDICES.iter().flat_map(|name| file.uses(name)).filter_map(index_macro);
    let arrays = file.uses("__shared__").filter_map(dynamic_shared);
    proposals.extend(indices.chain(arrays).map(|proposal| proposal.in_one_source(OneSource::Nothing)));
}

fn index_macro(variable: Token) -> Option<Proposal> {
    let access = variable.expression().filter(|_| !variable.is_globally_qualified())?.parent()?;
    let ExprKind::Member { member, .. } = access.kind() else { return None };
    let name =
        member.is_any(&["x", "y", "z"]).then(|| component(Style::Macros, variable.text(), member.text()))?;
    Some(Proposal::new(&RULE, access.bytes(), format!("this becomes `{name}`")).rename(name))
}

/// `extern __shared__ T name[];`
fn dynamic_shared(shared: Token) -> Option<Proposal> {
    let name = shared.declared_in_statement().next()?;
    let tokens: Vec<_> = name.statement()?.tokens().collect();
    let [keyword, second, element @ .., variable, open, close, end] = &tokens[..] else { return None };
    let is_plain =
        keyword.is("extern") && *second == shared && *variable == name.name && open.is("[") && close.is("]");
    (is_plain && !element.iter().any(|token| token.is_any(&["(", ","]))).then_some(())?;
    let edits = [
        Edit::replace(keyword.bytes().start..element.first()?.bytes().start, "HIP_DYNAMIC_SHARED("),
        Edit::replace(element.last()?.bytes().end..variable.bytes().start, ", "),
        Edit::replace(open.through(*end).bytes(), ")"),
    ];
    Some(
        Proposal::new(&RULE, keyword.through(shared).bytes(), "this becomes `HIP_DYNAMIC_SHARED`")
            .rewrite(edits),
    )
}
