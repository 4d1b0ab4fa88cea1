//! What Makefiles that include each other need to know of one another.

use std::collections::{BTreeMap, BTreeSet};

use super::statements::{self, Kind, Statement};
use super::variables::Variables;
use super::{compiler, separable, toolkit_roots, words};
use crate::Input;
use crate::build_files::text;

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::build_files) struct Facts {
    /// The paths of its `include` lines, from the last variable on.
    includes: Vec<String>,
    pub(super) mentions_gpu: bool,
    /// It builds for either vendor, as a setting says.
    pub(super) chooses_vendor: bool,
    pub(super) is_separable: bool,
    /// The variables that hold nvcc or hipcc.
    pub(super) compilers: BTreeSet<String>,
    /// The variables that hold the toolkit's root.
    pub(super) toolkit_roots: BTreeSet<String>,
    /// The variables with CUDA in their name that it sets.
    pub(super) cuda_variables: BTreeSet<String>,
    /// For each variable that may be a command's program, the variables that such commands expand.
    pub(super) arguments: BTreeMap<String, BTreeSet<String>>,
}

pub(in crate::build_files) fn facts(text: &str) -> Facts {
    let statements = statements::read(text);
    Facts::new(text, &statements, &Variables::new(&statements))
}

impl Facts {
    pub(super) fn new(text: &str, statements: &[Statement], variables: &Variables) -> Self {
        let mut facts = Self {
            mentions_gpu: text::mentions(text, &["cu", "nv", "hipcc", "sm_"]),
            compilers: owned(compiler::holders(variables, []).names),
            toolkit_roots: owned(toolkit_roots(variables)),
            cuda_variables: owned(variables.names().filter(|name| text::mentions(name, &["cuda"]))),
            ..Self::default()
        };
        let (mut names_nvcc, mut names_hipcc) = (false, false);
        let mut arguments: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for statement in statements {
            for word in statement.all_words() {
                names_nvcc |= compiler::program(word, "nvcc").is_some();
                names_hipcc |= compiler::program(word, "hipcc").is_some();
                facts.is_separable |= separable::is_flag(word.text);
            }
            let words = &statement.words;
            match statement.kind {
                Kind::Include => facts.includes.extend(words[1..].iter().map(|word| literal_end(word.text))),
                Kind::Condition => {
                    let mut names = words.iter().flat_map(|word| word.names());
                    facts.chooses_vendor |= names.any(|name| text::chooses_vendor(text, name));
                }
                Kind::Command(_) => {
                    for program in words.iter().take(2).filter_map(|word| words::sole_reference(word.text)) {
                        arguments
                            .entry(program)
                            .or_default()
                            .extend(words.iter().flat_map(|word| words::references(word.text)));
                    }
                }
                _ => {}
            }
        }
        facts.chooses_vendor |= names_nvcc && names_hipcc;
        let expanded =
            |(program, names): (&str, _)| (program.to_owned(), owned(variables.expanded_by(names)));
        facts.arguments = arguments.into_iter().map(expanded).collect();
        facts
    }
}

fn owned<'a>(names: impl IntoIterator<Item = &'a str>) -> BTreeSet<String> {
    names.into_iter().map(str::to_owned).collect()
}

fn literal_end(path: &str) -> String {
    path.rsplit([')', '}']).next().unwrap_or(path).trim_start_matches('/').to_owned()
}

/// The facts of the Makefiles that this one includes or is included by, and of what those include.
pub(super) fn relatives<'a>(own: &Facts, input: &Input<'a>) -> Vec<&'a Facts> {
    let project = input.project;
    let facts_of = |index: usize| project.facts(project.path(index))?.build.make.as_deref();
    let included = |from, facts: &Facts| -> Vec<usize> {
        facts.includes.iter().filter_map(|path| project.resolve(from, path, true)).collect()
    };
    let this = project.index_of(input.path);
    let mut pending = included(input.path, own);
    let name = input.path.file_name().unwrap_or_default().to_string_lossy();
    // Nobody includes a file that `make` reads by itself, and most are that.
    if !name.eq_ignore_ascii_case("makefile") {
        let includers = project.files().enumerate().filter(|(_, (path, facts))| {
            facts.build.make.as_ref().is_some_and(|facts| {
                facts.includes.iter().any(|include| include.ends_with(&*name))
                    && included(path, facts).iter().any(|index| Some(*index) == this)
            })
        });
        pending.extend(includers.map(|(index, _)| index));
    }
    let (mut seen, mut relatives) = (BTreeSet::from_iter(this), Vec::new());
    while let Some(index) = pending.pop() {
        if let Some(facts) = facts_of(index).filter(|_| seen.insert(index)) {
            pending.extend(included(project.path(index), facts));
            relatives.push(facts);
        }
    }
    relatives
}
