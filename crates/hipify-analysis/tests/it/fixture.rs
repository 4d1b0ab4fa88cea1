//! A project in memory.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hipify_analysis::{
    Analysis, FileFacts, FileKind, Input, Project, Settings, Severity, analyze, apply, support,
};
use hipify_mapping::Version;

#[derive(Clone, Debug, PartialEq)]
pub struct Fixture {
    pub files: Vec<(PathBuf, Vec<u8>)>,
    pub settings: Settings,
}

impl Fixture {
    pub fn new(files: &[(&str, &str)]) -> Self {
        Self {
            files: files.iter().map(|(path, text)| (path.into(), text.as_bytes().to_vec())).collect(),
            settings: Settings { rocm: Version::new(6, 4), ..Settings::default() },
        }
    }

    pub fn cu(text: &str) -> Self {
        Self::new(&[("a.cu", text)])
    }

    pub fn with(mut self, configure: impl FnOnce(&mut Settings)) -> Self {
        configure(&mut self.settings);
        self
    }

    pub fn project(&self) -> Project {
        Project::new(
            self.files.iter().map(|(path, text)| (path.clone(), Arc::new(FileFacts::of(text, kind(path))))),
        )
    }

    pub fn input<'a>(&'a self, index: usize, project: &'a Project) -> Input<'a> {
        let path = &self.files[index].0;
        Input { path, kind: kind(path), settings: &self.settings, project }
    }

    pub fn analysis(&self, index: usize) -> Analysis {
        analyze(&self.files[index].1, &self.input(index, &self.project())).unwrap()
    }

    /// The code and the text of each warning and error in the first file.
    pub fn problems(&self) -> Vec<(Severity, &'static str, String)> {
        let findings =
            self.analysis(0).findings.into_iter().filter(|finding| finding.severity > Severity::Info);
        let text = |range| String::from_utf8_lossy(&self.files[0].1[range]).into_owned();
        findings.map(|finding| (finding.severity, finding.rule.code, text(finding.range))).collect()
    }

    pub fn text(&self, index: usize) -> String {
        String::from_utf8_lossy(&self.files[index].1).into_owned()
    }

    pub fn converted_once(&self) -> Self {
        let project = self.project();
        let (mut result, mut pieces) = (self.clone(), project.support_pieces());
        for index in 0..self.files.len() {
            let change = self.analysis(index).conversion();
            result.files[index].1 = apply(&self.files[index].1, &change.edits);
            pieces |= change.pieces;
        }
        if pieces != project.support_pieces() {
            result.files.retain(|(path, _)| path != project.support_path());
            result.files.push((project.support_path().into(), support::render(pieces).into()));
        }
        result
    }

    /// Also checks that a second conversion changes nothing.
    #[track_caller]
    pub fn converted(&self) -> Self {
        let once = self.converted_once();
        let twice = once.converted_once();
        for index in 0..twice.files.len().min(once.files.len()) {
            assert_eq!(twice.text(index), once.text(index), "a second conversion changed it");
        }
        assert_eq!(twice.files.len(), once.files.len());
        once
    }
}

/// The code of each warning and error in the first file.
pub fn codes(fixture: &Fixture) -> Vec<&'static str> {
    fixture.problems().into_iter().map(|(_, code, _)| code).collect()
}

fn kind(path: &Path) -> FileKind {
    FileKind::of(path).unwrap()
}

/// In a `.cu` file that has the runtime header already.
#[track_caller]
pub fn assert_converts(before: &str, after: &str) {
    const INCLUDE: &str = "#include <hip/hip_runtime.h>\n";
    assert_eq!(Fixture::cu(&[INCLUDE, before].concat()).converted().text(0), [INCLUDE, after].concat());
}
