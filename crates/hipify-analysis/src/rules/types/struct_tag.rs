use hipify_mapping::{TYPES, TypeTrait};

use crate::port::File;
use crate::proposal::{Proposal, Specificity};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "struct-tag",
    severity: Severity::Info,
    summary: "The tag of a struct or enum whose HIP name is only a typedef",
    explanation: "`struct` or `enum` before a typedef is an error in C++, and names another type in C. The fix writes \
        HIP's tag, which also works in a header that comes before HIP's.",
    example: Example::new(
        "#include <cuda_runtime.h>\nstruct cudaGraphicsResource* shared;\n",
        "#include <hip/hip_runtime.h>\nstruct _hipGraphicsResource* shared;\n",
    ),
    look_alikes: &["cudaGraphicsResource* shared;\nstruct cudaExtent size;\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for (word, hip) in file.hip_names() {
        let Some(tag) = TYPES.find(hip, TypeTrait::Typedef, file.settings.rocm).and_then(|row| row.value)
        else {
            continue;
        };
        // In C++ a bare declaration of the tag declares the plain name too.
        for name in word.uses().filter(|name| name.is_tag()) {
            let proposal = Proposal::new(
                &RULE,
                name.bytes(),
                format!("`{hip}` is a typedef in HIP; its tag is `{tag}`"),
            );
            let proposal =
                proposal.library(word.entry.map(|entry| entry.library)).specificity(Specificity::Construct);
            proposals.push(match name.forward_declaration() {
                Some(_) => proposal.rename(format!("{tag}; typedef struct {tag} {hip}")),
                None => proposal.rename(tag),
            });
        }
    }
}
