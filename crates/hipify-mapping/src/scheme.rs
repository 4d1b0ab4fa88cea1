//! What the shape of a name says when the tables do not have it.

use crate::generated::{FAMILIES, STEMS, may_be_known};
use crate::{Library, include_guard};

/// A library with no counterpart, known by the shape of its names.
#[derive(Debug)]
pub struct Family {
    pub title: &'static str,
    pub advice: &'static str,
    pub(crate) prefixes: &'static [&'static str],
}

/// A longer prefix comes before one that it starts with. NCCL is absent: RCCL keeps its names.
const PREFIXES: &[(&str, Library)] = &[
    ("cublasLt", Library::BlasLt),
    ("CUBLASLT_", Library::BlasLt),
    ("cublas", Library::Blas),
    ("CUBLAS_", Library::Blas),
    ("cuda", Library::Runtime),
    ("CUDA_", Library::Driver),
    ("cudnn", Library::Dnn),
    ("CUDNN_", Library::Dnn),
    ("cuFile", Library::File),
    ("CUFILE_", Library::File),
    ("CU_FILE_", Library::File),
    ("CUfile", Library::File),
    ("cufft", Library::Fft),
    ("CUFFT_", Library::Fft),
    ("curand", Library::Rand),
    ("CURAND_", Library::Rand),
    ("cusolver", Library::Solver),
    ("CUSOLVER_", Library::Solver),
    ("cusparse", Library::Sparse),
    ("CUSPARSE_", Library::Sparse),
    ("cutensor", Library::Tensor),
    ("CUTENSOR_", Library::Tensor),
    ("nvrtc", Library::Rtc),
    ("NVRTC_", Library::Rtc),
    ("nvtx", Library::Nvtx),
    ("NVTX_", Library::Nvtx),
    ("cu", Library::Driver),
    ("CU_", Library::Driver),
    ("CU", Library::Driver),
];

/// Words of the macros and helpers that people wrap CUDA in, of include guards and of version macros.
const USERS_WORDS: &[&str] = &[
    "assert", "call", "check", "checked", "chk", "cuh", "enabled", "enforce", "err", "errchk", "errors",
    "found", "h", "helper", "hpp", "impl", "included", "my", "ok", "safe", "throw", "try", "util", "utils",
    "ver", "verify", "version", "wrap", "wrapper",
];

/// Shorter single words, as in `cudaStatus` and `cublasH`, are variables.
const SHORTEST_SINGLE_WORD: usize = 8;

pub fn family(name: &[u8]) -> Option<&'static Family> {
    let name = plausible(name)?;
    let fits = |prefix: &&str| after(prefix, name).is_some_and(|rest| !has_users_word(rest));
    FAMILIES.iter().find(|family| family.prefixes.iter().any(fits))
}

/// The library whose naming scheme `name` follows, whether or not the tables have it.
pub fn naming_scheme(name: &[u8]) -> Option<Library> {
    let text = plausible(name)?;
    let (prefix, library, rest) = split(text)?;
    let known_stem = || stem(text).is_some_and(|stem| STEMS.binary_search(&stem).is_ok());
    let several_words = words(rest).nth(1).is_some();
    // Users write `cuBuffer` and `CUDA_BLOCK_SIZE` too, so those must also begin as one of CUDA's does.
    let fits = if prefix.eq_ignore_ascii_case("cu") || prefix.ends_with('_') {
        several_words && known_stem()
    } else {
        several_words || rest.len() >= SHORTEST_SINGLE_WORD
    };
    (fits && !has_users_word(rest) && include_guard(name).is_none()).then_some(library)
}

/// A name's prefix and first word, such as `cuMem` or `CUBLAS_STATUS`.
pub fn stem(name: &str) -> Option<&str> {
    let (prefix, _, rest) = split(name)?;
    name.get(..prefix.len() + words(rest).next()?.len())
}

fn plausible(name: &[u8]) -> Option<&str> {
    may_be_known(name).then(|| str::from_utf8(name).ok()).flatten()
}

fn split(name: &str) -> Option<(&'static str, Library, &str)> {
    PREFIXES.iter().find_map(|&(prefix, library)| Some((prefix, library, after(prefix, name)?)))
}

/// The rest of `name`, if a new word starts after `prefix`.
fn after<'a>(prefix: &str, name: &'a str) -> Option<&'a str> {
    let starts_word = |next: char| match prefix {
        "CU" => next.is_ascii_lowercase(),
        _ => prefix.ends_with('_') || next.is_ascii_uppercase() || next.is_ascii_digit(),
    };
    // Most prefixes end differently from the name, which is cheaper to see than to compare them whole.
    if name.as_bytes().get(prefix.len() - 1) != prefix.as_bytes().last() {
        return None;
    }
    name.strip_prefix(prefix).filter(|rest| rest.starts_with(starts_word))
}

fn has_users_word(rest: &str) -> bool {
    words(rest).any(|word| USERS_WORDS.iter().any(|users| users.eq_ignore_ascii_case(word)))
}

/// Splits at underscores, and where a capital follows a small letter.
fn words(name: &str) -> impl Iterator<Item = &str> {
    let same_word = |left: &u8, right: &u8| !(left.is_ascii_lowercase() && right.is_ascii_uppercase());
    let chunks = name.split('_').flat_map(move |part| part.as_bytes().chunk_by(same_word));
    chunks.filter_map(|word| str::from_utf8(word).ok())
}
