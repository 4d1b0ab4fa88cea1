use std::path::Path;

use crate::port::File;
use crate::proposal::Proposal;
use crate::{Example, FileKind, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "unread-include",
    severity: Severity::Warning,
    summary: "GPU code includes a file with an unknown ending that was not found",
    explanation: "An included file is read whatever its name, but this one is excluded, made by the build, or outside the \
        project. Its CUDA names and its warp code stay as they are.",
    example: Example::new("#include <hip/hip_runtime.h>\n#include \"blur.kernel\"\n", ""),
    look_alikes: &["#include \"blur.cuh\"\n#include \"Eigen/Core\"\n#include \"weights.csv\"\n"],
};

const DATA: &[&str] = &["csv", "dat", "data", "txt", "moc", "xpm", "xbm", "tbl"];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for include in file.includes().filter(|include| include.quoted) {
        let path = Path::new(&*include.path);
        let Some(ending) = path.extension().map(|ending| ending.to_string_lossy().to_ascii_lowercase())
        else {
            continue;
        };
        if FileKind::of(path).is_none()
            && !DATA.contains(&&*ending)
            && file.is_gpu_code()
            && file.resolve(&include).is_none()
        {
            let message = format!("this `.{ending}` file was not found, so any CUDA in it is not converted");
            proposals.push(Proposal::new(&RULE, include.bytes, message));
        }
    }
}
