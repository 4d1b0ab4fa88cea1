use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::{Include, Token};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "taken-by-hip",
    severity: Severity::Error,
    summary: "A name of the project's that HIP's headers define as a macro",
    explanation: "HIP's runtime header leaks a few macros with everyday names. A variable of such a name does not \
        compile, and a macro is replaced by HIP's if the header comes later. Rename it.",
    example: Example::new(
        "#include <cuda_runtime.h>\nconst unsigned MASK1 = 0x55555555;\n",
        "#include <hip/hip_runtime.h>\nconst unsigned MASK1 = 0x55555555;\n",
    ),
    look_alikes: &[
        "#include <cuda_runtime.h>\n#define MASK1 0x55555555\n",
        "#undef MASK1\nconst unsigned MASK1 = 1;\n",
    ],
};

const MACROS: &[&str] = &["MASK1", "MASK2"];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for name in MACROS.iter().filter(|name| file.mentions(name) && file.is_gpu_code()) {
        if file.occurrences(name).any(Token::is_undefined_here) {
            continue;
        }
        let is_gpu_header = |include: &Include| {
            include.path.starts_with("hip/") || hipify_mapping::include(&include.path).is_some()
        };
        let first_header = file.includes().find(is_gpu_header).map(|include| include.bytes.start);
        for declaration in file.occurrences(name).filter_map(Token::as_declaration) {
            let proposal = Proposal::new(
                &RULE,
                declaration.name.bytes(),
                format!("HIP defines a macro `{name}`; rename this one"),
            );
            if !declaration.is_macro() {
                proposals.push(proposal);
            } else if first_header > Some(declaration.name.bytes().start) {
                proposals.push(proposal.severity(Severity::Warning));
            }
        }
    }
}
