//! What becomes of CUDA's names under the user's settings, and where a file uses them as CUDA's.

use hipify_mapping::{Entry, Library, Status};

use super::File;
use crate::preprocessor::MacroKind;
use crate::semantic::{ApiWord, Expr, Token};
use crate::support::Pieces;

impl File<'_> {
    pub fn status(&self, entry: &'static Entry) -> Status {
        let settings = self.settings;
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

    /// Each name of the tables in the file.
    pub fn listed_names(&self) -> impl Iterator<Item = (ApiWord<'_>, &'static Entry, Status)> {
        self.api_words().filter_map(|word| Some((word, word.entry?, self.status(word.entry?))))
    }

    /// Each `object.member` whose object is a `cudaDeviceProp`, or has a type that is not known while the project
    /// declares no such member.
    pub fn device_property_reads(
        &self,
        member: &str,
    ) -> impl Iterator<Item = (Token<'_>, Expr<'_>)> + use<'_> {
        let may_be_properties =
            |member: Token| self.sees_library(Library::Runtime) && !self.declares_member(member.text());
        let accesses = self.member_accesses(member);
        let reads = accesses.filter(move |(member, _, object)| {
            object.is("cudaDeviceProp") || !object.is_known() && may_be_properties(*member)
        });
        reads.map(|(member, read, _)| (member, read))
    }

    /// Each word that is HIP's name for something, or converts to one, with that name.
    pub fn hip_names(&self) -> impl Iterator<Item = (ApiWord<'_>, &str)> {
        self.api_words().filter_map(|word| match word.entry.map(|entry| self.status(entry)) {
            Some(Status::Renamed(hip)) => Some((word, hip)),
            None | Some(Status::Same) => Some((word, word.first.text())),
            Some(_) => None,
        })
    }

    /// A token as it reads after the plain renames.
    pub fn converted<'t>(&self, token: Token<'t>) -> &'t str {
        match hipify_mapping::name(token.text().as_bytes()).map(|entry| self.status(entry)) {
            Some(Status::Renamed(hip)) if token.is_api() => hip,
            _ => token.text(),
        }
    }

    /// The uses of a word that the tables speak of. The compilers' own macros and CUDA's include guards are left out,
    /// since the rules on conditions deal with them.
    pub fn name_uses<'f>(&'f self, word: ApiWord<'f>) -> impl Iterator<Item = Token<'f>> {
        let (name, kind) = (word.first.text(), word.first.macro_kind());
        let is_compilers_macro = name.starts_with("__CUDA")
            || matches!(kind, MacroKind::CudaCompiler | MacroKind::CudaVersion)
            || hipify_mapping::include_guard(name.as_bytes()).is_some();
        // `HIPCUB_ARCH` is 1 in both passes, so a condition must not be renamed to it.
        let is_code_only = kind == MacroKind::CudaArch;
        let is_plain_word = !has_cuda_prefix(name);
        word.uses().filter(move |token| {
            !is_compilers_macro
                && (!is_code_only || token.is_code())
                && (!is_plain_word || self.is_used_as_cudas(*token, word.entry))
        })
    }

    /// The uses that would stop a compiler. A condition may test any name.
    pub fn compiled_name_uses<'f>(&'f self, word: ApiWord<'f>) -> impl Iterator<Item = Token<'f>> {
        self.name_uses(word).filter(|token| token.is_code())
    }

    /// The tables also have words such as `MAJOR_VERSION` and `saturate`, which a header outside the project may declare.
    fn is_used_as_cudas(&self, token: Token, entry: Option<&Entry>) -> bool {
        let Some(entry) = entry else { return self.sees_library(Library::Runtime) };
        let is_core = matches!(entry.library, Library::Runtime | Library::Driver);
        if !entry.cuda.contains(char::is_lowercase) {
            let is_argument_of_cudas = token
                .enclosing_callee()
                .is_some_and(|it| hipify_mapping::name(it.text().as_bytes()).is_some());
            return is_argument_of_cudas || !is_core && self.sees_library(entry.library);
        }
        if entry.library == Library::Device {
            return self.is_gpu_code() && token.is_called() && !self.has_unknown_headers();
        }
        let is_of_same_library =
            |other: &Entry| other.library == entry.library && has_cuda_prefix(other.cuda);
        self.sees_library(entry.library)
            || self.api_words().any(|word| word.entry.is_some_and(is_of_same_library))
    }
}

pub(crate) fn has_cuda_prefix(word: &str) -> bool {
    ["cu", "CU", "nv", "NV", "__", "nccl", "THRUST_", "make_cu", "npp", "Npp", "NPP"]
        .iter()
        .any(|prefix| word.starts_with(prefix))
}

/// `sentence`, then the table's note if there is one.
pub(crate) fn with_note(mut sentence: String, note: Option<&str>) -> String {
    if let Some(note) = note.filter(|note| !note.is_empty()) {
        sentence.extend([". ", note]);
    }
    sentence
}

/// What the support header calls its form of a function, or of the first part of one's name.
pub(crate) fn support_name(cuda: &str) -> String {
    format!("hipify::{}", cuda.trim_start_matches('_'))
}

/// The piece that has a name of the support header's, if any.
pub(crate) fn pieces_for(name: &str) -> Pieces {
    Pieces::providing(name.as_bytes()).unwrap_or_default()
}
