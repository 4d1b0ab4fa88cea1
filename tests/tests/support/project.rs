//! A project in a temporary folder, for the release under test.

use std::fs;
use std::path::{Path, PathBuf};

use hipify_analysis::Severity;
use hipify_workspace::{Config, Unwatched, Workspace};
use tempfile::TempDir;

pub struct Project(TempDir);

pub fn fixtures(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("support").join(folder)
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap()).with("");
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn cu(text: &str) -> Self {
        Self::new(&[("a.cu", text)])
    }

    pub fn copy_of(folder: &str, names: &[&str]) -> Self {
        let project = Self::new(&[]);
        for name in names {
            fs::copy(fixtures(folder).join(name), project.root().join(name)).unwrap();
        }
        project
    }

    /// With these lines in `hipify.toml`.
    pub fn with(self, settings: &str) -> Self {
        self.for_release(&hipify_tests::rocm::release(), settings)
    }

    pub fn for_release(self, rocm: &str, settings: &str) -> Self {
        self.write("hipify.toml", &format!("rocm = \"{rocm}\"\n{settings}\n"));
        self
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.root().join(name), text).unwrap();
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.root().join(name)).unwrap_or_default()
    }

    pub fn workspace(&self) -> Workspace {
        Workspace::open(self.root(), Config::default()).unwrap()
    }

    /// Also checks that a second conversion has nothing to do.
    #[track_caller]
    pub fn converted(self) -> Self {
        let workspace = self.workspace();
        let plan = || workspace.snapshot(Default::default(), &Unwatched).unwrap().plan(&Unwatched).unwrap();
        plan().write(|_| true).unwrap();
        let again = plan();
        assert!(again.problems.is_empty(), "{:?}", again.problems);
        assert!(again.support.is_none(), "a second conversion adds to the support header");
        assert_eq!(
            again.files.iter().flat_map(|file| &file.edits).next(),
            None,
            "a second conversion changes it"
        );
        self
    }

    /// Each warning and error as `severity code: text`, with its message.
    pub fn messages(&self) -> Vec<(String, String)> {
        let workspace = self.workspace();
        let scan = workspace.snapshot(Default::default(), &Unwatched).unwrap().scan(&Unwatched, |file| {
            let findings =
                file.analysis.findings.into_iter().filter(|finding| finding.severity > Severity::Info);
            let described = findings.map(|finding| {
                let text = String::from_utf8_lossy(&file.text[finding.range]);
                (format!("{} {}: {text}", finding.severity.as_str(), finding.rule.code), finding.message)
            });
            described.collect::<Vec<_>>()
        });
        let scan = scan.unwrap();
        assert!(scan.problems.is_empty(), "{:?}", scan.problems);
        scan.results.concat()
    }

    pub fn problems(&self) -> Vec<String> {
        self.messages().into_iter().map(|(problem, _)| problem).collect()
    }
}

/// Converts `before`, and checks that it then holds `after` and leaves nothing for a person.
#[track_caller]
pub fn converts(before: &str, after: &str) {
    let project = Project::cu(before).converted();
    let text = project.text("a.cu");
    assert!(text.contains(after), "expected\n{after}\nin\n{text}");
    assert_eq!(project.problems(), [""; 0]);
}
