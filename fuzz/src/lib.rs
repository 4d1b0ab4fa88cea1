//! What every fuzz target asserts.

use std::path::Path;
use std::sync::Arc;

use hipify_analysis::{Edit, FileFacts, FileKind, Input, Project, Settings, analyze, apply};

/// Runs `work` on a project of one file.
pub fn with_input<T>(name: &str, text: &[u8], settings: &Settings, work: impl FnOnce(&Input) -> T) -> T {
    let path = Path::new(name);
    let kind = FileKind::of(path).expect("the name is that of a source or build file");
    let project = Project::new([(path.into(), Arc::new(FileFacts::of(text, kind)))]);
    work(&Input { path, kind, settings, project: &project })
}

pub fn assert_applicable(edits: &[Edit], text: &[u8]) {
    assert!(edits.iter().all(|edit| edit.range.start <= edit.range.end && edit.range.end <= text.len()));
    assert!(
        edits.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start),
        "edits overlap: {edits:?}"
    );
}

/// In text that no compiler would take, an edit can change what the words beside it seem to be.
fn has_syntax_errors(name: &str, text: &[u8]) -> bool {
    let language = match FileKind::of(Path::new(name)) {
        Some(FileKind::CMake) => tree_sitter_cmake::LANGUAGE,
        Some(FileKind::Make) => tree_sitter_make::LANGUAGE,
        _ => tree_sitter_cuda::LANGUAGE,
    };
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&language.into()).expect("the versions agree");
    text.contains(&0) || parser.parse(text, None).is_none_or(|tree| tree.root_node().has_error())
}

/// No panic and no overlapping edits. Unless the text has syntax errors, a second conversion changes nothing.
pub fn assert_settles(name: &str, text: &[u8], settings: &Settings) {
    let convert = |text: &[u8]| {
        let analysis =
            with_input(name, text, settings, |input| analyze(text, input)).expect("inputs are small");
        assert!(analysis.findings.iter().all(|finding| text.get(finding.range.clone()).is_some()));
        let edits = analysis.conversion().edits;
        assert_applicable(&edits, text);
        apply(text, &edits)
    };
    let once = convert(text);
    let twice = convert(&once);
    let show = String::from_utf8_lossy;
    assert!(
        once == twice || has_syntax_errors(name, text),
        "not settled:\n{}\n---- once\n{}\n---- twice\n{}",
        show(text),
        show(&once),
        show(&twice)
    );
}
