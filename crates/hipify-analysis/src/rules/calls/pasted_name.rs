use hipify_mapping::Status;

use crate::context::{File, Report};
use crate::rules::names;
use crate::syntax::{Kind, Macro};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "pasted-name",
    severity: Severity::Info,
    summary: "A CUDA name that a macro builds with `##`",
    explanation: "Swapping the prefix is right only if the rest of each name is the same in HIP, which it often is \
        not. Every use of the macro in the file is expanded: if one new prefix suits them all, that is the fix. \
        Otherwise it is an error; pass the whole name to the macro instead.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n#define COPY(way) cudaMemcpy##way\nint up = COPY(HostToDevice), down = COPY(DeviceToHost);\n",
        "#include <hip/hip_runtime.h>\n#define COPY(way) hipMemcpy##way\nint up = COPY(HostToDevice), down = COPY(DeviceToHost);\n",
    ),
    look_alikes: &[
        "#define LOCAL(name) local_##name\nint LOCAL(n);\n",
        "#define KERNEL(name) cuda_##name\n#define WRAP(name) cuda##name\nint KERNEL(blur), WRAP(Blur);\n",
    ],
};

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

pub(super) fn check(file: &File, report: &mut Report) {
    for definition in file.macros() {
        let heads = definition
            .body
            .clone()
            .filter(|at| file.is(at + 1, "##") && !file.is(at - 1, "##") && file.kind(*at) == Kind::Word);
        for head in heads.filter(|head| parameter(file, &definition, *head).is_none()) {
            let prefix = file.word(head);
            if prefix == "cu"
                || prefix.starts_with("cu") && prefix[2..].starts_with(char::is_uppercase)
                || PREFIXES.iter().any(|known| prefix.starts_with(known))
            {
                report.extend(finding(file, &definition, head));
            }
        }
    }
}

fn finding(file: &File, definition: &Macro, head: usize) -> Option<Finding> {
    let prefix = file.word(head);
    let error = |why: String| {
        Finding::new(&RULE, file.range(head), format!("`{prefix}##` builds CUDA names, {why}"))
            .severity(Severity::Error)
    };
    let built = expansions(file, definition, head);
    let entries: Vec<_> = built.iter().filter_map(|name| hipify_mapping::name(name.as_bytes())).collect();
    if entries.is_empty() {
        // With no use to go by, a prefix that many of CUDA's names share must do.
        let is_cudas = built.is_empty()
            && hipify_mapping::entries().filter(|entry| entry.cuda.starts_with(prefix)).nth(1).is_some();
        let is_certain = !matches!(prefix, "cu" | "cuda" | "CUDA_" | "CU_");
        let finding = error("which cannot be converted without the macro's uses".into());
        return is_cudas.then(|| if is_certain { finding } else { finding.severity(Severity::Warning) });
    }
    let mut new_prefix = None;
    for entry in &entries {
        let Status::Renamed(hip) = names::status(file, entry) else {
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
    Some(
        Finding::new(&RULE, file.range(head), format!("`{prefix}##` is `{new_prefix}##` for every use here"))
            .replace(new_prefix),
    )
}

/// The name that the pasting which starts at `head` gives at each use of the macro in code.
fn expansions(file: &File, definition: &Macro, head: usize) -> Vec<String> {
    let parts: Vec<_> =
        std::iter::successors(Some(head), |at| file.is(at + 1, "##").then_some(at + 2)).collect();
    let uses = file
        .named(file.word(definition.name))
        .filter(|at| file.punct(at + 1) == b'(' && *at != definition.name);
    let expand = |at: usize| {
        let arguments = file.parameters(at + 2..file.partner(at + 1)?);
        let is_outer_parameter =
            |token| file.macro_around(at).is_some_and(|outer| parameter(file, &outer, token).is_some());
        let part = |part: &usize| match parameter(file, definition, *part) {
            Some(index) => arguments
                .get(index)
                .map(|argument| argument.start)
                .filter(|token| !is_outer_parameter(*token)),
            None => Some(*part),
        };
        parts.iter().map(|at| part(at).map(|token| file.word(token))).collect()
    };
    uses.filter_map(expand).collect()
}

fn parameter(file: &File, definition: &Macro, token: usize) -> Option<usize> {
    definition.parameters.clone()?.step_by(2).position(|at| file.text(at) == file.text(token))
}
