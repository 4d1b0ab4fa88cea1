//! What a source's facts and its analysis both start from.

use hipify_mapping::Entry;

use super::facts::Summary;
use crate::FileKind;
use crate::preprocessor::FileSyntax;
use crate::support::Pieces;

pub(crate) struct Reading<'a> {
    pub syntax: FileSyntax<'a>,
    /// In the order of their first occurrences.
    pub api_words: Vec<ApiWord>,
    pub summary: Summary,
}

/// A word of the file that is, or looks like, CUDA's or HIP's.
#[derive(Clone, Copy)]
pub(crate) struct ApiWord {
    pub first: usize,
    pub entry: Option<&'static Entry>,
}

/// A text's tokens on their way from [`crate::FileFacts::with_tokens`] to its analysis, which then need not
/// lex it again. They take about four times the text's size.
#[derive(Default)]
pub struct Tokenized(Option<Box<Reading<'static>>>);

impl<'a> Reading<'a> {
    pub fn new(text: &'a [u8], kind: FileKind) -> Self {
        let syntax = FileSyntax::new(text.into(), kind);
        let classify = |(word, first)| {
            let entry = hipify_mapping::name(word);
            (entry.is_some() || resembles_api(word)).then_some(ApiWord { first, entry })
        };
        let mut api_words: Vec<_> = syntax.words().filter_map(classify).collect();
        api_words.sort_unstable_by_key(|word| word.first);
        Self { summary: Summary::of(&syntax, &api_words, kind), syntax, api_words }
    }

    pub fn set_aside(self) -> Tokenized {
        Tokenized(Some(Box::new(self.with_bytes(&[]))))
    }

    pub fn resume(tokenized: Tokenized, text: &'a [u8], kind: FileKind) -> Self {
        tokenized.0.map_or_else(|| Self::new(text, kind), |reading| reading.with_bytes(text))
    }

    fn with_bytes(self, bytes: &[u8]) -> Reading<'_> {
        Reading { syntax: self.syntax.with_bytes(bytes), api_words: self.api_words, summary: self.summary }
    }
}

pub(crate) fn is_api_like(word: &[u8]) -> bool {
    hipify_mapping::name(word).is_some() || resembles_api(word)
}

/// For a word that the tables lack.
fn resembles_api(word: &[u8]) -> bool {
    let is_vector = || {
        str::from_utf8(word)
            .is_ok_and(|word| crate::syntax::vector_type(word.trim_start_matches("make_")).is_some())
    };
    matches!(
        word,
        [b'h', b'i', b'p', _, ..]
            | [b'H', b'I', b'P', _, ..]
            | [b'_', b'_', ..]
            | b"warpSize"
            | b"cub"
            | b"nvcuda"
    ) || matches!(word.last(), Some(b'1'..=b'4')) && is_vector()
        || Pieces::providing(word).is_some()
        || hipify_mapping::may_be_known(word)
            && (hipify_mapping::naming_scheme(word).is_some() || hipify_mapping::family(word).is_some())
}
