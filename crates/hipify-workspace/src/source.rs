//! Reading one file.

use std::fs::File;
use std::io::Read;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use hipify_analysis::{FileKind, MAX_FILE_BYTES};

/// How much of a file tells its encoding.
const SAMPLE: usize = 8 << 10;

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub kind: FileKind,
    /// False for a file that is read only for its facts.
    pub selected: bool,
    /// It lies in a git submodule that the user did not name, and so is not selected.
    pub in_submodule: bool,
    /// The real file, if this is a symbolic link.
    pub link_target: Option<PathBuf>,
}

impl SourceFile {
    pub fn new(path: PathBuf, kind: FileKind) -> Self {
        Self { path, kind, selected: true, in_submodule: false, link_target: None }
    }
}

/// The text of a file, `None` if it is binary, or why it is refused.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>, String> {
    let bytes = read_bounded(path).map_err(|error| error.to_string())?;
    // Such a file is only searched, and never written, so its encoding and its size are no reason to refuse it.
    if FileKind::of(path) == Some(FileKind::Unconverted) {
        let narrow =
            |bytes: Vec<u8>| bytes.into_iter().filter(|byte| !matches!(byte, 0 | 0xFE | 0xFF)).collect();
        let bytes = bytes.map(|bytes| if is_wide_text(&bytes) { narrow(bytes) } else { bytes });
        return Ok(bytes.filter(|bytes| !is_binary(&bytes[..bytes.len().min(SAMPLE)])));
    }
    let Some(bytes) = bytes else {
        return Err(format!("larger than the limit of {} MiB", MAX_FILE_BYTES >> 20));
    };
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    if is_wide_text(sample) {
        return Err("saved as UTF-16 or UTF-32, which hipcc cannot read; save it as UTF-8".into());
    }
    if is_binary(sample) {
        return Ok(None);
    }
    crate::limits::admit(&bytes).map(|()| Some(bytes))
}

fn read_bounded(path: &Path) -> std::io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    let size = usize::try_from(file.metadata()?.len()).ok().filter(|size| *size <= MAX_FILE_BYTES);
    let Some(size) = size else { return Ok(None) };
    let mut bytes = Vec::with_capacity(size + 1);
    file.take(u64::MAX).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

/// Without a byte-order mark, such text is still mostly ASCII with a zero beside each character.
fn is_wide_text(sample: &[u8]) -> bool {
    let is_ascii_unit =
        |unit: &&[u8]| matches!(unit, [0, byte] | [byte, 0] if matches!(byte, b' '..=b'~' | b'\t'..=b'\r'));
    [&b"\xFF\xFE"[..], b"\xFE\xFF", b"\0\0\xFE\xFF"].iter().any(|mark| sample.starts_with(mark))
        || memchr::memchr(0, sample).is_some()
            && sample.chunks(2).filter(is_ascii_unit).count() > sample.len() / 4
}

/// Compilers put up with a stray zero byte, so one alone does not make a file binary.
fn is_binary(sample: &[u8]) -> bool {
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 14..=26);
    memchr::memchr(0, sample).is_some() && sample.iter().filter(is_control).count() > 1 + sample.len() / 50
}

/// Runs `work`, and turns a panic into a message, so that a fault on one file spares the others.
pub fn contain_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let why = text.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        format!("hipify-ls failed on this file, which is a bug in hipify-ls: {why}")
    })
}
