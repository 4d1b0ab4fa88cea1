//! What the language server relies on, and what a command line cannot bring about.

use std::fs;
use std::path::{Path, PathBuf};

use hipify_analysis::{Edit, FileKind};
use hipify_workspace::{
    Config, Error, FileChange, Lines, Monitor, Overlays, Plan, Unwatched, Workspace, undo,
};
use proptest::prelude::*;
use serde_json::json;
use tempfile::TempDir;

const CUDA: &str = "#include <cuda_runtime.h>\nvoid f(void* p) { cudaFree(p); }\n";
const HIP: &str = "#include <hip/hip_runtime.h>\nvoid f(void* p) { hipFree(p); }\n";

fn open(files: &[(&str, &str)]) -> (TempDir, Workspace) {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        fs::write(folder.path().join(path), text).unwrap();
    }
    let workspace = Workspace::open(folder.path(), Config::default()).unwrap();
    (folder, workspace)
}

fn plan(workspace: &Workspace, overlays: Overlays) -> Plan {
    workspace.snapshot(overlays, &Unwatched).unwrap().plan(&Unwatched).unwrap()
}

fn read(folder: &TempDir, path: &str) -> String {
    fs::read_to_string(folder.path().join(path)).unwrap()
}

#[test]
fn a_file_that_changed_between_plan_and_write_is_left_alone() {
    let (folder, workspace) = open(&[("a.cu", CUDA), ("b.cu", CUDA)]);
    let plan = plan(&workspace, Overlays::new());
    fs::write(folder.path().join("b.cu"), CUDA.replace('p', "q")).unwrap();
    let outcome = plan.write(|_| true).unwrap();
    assert_eq!(outcome.written, [Path::new("a.cu")]);
    assert_eq!(outcome.failed[0].to_string(), "b.cu: it changed on disk after it was read");
    assert_eq!(undo(workspace.root()).unwrap().kept, []);
    assert_eq!((read(&folder, "a.cu"), read(&folder, "b.cu")), (CUDA.into(), CUDA.replace('p', "q")));
}

#[test]
fn a_plan_that_another_run_carried_out_leaves_no_second_record() {
    let (folder, workspace) = open(&[("a.cu", CUDA)]);
    let plan = plan(&workspace, Overlays::new());
    assert_eq!([(); 2].map(|()| plan.write(|_| true).unwrap().recorded), [true, false]);
    assert_eq!(undo(workspace.root()).unwrap().remaining, 0);
    assert_eq!(read(&folder, "a.cu"), CUDA);
}

#[test]
fn unsaved_buffers_win_and_are_undone_once_saved() {
    let (folder, workspace) = open(&[("a.cu", "int saved;\n"), ("b.cu", CUDA)]);
    let plan = plan(&workspace, ["a.cu", "new.cu"].map(|path| (PathBuf::from(path), CUDA.into())).into());
    assert_eq!(plan.files.iter().map(FileChange::new_text).collect::<Vec<_>>(), [HIP.as_bytes(); 3]);
    plan.write(|file| file.path == Path::new("b.cu")).unwrap();
    assert_eq!((read(&folder, "a.cu"), read(&folder, "b.cu")), ("int saved;\n".into(), HIP.into()));
    fs::write(folder.path().join("a.cu"), HIP).unwrap();
    assert_eq!(undo(workspace.root()).unwrap().restored, ["a.cu", "b.cu"].map(Path::new));
    assert_eq!(read(&folder, "a.cu"), CUDA);
}

#[test]
fn a_panic_is_contained_to_its_file() {
    let (_folder, workspace) = open(&[("a.cu", CUDA), ("b.cu", CUDA)]);
    let snapshot = workspace.snapshot(Overlays::new(), &Unwatched).unwrap();
    let scan = snapshot
        .scan(&Unwatched, |analyzed| assert!(analyzed.file.path != Path::new("a.cu"), "on purpose"))
        .unwrap();
    assert_eq!(scan.results.len(), 1);
    assert!(scan.problems[0].path == Path::new("a.cu") && scan.problems[0].message.ends_with("on purpose"));
}

#[test]
fn a_cancelled_run_has_no_result() {
    struct Cancelled;
    impl Monitor for Cancelled {
        fn is_cancelled(&self) -> bool {
            true
        }
    }
    let (_folder, workspace) = open(&[("a.cu", CUDA)]);
    assert!(matches!(workspace.index(Overlays::new(), &Cancelled), Err(Error::Cancelled)));
}

#[test]
fn belongs_agrees_with_the_walk() {
    let paths = [
        "a.cu",
        "build/a.cu",
        "src/a.cu",
        "src/x.cu",
        ".hidden/a.cu",
        "vendor/a.cu",
        "out/a.cu",
        "notes.txt",
    ];
    let others = [
        (".gitignore", "build/"),
        ("src/.gitignore", "x.*"),
        ("hipify.toml", "exclude = ['vendor']"),
        ("out/.hipify-output", ""),
    ];
    let (_folder, workspace) = open(&[&paths.map(|path| (path, CUDA))[..], &others].concat());
    let index = workspace.index(Overlays::new(), &Unwatched).unwrap();
    let belonging: Vec<_> =
        paths.map(Path::new).into_iter().filter(|path| workspace.belongs(path).is_some()).collect();
    assert_eq!(belonging, ["a.cu", "src/a.cu"].map(Path::new));
    assert_eq!(belonging, index.files().map(|file| file.0).collect::<Vec<_>>());
}

#[test]
fn the_index_says_when_facts_change() {
    let (_folder, workspace) = open(&[("src/a.h", ""), ("src2/a.h", "")]);
    let mut index = workspace.index(Overlays::new(), &Unwatched).unwrap();
    let mut update = |text: &str| index.update("src/a.h".as_ref(), FileKind::Header, text.as_bytes());
    assert_eq!([update("// a comment\n"), update("#include \"other.h\"\n")], [false, true]);
    assert_eq!(index.remove("src".as_ref()), [Path::new("src/a.h")]);
}

#[test]
fn editor_settings_lie_over_the_file() {
    let (folder, _) = open(&[("hipify.toml", "rocm = '6.2'\narch = ['gfx90a']\n")]);
    let overrides = Config::from_json(json!({ "rocm": "6.4", "arch": [], "exclude": null })).unwrap();
    assert_eq!(
        Workspace::open(folder.path(), overrides).unwrap().target().to_string(),
        "ROCm 6.4 (as asked), gfx90a"
    );
    assert!(Config::from_json(json!({ "rocn": "6.4" })).unwrap_err().to_string().contains("rocn"));
}

#[test]
fn setting_the_target_keeps_the_rest_of_the_file() {
    let (folder, _) = open(&[(
        "hipify.toml",
        "# Ours.\r\nrocm = '6.2' # the cluster's\r\n\r\n[severity]\r\nrename = 'off'\r\n",
    )]);
    Config::set_target(folder.path(), "6.4".parse().ok(), Some(&["gfx942".to_owned()])).unwrap();
    let expected = "# Ours.\r\nrocm = \"6.4\" # the cluster's\r\narch = [\"gfx942\"]\r\n\r\n[severity]\r\nrename = 'off'\r\n";
    assert_eq!(read(&folder, "hipify.toml"), expected);
}

/// Applies the hunks of `diff`, checking their context and both of their ranges.
fn patch(old: &str, diff: &str) -> String {
    let diff = diff.replace("\n\\ No newline at end of file\n", "$\n");
    let old: Vec<_> = old.split_inclusive('\n').collect();
    let (mut new, mut at) = (Vec::new(), 0);
    for hunk in diff.split("@@ -").skip(1) {
        let (ranges, body) = hunk.split_once(" @@\n").unwrap();
        let numbers: Vec<usize> =
            ranges.split([',', '+']).map(|number| number.trim().parse().unwrap()).collect();
        let [old_start, new_start] = [0, 2].map(|at| numbers[at] - numbers[at + 1].min(1));
        new.extend(&old[at..old_start]);
        let side = |other| {
            body.split_inclusive('\n')
                .filter(move |line| !line.starts_with(other))
                .map(|line| line[1..].trim_end_matches("$\n"))
        };
        at = old_start + numbers[1];
        assert_eq!(side('+').collect::<Vec<_>>(), old[old_start..at]);
        assert_eq!((new.len(), side('-').count()), (new_start, numbers[3]));
        new.extend(side('-'));
    }
    [new, old[at..].to_vec()].concat().concat()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn a_diff_turns_the_old_text_into_the_new(old in "[ab\n]{0,60}", steps in prop::collection::vec((0..25usize, 0..4usize, "[ax\n]{0,3}"), 1..5)) {
        let mut at = 0;
        let edit = |(gap, length, text): (usize, usize, String)| {
            let start = old.len().min(at + gap);
            at = old.len().min(start + length);
            Edit::replace(start..at, text)
        };
        let edits = steps.into_iter().map(edit).collect();
        let change = FileChange { path: "a".into(), renamed_to: None, old: old.clone().into(), edits, pieces: Default::default(), tally: Default::default() };
        let diff = String::from_utf8(change.diff("".as_ref())).unwrap();
        prop_assert_eq!(patch(&old, &diff).into_bytes(), change.new_text());
    }

    #[test]
    fn any_range_of_any_bytes_has_an_excerpt(text in prop::collection::vec(prop::sample::select(&b"a\r\n\x1b\xC3\xA9\xEF\xBB\xBF"[..]), 0..30), start in 0..30usize, length in 0..30usize) {
        let excerpt = Lines::new(&text).excerpt(&(start..start + length), 4);
        prop_assert!(excerpt.text.get(excerpt.highlight).is_some() && !excerpt.text.contains(char::is_control));
    }
}
