use crate::context::{File, Report};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "texture-read",
    severity: Severity::Warning,
    summary: "A texture or surface access, which gfx942 does not have",
    explanation: "gfx940 to gfx950 have no texture units, and HIP marks these functions unavailable there. It is an error \
        when such a GPU is a named target, and silent when only others are. Use plain loads under \
        `#if __HIP_NO_IMAGE_SUPPORT`.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n__device__ float at(hipTextureObject_t t) { return tex2D<float>(t, 0, 0); }\n",
        "",
    ),
    look_alikes: &[
        "float tex2D(Image image, float u, float v);\nfloat at(Image i) { return tex2D(i, 0, 0); }\n",
        "#if !__HIP_NO_IMAGE_SUPPORT\n__device__ float at(hipTextureObject_t t) { return tex2D<float>(t, 0, 0); }\n#endif\n",
    ],
};

pub(super) fn check(file: &File, report: &mut Report) {
    let severity = match file.targets(&["gfx94", "gfx950"]) {
        true => Severity::Error,
        false if file.settings.archs.is_empty() => Severity::Warning,
        false => return,
    };
    let is_access = |word: &[u8]| {
        let shape = word.strip_prefix(b"tex").or(word
            .strip_prefix(b"surf")
            .filter(|rest| rest.ends_with(b"read") || rest.ends_with(b"write")));
        shape.is_some_and(|shape| matches!(shape, [b'1'..=b'3', b'D', ..]) || shape.starts_with(b"Cubemap"))
    };
    let is_guarded = |at: usize| {
        let mut chains = file
            .chains
            .arms_around(file.start(at))
            .map(|arm| &file.chains.chains[file.chains.arms[arm].chain]);
        chains.any(|chain| {
            file.chains.tested(file, chain).any(|kind| kind == crate::preprocessor::MacroKind::AmdDetail)
        })
    };
    for (_, first) in file.words().filter(|(word, _)| is_access(word)) {
        let calls = file
            .uses_from(first)
            .filter(|at| file.call_parenthesis(*at).is_some() && !is_guarded(*at) && file.is_gpu_code());
        let message =
            format!("`{}` does not compile for gfx942, which has no texture units", file.word(first));
        report.extend(calls.map(|at| Finding::new(&RULE, file.range(at), &message).severity(severity)));
    }
}
