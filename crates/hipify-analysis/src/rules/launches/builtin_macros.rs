use crate::context::{File, Report};
use crate::syntax::Kind;
use crate::{Edit, Example, Finding, Rule, Severity, Style};

pub(super) static RULE: Rule = Rule {
    code: "builtin-macro",
    severity: Severity::Info,
    summary: "A thread index or dynamic shared memory, when the style asks for HIP's macros",
    explanation: "Only with `style = \"macros\"`. CUDA's spellings are valid HIP; the macros suit projects whose older \
        HIP code uses them.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n__global__ void k() { extern __shared__ unsigned int tile[]; tile[threadIdx.x] = gridDim.y; }\n",
        "#include <hip/hip_runtime.h>\n__global__ void k() { HIP_DYNAMIC_SHARED(unsigned int, tile) tile[hipThreadIdx_x] = hipGridDim_y; }\n",
    )
    .with(|settings| settings.style = Style::Macros),
    look_alikes: &[
        "int cells(dim3 gridDim, Launch l) { return gridDim.x * l.blockDim.x; }\n",
        "__global__ void k() { extern __shared__ __align__(16) char raw[]; }\n",
    ],
};

pub(crate) const BUILTINS: [&str; 4] = ["threadIdx", "blockIdx", "blockDim", "gridDim"];

fn is_wanted(file: &File) -> bool {
    file.settings.style == Style::Macros && !file.keeps_cuda_spelling()
}

/// `variable.axis` in the project's style.
pub(crate) fn component(file: &File, variable: &str, axis: &str) -> String {
    if is_wanted(file) && BUILTINS.contains(&variable) {
        format!("hip{}{}_{axis}", variable[..1].to_uppercase(), &variable[1..])
    } else {
        format!("{variable}.{axis}")
    }
}

pub(super) fn check(file: &File, report: &mut Report) {
    if !is_wanted(file) {
        return;
    }
    for builtin in BUILTINS {
        for at in file.uses(builtin).filter(|at| {
            file.punct(at + 1) == b'.' && file.is_any(at + 2, &["x", "y", "z"]) && !file.is(at - 1, "::")
        }) {
            let name = component(file, builtin, file.word(at + 2));
            report.push(
                Finding::new(&RULE, file.span(at..at + 3), format!("this becomes `{name}`")).replace(name),
            );
        }
    }
    for shared in file.uses("__shared__").filter(|at| file.is(at - 1, "extern")) {
        let is_type = |at: &usize| file.kind(*at) == Kind::Word || file.is_any(*at, &["::", "*"]);
        let Some(name) = (shared + 1..).take_while(is_type).last() else { continue };
        if name > shared + 1 && file.follows(name + 1, &["[", "]", ";"]) {
            let type_end = file.end(name - 1);
            let edits = [
                Edit::replace(file.start(shared - 1)..file.start(shared + 1), "HIP_DYNAMIC_SHARED("),
                Edit::replace(type_end..file.start(name), ", "),
                Edit::replace(file.span(name + 1..name + 4), ")"),
            ];
            report.push(
                Finding::new(&RULE, file.span(shared - 1..shared + 1), "this becomes `HIP_DYNAMIC_SHARED`")
                    .edits(edits),
            );
        }
    }
}
