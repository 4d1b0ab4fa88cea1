//! Makefiles that include each other, and so share their variables.

use std::collections::BTreeSet;

use crate::build_files::Input;
use crate::build_files::text;

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::build_files) struct Facts {
    /// The paths of its `include` lines, from the last variable on.
    includes: Vec<String>,
    /// Any of its lines can matter to a relative, and few files have one, so they are read on demand.
    text: Box<str>,
}

pub(in crate::build_files) fn facts(text: &str) -> Facts {
    Facts { includes: includes(text), text: text.into() }
}

fn includes(text: &str) -> Vec<String> {
    let lines = text::code_lines(text).map(|line| line.text.split_ascii_whitespace());
    let is_include = |keyword| matches!(keyword, "include" | "-include" | "sinclude");
    let paths = lines.filter_map(|mut words| words.next().is_some_and(is_include).then_some(words));
    paths.flatten().map(literal_end).collect()
}

fn literal_end(path: &str) -> String {
    path.rsplit([')', '}']).next().unwrap_or(path).trim_start_matches('/').to_owned()
}

/// The text of the Makefiles that this one includes or is included by, and of what those include.
pub(super) fn relatives<'a>(text: &str, input: &Input<'a>) -> Vec<&'a str> {
    let project = input.project;
    let facts_of = |file| project.build(file)?.make.as_deref();
    let included = |from, includes: &[String]| -> Vec<_> {
        includes.iter().filter_map(|path| project.resolve(from, path, true)).collect()
    };
    let this = project.id_of(input.path);
    let mut pending = included(input.path, &includes(text));
    let name = input.path.file_name().unwrap_or_default().to_string_lossy();
    // Nobody includes a file that `make` reads by itself, and most are that.
    if !name.eq_ignore_ascii_case("makefile") {
        let includers = project.ids().filter(|file| {
            facts_of(*file).is_some_and(|facts| {
                facts.includes.iter().any(|include| include.ends_with(&*name))
                    && included(project.path(*file), &facts.includes).iter().any(|index| Some(*index) == this)
            })
        });
        pending.extend(includers);
    }
    let (mut seen, mut relatives) = (BTreeSet::from_iter(this), Vec::new());
    while let Some(index) = pending.pop() {
        if let Some(facts) = facts_of(index).filter(|_| seen.insert(index)) {
            pending.extend(included(project.path(index), &facts.includes));
            relatives.push(&*facts.text);
        }
    }
    relatives
}
