use crate::port::File;
use crate::preprocessor::MacroKind;
use crate::proposal::Proposal;
use crate::semantic::Token;
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "texture-read",
    severity: Severity::Warning,
    summary: "A texture or surface access, which gfx942 does not have",
    explanation: "gfx940 to gfx950 and gfx1250 have no texture units, and HIP marks these functions unavailable there. It is an error \
        when such a GPU is a named target, and silent when only others are. Use plain loads under \
        `#if __HIP_NO_IMAGE_SUPPORT`.",
    example: Example::new(
        "#include <cuda_runtime.h>\n\
         __device__ float at(cudaTextureObject_t t) { return tex2D<float>(t, 0, 0); }\n",
        "#include <hip/hip_runtime.h>\n\
         __device__ float at(hipTextureObject_t t) { return tex2D<float>(t, 0, 0); }\n",
    ),
    look_alikes: &[
        "float tex2D(Image image, float u, float v);\nfloat at(Image i) { return tex2D(i, 0, 0); }\n",
        "#if !__HIP_NO_IMAGE_SUPPORT\n__device__ float at(hipTextureObject_t t) { return tex2D<float>(t, 0, 0); }\n#endif\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    let (severity, arch) = match file.gpus().find(|(_, gpu)| !gpu.has_textures) {
        Some((arch, _)) => (Severity::Error, arch),
        None if file.settings.archs.is_empty() => (Severity::Warning, "gfx942"),
        None => return,
    };
    let is_guarded = |name: &Token| name.tested_around().any(|kind| kind == MacroKind::AmdDetail);
    let names = file.words(is_access).into_iter().flat_map(|word| file.uses(word.text()));
    proposals.extend(names.filter(|name| name.is_called() && !is_guarded(name) && file.is_gpu_code()).map(
        |name| {
            Proposal::new(
                &RULE,
                name.bytes(),
                format!("`{name}` does not compile for {arch}, which has no texture units"),
            )
            .severity(severity)
        },
    ));
}

fn is_access(word: &[u8]) -> bool {
    let surface =
        || word.strip_prefix(b"surf").filter(|rest| rest.ends_with(b"read") || rest.ends_with(b"write"));
    word.strip_prefix(b"tex")
        .or_else(surface)
        .is_some_and(|shape| matches!(shape, [b'1'..=b'3', b'D', ..]) || shape.starts_with(b"Cubemap"))
}
