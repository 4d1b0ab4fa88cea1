//! Reads messages, and makes the best of malformed ones.

use std::io::{BufRead, Read};

use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};

use crate::positions::replace_invalid_bytes;

/// A greater length is taken for a garbled header, or it would swallow every later message.
const MAX_MESSAGE_BYTES: u64 = 1 << 30;

pub enum Message {
    Request(Request),
    Response(Response),
    Malformed(Id, Error),
}

/// `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Message> {
    let length = read_header(input)?;
    let mut body = Vec::new();
    let read = input.take(length).read_to_end(&mut body).ok()?;
    (read as u64 == length).then(|| parse(&body))
}

/// Passes over anything before the next `Content-Length`.
fn read_header(input: &mut impl BufRead) -> Option<u64> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).ok().filter(|read| *read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse().ok().filter(|length| *length <= MAX_MESSAGE_BYTES);
        } else if line.trim().is_empty() && length.is_some() {
            return length;
        }
    }
}

fn parse(body: &[u8]) -> Message {
    // Neovim passes on a buffer's invalid UTF-8, and VS Code half of a surrogate pair. To drop such a
    // change would leave our copy of the document wrong for good.
    let json = serde_json::from_slice(body).or_else(|_| serde_json::from_str(&without_lone_surrogates(body)));
    let mut json = match json {
        Ok(Value::Object(json)) => json,
        Ok(_) => return Message::Malformed(Id::Null, Error::invalid_request()),
        Err(error) => {
            tracing::warn!("a message is not JSON: {error}");
            return Message::Malformed(Id::Null, Error::parse_error());
        }
    };
    let id = json.get("id").and_then(|id| serde_json::from_value(id.clone()).ok()).unwrap_or(Id::Null);
    let message = if let Some(method) = json.get("method") {
        // tower-lsp refuses any parameters here, even `null`.
        if method == "shutdown" {
            json.remove("params");
        }
        serde_json::from_value(json.into()).map(Message::Request)
    } else {
        // Neovim leaves out a result of `null`.
        if !json.contains_key("error") && id != Id::Null {
            json.entry("result").or_insert(Value::Null);
        }
        serde_json::from_value(json.into()).map(Message::Response)
    };
    message.unwrap_or_else(|_| Message::Malformed(id, Error::invalid_request()))
}

fn without_lone_surrogates(body: &[u8]) -> String {
    let mut text = replace_invalid_bytes(body);
    let unit =
        |text: &str, at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let mut at = 0;
    while let Some(distance) = text.bytes().skip(at).position(|byte| byte == b'\\') {
        at += distance;
        match (unit(&text, at), unit(&text, at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at += 10,
            (Some(0xD800..=0xDFFF), _) => text.replace_range(at..at + 6, "\\uFFFD"),
            _ => {}
        }
        at += 2;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lone_surrogates_are_replaced() {
        let text = br#"["\ud83d\ude00", "\ud83d", "\ude00\ud83d\ud83d\ude00", "\\ud83d"]"#;
        let strings: Vec<String> = serde_json::from_str(&without_lone_surrogates(text)).unwrap();
        assert_eq!(strings, ["😀", "\u{FFFD}", "\u{FFFD}\u{FFFD}😀", "\\ud83d"]);
    }
}
