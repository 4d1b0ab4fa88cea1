use super::text::Word;
use super::unsupported;
use crate::{Edit, Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "build-toolkit-path",
    severity: Severity::Info,
    summary: "A path into the CUDA toolkit",
    explanation: "The toolkit's root becomes `ROCM_PATH`, which is `/opt/rocm` unless the environment sets it, and \
        `lib64` becomes `lib`. A variable such as `CUDA_HOME` is no longer taken from the environment, where it may \
        still name CUDA.",
    example: Example::new(
        "CUDA_PATH ?= /usr/local/cuda-12.4\nLDFLAGS = -L$(CUDA_PATH)/lib64\n",
        "# Where ROCm is installed.\nROCM_PATH ?= /opt/rocm\n\nCUDA_PATH = $(ROCM_PATH)\nLDFLAGS = -L$(CUDA_PATH)/lib\n",
    )
    .in_file("Makefile"),
    look_alikes: &["CUDA_PATH = kernels\nLDFLAGS = -L$(CUDA_PATH)/lib64 -L/home/ann/solver/cuda/lib64\n"],
};

pub(super) const VARIABLE: &str = "ROCM_PATH";
pub(super) const DEFAULT_ROOT: &str = "/opt/rocm";

/// What a variable is, going by its assignments.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Variable {
    /// The build sets it to the toolkit's root, and that assignment is converted.
    Root,
    /// The build does not set it.
    Inherited,
    Other,
}

/// The toolkit's root in a word, and the path below it.
pub(super) struct ToolkitPath<'a> {
    root: Word<'a>,
    root_stays: bool,
    below: Word<'a>,
}

impl ToolkitPath<'_> {
    pub fn is_root(&self) -> bool {
        matches!(self.below.text, "" | "/")
    }

    pub fn is_converted(&self) -> bool {
        self.root.text == DEFAULT_ROOT || self.root.text.contains(VARIABLE)
    }

    pub fn is_include_folder(&self) -> bool {
        self.below.text.trim_end_matches('/').ends_with("/include")
    }
}

/// Converted paths are found too, so that a second run sees the same build.
pub(super) fn find<'a>(word: Word<'a>, variable: impl Fn(&str) -> Variable) -> Option<ToolkitPath<'a>> {
    let path = word.from(word.text.find(['/', '$'])?);
    let is_start =
        |before: &str| matches!(before, "" | "-I" | "-L") || before.ends_with([',', '=', '"', ':']);
    if !is_start(&word.text[..path.start - word.start]) {
        return None;
    }
    let (length, root_stays) = match path.text.starts_with('$') {
        true => {
            let close = path.text.find([')', '}'])?;
            let name = path.text[..close].trim_start_matches("$ENV").trim_start_matches(['$', '(', '{']);
            match variable(name) {
                _ if name == VARIABLE => (close + 1, true),
                Variable::Root => (close + 1, true),
                Variable::Inherited if names_the_root(name) => (close + 1, false),
                _ => return None,
            }
        }
        false if path.text.starts_with(DEFAULT_ROOT) => (DEFAULT_ROOT.len(), true),
        false => (literal_root(path.text)?, false),
    };
    let below = path.from(length);
    let below = below.part(0..below.text.find([',', '"', ':', '\\']).unwrap_or(below.text.len()));
    (below.text.is_empty() || below.text.starts_with('/')).then(|| ToolkitPath {
        root: path.part(0..length),
        root_stays,
        below,
    })
}

/// Whether an environment may set this variable to the toolkit's root.
pub(super) fn names_the_root(variable: &str) -> bool {
    let ending = variable.to_ascii_uppercase().replace('_', "").replace("TOOLKIT", "").replace("INSTALL", "");
    ending.strip_prefix("CUDA").is_some_and(|ending| {
        matches!(ending, "HOME" | "PATH" | "ROOT" | "DIR" | "ROOTDIR" | "TARGETDIR" | "LIBRARYROOT")
    })
}

/// The length of `/usr/local/cuda`, `/sw/cuda-12.4` or `/opt/hpc/cuda/12.4`.
fn literal_root(path: &str) -> Option<usize> {
    let start = path.find("/cuda")?;
    let rest = &path[start + "/cuda".len()..];
    let version = rest.strip_prefix(['-', '/']).map_or(0, |version| {
        let length = version.find(|letter: char| !letter.is_ascii_digit() && letter != '.');
        length.unwrap_or(version.len())
    });
    let is_usual = matches!(&path[..start], "/usr/local" | "/opt" | "/usr/lib" | "/opt/nvidia");
    (is_usual || version > 0).then(|| path.len() - rest.len() + if version > 0 { version + 1 } else { 0 })
}

/// `rocm` is how the build's language reads [`VARIABLE`].
pub(super) fn check(path: &ToolkitPath, rocm: &str, findings: &mut Vec<Finding>) {
    let ToolkitPath { root, below, .. } = *path;
    let range = root.start..below.end();
    // `targets/x86_64-linux` holds the same `include` and `lib`.
    let target = below.text.strip_prefix("/targets/").and_then(|rest| rest.find('/'));
    let folder = below.from(target.map_or(0, |length| "/targets/".len() + length));
    let mut edits = Vec::from_iter(target.map(|_| Edit::delete(below.start..folder.start)));
    let libraries = ["/lib64/stubs", "/lib/stubs", "/lib64", "/lib/x64"];
    match libraries.iter().find(|libraries| folder.text.starts_with(*libraries)) {
        Some(libraries) => edits.push(Edit::replace(folder.part(0..libraries.len()).range(), "/lib")),
        None if is_only_in_cuda(folder.text) => {
            let message =
                format!("ROCm has no folder like CUDA's `{}`; copy what is needed from it", folder.text);
            return findings.push(unsupported::warning(range, message));
        }
        // NVIDIA's tools are not in ROCm, and its compiler is another rule's.
        None if folder.text.len() > "/bin/".len()
            && folder.text.starts_with("/bin/")
            && !folder.text.ends_with("cc") =>
        {
            return;
        }
        None => {}
    }
    edits.extend((!path.root_stays).then(|| Edit::replace(root.range(), rocm)));
    if !edits.is_empty() {
        findings.push(
            Finding::new(&RULE, range, format!("ROCm lies in `{VARIABLE}`, with its libraries in `lib`"))
                .edits(edits),
        );
    }
}

fn is_only_in_cuda(folder: &str) -> bool {
    ["/samples", "/extras", "/nvvm"].iter().any(|only| folder.starts_with(only))
}
