use super::condition;
use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "compiler-guard",
    severity: Severity::Info,
    summary: "A test for NVIDIA's compiler",
    explanation: "HIP's compiler defines neither `__CUDACC__` nor `__NVCC__`, so it would take the arm that is meant for \
        host compilers. They become `__HIPCC__`. A chain that already has an arm for HIP is left alone.",
    example: Example::new(
        "#ifdef __CUDACC__\n#define SHARED_CODE __host__ __device__\n#endif\n",
        "#ifdef __HIPCC__\n#define SHARED_CODE __host__ __device__\n#endif\n",
    )
    .in_file("example.h"),
    look_alikes: &[
        "#if defined(__CUDACC__)\n#define VENDOR 1\n#elif defined(__HIPCC__)\n#define VENDOR 2\n#endif\n",
        "#if defined(__CUDACC__) || defined(__HIPCC__)\n#endif\n",
    ],
};

const MACROS: &[(&str, &str)] = &[
    ("__CUDACC__", "__HIPCC__"),
    ("__NVCC__", "__HIPCC__"),
    ("__CUDA__", "__HIP__"),
    ("__CUDACC_RTC__", "__HIPCC_RTC__"),
    ("__CUDACC_EXTENDED_LAMBDA__", "__HIPCC__"),
    ("__CUDACC_RELAXED_CONSTEXPR__", "__HIPCC__"),
];

pub(super) fn check(file: &File, report: &mut Report) {
    for (cuda, hip) in MACROS {
        for at in file.named(cuda).filter(|at| file.is_seen(*at)) {
            report.claim(at);
            let Some(chain) = condition::chain_testing(file, at) else { continue };
            let mut operands = chain.arms.iter().flat_map(|arm| file.chains.arms[*arm].opener.operands());
            // Defining it for an editor's sake must not make HIP's headers take a host compiler for their own.
            let is_for_editors = file.definitions(at).next().is_some()
                && file
                    .definitions(at)
                    .any(|definition| file.start(definition.name) < chain.end && definition.name > at);
            if !chain.knows_hip && !operands.any(|at| file.is(at, hip)) && !is_for_editors {
                let finding = Finding::new(
                    &RULE,
                    file.range(at),
                    format!("HIP's compiler defines `{hip}`, not `{cuda}`"),
                );
                report.push(condition::retarget(file, finding, at, hip));
            }
        }
    }
}
