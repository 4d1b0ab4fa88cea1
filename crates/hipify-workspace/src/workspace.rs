//! A project's root, its settings, and the part of it that the user asked about.

use std::path::{Path, PathBuf};

use hipify_analysis::{FileKind, Input, Project, Settings};
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::root::{marked_root, project_root};
use crate::{CONFIG_FILE, Config, Error, Result, Target};

#[derive(Clone, Debug)]
pub struct Workspace {
    root: PathBuf,
    /// The files and folders that the user named, sorted. Absolute, as are the next three.
    pub(crate) named: Vec<PathBuf>,
    /// Those of them that lie in no other.
    pub(crate) selection: Vec<PathBuf>,
    /// Folders that are read for their facts.
    pub(crate) context: Vec<PathBuf>,
    /// Output folders, which are never read.
    pub(crate) skipped: Vec<PathBuf>,
    /// The absolute folder that an output folder is a copy of.
    pub(crate) copied_folder: PathBuf,
    config_folder: PathBuf,
    /// The patterns, read from each folder that they may start at.
    excludes: Vec<Gitignore>,
    extensions: Vec<(String, FileKind)>,
    /// The `support-header` setting, as an absolute path.
    pub(crate) support_header: Option<PathBuf>,
    settings: Settings,
    target: Target,
}

impl Workspace {
    /// The whole of `root`, with the nearest `hipify.toml` at or above it.
    pub fn open(root: &Path, overrides: Config) -> Result<Self> {
        let root = canonical(root)?;
        Self::new(root.clone(), vec![root.clone()], vec![root], Some(overrides))
    }

    /// The whole of `root` with default settings, for going on while its `hipify.toml` is broken.
    pub fn unconfigured(root: &Path) -> Result<Self> {
        let root = canonical(root)?;
        Self::new(root.clone(), vec![root.clone()], vec![root], None)
    }

    /// The files and folders of a command line. The root is that of their project, else the folder that
    /// holds them all.
    pub fn of_paths(paths: &[PathBuf], overrides: Config) -> Result<Self> {
        let named = paths.iter().map(|path| resolve(path)).collect::<Result<Vec<_>>>()?;
        let folders = outermost(named.iter().map(|path| folder_of(path).to_owned()).collect());
        if folders.iter().any(|folder| marked_root(folder) != marked_root(&folders[0])) {
            return Err(Error::Invalid(format!(
                "the paths do not share one {CONFIG_FILE}; run each project on its own"
            )));
        }
        let roots =
            outermost(folders.into_iter().map(|folder| project_root(&folder).unwrap_or(folder)).collect());
        Self::new(common_folder(&roots)?, named, roots, Some(overrides))
    }

    /// Narrows what is checked and converted to these absolute paths. The rest is still read for its facts.
    pub fn selecting(mut self, paths: &[PathBuf]) -> Self {
        self.named = paths.to_vec();
        self.named.sort();
        self.named.dedup();
        self.selection = outermost(self.named.clone());
        self
    }

    fn new(
        root: PathBuf,
        named: Vec<PathBuf>,
        context: Vec<PathBuf>,
        overrides: Option<Config>,
    ) -> Result<Self> {
        let config_folder = root.ancestors().find(|folder| folder.join(CONFIG_FILE).is_file());
        let config_folder = config_folder.unwrap_or(&root).to_owned();
        let file = if overrides.is_some() { Config::read(&config_folder)? } else { Config::default() };
        let overrides = overrides.unwrap_or_default();
        let releases = (overrides.rocm, file.rocm);
        let config = file.under(overrides);
        let target = Target::resolve(releases.0, releases.1, &config.arch);
        let suffix = |extension: &str| format!(".{}", extension.trim_start_matches('.').to_ascii_lowercase());
        // With no hipify.toml to say where patterns start, a user may mean the root or the given folder.
        let mut starts = vec![config_folder.clone()];
        if !config.exclude.is_empty() && !config_folder.join(CONFIG_FILE).is_file() {
            starts.push(common_folder(&named)?);
        }
        let workspace = Self {
            excludes: starts.iter().map(|start| excludes(start, &config.exclude)).collect::<Result<_>>()?,
            extensions: config.extensions.iter().map(|(name, &kind)| (suffix(name), kind.into())).collect(),
            support_header: config.support_header.as_ref().map(|path| config_folder.join(path)),
            settings: config.settings(&target),
            skipped: Vec::new(),
            copied_folder: root.clone(),
            root,
            named: Vec::new(),
            selection: Vec::new(),
            context,
            config_folder,
            target,
        };
        Ok(workspace.selecting(&named))
    }

    /// Prepares for output to `folder`, and returns its absolute path. It is no longer read.
    pub fn reserve_output(&mut self, folder: &Path) -> Result<PathBuf> {
        let absolute = std::path::absolute(folder).map_err(Error::io(folder))?;
        let existing = absolute.ancestors().find(|path| path.exists()).unwrap_or(&absolute);
        let mut resolved = canonical(existing)?;
        if !resolved.is_dir() {
            return Err(Error::Invalid(format!("{} is not a folder", existing.display())));
        }
        for part in absolute.components().skip(existing.components().count()) {
            if part == std::path::Component::ParentDir {
                resolved.pop();
            } else {
                resolved.push(part);
            }
        }
        if self.selection.iter().any(|path| path.starts_with(&resolved)) {
            let folder = folder.display();
            return Err(Error::Invalid(format!("the output folder {folder} holds the input; name another")));
        }
        self.skipped.push(resolved.clone());
        Ok(resolved)
    }

    /// Prepares for a copy of the folder that holds the selection, which must have a support header of its own.
    pub fn for_copy(mut self) -> Result<Self> {
        self.copied_folder = common_folder(&self.selection)?;
        let is_inside = |path: &PathBuf| path.starts_with(&self.copied_folder);
        if self.copied_folder != self.root && !self.support_header.as_ref().is_some_and(is_inside) {
            self.support_header = Some(self.copied_folder.join(hipify_analysis::support::FILE_NAME));
        }
        Ok(self)
    }

    /// Absolute, with links resolved.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where `hipify.toml` is or would be.
    pub fn config_folder(&self) -> &Path {
        &self.config_folder
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn target(&self) -> &Target {
        &self.target
    }

    pub fn input<'a>(&'a self, path: &'a Path, kind: FileKind, project: &'a Project) -> Input<'a> {
        Input { path, kind, settings: &self.settings, project }
    }

    /// An absolute path with links resolved, relative to the root. It starts with `..` if it lies outside.
    pub fn relative(&self, path: &Path) -> PathBuf {
        pathdiff::diff_paths(path, &self.root).unwrap_or_else(|| path.to_owned())
    }

    /// What a file is, going by its name and the `extensions` setting.
    pub fn kind(&self, path: &Path) -> Option<FileKind> {
        let name = path.file_name()?.as_encoded_bytes();
        let has_suffix = |suffix: &str| {
            name.len()
                .checked_sub(suffix.len())
                .is_some_and(|at| name[at..].eq_ignore_ascii_case(suffix.as_bytes()))
        };
        let extra = self.extensions.iter().find(|(suffix, _)| has_suffix(suffix));
        extra.map(|&(_, kind)| kind).or_else(|| FileKind::of(path))
    }

    /// Whether the `exclude` setting covers `path`, which may be absolute. Reads no file.
    pub fn is_excluded(&self, path: &Path, is_folder: bool) -> bool {
        self.excludes.iter().filter(|patterns| !patterns.is_empty()).any(|patterns| {
            self.root.join(path).strip_prefix(patterns.path()).is_ok_and(|path| {
                path != Path::new("") && patterns.matched_path_or_any_parents(path, is_folder).is_ignore()
            })
        })
    }
}

fn excludes(folder: &Path, patterns: &[String]) -> Result<Gitignore> {
    let invalid = |why: ignore::Error| Error::Invalid(format!("`exclude`: {why}"));
    let mut builder = GitignoreBuilder::new(folder);
    for pattern in patterns {
        let anchored = pattern.strip_prefix("./").map(|rest| format!("/{rest}"));
        builder.add_line(None, anchored.as_ref().unwrap_or(pattern)).map_err(invalid)?;
    }
    builder.build().map_err(invalid)
}

pub(crate) fn canonical(path: &Path) -> Result<PathBuf> {
    dunce::canonicalize(path).map_err(Error::io(path))
}

/// The absolute path with links resolved, except that a link to a file keeps its own name and place.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    let target = canonical(path)?;
    match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) if !target.is_dir() => {
            Ok(canonical(&Path::new(".").join(parent))?.join(name))
        }
        _ => Ok(target),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|_| !path.is_dir()).unwrap_or(path)
}

fn common_folder(paths: &[PathBuf]) -> Result<PathBuf> {
    let mut candidates = paths.first().into_iter().flat_map(|first| folder_of(first).ancestors());
    let folder = candidates.find(|folder| paths.iter().all(|path| path.starts_with(folder)));
    folder.map(Path::to_owned).ok_or_else(|| Error::Invalid("no folder holds all of the paths".into()))
}

/// Sorted, without the paths that lie inside another.
fn outermost(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths.sort();
    paths.dedup_by(|later, earlier| later.starts_with(earlier));
    paths
}
