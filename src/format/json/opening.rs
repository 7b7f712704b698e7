//! Telling the start of a JSON value from a heading in brackets or a list in source code.

use serde::de::IgnoredAny;

use crate::format::collector::{Collector, Flow};
use crate::format::source::Source;

/// Text that is good JSON for this many bytes is JSON. Source code shows itself sooner.
const TRIAL: usize = 8 << 10;

/// A bracket near the start of a line.
#[derive(Clone, Copy)]
pub(in crate::format) struct Opening {
    /// The bytes before it, such as `ipuz(` or `const data = `.
    pub(super) offset: usize,
    /// It starts the line, and a key in quotes follows.
    is_sure: bool,
}

impl Opening {
    /// Inside a list in source code, a further list is never taken for JSON.
    pub(in crate::format) fn of(line: &[u8], is_in_list: bool) -> Option<Self> {
        let offset = memchr::memchr2(b'{', b'[', line)?;
        let (before, bracket) = (line[..offset].trim_ascii(), line[offset]);
        let is_name = |byte: &u8| byte.is_ascii_alphabetic() || b"_ ".contains(byte);
        let is_wrapped =
            matches!(before, [name @ .., b'(' | b'=' | b':'] if name.iter().all(is_name));
        let inside = line[offset + 1..].trim_ascii_start();
        let after_key = inside
            .strip_prefix(b"\"")
            .and_then(|key| Some(key[memchr::memchr(b'"', key)? + 1..].trim_ascii_start()));
        let has_key = bracket == b'{' && after_key.is_some_and(|rest| rest.starts_with(b":"));
        let may_be_json = match bracket {
            b'{' => before.is_empty() || is_wrapped,
            _ => before.is_empty() && !is_in_list,
        };
        may_be_json.then_some(Self { offset, is_sure: has_key && before.is_empty() })
    }

    pub(in crate::format) fn is_json(self, source: &mut Source, out: &mut Collector) -> Flow<bool> {
        let judge = |text: &[u8]| {
            let text = &text[self.offset..];
            let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
            match values.next()? {
                Ok(_) => Some(!is_one_row(&text[..values.byte_offset()])),
                Err(error) if error.is_eof() => None,
                // A fault after the first key is a fault in JSON, unless a name came before it.
                Err(error) => Some(self.offset == 0 && has_key_before(text, error.line())),
            }
        };
        Ok(self.is_sure || source.look_ahead(TRIAL, out, judge)?.unwrap_or(true))
    }
}

/// Whether a list is flat and short, and so at most one row of a grid, or a 4x4 grid.
fn is_one_row(list: &[u8]) -> bool {
    let inside = &list[1..];
    let words = inside.split(|byte| b", \t\r\n".contains(byte)).filter(|word| !word.is_empty());
    list[0] == b'['
        && memchr::memchr2(b'[', b'{', inside).is_none()
        && words.clone().count() <= 18
        && words.clone().all(|word| word.len() <= 5)
}

fn has_key_before(text: &[u8], line: usize) -> bool {
    let mut lines = text.split(|&byte| byte == b'\n').take(line);
    lines.any(|line| memchr::memmem::find(line, b"\":").is_some())
}
