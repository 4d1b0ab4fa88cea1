use super::text::{self, Word};
use super::unsupported;
use crate::build_files::Input;
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "build-renamed-file",
    severity: Severity::Info,
    summary: "A `.cu` name or pattern in a build whose files become `.hip`",
    explanation: "Only when the conversion renames files. Names, globs, pattern rules and substitutions all change. \
        A file that would take the name of another keeps its own, here too.",
    example: Example::new(
        "OBJECTS = $(SOURCES:.cu=.o)\n%.o: %.cu\n",
        "OBJECTS = $(SOURCES:.hip=.o)\n%.o: %.hip\n",
    )
    .in_file("Makefile")
    .with(|settings| settings.rename_files = true),
    look_alikes: &["HEADERS = kernels.cuh kernels.cubin # not main.cu\n"],
};

pub(super) fn check(text: &str, input: &Input, findings: &mut Vec<Finding>) {
    if !input.settings.rename_files {
        return;
    }
    for name in text::code_lines(text).flat_map(Word::names) {
        let (before, after) = (&text[..name.start], &text[name.end()..]);
        if !before.ends_with('.') || is_template(after) {
            continue;
        }
        if matches!(name.text, "c" | "cu") && after.starts_with('*') {
            let message = "this pattern does not match `.hip` files; add one that does";
            findings.push(unsupported::warning(name.range(), message));
        } else if name.text.eq_ignore_ascii_case("cu") && !keeps_its_name(before, input) {
            findings.push(Finding::new(&RULE, name.range(), "`.cu` files become `.hip`").replace("hip"));
        }
    }
}

/// `after` follows `.cu`. A template keeps its name, whereas an output such as `a.cu.o` follows its source.
fn is_template(after: &str) -> bool {
    let ending =
        after.strip_prefix('.').and_then(|rest| rest.split(|letter| !text::is_name_letter(letter)).next());
    matches!(ending, Some("in" | "cmake" | "cmakein" | "j2" | "jinja" | "m4" | "template" | "tmpl" | "tpl"))
}

/// `before` ends with the file's path and the dot.
pub(super) fn keeps_its_name(before: &str, input: &Input) -> bool {
    let stem = before.rsplit(|letter| !text::is_name_letter(letter) && !"./-+".contains(letter)).next();
    let path = format!("{}cu", stem.unwrap_or_default().trim_start_matches('/'));
    let file = input.project.resolve(input.path, &path, true).map(|index| input.project.path(index));
    file.is_some_and(|file| input.project.id_of(&file.with_extension("hip")).is_some())
}
