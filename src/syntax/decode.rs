//! Bytes to text, however the file was saved.

use super::MAX_FILE_BYTES;
use crate::diagnostic::{Code, Diagnostic, FileId, Sources, Span};

/// Adds a file to `sources` as text whose lines end in `\n`. UTF-8 and UTF-16 are understood.
pub(crate) fn decode(name: &str, bytes: &[u8], sources: &mut Sources) -> Result<FileId, Diagnostic> {
    if bytes.len() > MAX_FILE_BYTES {
        let start = Span::new(sources.add(name, ""), 0..0);
        return Err(Diagnostic::new(Code::Limit, start, "this file is too large: the limit is 1 MB of text"));
    }
    let (text, damage) = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => (String::new(), Some((0, "it is saved as UTF-32"))),
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] | [b'{', b'\\', b'r', b't', b'f', ..] => {
            (String::new(), Some((0, "it is a word processor's document")))
        }
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=127, 0, _, _, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=127, _, _, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    };
    let file = sources.add(name, tidied(&text).trim_end_matches('\u{1a}'));
    let Some((offset, cause)) = damage.or(text.find('\0').map(|offset| (offset, "it holds zero bytes"))) else {
        return Ok(file);
    };
    let start = tidied(&text[..offset]).len();
    Err(Diagnostic::new(Code::Encoding, Span::new(file, start..start), format!("this file is not UTF-8 text: {cause}"))
        .help("save it again as plain text, with the encoding UTF-8"))
}

/// The text as far as it can be read, with the place and cause of the first damage.
type Decoded = (String, Option<(usize, &'static str)>);

fn utf8(bytes: &[u8]) -> Decoded {
    let cause = "it seems to be in an older encoding, such as Windows-1252";
    let damage = str::from_utf8(bytes).err().map(|error| (error.valid_up_to(), cause));
    (String::from_utf8_lossy(bytes).into_owned(), damage)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Decoded {
    let (pairs, rest) = bytes.as_chunks();
    let mut text = String::new();
    let mut damage = None;
    for letter in char::decode_utf16(pairs.iter().copied().map(unit)) {
        damage = damage.or(letter.is_err().then_some(text.len()));
        text.push(letter.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    let damage = damage.or((!rest.is_empty()).then_some(text.len()));
    (text, damage.map(|offset| (offset, "it is damaged UTF-16")))
}

fn tidied(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}
