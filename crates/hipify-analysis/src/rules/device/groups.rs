//! Finds the uses of members of the cooperative groups' namespace.

use crate::context::File;

const NAMESPACE: &str = "cooperative_groups";

/// Whether `scope` names that namespace. An alias from a header is known by its customary name.
fn is_namespace(file: &File, scope: usize) -> bool {
    let is_alias = || {
        let mut targets = file.named(NAMESPACE).take(64).map(|at| file.operand_start(at));
        targets.any(|start| file.punct(start - 1) == b'=' && file.text(start - 2) == file.text(scope))
    };
    file.is(scope, NAMESPACE)
        || is_alias()
        || file.is(scope, "experimental")
        || file.is(scope, "cg") && sees_header(file)
}

fn sees_header(file: &File) -> bool {
    file.sees_include(|path| path.contains(NAMESPACE))
}

pub(super) fn is_mentioned(file: &File) -> bool {
    file.mentions(NAMESPACE) || sees_header(file)
}

/// The uses of `name` as a member of the namespace, with a qualifier or through a using-directive.
pub(super) fn uses<'f>(file: &'f File, name: &str) -> impl Iterator<Item = usize> + use<'f> {
    let first = file.first(name.as_bytes()).unwrap_or(0);
    let is_imported = first != 0
        && file.named("using").any(|at| {
            file.is(at + 1, "namespace")
                && (at + 2..at + 6).any(|word| file.is(word + 1, ";") && is_namespace(file, word))
        });
    file.occurrences(first).filter(move |at| {
        let is_groups = match file.qualifier(*at) {
            Some(scope) => is_namespace(file, scope),
            // Argument-dependent lookup finds a function whose first argument is a group.
            None => {
                let takes_group = || {
                    let declared = file.declared_type(at + 2).filter(|_| file.punct(at + 1) == b'(');
                    declared.is_some_and(|name| {
                        file.word(name).ends_with("_group") || file.is(name, "thread_block")
                    })
                };
                !file.is_member(*at) && (is_imported || takes_group())
            }
        };
        is_groups && file.is_seen(*at) && file.is_compiled_text(*at)
    })
}
