//! What may be a name, a symbol, or a warning's code.

use crate::compile::faults::Faults;
use crate::diagnostic::{Code, Diagnostic, Fix, listed, quoted};
use crate::syntax::is_reserved;
use crate::syntax::tree::Word;

const LONGEST_NAME: usize = 64;
const LONGEST_SYMBOL: usize = 8;

pub(crate) fn check_name(name: &Word, faults: &mut Faults) {
    let is_square = matches!(name.text.as_bytes(), [b'a'..=b'z', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit));
    let cause = if is_reserved(&name.text) {
        "it is a word of the language"
    } else if is_square {
        "it reads as a square"
    } else if name.text.chars().count() > LONGEST_NAME {
        let message = format!("this name is too long: the limit is {LONGEST_NAME} letters");
        return faults.add(Diagnostic::new(Code::Limit, name.span, message));
    } else {
        return;
    };
    let message = format!("{} cannot be a name: {cause}", quoted(&name.text));
    faults.add(Diagnostic::new(Code::BadName, name.span, message).help("choose another name"));
}

/// Whether the symbol is good.
pub(crate) fn check_symbol(name: &Word, symbol: &Word, faults: &mut Faults) -> bool {
    let letters = symbol.text.strip_prefix('+').unwrap_or(&symbol.text);
    let fits = (1..=LONGEST_SYMBOL).contains(&letters.len());
    if fits && letters.bytes().all(|letter| letter.is_ascii_uppercase()) {
        return true;
    }
    let is_word = letters.chars().all(char::is_alphabetic) && letters.chars().count() > 2;
    let is_name = is_word && letters.starts_with(char::is_uppercase) && letters.ends_with(char::is_lowercase);
    let help = if is_name && name.text.bytes().all(|letter| letter.is_ascii_uppercase()) {
        format!("the name comes first, and then the symbol: {}", quoted(&format!("{letters} {}", name.text)))
    } else if is_name {
        format!("a name is one word, and the symbol follows it: {}", quoted(&format!("{}{letters} X", name.text)))
    } else if fits && letters.bytes().all(|letter| letter.is_ascii_alphabetic()) {
        format!(
            "write it in capitals, {}; Black's pieces take lower case on the board",
            quoted(&symbol.text.to_uppercase())
        )
    } else if let Some(inside) = letters.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        format!("brackets are for boards and FENs; here, write {}", quoted(inside))
    } else if !letters.is_ascii() {
        format!(
            "a symbol has the letters A to Z. For a picture, add the line {}",
            quoted(&format!("glyph \"{letters}\""))
        )
    } else {
        format!("a symbol is up to {LONGEST_SYMBOL} capitals, with or without a `+` in front: `N`, `DK`, `+P`")
    };
    let message = format!("{} cannot be a piece's symbol", quoted(&symbol.text));
    let in_capitals = fits && !is_name && letters.bytes().all(|letter| letter.is_ascii_alphabetic());
    let fix = in_capitals.then(|| Fix::new(symbol.span, symbol.text.to_uppercase()).sure());
    faults.add(Diagnostic::new(Code::BadSymbol, symbol.span, message).help(help).fix(fix));
    false
}

pub(super) fn warning_code(word: &Word, faults: &mut Faults) -> Option<Code> {
    let codes = Code::allowable;
    codes().find(|code| code.name() == word.text).or_else(|| {
        let fault =
            Diagnostic::new(Code::UnknownName, word.span, format!("no warning is called {}", quoted(&word.text)))
                .respell(&word.text, codes().map(Code::name))
                .help(format!("a file can allow {}", listed(codes().map(|code| quoted(code.name())), "and")));
        faults.fail(fault)
    })
}
