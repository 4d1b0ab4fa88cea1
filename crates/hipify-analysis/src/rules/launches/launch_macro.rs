use std::ops::Range;

use crate::port::File;
use crate::proposal::{OneSource, Proposal, Specificity};
use crate::semantic::{ExprKind, Launch, Span};
use crate::{Construct, Edit, Example, Rule, Severity, Style};

pub(super) static RULE: Rule = Rule {
    code: "launch-macro",
    severity: Severity::Info,
    summary: "A `<<<>>>` launch, when the style asks for `hipLaunchKernelGGL`",
    explanation: "Only with `style = \"macros\"`, or as a refactoring in an editor; HIP's compiler takes `<<<>>>` as \
        it is. Omitted launch settings become `0`, and a kernel with template commas is wrapped in `HIP_KERNEL_NAME`. \
        A launch whose arguments come from a macro's caller keeps its chevrons.",
    example: Example::new(
        "#include <cuda_runtime.h>\n#define RUN(k, ...) k<<<1, 64>>>(__VA_ARGS__)\n\
         template <class T, int N> __global__ void blur() {}\n\
         void run() { blur<float, 5><<<dim3(2, 2), 64, 16>>>(); }\n",
        "#include <hip/hip_runtime.h>\n\
         #define RUN(k, ...) hipLaunchKernelGGL(k, 1, 64, 0, 0, ##__VA_ARGS__)\n\
         template <class T, int N> __global__ void blur() {}\n\
         void run() { hipLaunchKernelGGL(HIP_KERNEL_NAME(blur<float, 5>), dim3(2, 2), 64, 16, 0); }\n",
    )
    .with(|settings| settings.style = Style::LaunchMacro),
    look_alikes: &[
        "#define ON_GRID(k) k<<<1, 64>>>\n",
        "#define GRID 1, 64\nvoid run() { k<<<GRID>>>(1); }\n",
    ],
};

pub(super) fn check(file: &File, proposals: &mut Vec<Proposal>) {
    for launch in file.launches().filter(|_| file.settings.style != Style::Keep) {
        let Some(edits) = edits(file, launch) else { continue };
        let joined: Vec<_> =
            launch.spaced_chevrons().map(|(half, joined)| Edit::replace(half.bytes(), joined)).collect();
        proposals.push(
            Proposal::new(&RULE, launch.span().bytes(), "this launch becomes `hipLaunchKernelGGL`")
                .construct(Construct::Launch)
                .subject(launch.opening.bytes(), Specificity::Construct)
                .rewrite(edits)
                .in_one_source(if joined.is_empty() {
                    OneSource::Nothing
                } else {
                    OneSource::OtherEdits(joined)
                }),
        );
    }
}

/// Only the punctuation changes, so comments and other fixes inside the launch survive.
pub(crate) fn edits(file: &File, launch: Launch) -> Option<Vec<Edit>> {
    let (open, arguments) = launch.arguments()?;
    let settings = launch.settings().filter(|settings| (2..=4).contains(&settings.len()))?;
    // A directive among a macro's arguments is undefined.
    if launch.kernel.first().through(arguments.last()).has_directive() {
        return None;
    }
    let (before, after) =
        if launch.kernel.has_bare_comma() { ("HIP_KERNEL_NAME(", "), ") } else { ("", ", ") };
    let mut edits = vec![
        Edit::insert(launch.kernel.bytes().start, format!("hipLaunchKernelGGL({before}")),
        Edit::replace(with_blanks(file, launch.opening), after),
    ];
    for setting in settings.iter().filter(|setting| setting.span().has_bare_comma()) {
        let opening = if matches!(setting.kind(), ExprKind::Braces) { "dim3(dim3" } else { "(" };
        edits.extend(Edit::wrap(setting.bytes(), opening, ")"));
    }
    let separator = match arguments.only_token() {
        _ if arguments.is_empty() => "",
        Some(only) if only.is("__VA_ARGS__") => ", ##",
        _ if matches!(file.text().get(open.bytes().end), Some(b'\n' | b'\r')) => ",",
        _ => ", ",
    };
    edits.push(Edit::replace(with_blanks(file, launch.closing), ", 0".repeat(4 - settings.len())));
    edits.push(Edit::replace(open.bytes(), separator));
    Some(edits)
}

/// With the spaces around it, unless they indent a line or end one.
fn with_blanks(file: &File, chevrons: Span) -> Range<usize> {
    let (text, bytes) = (file.text(), chevrons.bytes());
    let (before, after) = (&text[..bytes.start], &text[bytes.end..]);
    let is_line_edge = |byte: u8| matches!(byte, b'\n' | b'\r' | b'\t' | b'\\' | b'/');
    let start = before.iter().rposition(|byte| *byte != b' ').filter(|last| !is_line_edge(before[*last]));
    let end = after.iter().position(|byte| *byte != b' ').filter(|first| !is_line_edge(after[*first]));
    start.map_or(bytes.start, |last| last + 1)..bytes.end + end.unwrap_or(0)
}
