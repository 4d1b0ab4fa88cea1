use crate::context::{File, Report};
use crate::rules::launches::builtin_macros::{BUILTINS, component};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "uint3-conversion",
    severity: Severity::Info,
    summary: "A `uint3` where a `dim3` is wanted, or a thread index where a `uint3` is",
    explanation: "CUDA converts between `uint3`, `dim3` and the built-in indices by itself, and HIP does not. The fix \
        spells out the three components.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n__global__ void k() { uint3 t = threadIdx; }\nvoid run(uint3 block) { k<<<1, block>>>(); }\n",
        "#include <hip/hip_runtime.h>\n__global__ void k() { uint3 t = make_uint3(threadIdx.x, threadIdx.y, threadIdx.z); }\nvoid run(uint3 block) { k<<<1, dim3(block.x, block.y, block.z)>>>(); }\n",
    ),
    look_alikes: &["void run(dim3 block, uint3 size) { k<<<size.x, block>>>(size); uint3 copy = size; }\n"],
};

pub(super) fn check(file: &File, report: &mut Report) {
    if !file.mentions("uint3") {
        return;
    }
    let has_type = |variable: usize, wanted: &str| {
        file.declared_type(variable).is_some_and(|declared| file.is(declared, wanted))
    };
    let mut convert = |at: usize, constructor: &str| {
        let name = file.word(at);
        let finding =
            Finding::new(&RULE, file.range(at), format!("HIP does not convert `{name}` by itself here"));
        let components = ["x", "y", "z"].map(|axis| component(file, name, axis)).join(", ");
        report.push(finding.replace(format!("{constructor}({components})")).for_both_vendors());
    };
    let settings =
        file.launches().iter().flat_map(|launch| file.parameters(launch.configuration()).into_iter().take(2));
    settings
        .filter(|setting| setting.len() == 1 && has_type(setting.start, "uint3"))
        .for_each(|setting| convert(setting.start, "dim3"));
    // The value in `type name = value;`.
    let values = |spelled| {
        file.named(spelled)
            .filter(|at| file.punct(at + 2) == b'=' && file.punct(at + 4) == b';')
            .map(|at| at + 3)
    };
    values("dim3").filter(|at| has_type(*at, "uint3")).for_each(|at| convert(at, "dim3"));
    let is_dim3 = |at: &usize| file.is_any(*at, &BUILTINS) || has_type(*at, "dim3");
    values("uint3").filter(is_dim3).for_each(|at| convert(at, "make_uint3"));
}
