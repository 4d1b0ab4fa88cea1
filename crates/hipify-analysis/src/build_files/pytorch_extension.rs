use super::text::{self, Word};
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "pytorch-extension",
    severity: Severity::Info,
    summary: "A PyTorch extension, which PyTorch converts when it builds",
    explanation: "A ROCm build of PyTorch runs its own converter on the sources of a `CUDAExtension`, and compiles \
        them with hipcc, so `setup.py` is left as it is. That converter only renames: the warnings about the sources \
        still hold. The flags under `nvcc` in `extra_compile_args` reach hipcc unchanged.",
    example: Example::new("setup(ext_modules=[CUDAExtension(\"ops\", [\"ops.cu\"])])\n", "")
        .in_file("setup.py"),
    look_alikes: &["from torch.utils.cpp_extension import CUDAExtension  # CUDAExtension()\n"],
};

pub(super) fn check(text: &str, findings: &mut Vec<Finding>) {
    let is_call = |name: &Word| name.text == "CUDAExtension" && text[name.end()..].starts_with('(');
    let message = "PyTorch for ROCm converts this extension's sources when it builds them; \
        its `nvcc` flags reach hipcc unchanged";
    let calls = text::code_lines(text).flat_map(Word::names).filter(is_call);
    findings.extend(calls.map(|call| Finding::new(&RULE, call.range(), message)));
}
