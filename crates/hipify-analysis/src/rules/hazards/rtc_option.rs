use hipify_mapping::Library;

use crate::port::File;
use crate::proposal::Proposal;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "rtc-option",
    severity: Severity::Warning,
    summary: "An option for NVRTC that hiprtc rejects",
    explanation: "Options are strings, so hiprtc refuses them only when the program runs. For the architecture pass \
        `--offload-arch=` and the device's `gcnArchName`, or nothing; most other options are Clang's.",
    example: Example::new(
        "#include <nvrtc.h>\nconst char* options[] = {\"--gpu-architecture=compute_80\"};\n",
        "#include <hip/hiprtc.h>\nconst char* options[] = {\"--gpu-architecture=compute_80\"};\n",
    )
    .in_file("example.cpp"),
    look_alikes: &[
        "#include <nvrtc.h>\nconst char* options[] = {\"-DTILE=8\", \"--std=c++17\"};\n",
        "const char* usage = \"-arch=sm_80\";\n",
    ],
};

#[rustfmt::skip]
const OPTIONS: &[&str] = &[
    "gpu-architecture", "arch", "use_fast_math", "fmad", "ftz", "prec-div", "prec-sqrt", "maxrregcount", "rdc", "dc",
    "relocatable-device-code", "device-c", "default-device", "device-as-default-execution-space", "lineinfo",
    "generate-line-info", "device-debug", "dlto", "dlink-time-opt", "extra-device-vectorization", "restrict",
    "include-path", "pre-include", "define-macro", "Xptxas", "ptxas-options",
];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    if !file.sees_library(Library::Rtc) && !file.sees_include("hip/hiprtc.h") {
        return;
    }
    for literal in file.strings() {
        let text = String::from_utf8_lossy(&file.text()[literal.string_content()]);
        let option =
            text.strip_prefix('-').and_then(|rest| rest.trim_start_matches('-').split(['=', ' ']).next());
        if let Some(option) = option.filter(|option| OPTIONS.contains(option) && !text.contains("gfx")) {
            proposals.push(Proposal::new(
                &RULE,
                literal.bytes(),
                format!("hiprtc has no option `{option}` with NVRTC's meaning"),
            ));
        }
    }
}
