//! Seeded properties of the whole engine, on programs stitched together from the rules' examples.

use hipify_analysis::{Buffer, Mode, Rule, Style, Warp, analyze};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::fixture::Fixture;

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() }
}

fn samples() -> Vec<&'static str> {
    let rules = Rule::all().into_iter().filter(|rule| rule.example.file.starts_with("example."));
    let rules =
        rules.filter(|rule| hipify_analysis::FileKind::of(rule.example.file.as_ref()).unwrap().is_source());
    rules.flat_map(|rule| rule.look_alikes.iter().copied().chain([rule.example.before])).collect()
}

fn program() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(samples()), 1..5).prop_map(|parts| parts.concat())
}

fn fixture() -> impl Strategy<Value = Fixture> {
    (program(), 0..6).prop_map(|(text, variant)| {
        Fixture::cu(&text).with(|settings| match variant {
            0 => settings.style = Style::Macros,
            1 => settings.mode = Mode::Header,
            2 => settings.warp = Warp::Native,
            _ => {}
        })
    })
}

#[rustfmt::skip]
const TYPED: &[&str] = &[
    "", "", "x", " ", "\n", "\r\n", ",", ";", "(", ")", "{", "}", "<", ">", "<<<", ">>>", "\"", "'", "/*", "*/", "//", "\\\n",
    "#", "##", "::", "*", "é", "#if 0\n", "#else\n", "#endif\n", "#define ", "int ", "cudaFree", "cudaEventCreate(a, b)",
];

fn keystrokes() -> impl Strategy<Value = Vec<(prop::sample::Index, usize, &'static str)>> {
    prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, prop::sample::select(TYPED)), 1..12)
}

proptest! {
    #![proptest_config(config(256))]

    #[test]
    fn findings_depend_on_the_text_alone(fixture in fixture(), keystrokes in keystrokes()) {
        let project = fixture.project();
        let input = fixture.input(0, &project);
        let mut buffer = Buffer::new(fixture.files[0].1.clone());
        buffer.analyze(&input).unwrap();
        for (at, removed, typed) in keystrokes {
            let start = at.index(buffer.text().len() + 1);
            buffer.edit(start..(start + removed).min(buffer.text().len()), typed.as_bytes());
            let analysis = buffer.analyze(&input).unwrap();
            prop_assert_eq!(&analysis, &analyze(buffer.text(), &input).unwrap());
            let edits = analysis.conversion().edits;
            prop_assert!(edits.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start));
            prop_assert!(edits.iter().all(|edit| edit.range.start <= edit.range.end && edit.range.end <= buffer.text().len()));
        }
    }

    #[test]
    fn converting_twice_changes_nothing(fixture in fixture()) {
        fixture.converted();
    }

    #[test]
    fn a_file_converts_alike_however_it_was_saved(text in program(), form in 0..4) {
        let save = |text: &str| -> Vec<u8> {
            match form {
                0 => text.replace('\n', "\r\n").into(),
                1 => [b"\xEF\xBB\xBF", text.as_bytes()].concat(),
                2 => text.replace('\n', "\r").into(),
                // Latin-1, then Shift-JIS whose last byte is a backslash.
                _ => [b"// caf\xE9 \x95\x5C\n", text.as_bytes()].concat(),
            }
        };
        let text = format!("// Licence.\n{text}");
        let mut saved = Fixture::cu("");
        saved.files[0].1 = save(&text);
        prop_assert_eq!(&saved.converted().files[0].1, &save(&Fixture::cu(&text).converted().text(0)));
    }
}
