use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "renamed-file",
    severity: Severity::Info,
    summary: "An include of a `.cu` file that becomes `.hip`",
    explanation: "Only when the conversion renames files. A file that would take the name of another keeps its own, \
        and so does its include. So does a file that is not in the project.",
    example: Example::new("", "").with(|settings| settings.rename_files = true),
    look_alikes: &["#include \"kernels.cuh\"\n#include \"generated.cu\"\n"],
};

pub(super) fn check(file: &File, report: &mut Report) {
    const OLD: &str = ".cu";
    for include in file
        .includes()
        .filter(|include| file.settings.rename_files && include.path.to_ascii_lowercase().ends_with(OLD))
    {
        let included = file
            .project
            .resolve(file.path, &include.path, include.quoted)
            .map(|index| file.project.path(index));
        if included.is_some_and(|path| file.project.facts(&path.with_extension("hip")).is_none()) {
            let message = format!("`{}` becomes a `.hip` file", include.path);
            report.push(
                Finding::new(&RULE, include.range.end - OLD.len()..include.range.end, message)
                    .replace(".hip")
                    .for_both_vendors(),
            );
        }
    }
}
