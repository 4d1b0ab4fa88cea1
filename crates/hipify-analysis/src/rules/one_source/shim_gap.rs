use std::collections::BTreeMap;
use std::ops::Range;

use hipify_mapping::Status;
use rustc_hash::FxHashSet;

use crate::fixes::placement;
use crate::index::FileId;
use crate::port::File;
use crate::port::names::has_cuda_prefix;
use crate::proposal::Proposal;
use crate::{Example, Rule, Severity};

pub(crate) static RULE: Rule = Rule {
    code: "shim-gap",
    severity: Severity::Error,
    summary: "A CUDA name that the project's own shim does not map",
    explanation: "A file with three or more lines like `#define cudaMalloc hipMalloc` is a shim, and the sources that \
        include it keep CUDA's spelling. A name that the shim lacks is reported where it is used, and in the shim with a \
        fix that adds the line. An unguarded CUDA include gets an arm for AMD.",
    example: Example::new(
        "#ifdef __HIP__\n#include <hip/hip_runtime.h>\n#define cudaError_t hipError_t\n#define cudaMalloc hipMalloc\n#define cudaSuccess hipSuccess\n#endif\nvoid drop(void* p) { cudaFree(p); }\n",
        "#ifdef __HIP__\n#include <hip/hip_runtime.h>\n#define cudaError_t hipError_t\n#define cudaFree hipFree\n#define cudaMalloc hipMalloc\n#define cudaSuccess hipSuccess\n#endif\nvoid drop(void* p) { cudaFree(p); }\n",
    ),
    look_alikes: &["#define cudaMalloc hipMalloc\nvoid drop(void* p) { cudaFree(p); }\n"],
};

enum User {
    Here(Range<usize>),
    Other(FileId),
}

/// In the shim: one finding for each name that it lacks.
pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    if !file.uses_own_shim() || file.shim() != Some(file.path) {
        return;
    }
    let mut lines: Vec<_> = file.macros().filter(|it| it.is_shim_line()).map(|it| it.name).collect();
    let Some(outermost) = lines.iter().copied().min_by_key(|name| name.branches().count()) else { return };
    lines.retain(|name| name.branch() == outermost.branch());
    let is_sorted = lines.is_sorted_by_key(|name| name.text());
    for (cuda, (hip, user)) in lacking(file) {
        let later = lines.iter().find(|name| is_sorted && name.text() > cuda);
        let beside = *later.unwrap_or(&lines[lines.len() - 1]);
        let Some(line) = file.directive_at(beside.bytes().start) else { continue };
        let offset = if later.is_some() { file.line_start(line.start) } else { line.end };
        let (bytes, user) = match user {
            User::Here(bytes) => (bytes, String::new()),
            User::Other(user) => {
                (beside.bytes(), format!(", which {} uses", file.index.path(user).display()))
            }
        };
        let edit = placement::line(file, offset, &format!("#define {cuda} {hip}"));
        proposals.push(
            Proposal::new(&RULE, bytes, format!("the shim lacks `{cuda}`{user}"))
                .rewrite([edit])
                .for_both_vendors(),
        );
    }
}

/// Each name that needs a line, with its HIP name and its first user.
fn lacking(file: &File) -> BTreeMap<&'static str, (&'static str, User)> {
    let index = file.index;
    let includers: FxHashSet<_> = file.id.into_iter().flat_map(|id| index.with_includers(id)).collect();
    let compiled_together = index.with_includes(includers.iter().copied());
    let sees_shim = |user: &FileId| {
        file.id.is_some_and(|id| {
            *user != id && (includers.contains(user) || index.is_seen_by_includers(*user, id))
        })
    };
    let mut users: Vec<_> = index.files_in(&compiled_together).filter(sees_shim).collect();
    users.sort_unstable();
    let elsewhere = users
        .into_iter()
        .flat_map(|user| index.source(user).used.iter().map(move |entry| (*entry, User::Other(user))));
    let here =
        file.api_words().filter_map(|word| Some((word.entry?, User::Here(word.uses().next()?.bytes()))));
    let is_declared = |name| {
        file.may_declare(name)
            || file.is_declared_in_other_source(name)
            || file.is_defined_in_other_source(name)
    };
    let mut lacking = BTreeMap::new();
    for (entry, user) in here.chain(elsewhere).filter(|(entry, _)| has_cuda_prefix(entry.cuda)) {
        if let Status::Renamed(hip) = file.status(entry)
            && !lacking.contains_key(entry.cuda)
            && !is_declared(entry.cuda)
        {
            lacking.insert(entry.cuda, (hip, user));
        }
    }
    lacking
}
