//! Looks for the tables' names in ROCm's headers: those that a release has, and those that it is said to lack.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use hipify_mapping::{BEHAVIOURS, Behaviour, HipName, IncludeTarget, Library, SETTING_MACROS, Status};
use regex::bytes::Regex;

use super::toolchain::Toolchain;

/// Comments and strings are matched too, so that a name which is only mentioned does not count.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?s-u)/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|\w+"#).expect("the pattern is valid")
});

/// The back ends for NVIDIA and the tracing tables name things that AMD builds do not have.
const NOT_DECLARATIONS: &[&str] = &["nvidia_detail", "cub", "hip_prof_str.h", "hip_api_trace.hpp"];

/// A library's headers: its own folder, then those that it includes.
fn folders(library: Library) -> &'static [&'static str] {
    match library {
        Library::Runtime | Library::Driver | Library::Device | Library::Rtc | Library::Complex => &["hip"],
        Library::Blas => &["hipblas", "hipblas-common", "hip"],
        Library::BlasLt => &["hipblaslt", "hipblas-common"],
        Library::Fft => &["hipfft"],
        Library::Rand => &["hiprand", "rocrand"],
        Library::Sparse => &["hipsparse"],
        Library::Solver => &["hipsolver", "hipblas-common"],
        Library::Dnn => &["miopen"],
        Library::Tensor => &["hiptensor"],
        Library::Cub => &["hipcub"],
        Library::Thrust => &["thrust"],
        Library::Nccl => &["rccl"],
        Library::Nvtx => &["roctracer"],
        Library::File => &["hipfile.h"],
    }
}

/// The identifiers of each installed library.
struct Words(BTreeMap<Library, HashSet<Vec<u8>>>);

impl Words {
    /// `None` if the library is not installed. A target may be an expression.
    fn has(&self, library: Library, hip: &str) -> Option<bool> {
        let words = self.0.get(&library)?;
        let mut names = TOKEN.find_iter(hip.as_bytes()).filter(|word| !word.as_bytes()[0].is_ascii_digit());
        Some(names.all(|name| words.contains(name.as_bytes())))
    }

    fn has_anywhere(&self, hip: &str) -> bool {
        self.0.values().any(|words| words.contains(hip.as_bytes()))
    }
}

pub fn faults(toolchain: &Toolchain) -> Result<Vec<String>> {
    let (dir, rocm) = (toolchain.include_dir, toolchain.rocm);
    let (mut words, mut by_folders) = (Words(BTreeMap::new()), BTreeMap::new());
    for library in Library::all() {
        if !dir.join(folders(library)[0]).exists() {
            println!("{} is not installed here, so it is not checked", library.hip_name());
            continue;
        }
        for folder in folders(library) {
            if !by_folders.contains_key(folder) {
                collect(&dir.join(folder), by_folders.entry(folder).or_default())?;
            }
            words.0.entry(library).or_default().extend(by_folders[folder].iter().cloned());
        }
    }
    let mut faults = Vec::new();
    let mut expect = |hip: &str, is_promised: bool, is_there: Option<bool>| match is_there {
        Some(true) if !is_promised => faults.push(format!("the tables deny {hip}, which is there")),
        Some(false) if is_promised => faults.push(format!("the tables promise {hip}, which is missing")),
        _ => {}
    };
    for entry in hipify_mapping::entries() {
        let has = |hip| words.has(entry.library, hip);
        match entry.status(rocm) {
            // The compiler and the C library declare device maths, so only its probes can tell.
            Status::Same if entry.library == Library::Device => {}
            Status::Same => expect(entry.cuda, true, has(entry.cuda)),
            Status::Renamed(hip) | Status::Rewrite(hip) => expect(hip, true, has(hip)),
            Status::NeedsRocm { hip, .. } | Status::Removed { hip, .. }
                if toolchain.has_binary(entry.library) =>
            {
                expect(hip, false, has(hip));
            }
            _ => {}
        }
    }
    for include in hipify_mapping::included_paths().filter_map(hipify_mapping::include) {
        let IncludeTarget::Path(hip) = include.target else { continue };
        let is_installed = include.library.is_none_or(|library| words.0.contains_key(&library));
        let is_promised = include.since.is_none_or(|since| since <= rocm);
        expect(&hip, is_promised, is_installed.then(|| dir.join(&hip).is_file()));
    }
    for name in HipName::unpaired() {
        let is_there = words.has_anywhere(name.hip) || dir.join(name.hip).is_file();
        expect(name.hip, name.releases.contains(rocm), Some(is_there));
        if let Some(successor) = name.successor.filter(|_| !name.releases.contains(rocm)) {
            expect(successor, true, Some(words.has_anywhere(successor) || dir.join(successor).is_file()));
        }
    }
    // Only its spelling says whose a guard is, so it counts as found in any library.
    let absent = Vec::from_iter(Library::all().filter(|library| !words.0.contains_key(library)));
    let is_installed =
        |guard: &str| !absent.iter().any(|library| guard.to_lowercase().contains(folders(*library)[0]));
    let guards = hipify_mapping::include_guards().map(|(_, hip)| hip).filter(|hip| is_installed(hip));
    let replacements = BEHAVIOURS
        .rows()
        .iter()
        .filter(|row| matches!(row.kind, Behaviour::Fails | Behaviour::Refused))
        .filter_map(|row| row.value);
    for hip in guards.chain(replacements).chain(SETTING_MACROS.iter().map(|(_, hip)| *hip)) {
        expect(hip, true, Some(words.has_anywhere(hip)));
    }
    Ok(faults)
}

fn collect(path: &Path, words: &mut HashSet<Vec<u8>>) -> Result<()> {
    if NOT_DECLARATIONS.iter().any(|name| path.ends_with(name)) {
        return Ok(());
    }
    if path.is_dir() {
        fs::read_dir(path)?.try_for_each(|child| collect(&child?.path(), words))?;
    } else if path.is_file() {
        let text = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        words.extend(TOKEN.find_iter(&text).map(|token| token.as_bytes().to_vec()));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_in_a_comment_does_not_count() {
        let dir = tempfile::tempdir().unwrap();
        std::fs::write(dir.path().join("api.h"), "// hipFree\nint hipMalloc();").unwrap();
        let mut words = Default::default();
        super::collect(dir.path(), &mut words).unwrap();
        assert!(words.contains(&b"hipMalloc"[..]) && !words.contains(&b"hipFree"[..]));
    }
}
