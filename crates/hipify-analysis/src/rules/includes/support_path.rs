use crate::fixes::support_include::{self, way};
use crate::index::SupportPlace;
use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::Include;
use crate::{Edit, Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "support-path",
    severity: Severity::Warning,
    summary: "An include that does not lead to the support header",
    explanation: "The support header is included by a relative path. That path breaks when the file or the header moves, \
        and when a compiler reads the file through a link in another folder. The fix spells it anew, with one \
        `__has_include` test for each such link. It also follows a change of the `support-header` setting.",
    example: Example::new("", ""),
    look_alikes: &["#include \"hipify_support.h\"\n#include <mylib/hipify_support.h>\n"],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let includes: Vec<_> = support_include::includes(file).filter(|include| include.quoted).collect();
    if includes.is_empty() || !file.index.layout().has_all_files {
        return;
    }
    let own = way(file.path, file.index.support_path());
    let is_missing = |path: &String| includes.iter().all(|include| include.path != **path);
    let mut paths = support_include::paths(file);
    paths.retain(|path| *path == own || is_missing(path));
    for include in &includes {
        let message = if include.path == own && paths.len() > 1 {
            "through a link to this file, this path leads nowhere".to_owned()
        } else if is_missing(&own) && is_astray(file, include) {
            format!("the support header is {}", file.index.support_path().display())
        } else {
            continue;
        };
        let edit = Edit::replace(include.directive.clone(), support_include::directive(file, &paths));
        // The header at the new place must hold what the old one did.
        let pieces = support_include::pieces_behind(file, include);
        let proposal = Proposal::new(&RULE, include.bytes.clone(), message);
        proposals.push(proposal.rewrite([edit]).supply(pieces).for_both_vendors());
    }
}

/// Whether the include leads nowhere from the file, or to another header than the one that the user chose.
fn is_astray(file: &File, include: &Include) -> bool {
    let leads_to = |found| way(file.path, file.index.path(found)) == include.path.trim_start_matches("./");
    if file.resolve(include).is_some_and(leads_to) {
        return matches!(file.index.layout().support_place, SupportPlace::Chosen(_));
    }
    // A path such as `mylib/hipify_support.h` is meant for the include path.
    include.path.starts_with("../") || !include.path.contains('/')
}
