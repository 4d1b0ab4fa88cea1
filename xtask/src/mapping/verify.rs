//! Checks the compiled tables against the headers of a ROCm release.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use hipify_mapping::{FIELDS, IncludeTarget, Library, Status, Version};
use regex::bytes::Regex;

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
    }
}

struct Rocm<'a> {
    dir: &'a Path,
    version: Version,
    /// The identifiers of each installed library.
    words: BTreeMap<Library, HashSet<Vec<u8>>>,
}

pub fn run(dir: &Path) -> Result<()> {
    let mut rocm = Rocm { dir, version: version(dir)?, words: BTreeMap::new() };
    for library in Library::all() {
        if dir.join(folders(library)[0]).is_dir() {
            let words = rocm.words.entry(library).or_default();
            folders(library).iter().try_for_each(|folder| collect(&dir.join(folder), words))?;
        } else {
            println!("{} is not installed here, so it is not checked", library.hip_name());
        }
    }
    let checks: Vec<_> = rocm.names().chain(rocm.includes()).chain(rocm.guards_and_fields()).collect();
    let missing: Vec<_> = checks.iter().filter(|check| !check.found).collect();
    for Check { cuda, hip, .. } in &missing {
        println!("{cuda} maps to {hip}, which is missing");
    }
    ensure!(missing.is_empty(), "ROCm {} lacks {} of {} targets", rocm.version, missing.len(), checks.len());
    println!("ROCm {} has all {} targets", rocm.version, checks.len());
    Ok(())
}

struct Check {
    cuda: &'static str,
    hip: String,
    found: bool,
}

impl Rocm<'_> {
    /// `None` if the library is not installed.
    fn name(&self, library: Library, cuda: &'static str, hip: &str) -> Option<Check> {
        let words = self.words.get(&library)?;
        let mut names = TOKEN.find_iter(hip.as_bytes()).filter(|word| !word.as_bytes()[0].is_ascii_digit());
        Some(Check { cuda, hip: hip.to_owned(), found: names.all(|name| words.contains(name.as_bytes())) })
    }

    fn names(&self) -> impl Iterator<Item = Check> {
        hipify_mapping::entries().filter_map(|entry| match entry.status(self.version) {
            // Device maths is declared by the compiler and the C library, not by ROCm's headers.
            Status::Same if entry.library == Library::Device => None,
            Status::Same => self.name(entry.library, entry.cuda, entry.cuda),
            Status::Renamed(hip) | Status::Rewrite(hip) => self.name(entry.library, entry.cuda, hip),
            _ => None,
        })
    }

    fn includes(&self) -> impl Iterator<Item = Check> {
        hipify_mapping::included_paths().filter_map(|cuda| {
            let include = hipify_mapping::include(cuda)?;
            let IncludeTarget::Path(hip) = include.target else { return None };
            let expected = include.since.is_none_or(|since| since <= self.version)
                && include.library.is_none_or(|library| self.words.contains_key(&library));
            expected.then(|| Check { cuda, found: self.dir.join(&hip).is_file(), hip })
        })
    }

    fn guards_and_fields(&self) -> impl Iterator<Item = Check> {
        // Only its spelling says whose a guard is, so it counts as found in any library.
        let is_installed = |guard: &str| {
            let mut absent = Library::all().filter(|library| !self.words.contains_key(library));
            !absent.any(|library| guard.to_lowercase().contains(folders(library)[0]))
        };
        let guards =
            hipify_mapping::include_guards().filter(move |(_, hip)| is_installed(hip)).map(|(cuda, hip)| {
                let found = self.words.values().any(|words| words.contains(hip.as_bytes()));
                Check { cuda, hip: hip.to_owned(), found }
            });
        guards.chain(FIELDS.iter().filter_map(|field| self.name(Library::Runtime, field.cuda, field.hip?)))
    }
}

fn version(dir: &Path) -> Result<Version> {
    let path = dir.join("hip/hip_version.h");
    let text = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let number = |name| text.split_whitespace().skip_while(|word| *word != name).nth(1)?.parse().ok();
    let (major, minor) = (number("HIP_VERSION_MAJOR").zip(number("HIP_VERSION_MINOR")))
        .with_context(|| format!("{} does not give the version", path.display()))?;
    Ok(Version::new(major, minor))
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
    use std::fs;

    #[test]
    fn headers_that_lack_a_target_fail() {
        let dir = tempfile::tempdir().unwrap();
        fs::create_dir(dir.path().join("hip")).unwrap();
        let header = "#define HIP_VERSION_MAJOR 6\n#define HIP_VERSION_MINOR 4\n// hipFree\nint hipMalloc();";
        fs::write(dir.path().join("hip/hip_version.h"), header).unwrap();
        assert!(super::run(dir.path()).unwrap_err().to_string().starts_with("ROCm 6.4 lacks"));

        let mut words = Default::default();
        super::collect(dir.path(), &mut words).unwrap();
        assert!(words.contains(&b"hipMalloc"[..]) && !words.contains(&b"hipFree"[..]));
    }
}
