use hipify_mapping::Status;

use crate::port::File;
use crate::proposal::Proposal;
use crate::semantic::{PastedName, Token};
use crate::{Example, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "pasted-name",
    severity: Severity::Info,
    summary: "A CUDA name that a macro builds with `##`",
    explanation: "Swapping the prefix is right only if the rest of each name is the same in HIP, which it often is \
        not. Every use of the macro in the file is expanded: if one new prefix suits them all, that is the fix. \
        Otherwise it is an error; pass the whole name to the macro instead.",
    example: Example::new(
        "#include <cuda_runtime.h>\n#define COPY(way) cudaMemcpy##way\n\
         int up = COPY(HostToDevice), down = COPY(DeviceToHost);\n",
        "#include <hip/hip_runtime.h>\n#define COPY(way) hipMemcpy##way\n\
         int up = COPY(HostToDevice), down = COPY(DeviceToHost);\n",
    ),
    look_alikes: &[
        "#define LOCAL(name) local_##name\nint LOCAL(n);\n",
        "#define KERNEL(name) cuda_##name\n#define WRAP(name) cuda##name\nint KERNEL(blur), WRAP(Blur);\n",
    ],
};

#[rustfmt::skip]
const PREFIXES: &[&str] = &[
    "cuda",
    "CUDA_",
    "CU_",
    "cublas",
    "CUBLAS_",
    "cufft",
    "CUFFT_",
    "curand",
    "CURAND_",
    "cusparse",
    "CUSPARSE_",
    "cusolver",
    "CUSOLVER_",
    "nvrtc",
    "NVRTC_",
    "cudnn",
    "CUDNN_",
];

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for pasted in file.pasted_names() {
        match pasted.prefix.text() {
            prefix if is_cudas(prefix) && pasted.prefix.is_in_own_file() => {
                proposals.extend(at_definition(file, pasted))
            }
            _ if pasted.prefix.is_in_own_file() => {}
            _ => proposals
                .extend(pasted.endings().filter_map(|(site, ending)| at_use(file, pasted, site, &ending))),
        }
    }
}

fn is_cudas(prefix: &str) -> bool {
    prefix.strip_prefix("cu").is_some_and(|rest| !rest.starts_with(|it: char| !it.is_uppercase()))
        || PREFIXES.iter().any(|known| prefix.starts_with(known))
}

fn at_definition(file: &File, pasted: PastedName) -> Option<Proposal> {
    let prefix = pasted.prefix.text();
    let error = |why: String| {
        Proposal::new(&RULE, pasted.prefix.bytes(), format!("`{prefix}##` builds CUDA names, {why}"))
            .severity(Severity::Error)
    };
    let built: Vec<_> = pasted.endings().map(|(_, ending)| [prefix, &ending].concat()).collect();
    let entries: Vec<_> = built.iter().filter_map(|name| hipify_mapping::name(name.as_bytes())).collect();
    if entries.is_empty() {
        // With no use to go by, a prefix that many of CUDA's names share must do.
        let is_shared = built.is_empty()
            && hipify_mapping::entries().filter(|entry| entry.cuda.starts_with(prefix)).nth(1).is_some();
        let severity = if matches!(prefix, "cu" | "cuda" | "CUDA_" | "CU_") {
            Severity::Warning
        } else {
            Severity::Error
        };
        return is_shared
            .then(|| error("which cannot be converted without the macro's uses".into()).severity(severity));
    }
    let mut new_prefix = None;
    for entry in &entries {
        let Status::Renamed(hip) = file.status(entry) else {
            return Some(error(format!("and the target has no equivalent of `{}`", entry.cuda)));
        };
        let own = hip.strip_suffix(&entry.cuda[prefix.len()..]);
        if own.is_none() || *new_prefix.get_or_insert(own) != own {
            return Some(error(format!("and a new prefix would not turn `{}` into `{hip}`", entry.cuda)));
        }
    }
    if entries.len() < built.len() {
        return Some(error("and others that must keep the prefix".into()));
    }
    let new_prefix = new_prefix.flatten()?;
    let message = format!("`{prefix}##` is `{new_prefix}##` for every use here");
    Some(Proposal::new(&RULE, pasted.prefix.bytes(), message).rename(new_prefix))
}

/// The use of a header's macro, whose prefix is or will be HIP's, where that does not give the HIP name.
fn at_use(file: &File, pasted: PastedName, site: Token, ending: &str) -> Option<Proposal> {
    let prefix = pasted.prefix.text();
    let stem = ["hip", "HIP", "cuda", "CUDA", "cu", "CU", "nv", "NV"]
        .iter()
        .find_map(|start| prefix.strip_prefix(start))?;
    let mut names =
        ["cuda", "CUDA", "cu", "CU", "nv", "NV"].iter().map(|start| [start, stem, ending].concat());
    let entry = names.find_map(|name| {
        hipify_mapping::name(name.as_bytes()).filter(|_| !is_cudas(prefix) || name.starts_with(prefix))
    })?;
    let outcome = match file.status(entry) {
        Status::Renamed(hip) if hip.get("hip".len()..) == Some(&[stem, ending].concat()) => return None,
        Status::Renamed(hip) => {
            format!("which is `{hip}` in HIP; a new prefix does not give that, so call it directly")
        }
        Status::Same => return None,
        _ => "which has no equivalent on the target".to_owned(),
    };
    let message = format!("`{site}` builds `{}` here, {outcome}", entry.cuda);
    Some(Proposal::new(&RULE, site.bytes(), message).severity(Severity::Error).library(entry.library))
}
