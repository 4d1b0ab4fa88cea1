//! How a file spells its include of the support header.

use std::path::Path;

use crate::port::File;
use crate::semantic::Include;
use crate::support::{self, Pieces};

/// The file's includes of any support header, also of one that is lost.
pub(crate) fn includes<'f>(file: &'f File) -> impl Iterator<Item = Include<'f>> {
    let chosen = file.index.support_path().file_name().unwrap_or_default();
    file.all_includes().filter(move |include| {
        let name = include.path.rsplit('/').next().unwrap_or_default();
        (name == chosen || support::is_usual_name(name))
            && file.resolve(include).is_none_or(|found| file.index.source(found).support.is_some())
    })
}

/// The pieces of the header that the include leads to.
pub(crate) fn pieces_behind(file: &File, include: &Include) -> Pieces {
    file.resolve(include).and_then(|found| file.index.source(found).support).unwrap_or_default()
}

/// The paths that lead to the support header, from the file and from each link to it.
pub(crate) fn paths(file: &File) -> Vec<String> {
    let names = file.index.layout().names_of(file.path);
    let mut paths: Vec<_> = names.map(|name| way(name, file.index.support_path())).collect();
    // The nearest first, since a longer way up may leave the project and find another's header.
    paths.sort_by_cached_key(|path| (path.matches("../").count(), path.clone()));
    paths.dedup();
    paths
}

/// The lines that include the first of `paths` that exists, without a final line end.
pub(crate) fn directive(file: &File, paths: &[String]) -> String {
    let mut lines = Vec::new();
    for (at, path) in paths.iter().enumerate() {
        match (at == 0, at + 1 == paths.len()) {
            (true, true) => {}
            (true, false) => lines.push(format!("#if __has_include(\"{path}\")")),
            (false, false) => lines.push(format!("#elif __has_include(\"{path}\")")),
            (false, true) => lines.push("#else".into()),
        }
        lines.push(format!("#include \"{path}\""));
    }
    lines.extend((paths.len() > 1).then(|| "#endif".into()));
    lines.join(file.line_end())
}

/// The way from the file `from` to the file `to`.
pub(crate) fn way(from: &Path, to: &Path) -> String {
    let folder = from.parent().unwrap_or(from);
    let shared = folder.iter().zip(to).take_while(|(a, b)| a == b).count();
    let down: Vec<_> = to.iter().skip(shared).map(|part| part.to_string_lossy()).collect();
    "../".repeat(folder.iter().count() - shared) + &down.join("/")
}
