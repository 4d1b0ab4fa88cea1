//! The projects in `tests/cases`: what each converts to, and what must not change that.
//!
//! A line `// file: NAME` starts another file of a case.

use std::fmt::Write;
use std::path::Path;

use hipify_analysis::{Severity, apply};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::fixture::Fixture;

fn cases() -> Vec<(String, Fixture)> {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "cu"));
    paths.sort();
    let case = |path: &Path| {
        let text = std::fs::read_to_string(path).unwrap();
        let files: Vec<_> =
            text.split("// file: ").skip(1).filter_map(|file| file.split_once('\n')).collect();
        let fixture = if files.is_empty() { Fixture::cu(&text) } else { Fixture::new(&files) };
        (path.file_stem().unwrap().to_string_lossy().into_owned(), fixture)
    };
    paths.iter().map(|path| case(path)).collect()
}

fn case() -> impl Strategy<Value = Fixture> {
    prop::sample::select(cases()).prop_map(|(_, fixture)| fixture)
}

fn edited(fixture: &Fixture, edit: impl Fn(String) -> String) -> Fixture {
    let files = fixture
        .files
        .iter()
        .enumerate()
        .map(|(index, (path, _))| (path.clone(), edit(fixture.text(index)).into()));
    Fixture { files: files.collect(), ..fixture.clone() }
}

/// Of the case's own files, without the support header.
fn texts(fixture: &Fixture, count: usize) -> Vec<String> {
    (0..count).map(|index| fixture.text(index)).collect()
}

fn with_word_replaced(text: &str, from: &str, to: &str) -> String {
    let is_edge = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let parts = text.split_inclusive(is_edge);
    parts
        .map(
            |part| {
                if part.trim_end_matches(is_edge) == from { part.replace(from, to) } else { part.to_owned() }
            },
        )
        .collect()
}

#[test]
fn each_case_converts_as_recorded() {
    for (name, fixture) in cases() {
        let (converted, mut shown) = (fixture.converted(), String::new());
        for (index, (path, _)) in fixture.files.iter().enumerate() {
            let text = converted.text(index);
            write!(shown, "// file: {}\n{text}", path.display()).unwrap();
            for finding in converted.analysis(index).findings.iter().filter(|it| it.severity > Severity::Info)
            {
                let (code, place) = (finding.rule.code, &text[finding.range.clone()]);
                writeln!(shown, "// {} {code} at `{place}`", finding.severity.as_str()).unwrap();
            }
        }
        insta::with_settings!({ snapshot_path => "../cases", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, shown);
        });
    }
}

/// Variables, parameters and members of the cases.
const OWN_NAMES: &[&str] = &["base", "bits", "event", "options", "p", "properties", "re", "start", "v", "z"];

const UNRELATED: &[&str] = &[
    "void earlier(int base, unsigned z, long v, int bits);\n",
    "inline void inner() { using Pair = int; typedef int Address; struct Options {}; }\n",
    "namespace elsewhere { float z; int max(int, int); typedef int CUdeviceptr; }\n",
    "struct Unrelated { int cudaFree; int re; };\n",
];

proptest! {
    #![proptest_config(Config { cases: 128, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_name_of_a_variable_does_not_matter(fixture in case(), name in prop::sample::select(OWN_NAMES)) {
        let rename = |fixture: &Fixture| edited(fixture, |text| with_word_replaced(&text, name, "renamed"));
        let count = fixture.files.len();
        prop_assert_eq!(texts(&rename(&fixture).converted(), count), texts(&rename(&fixture.converted()), count));
    }

    #[test]
    fn an_unrelated_declaration_does_not_matter(fixture in case(), line in prop::sample::select(UNRELATED)) {
        let below_includes = |mut text: String| {
            let last_include = text.rfind("#include").map(|at| at + text[at..].find('\n').unwrap() + 1);
            text.insert_str(last_include.unwrap_or(text.len()), line);
            text
        };
        let converted = edited(&fixture, below_includes).converted();
        let count = fixture.files.len();
        prop_assert_eq!(texts(&edited(&converted, |text| text.replace(line, "")), count), texts(&fixture.converted(), count));
    }

    #[test]
    fn the_order_of_conversion_does_not_matter(fixture in case(), order in Just(vec![0, 1, 2]).prop_shuffle()) {
        let (mut stepwise, count) = (fixture.clone(), fixture.files.len());
        for index in order.into_iter().filter(|index| *index < count) {
            stepwise.files[index].1 = apply(&stepwise.files[index].1, &stepwise.analysis(index).conversion().edits);
        }
        prop_assert_eq!(texts(&stepwise, count), texts(&fixture.converted(), count));
    }
}
