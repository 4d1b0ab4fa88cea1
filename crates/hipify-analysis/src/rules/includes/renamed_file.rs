use crate::port::File;
use crate::proposal::Proposal;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "renamed-file",
    severity: Severity::Info,
    summary: "An include of a `.cu` file that becomes `.hip`",
    explanation: "Only when the conversion renames files. A file that would take the name of another keeps its own, \
        and so does its include. So does a file that is not in the project.",
    example: Example::new("", "").with(|settings| settings.rename_files = true),
    look_alikes: &["#include \"kernels.cuh\"\n#include \"generated.cu\"\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    const OLD: &str = ".cu";
    for include in file
        .includes()
        .filter(|include| file.settings.rename_files && include.path.to_ascii_lowercase().ends_with(OLD))
    {
        let new_path = file.resolve(&include).map(|included| file.index.path(included).with_extension("hip"));
        if new_path.is_some_and(|path| file.index.id_of(&path).is_none()) {
            let (ending, message) = (
                include.bytes.end - OLD.len()..include.bytes.end,
                format!("`{}` becomes a `.hip` file", include.path),
            );
            proposals.push(Proposal::new(&RULE, ending, message).rename(".hip").for_both_vendors());
        }
    }
}
