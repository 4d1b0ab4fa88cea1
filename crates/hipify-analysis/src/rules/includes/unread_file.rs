use std::path::Path;

use crate::port::File;
use crate::proposal::Proposal;
use crate::{Example, FileKind, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "unread-include",
    severity: Severity::Warning,
    summary: "GPU code includes a file whose extension is not known",
    explanation: "Such a file is neither read nor converted, so its CUDA names and its warp code stay as they are. If it \
        holds code, name its ending in `hipify.toml`, as in `extensions = { kernel = \"header\" }`.",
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
            let message = format!(
                "`.{ending}` files are not converted; if this one holds code, add it to the `extensions` setting"
            );
            proposals.push(Proposal::new(&RULE, include.bytes, message));
        }
    }
}
