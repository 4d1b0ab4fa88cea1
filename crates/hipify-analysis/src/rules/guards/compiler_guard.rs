use crate::fixes::condition;
use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::Branch;
use crate::{Example, Rule, Severity};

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

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for (cuda, hip) in MACROS {
        for name in file.occurrences(cuda) {
            let Some(conditional) = name.test().map(|test| test.branch.conditional()) else { continue };
            // Defining it for an editor's sake must not make HIP's headers take a host compiler for their own.
            let defines_it = conditional.branches().flat_map(Branch::macros).any(|it| it.name.is(cuda));
            if !conditional.mentions_hip() && !conditional.names().any(|other| other.is(hip)) && !defines_it {
                let proposal = Proposal::new(
                    &RULE,
                    name.bytes(),
                    format!("HIP's compiler defines `{hip}`, not `{cuda}`"),
                );
                proposals.push(condition::retarget(proposal, name, hip));
            }
        }
    }
}
