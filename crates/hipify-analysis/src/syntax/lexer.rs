//! Splits bytes into preprocessing tokens. It accepts anything, in any ASCII-compatible encoding.

use std::ops::Range;

use memchr::{memchr, memchr2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An identifier or a keyword.
    Word,
    Number,
    String,
    Char,
    /// `<path>` or `"path"` in an include.
    HeaderName,
    Punct,
    /// Empty; stands at both ends of the code and of each directive.
    Edge,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub start: u32,
    pub end: u32,
    /// A bracket's partner, or a word's next occurrence; 0 for none.
    pub link: u32,
    /// The innermost open bracket; 0 for none.
    pub enclosing: u32,
    pub kind: Kind,
    /// A punctuator of one byte; else 0.
    pub punct: u8,
    /// A word with a line splice inside.
    pub spliced: bool,
}

impl Token {
    pub fn new(kind: Kind, start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32, link: 0, enclosing: 0, kind, punct: 0, spliced: false }
    }
}

/// One directive, before it is understood.
pub(super) struct DirectiveLine {
    /// In [`Lexed::directive_tokens`], from the `#`.
    pub tokens: Range<usize>,
    /// Past the line end.
    pub end: usize,
    /// How many code tokens come before it.
    pub code_before: usize,
}

#[derive(Default)]
pub(super) struct Lexed {
    pub code: Vec<Token>,
    pub directive_tokens: Vec<Token>,
    pub directives: Vec<DirectiveLine>,
    pub comments: Vec<Range<usize>>,
}

pub(super) const BOM: &[u8] = b"\xEF\xBB\xBF";

static IS_WORD_BYTE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = (byte as u8).is_ascii_alphanumeric() || matches!(byte as u8, b'_' | b'$' | 0x80..);
        byte += 1;
    }
    table
};

/// Given the start of a comment, the end of a block that opens there and is to be read as one comment.
pub(crate) type OpaqueBlock = fn(&[u8], usize) -> Option<usize>;

pub(super) fn lex(text: &[u8], opaque_block: OpaqueBlock) -> Lexed {
    let mut lexed = Lexed { code: Vec::with_capacity(text.len() / 5 + 8), ..Lexed::default() };
    lexed.code.push(Token::new(Kind::Edge, 0, 0));
    let lexer = Lexer { text };
    let mut at = if text.starts_with(BOM) { BOM.len() } else { 0 };
    let mut line_is_blank = true;
    let mut directive: Option<usize> = None;
    while let Some(&byte) = text.get(at) {
        // Most tokens are these, and need none of the tests below.
        let tokens = if directive.is_some() { &mut lexed.directive_tokens } else { &mut lexed.code };
        if matches!(byte, b'(' | b')' | b',' | b';' | b'[' | b']' | b'{' | b'}') {
            tokens.push(Token { punct: byte, ..Token::new(Kind::Punct, at, at + 1) });
            (at, line_is_blank) = (at + 1, false);
            continue;
        }
        let mut token = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => lexer.word(at),
            b' ' | b'\t' | 0x0B | 0x0C | 0x00 | 0x1A => {
                at += 1;
                while text.get(at) == Some(&b' ') {
                    at += 1;
                }
                continue;
            }
            b'\n' | b'\r' => {
                let next = lexer.past_line_end(at);
                if let Some(first) = directive.take() {
                    lexed.close_directive(first, at, next);
                }
                (at, line_is_blank) = (next, true);
                continue;
            }
            b'\\' if lexer.past_splices(at) > at => {
                at = lexer.past_splices(at);
                continue;
            }
            b'/' if let Some(end) = opaque_block(text, at).or_else(|| lexer.comment(at)) => {
                lexed.comments.push(at..end);
                at = end;
                continue;
            }
            b'<' | b'"'
                if directive.is_some_and(|first| lexer.opens_include(&lexed.directive_tokens[first..]))
                    && let Some(end) = lexer.header_name(at) =>
            {
                Token::new(Kind::HeaderName, at, end)
            }
            b'"' => Token::new(Kind::String, at, lexer.quoted(at).unwrap_or_else(|line_end| line_end)),
            b'\'' if let Ok(end) = lexer.quoted(at) => Token::new(Kind::Char, at, end),
            b'0'..=b'9' => Token::new(Kind::Number, at, lexer.number(at)),
            b'.' if lexer.byte(at + 1).is_ascii_digit() => Token::new(Kind::Number, at, lexer.number(at)),
            _ if IS_WORD_BYTE[usize::from(byte)] => lexer.word(at),
            _ => Token::new(Kind::Punct, at, at + lexer.punct_len(at)),
        };
        if token.kind == Kind::Punct && token.end == token.start + 1 {
            token.punct = byte;
        }
        if line_is_blank && token.punct == b'#' {
            directive = Some(lexed.directive_tokens.len());
        }
        (at, line_is_blank) = (token.end as usize, false);
        if directive.is_some() { &mut lexed.directive_tokens } else { &mut lexed.code }.push(token);
    }
    if let Some(first) = directive {
        lexed.close_directive(first, text.len(), text.len());
    }
    lexed.code.push(Token::new(Kind::Edge, text.len(), text.len()));
    lexed
}

impl Lexed {
    fn close_directive(&mut self, first: usize, line_end: usize, end: usize) {
        let tokens = first..self.directive_tokens.len();
        self.directives.push(DirectiveLine { tokens, end, code_before: self.code.len() });
        self.directive_tokens.push(Token::new(Kind::Edge, line_end, line_end));
    }
}

/// `text` without its line splices.
pub(super) fn unspliced(text: &[u8]) -> Vec<u8> {
    let (mut joined, mut at) = (Vec::new(), 0);
    while let Some(&byte) = text.get(Lexer { text }.past_splices(at)) {
        joined.push(byte);
        at = Lexer { text }.past_splices(at) + 1;
    }
    joined
}

struct Lexer<'a> {
    text: &'a [u8],
}

impl Lexer<'_> {
    fn byte(&self, at: usize) -> u8 {
        self.text.get(at).copied().unwrap_or(0)
    }

    fn past_line_end(&self, at: usize) -> usize {
        at + 1 + usize::from(self.byte(at) == b'\r' && self.byte(at + 1) == b'\n')
    }

    fn past_splices(&self, mut at: usize) -> usize {
        while self.byte(at) == b'\\' {
            // Compilers forgive blanks between the backslash and the line end.
            let blanks = self.text[at + 1..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
            if !matches!(self.byte(at + 1 + blanks), b'\n' | b'\r') {
                break;
            }
            at = self.past_line_end(at + 1 + blanks);
        }
        at
    }

    /// In Shift-JIS and GBK, the second byte of a character may equal a backslash.
    fn is_trail_byte(&self, at: usize) -> bool {
        let run = self.text[..at].iter().rev().take_while(|byte| **byte >= 0x80).count();
        run % 2 == 1 && std::str::from_utf8(&self.text[at - run..at]).is_err()
    }

    fn comment(&self, at: usize) -> Option<usize> {
        let second = self.past_splices(at + 1);
        let mut from = second + 1;
        match self.byte(second) {
            b'/' => loop {
                let Some(offset) = memchr2(b'\n', b'\r', &self.text[from..]) else {
                    return Some(self.text.len());
                };
                let line = self.text[from..from + offset].trim_ascii_end();
                if !line.ends_with(b"\\") || self.is_trail_byte(from + line.len() - 1) {
                    return Some(from + offset);
                }
                from = self.past_line_end(from + offset);
            },
            b'*' => loop {
                let Some(offset) = memchr(b'*', &self.text[from..]) else { return Some(self.text.len()) };
                from += offset + 1;
                while self.byte(from) == b'*' {
                    from += 1;
                }
                from = self.past_splices(from);
                if self.byte(from) == b'/' {
                    return Some(from + 1);
                }
            },
            _ => None,
        }
    }

    fn opens_include(&self, directive: &[Token]) -> bool {
        let [_, keyword] = directive else { return false };
        let keyword = &self.text[keyword.start as usize..keyword.end as usize];
        keyword == b"include" || matches!(&unspliced(keyword)[..], b"include" | b"include_next")
    }

    fn header_name(&self, start: usize) -> Option<usize> {
        let closer = if self.text[start] == b'<' { b'>' } else { b'"' };
        let mut at = start + 1;
        loop {
            at = self.past_splices(at);
            match *self.text.get(at)? {
                b'\n' | b'\r' => return None,
                byte if byte == closer => return Some(at + 1),
                _ => at += 1,
            }
        }
    }

    /// The end of a literal, or of its line if it is not closed there.
    fn quoted(&self, start: usize) -> Result<usize, usize> {
        let quote = self.text[start];
        let mut at = start + 1;
        loop {
            match self.text.get(at) {
                None | Some(b'\n' | b'\r') => return Err(at.min(self.text.len())),
                Some(b'\\') if self.past_splices(at) > at => at = self.past_splices(at),
                Some(b'\\') if !self.is_trail_byte(at) => at = self.past_splices(at + 1) + 1,
                Some(&byte) if byte == quote => return Ok(at + 1),
                Some(_) => at += 1,
            }
        }
    }

    fn raw_string(&self, quote: usize) -> Option<usize> {
        const LONGEST_DELIMITER: usize = 16;
        let rest = &self.text[quote + 1..];
        let open = rest.iter().take(LONGEST_DELIMITER + 1).position(|byte| *byte == b'(')?;
        let closer = [b")", &rest[..open], b"\""].concat();
        let close = memchr::memmem::find(&rest[open..], &closer);
        Some(close.map_or(self.text.len(), |close| quote + 1 + open + close + closer.len()))
    }

    fn number(&self, start: usize) -> usize {
        let mut at = start + 1;
        loop {
            let goes_on = match self.byte(at) {
                b'.' => true,
                b'+' | b'-' => matches!(self.byte(at - 1), b'e' | b'E' | b'p' | b'P'),
                b'\'' => self.byte(at + 1).is_ascii_alphanumeric(),
                byte => IS_WORD_BYTE[usize::from(byte)],
            };
            if !goes_on {
                return at;
            }
            at += 1;
        }
    }

    #[inline(always)]
    fn word(&self, start: usize) -> Token {
        let is_word_byte = |byte: u8| IS_WORD_BYTE[usize::from(byte)];
        let end_of =
            |from: usize| from + self.text[from..].iter().take_while(|byte| is_word_byte(**byte)).count();
        let mut token = Token::new(Kind::Word, start, end_of(start));
        loop {
            let end = token.end as usize;
            match self.byte(end) {
                b'\\' if is_word_byte(self.byte(self.past_splices(end))) => {
                    (token.end, token.spliced) = (end_of(self.past_splices(end)) as u32, true);
                }
                b'"' if matches!(&self.text[start..end], b"R" | b"LR" | b"uR" | b"UR" | b"u8R") => {
                    return self.raw_string(end).map_or(token, |end| Token::new(Kind::String, start, end));
                }
                _ => return token,
            }
        }
    }

    fn punct_len(&self, at: usize) -> usize {
        let first = self.text[at];

        match (first, self.byte(at + 1), self.byte(at + 2)) {
            (b'<', b'<', b'<' | b'=') | (b'>', b'>', b'>' | b'=') | (b'.', b'.', b'.') => 3,
            (b'<' | b'>' | b'&' | b'|' | b'+' | b'-' | b':' | b'#', second, _) if second == first => 2,
            (b'<' | b'>' | b'&' | b'|' | b'+' | b'-' | b'*' | b'/' | b'%' | b'^' | b'!' | b'=', b'=', _) => 2,
            (b'-', b'>', _) => 2,
            _ => 1,
        }
    }
}
