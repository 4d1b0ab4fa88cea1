use std::path::Path;

use hipify_mapping::Release;

use super::text::Word;
use crate::build_files::Input;
use crate::{Example, Finding, Rule, Severity};

pub(super) static RULE: Rule = Rule {
    code: "build-standard",
    severity: Severity::Info,
    summary: "A C++ standard too old for rocThrust and hipCUB",
    explanation: "They need C++14, and C++17 from ROCm 7.0. A lower standard is raised, but only if a file in the \
        build's folder includes Thrust or CUB.",
    // It takes a source file too; the tests of build files have one.
    example: Example::new("", "").in_file("Makefile"),
    look_alikes: &["NVCCFLAGS = -std=c++11\n"],
};

/// The year in a flag such as `-std=c++11`.
pub(super) fn in_flag(word: Word<'_>) -> Option<Word<'_>> {
    let standard = word.text.trim_start_matches('-').strip_prefix("std=").unwrap_or(word.text);
    let year = standard.strip_prefix("c++").or_else(|| standard.strip_prefix("gnu++"))?;
    Some(word.from(word.text.len() - year.len()))
}

/// `years` choose the standard of GPU code, and `folder` holds the build's sources.
pub(super) fn check<'a>(
    years: impl Iterator<Item = Word<'a>>,
    folder: &Path,
    input: &Input,
    findings: &mut Vec<Finding>,
) {
    let needed = Release::nearest(input.settings.rocm).cxx_standard;
    let is_too_old =
        |year: &Word| year.text != needed && ["98", "03", "0x", "11", "1y", "14"].contains(&year.text);
    let old: Vec<_> = years.filter(is_too_old).collect();
    let is_template_library =
        |path: &str| ["thrust/", "cub/", "hipcub/"].iter().any(|folder| path.starts_with(folder));
    let includes_one = |file| {
        input.project.source(file).summary.includes.iter().any(|include| is_template_library(&include.path))
    };
    if !old.is_empty() && input.project.files_below(folder).any(includes_one) {
        let message = format!("rocThrust and hipCUB need C++{needed}");
        findings.extend(old.iter().map(|year| Finding::new(&RULE, year.range(), &message).replace(needed)));
    }
}
