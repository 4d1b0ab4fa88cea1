//! The record of one conversion.
//!
//! Format 1 is the line `hipify-ls undo 1`, then for each file the line `PATH_LENGTH MODE OLD_LENGTH
//! NEW_HASH`, its path, its old bytes and a line feed, and last the line `end`. The mode is octal, the
//! hash is XXH3-128 in hexadecimal, and `-` stands for a mode that is not kept or a file that does not exist.

use std::io;
use std::path::{Component, Path};

use bstr::ByteSlice;

const MAGIC: &str = "hipify-ls undo ";
const FORMAT: &str = "1";

#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub path: &'a Path,
    /// Of a file that the conversion removed.
    pub mode: Option<u32>,
    pub old: Option<&'a [u8]>,
    pub new_hash: Option<u128>,
}

pub(super) fn hash(text: &[u8]) -> u128 {
    xxhash_rust::xxh3::xxh3_128(text)
}

pub(super) fn encode(entries: &[Entry], out: &mut impl io::Write) -> io::Result<()> {
    writeln!(out, "{MAGIC}{FORMAT}")?;
    for entry in entries {
        let path = entry.path.as_os_str().as_encoded_bytes();
        let fields = [
            entry.mode.map(|mode| format!("{mode:o}")),
            entry.old.map(|old| old.len().to_string()),
            entry.new_hash.map(|hash| format!("{hash:032x}")),
        ];
        writeln!(out, "{} {}", path.len(), fields.map(|field| field.unwrap_or("-".into())).join(" "))?;
        [path, entry.old.unwrap_or_default(), b"\n"].iter().try_for_each(|part| out.write_all(part))?;
    }
    writeln!(out, "end")
}

pub(super) fn decode(mut bytes: &[u8]) -> Result<Vec<Entry<'_>>, String> {
    let damaged = || "the undo record is damaged".to_owned();
    let format = take_line(&mut bytes).and_then(|line| line.strip_prefix(MAGIC)).ok_or_else(damaged)?;
    if format != FORMAT {
        return Err(format!("the undo record has format {format}, and this hipify-ls reads format {FORMAT}"));
    }
    let mut entries = Vec::new();
    while bytes != b"end\n" {
        entries.push(take_entry(&mut bytes).ok_or_else(damaged)?);
    }
    Ok(entries)
}

fn take_entry<'a>(bytes: &mut &'a [u8]) -> Option<Entry<'a>> {
    let fields: Vec<_> = take_line(bytes)?.split(' ').collect();
    let [path_length, mode, old_length, new_hash] = fields[..] else { return None };
    let path = bytes.split_off(..path_length.parse().ok()?)?.to_path().ok()?;
    let entry = Entry {
        path,
        mode: unless_absent(mode, |mode| u32::from_str_radix(mode, 8).ok())?,
        old: unless_absent(old_length, |length| bytes.split_off(..length.parse().ok()?))?,
        new_hash: unless_absent(new_hash, |hash| u128::from_str_radix(hash, 16).ok())?,
    };
    let stays_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    (take_line(bytes)?.is_empty() && stays_inside).then_some(entry)
}

fn unless_absent<T>(field: &str, parse: impl FnOnce(&str) -> Option<T>) -> Option<Option<T>> {
    if field == "-" { Some(None) } else { parse(field).map(Some) }
}

fn take_line<'a>(bytes: &mut &'a [u8]) -> Option<&'a str> {
    let (line, rest) = bytes.split_once_str("\n")?;
    *bytes = rest;
    line.to_str().ok()
}
