//! The one place where bytes become text.
//!
//! Text is UTF-8, or UTF-16 if a byte-order mark says so. The mark is dropped, and a byte that is
//! not valid becomes U+FFFD, so a title in a legacy encoding does no harm.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The capacity of a pipe, so that one read can empty it.
const BUFFER: usize = 64 << 10;

/// Reads `bytes` as valid UTF-8. Past the first three bytes it never waits for more than it has.
pub(crate) fn reader(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build_with_buffer(bytes, vec![0; BUFFER])
        .expect("the buffer holds more than one character")
}

/// The text of a whole file.
pub(crate) fn read_file(path: &Path) -> io::Result<String> {
    io::read_to_string(reader(File::open(path)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_reads_the_same_in_every_encoding_with_a_mark() {
        let text = |bytes: &[u8]| io::read_to_string(reader(bytes)).unwrap();
        assert_eq!(text("é1".as_bytes()), "é1");
        assert_eq!(text("\u{FEFF}é1".as_bytes()), "é1");
        assert_eq!(text(b"\xFF\xFE\xE9\x001\x00"), "é1");
        assert_eq!(text(b"\xFE\xFF\x00\xE9\x001"), "é1");
        assert_eq!(text(b"\xE91"), "\u{FFFD}1");
    }
}
