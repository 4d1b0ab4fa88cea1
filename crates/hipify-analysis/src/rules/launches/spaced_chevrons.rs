use crate::context::{File, Report};
use crate::{Edit, Example, Finding, Rule, Severity};

pub(crate) static RULE: Rule = Rule {
    code: "spaced-chevrons",
    severity: Severity::Info,
    summary: "Spaces inside a launch's `<<<` or `>>>`",
    explanation: "nvcc accepts the spaces that some formatters put there, and HIP's compiler does not.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\nvoid run() { fill << <1, 64 >> > (0); }\n",
        "#include <hip/hip_runtime.h>\nvoid run() { fill <<<1, 64 >>> (0); }\n",
    ),
    look_alikes: &[
        "void run() { fill<<<1 << 2, 64 >> 1>>>(0); }\n",
        "template <class T> struct A { friend Out& operator<< <T>(Out&, A<B<C<T> > >); };\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    for launch in file.launches() {
        let halves = [(&launch.opening, "<<<"), (&launch.closing, ">>>")];
        let spaced = halves.into_iter().filter(|(tokens, _)| tokens.len() > 1);
        let edits: Vec<_> =
            spaced.map(|(tokens, joined)| Edit::replace(file.span(tokens.clone()), joined)).collect();
        if let Some(first) = edits.first().filter(|_| !report.is_claimed(launch.opening.start)) {
            report.push(
                Finding::new(&RULE, first.range.clone(), "HIP needs `<<<` and `>>>` without spaces")
                    .edits(edits)
                    .for_both_vendors(),
            );
        }
    }
}
