use hipify_mapping::Status;

use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "needs-rewrite",
    severity: Severity::Error,
    summary: "AMD has a counterpart, but it is no plain rename",
    explanation: "The counterpart does the same job with other arguments, descriptors or calling order, as all of \
        MIOpen does against cuDNN. Renaming would give code that fails to compile or computes something else, so \
        the name is left as written. Rewrite the call from the counterpart's documentation.",
    example: Example::new("void open(cudnnHandle_t* handle) { cudnnCreate(handle); }\n", ""),
    look_alikes: &["int cudnnCreate(int);\nint open() { return cudnnCreate(1); }\n"],
};

pub(super) fn check(file: &File, report: &mut Report) {
    for (first, entry, status) in super::listed(file) {
        let Status::Rewrite(counterpart) = status else { continue };
        let (cuda, library) = (entry.cuda, entry.library.hip_name());
        let message =
            format!("`{cuda}` needs a rewrite by hand: its counterpart in {library} is `{counterpart}`");
        let message = super::with_note(message, entry.note);
        let uses: Vec<_> = super::compiled(file, report, first).collect();
        report.extend(uses.into_iter().map(|at| Finding::new(&RULE, file.range(at), &message).entry(entry)));
    }
}
