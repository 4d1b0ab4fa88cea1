use crate::port::File;
use crate::proposal::{Proposal, Specificity};
use crate::{Edit, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "spaced-chevrons",
    severity: Severity::Info,
    summary: "Spaces inside a launch's `<<<` or `>>>`",
    explanation: "nvcc accepts the spaces that some formatters put there, and HIP's compiler does not.",
    example: Example::new(
        "#include <cuda_runtime.h>\n__global__ void fill(int value) {}\n\
         void run() { fill << <1, 64 >> > (0); }\n",
        "#include <hip/hip_runtime.h>\n__global__ void fill(int value) {}\n\
         void run() { fill <<<1, 64 >>> (0); }\n",
    ),
    look_alikes: &[
        "void run() { fill<<<1 << 2, 64 >> 1>>>(0); }\n",
        "template <class T> struct A { friend Out& operator<< <T>(Out&, A<B<C<T> > >); };\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for launch in file.launches() {
        let edits: Vec<_> =
            launch.spaced_chevrons().map(|(half, joined)| Edit::replace(half.bytes(), joined)).collect();
        let Some(first) = edits.first().map(|edit| edit.range.clone()) else { continue };
        let proposal = Proposal::new(&RULE, first, "HIP needs `<<<` and `>>>` without spaces");
        proposals.push(
            proposal.subject(launch.opening.bytes(), Specificity::Name).rewrite(edits).for_both_vendors(),
        );
    }
}
