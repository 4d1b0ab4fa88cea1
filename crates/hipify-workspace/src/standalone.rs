//! Files that are converted one by one, each carrying the support code that it needs.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use hipify_analysis::support::{self, Pieces};
use hipify_analysis::{Change, Edit, FileKind, Input};

use crate::walk::Listing;
use crate::{Analyzed, Monitor, Overlays, Result, Scan, Snapshot, SourceFile, Workspace, source};

const BEGIN: &str =
    "// hipify: off\n// Support code that hipify-ls put here: what this file uses and HIP lacks.\n";
const END: &str = "// End of the support code.\n// hipify: on";

impl Workspace {
    /// Converts the selected files, whatever their names, and hands each to `visit` with its edits.
    ///
    /// No folder is walked, since a script may call this for every file of a large tree. The facts come
    /// from these files and from what they include in quotes, beside them or in `include_folders`.
    pub fn convert_standalone<T: Send>(
        &self,
        include_folders: &[PathBuf],
        monitor: &dyn Monitor,
        visit: impl Fn(&Analyzed, &[Edit]) -> T + Sync,
    ) -> Result<Scan<T>> {
        let (listing, texts) = self.with_includes(include_folders);
        let (mut originals, mut visible) = (Overlays::new(), Overlays::new());
        for (path, text) in texts {
            let hidden = without_support_code(&text, &path);
            originals.extend(hidden.is_some().then(|| (path.clone(), text.clone())));
            visible.insert(path, hidden.unwrap_or(text));
        }
        let snapshot = Snapshot::gather(self, listing, visible, 0, monitor)?;
        snapshot.each_text(snapshot.selected_files(), monitor, |file, visible, input| {
            let analysis = hipify_analysis::analyze(visible, input)?;
            let text = originals.get(&file.path).map_or(visible, Vec::as_slice);
            let edits = with_support_code(text, analysis.conversion(), input);
            Ok(visit(&Analyzed { file, text, analysis }, &edits))
        })
    }

    fn with_includes(&self, include_folders: &[PathBuf]) -> (Listing, Overlays) {
        // The toolkit's own headers would make every CUDA name look like the project's.
        let is_toolkit = |path: &Path| path.ancestors().any(|folder| folder.join("driver_types.h").exists());
        let (mut listing, mut texts) = (Listing::default(), Overlays::new());
        let mut seen: HashSet<_> = self.selection.iter().cloned().collect();
        let mut queue = self.selection.clone();
        while let Some(path) = queue.pop() {
            let kind = self.kind(&path).unwrap_or(FileKind::Header);
            let file = SourceFile {
                selected: self.is_selected(&path),
                ..SourceFile::new(self.relative(&path), kind)
            };
            if let Ok(Some(text)) = source::read(&path) {
                let folders = path.parent().into_iter().chain(include_folders.iter().map(PathBuf::as_path));
                for name in quoted_includes(&text) {
                    let found =
                        folders.clone().find_map(|folder| dunce::canonicalize(folder.join(name)).ok());
                    queue.extend(
                        found.filter(|found| {
                            seen.insert(found.clone()) && found.is_file() && !is_toolkit(found)
                        }),
                    );
                }
                texts.insert(file.path.clone(), text);
            }
            listing.files.push(file);
        }
        listing.files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        (listing, texts)
    }
}

fn quoted_includes(text: &[u8]) -> impl Iterator<Item = &Path> {
    memchr::memmem::find_iter(text, "include").filter_map(|at| {
        let quoted = text[at + "include".len()..].trim_ascii_start().strip_prefix(b"\"")?;
        quoted[..quoted.find_byteset("\"\n")?].to_path().ok()
    })
}

/// The blocks of support code that earlier runs put into `text`.
fn blocks(text: &[u8]) -> Vec<Range<usize>> {
    let line_end = hipify_analysis::line_end(text);
    let (begin, end) = (BEGIN.replace('\n', line_end), END.replace('\n', line_end));
    let mut from = 0;
    let next = || {
        let start = from + text[from..].find(&begin)?;
        from = start + text[start..].find(&end)? + end.len();
        Some(start..from)
    };
    std::iter::from_fn(next).collect()
}

/// To the rules, a block looks like the include that it stands for. Every other byte keeps its offset.
fn without_support_code(text: &[u8], path: &Path) -> Option<Vec<u8>> {
    let blocks = Some(blocks(text)).filter(|blocks| !blocks.is_empty())?;
    let include = format!("#include \"{}{}\"", "../".repeat(path.iter().count() - 1), support::FILE_NAME);
    let mut text = text.to_vec();
    for block in blocks {
        let block = &mut text[block];
        let line_ends: Vec<_> = block.iter().copied().filter(|byte| matches!(byte, b'\r' | b'\n')).collect();
        let blank = include.bytes().chain(line_ends).chain(std::iter::repeat(b' '));
        block.iter_mut().zip(blank).for_each(|(byte, new)| *byte = new);
    }
    Some(text)
}

/// Puts the support code itself where the conversion would include the support header.
fn with_support_code(text: &[u8], change: Change, input: &Input) -> Vec<Edit> {
    let Change { mut edits, pieces } = change;
    let line_end = hipify_analysis::line_end(text);
    let blocks = blocks(text);
    let banner = support::render(Pieces::NONE);
    let banner = banner.lines().next().unwrap_or_default();
    let pieces_in =
        |block: &Range<usize>| Pieces::in_header(&[banner.as_bytes(), &text[block.clone()]].concat());
    let carried = blocks.iter().filter_map(pieces_in).fold(Pieces::NONE, |all, pieces| all | pieces);
    let code = support::render(pieces);
    let block = format!("{BEGIN}{}{END}", code[banner.len()..].trim_start()).replace('\n', line_end);

    let name = format!("{}\"", input.project.support_path().display());
    let mut is_placed = false;
    for edit in &mut edits {
        let end = edit.text.find(&name).map(|at| at + name.len());
        if let Some(directive) = end.and_then(|end| Some(edit.text[..end].rfind('#')?..end)) {
            edit.text.replace_range(directive, &block);
            is_placed = true;
        }
    }
    let included = text.rfind(&name).filter(|_| !input.project.support_pieces().contains(pieces));
    let earlier_end = blocks.last().map(|block| block.end).or(included.map(|at| at + name.len()));
    if let Some(at) = earlier_end.filter(|_| !is_placed && !carried.contains(pieces)) {
        let index = edits.partition_point(|edit| edit.range.start < at);
        edits.insert(index, Edit::insert(at, format!("{line_end}{block}")));
    }
    edits
}
