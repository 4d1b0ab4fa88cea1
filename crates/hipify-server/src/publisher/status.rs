//! The notification behind the status bar.

use std::collections::BTreeSet;
use std::sync::Arc;

use hipify_analysis::{FileKind, Finding};
use hipify_workspace::{CONFIG_FILE, Error, Tally, is_hip_code};
use lsp_types::Url;
use serde::Serialize;

use crate::folder::Folder;
use crate::progress::Scan;

/// What one file, or many, add to the status.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Counts {
    automatic: usize,
    warnings: usize,
    errors: usize,
    hip_files: usize,
}

impl Counts {
    pub const NOT_ANALYSED: Self = Self { automatic: 0, warnings: 1, errors: 0, hip_files: 0 };

    pub fn of_file(findings: &[Finding], text: &[u8], kind: FileKind) -> Self {
        let Tally { fixable: automatic, warnings, errors, .. } = Tally::of_file(findings);
        Self { automatic, warnings, errors, hip_files: is_hip_code(text, kind).into() }
    }

    /// Takes `old` out of a sum, and puts `new` in.
    pub fn replace(&mut self, old: Self, new: Self) {
        self.automatic = self.automatic + new.automatic - old.automatic;
        self.warnings = self.warnings + new.warnings - old.warnings;
        self.errors = self.errors + new.errors - old.errors;
        self.hip_files = self.hip_files + new.hip_files - old.hip_files;
    }
}

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// Folders with broken settings have none.
    target: String,
    automatic: usize,
    warnings: usize,
    errors: usize,
    /// The counts are whole only if this is `done`.
    scan: &'static str,
    /// There is CUDA, HIP or a `hipify.toml`. Else the status is of no interest.
    is_port: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    settings_error: Option<SettingsError>,
}

#[derive(PartialEq, Serialize)]
struct SettingsError {
    message: String,
    /// `None` if the error is in the editor's settings.
    #[serde(skip_serializing_if = "Option::is_none")]
    uri: Option<Url>,
}

impl Status {
    pub fn new(
        folders: &[Arc<Folder>],
        counts: impl Iterator<Item = Counts>,
        scans: impl Iterator<Item = Scan>,
    ) -> Self {
        let views: Vec<_> = folders.iter().map(|folder| folder.view()).collect();
        let targets = views.iter().filter(|view| view.settings_error.is_none()).map(|view| {
            let target = view.workspace.target().clone();
            [format!("ROCm {}", target.rocm)].into_iter().chain(target.archs).collect::<Vec<_>>().join(" ")
        });
        let settings_error = views.iter().find_map(|view| view.settings_error.as_ref()).map(|error| {
            let uri =
                if let Error::Config { path, .. } = error { Url::from_file_path(path).ok() } else { None };
            SettingsError { message: error.to_string(), uri }
        });
        let scan = match scans.max().unwrap_or(Scan::Done) {
            Scan::Done => "done",
            Scan::Cancelled => "cancelled",
            Scan::Running { .. } => "running",
        };
        let mut total = Counts::default();
        counts.for_each(|counts| total.replace(Counts::default(), counts));
        let has_settings =
            || views.iter().any(|view| view.workspace.config_folder().join(CONFIG_FILE).is_file());
        Self {
            target: Vec::from_iter(targets.collect::<BTreeSet<_>>()).join(", "),
            automatic: total.automatic,
            warnings: total.warnings,
            errors: total.errors,
            scan,
            is_port: total != Counts::default() || has_settings(),
            settings_error,
        }
    }
}
