//! Names, by what the tables say of them.

mod deprecated;
mod in_string;
mod name_clash;
mod namespace;
mod needs_rewrite;
mod needs_rocm;
mod rename;
mod struct_field;
mod taken_by_hip;
mod too_complex;
mod unknown;
mod unsupported;

use hipify_mapping::{Entry, Library, Status};

use crate::context::{File, Report};
use crate::support::Pieces;

pub(super) static RULES: super::Registry = &[
    (&namespace::RULE, namespace::check),
    (&struct_field::RULE, struct_field::check),
    (&name_clash::RULE, name_clash::check),
    (&taken_by_hip::RULE, taken_by_hip::check),
    (&deprecated::RULE, deprecated::check),
    (&rename::RULE, rename::check),
    (&needs_rewrite::RULE, needs_rewrite::check),
    (&needs_rocm::RULE, needs_rocm::check),
    (&unsupported::RULE, unsupported::check),
    (&unknown::RULE, unknown::check),
    (&in_string::RULE, in_string::check),
    (&too_complex::RULE, too_complex::check),
];

/// What becomes of a name under the user's settings.
pub(crate) fn status(file: &File, entry: &'static Entry) -> Status {
    let settings = file.settings;
    match (entry.status(settings.rocm), entry.roc) {
        _ if settings.mappings.contains_key(entry.cuda) => Status::Same,
        (Status::Rewrite(counterpart), _) if settings.miopen && entry.library == Library::Dnn => {
            Status::Renamed(counterpart)
        }
        (_, Some(roc)) if settings.roc && entry.library != Library::Dnn => Status::Renamed(roc),
        (Status::Renamed(hip), _) => Status::Renamed(hip),
        _ if Pieces::providing(entry.cuda.as_bytes()).is_some() => Status::Same,
        (status, _) => status,
    }
}

/// Each name of the tables in the file, with its first occurrence.
fn listed<'f>(file: &'f File) -> impl Iterator<Item = (usize, &'static Entry, Status)> + 'f {
    file.cuda_words.iter().filter_map(|word| Some((word.first, word.entry?, status(file, word.entry?))))
}

/// The uses of a word that no other rule has claimed.
fn unclaimed(file: &File, report: &Report, first: usize) -> Vec<usize> {
    let is_plain_word = !has_cuda_prefix(file.word(first));
    let is_cudas = |at: usize| {
        let scope_is_cudas = file
            .qualifier(at)
            .is_none_or(|scope| !file.is_declared_anywhere(first) && may_hold_cuda_names(file, scope, first));
        scope_is_cudas && (!is_plain_word || is_used_as_cudas(file, at))
    };
    file.uses_from(first).filter(|at| !report.is_claimed(*at) && is_cudas(*at)).collect()
}

/// The uses that would stop a compiler. A condition may test any name.
fn compiled(file: &File, report: &Report, first: usize) -> impl Iterator<Item = usize> {
    unclaimed(file, report, first).into_iter().filter(|at| file.is_compiled_text(*at))
}

/// One of CUDA's enums, or a namespace into which this file imports the name.
fn may_hold_cuda_names(file: &File, scope: usize, first: usize) -> bool {
    hipify_mapping::name(file.text(scope)).is_some()
        || file.occurrences(first).take(64).any(|at| file.follows(at.wrapping_sub(2), &["using", "::"]))
}

pub(super) fn has_cuda_prefix(word: &str) -> bool {
    ["cu", "CU", "nv", "NV", "__", "nccl", "THRUST_", "make_cu", "npp", "Npp", "NPP"]
        .iter()
        .any(|prefix| word.starts_with(prefix))
}

/// The tables also have words such as `MAJOR_VERSION` and `saturate`, which anyone may use.
fn is_used_as_cudas(file: &File, at: usize) -> bool {
    let Some(entry) = hipify_mapping::name(file.text(at)) else { return file.sees_library(Library::Runtime) };
    if !entry.cuda.bytes().any(|byte| byte.is_ascii_lowercase()) {
        return file
            .callee_around(at)
            .is_some_and(|callee| hipify_mapping::name(file.text(callee)).is_some())
            || hipify_mapping::name(file.text(at)).is_some_and(|entry| {
                entry.library != Library::Runtime
                    && entry.library != Library::Driver
                    && file.sees_library(entry.library)
            });
    }
    if entry.library == Library::Device {
        return file.is_gpu_code() && file.punct(at + 1) == b'(' && !file.has_unknown_headers();
    }
    file.sees_library(entry.library)
        || file.cuda_words.iter().any(|word| {
            word.entry.is_some_and(|other| other.library == entry.library && has_cuda_prefix(other.cuda))
        })
}

/// `sentence`, then the table's note if there is one.
fn with_note(mut sentence: String, note: Option<&str>) -> String {
    if let Some(note) = note.filter(|note| !note.is_empty()) {
        sentence.extend([". ", note]);
    }
    sentence
}
