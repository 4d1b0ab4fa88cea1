use hipify_mapping::Status;

use crate::port::File;
use crate::port::names::with_note;
use crate::proposal::{Proposal, Specificity};
use crate::semantic::Token;
use crate::{Example, Rule, Severity};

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

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for (word, entry, status) in file.listed_names() {
        let Status::Rewrite(counterpart) = status else { continue };
        let (cuda, library) = (entry.cuda, entry.library.hip_name());
        let message = with_note(
            format!("`{cuda}` needs a rewrite by hand: its counterpart in {library} is `{counterpart}`"),
            entry.note,
        );
        let proposal = |name: Token| {
            Proposal::new(&RULE, name.bytes(), &message).entry(entry).specificity(Specificity::Name)
        };
        proposals.extend(file.compiled_name_uses(word).map(proposal));
    }
}
