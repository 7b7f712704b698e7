//! Undoing what editors, terminals and web pages do to text.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

/// A line with its odd spaces, dashes, quotes and drawn lines in ASCII. Whatever is not UTF-8 is
/// taken for Windows-1252: in any legacy encoding only titles differ, and nobody reads those.
pub(super) fn tidy(line: &[u8]) -> Cow<'_, str> {
    let text = match str::from_utf8(line) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0,
    };
    if line.iter().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\t')) {
        return text;
    }
    let mut tidied = String::with_capacity(text.len());
    let mut symbols = text.chars();
    while let Some(symbol) = symbols.next() {
        match symbol {
            '\x1B' if symbols.as_str().starts_with('[') => {
                // A colour code ends at its first letter.
                symbols.find(char::is_ascii_alphabetic);
            }
            '…' => tidied.push_str("..."),
            _ => tidied.extend(plain(symbol)),
        }
    }
    Cow::Owned(tidied)
}

fn plain(symbol: char) -> Option<char> {
    Some(match symbol {
        '\t' => '\t',
        _ if symbol.is_whitespace() => ' ',
        _ if symbol.is_control() => return None,
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => return None,
        '！'..='～' => char::from_u32(u32::from(symbol) - u32::from('！') + u32::from('!'))?,
        '‐'..='―' | '−' => '-',
        '·' | '•' | '∙' | '⋅' | '・' | '□' => '.',
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => '|',
        '─'..='╿' => '=',
        _ => symbol,
    })
}

/// A field without the spaces and quotes around it. `="…"` is how spreadsheets keep text as text.
pub(super) fn unquoted(field: &str) -> &str {
    let field = field.trim_ascii();
    field.strip_prefix("=\"").unwrap_or(field).trim_matches(['"', '\'', ' '])
}

/// The start of some text, fit to stand in a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}
