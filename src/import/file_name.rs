//! Sections' names as the names of files, which must stay inside their folder on every system.

use std::collections::HashMap;

use super::source::ini::Text;
use crate::diagnostic::{Code, Diagnostic, Span, quoted};

const LONGEST_NAME: usize = 100;

pub(super) fn of(section: &str) -> String {
    format!("{section}.variant")
}

/// The fault in a name, if any. `taken` has the names so far, in lower case.
pub(super) fn check(name: Text<'_>, taken: &mut HashMap<String, Span>) -> Option<Diagnostic> {
    let lower = name.text.to_lowercase();
    let is_allowed = |letter: char| letter.is_alphanumeric() || "-_+. ".contains(letter);
    let stem = lower.split('.').next().unwrap_or_default().trim_end();
    let is_device = matches!(stem.as_bytes(), b"con" | b"prn" | b"aux" | b"nul")
        || matches!(stem.as_bytes(), [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']);
    let starts_well = lower.starts_with(|letter: char| letter.is_alphanumeric() || letter == '_');
    if !starts_well || !name.text.chars().all(is_allowed) || name.text.len() > LONGEST_NAME || is_device {
        let fault = Diagnostic::new(Code::BadName, name.span, format!("{} cannot name a file", quoted(name.text)));
        return Some(fault.help(match is_device {
            true => "Windows keeps this name for a device".to_owned(),
            false => {
                format!("start with a letter or digit, and use up to {LONGEST_NAME} of those, `-`, `_`, `+` and `.`")
            }
        }));
    }
    let first = *taken.entry(lower).or_insert(name.span);
    (first != name.span).then(|| {
        Diagnostic::new(Code::Duplicate, name.span, format!("two sections are called {}", quoted(name.text)))
            .label("this one is skipped")
            .also(first, "the first")
            .help("rename one of them; on some systems, capitals do not tell files apart")
    })
}
