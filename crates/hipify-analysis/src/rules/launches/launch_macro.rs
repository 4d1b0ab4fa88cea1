use crate::context::{File, Report};
use crate::syntax::Launch;
use crate::{Edit, Example, Finding, Rule, Severity, Style};

pub(super) static RULE: Rule = Rule {
    code: "launch-macro",
    severity: Severity::Info,
    summary: "A `<<<>>>` launch, when the style asks for `hipLaunchKernelGGL`",
    explanation: "Only with `style = \"macros\"`, or as a refactoring in an editor; HIP's compiler takes `<<<>>>` as \
        it is. Omitted launch settings become `0`, and a kernel with template commas is wrapped in `HIP_KERNEL_NAME`. \
        A launch whose arguments come from a macro's caller keeps its chevrons.",
    example: Example::new(
        "#include <hip/hip_runtime.h>\n#define RUN(k, ...) k<<<1, 64>>>(__VA_ARGS__)\nvoid run() { blur<float, 5><<<dim3(2, 2), 64, 16>>>(); }\n",
        "#include <hip/hip_runtime.h>\n#define RUN(k, ...) hipLaunchKernelGGL(k, 1, 64, 0, 0, ##__VA_ARGS__)\nvoid run() { hipLaunchKernelGGL(HIP_KERNEL_NAME(blur<float, 5>), dim3(2, 2), 64, 16, 0); }\n",
    )
    .with(|settings| settings.style = Style::LaunchMacro),
    look_alikes: &["#define ON_GRID(k) k<<<1, 64>>>\n", "#define GRID 1, 64\nvoid run() { k<<<GRID>>>(1); }\n"],
};

pub(super) fn check(file: &File, report: &mut Report) {
    if file.settings.style == Style::Keep || file.keeps_cuda_spelling() {
        return;
    }
    for launch in file.launches() {
        if let Some(edits) = edits(file, launch) {
            report.claim(launch.opening.start);
            let range = file.span(launch.kernel.start..launch.closing.end);
            report.push(Finding::new(&RULE, range, "this launch becomes `hipLaunchKernelGGL`").edits(edits));
        }
    }
}

/// Only the punctuation changes, so comments and other fixes inside the launch survive.
pub(crate) fn edits(file: &File, launch: &Launch) -> Option<Vec<Edit>> {
    let open = launch.arguments_open(file)?;
    let close = file.partner(open)?;
    let settings = file.arguments(launch.configuration());
    let is_list = |at: usize| {
        file.is(at, "__VA_ARGS__")
            || file.definitions(at).any(|list| file.outermost(list.body).any(|at| file.punct(at) == b','))
    };
    // A directive among a macro's arguments is undefined.
    let has_directive =
        !file.in_directive(open) && !file.directives_in(file.span(launch.kernel.start..close)).is_empty();
    if !(2..=4).contains(&settings.len())
        || has_directive
        || file.outermost(launch.configuration()).any(is_list)
    {
        return None;
    }
    let has_comma = |tokens: &std::ops::Range<usize>| {
        let mut outside_parentheses = tokens.clone().filter(|at| {
            file.brackets_around(*at)
                .take_while(|open| *open >= tokens.start)
                .all(|open| file.punct(open) != b'(')
        });
        outside_parentheses.any(|at| file.punct(at) == b',')
    };
    let is_wrapped = has_comma(&launch.kernel);
    let mut edits = vec![
        Edit::insert(
            file.start(launch.kernel.start),
            if is_wrapped { "hipLaunchKernelGGL(HIP_KERNEL_NAME(" } else { "hipLaunchKernelGGL(" },
        ),
        Edit::replace(with_blanks(file, launch.opening.clone()), if is_wrapped { "), " } else { ", " }),
    ];
    for setting in settings.iter().filter(|setting| has_comma(setting)) {
        let span = file.span(setting.clone());
        let (before, after) = if file.punct(setting.start) == b'{' { ("dim3(dim3", ")") } else { ("(", ")") };
        edits.extend([Edit::insert(span.start, before), Edit::insert(span.end, after)]);
    }
    let separator = match close - open - 1 {
        0 => "",
        1 if file.is(open + 1, "__VA_ARGS__") => ", ##",
        _ => ", ",
    };
    let defaults = ", 0".repeat(4 - settings.len());
    let closing = with_blanks(file, launch.closing.clone());
    edits.push(Edit::replace(closing, defaults));
    edits.push(Edit::replace(
        file.range(open),
        if matches!(file.bytes.get(file.end(open)), Some(b'\n' | b'\r')) {
            separator.trim_end()
        } else {
            separator
        },
    ));
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    Some(edits)
}

fn with_blanks(file: &File, tokens: std::ops::Range<usize>) -> std::ops::Range<usize> {
    let span = file.span(tokens.clone());
    let is_blank = |gap: std::ops::Range<usize>| file.bytes[gap].iter().all(|byte| *byte == b' ');
    let (before, after) = (file.end(tokens.start - 1), file.start(tokens.end));
    (if is_blank(before..span.start) { before } else { span.start })..if is_blank(span.end..after) {
        after
    } else {
        span.end
    }
}
