//! Undoing what editors, terminals and web pages do to text.

use std::borrow::Cow;
use std::fmt;

/// A line with its odd spaces, dashes, quotes and drawn lines in ASCII.
pub(super) fn tidy(text: &str) -> Cow<'_, str> {
    if text.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\t')) {
        return Cow::Borrowed(text);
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

/// The lines of some text, whether they end with LF, CRLF or CR.
pub(super) fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    text.split("\r\n").flat_map(|part| part.split(['\n', '\r']))
}

/// The start of some text, which prints in quotes and with its control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt(Box<str>);

impl Excerpt {
    pub(super) fn of(text: &str) -> Self {
        Self(match text.char_indices().nth(24) {
            Some((cut, _)) => format!("{:?}...", &text[..cut]).into(),
            None => format!("{text:?}").into(),
        })
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
