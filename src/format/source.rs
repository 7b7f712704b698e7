//! Bytes as they were saved, turned into lines.

use std::io::{self, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::MAX_LINE;
use super::collector::{Collector, Flow};

/// The capacity of a pipe.
const CHUNK: usize = 64 << 10;

pub(super) struct Source<'a> {
    bytes: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// The unread part of the buffer.
    start: usize,
    end: usize,
    ended: bool,
    lines_read: u64,
    /// The last line ended with CR, so an LF may follow that belongs to it.
    after_cr: bool,
}

impl<'a> Source<'a> {
    /// Tells the encoding from the first four bytes.
    pub(super) fn open(mut bytes: impl Read + 'a, out: &mut Collector) -> Flow<Self> {
        let mut head = Vec::new();
        if let Err(error) = bytes.by_ref().take(4).read_to_end(&mut head) {
            return Err(out.fatal(1, error.to_string()));
        }
        let mut refuse = |cause| Err(out.fatal(1, cause));
        let (utf16, mark) = match head[..] {
            [b'P', b'K', 3, 4] | [0xD0, 0xCF, 0x11, 0xE0] => {
                return refuse("this is a workbook or an archive; save it as CSV, or unpack it");
            }
            [0x1F, 0x8B, ..] => return refuse("this is compressed with gzip; unpack it"),
            [_, _, 0, 0] | [0, 0, _, _] => return refuse("this is not UTF-8 or UTF-16 text"),
            [0xEF, 0xBB, 0xBF, ..] => (None, 3),
            [0xFF, 0xFE, ..] => (Some(UTF_16LE), 2),
            [0xFE, 0xFF, ..] => (Some(UTF_16BE), 2),
            [_, 0, ..] => (Some(UTF_16LE), 0),
            [0, _, ..] => (Some(UTF_16BE), 0),
            _ => (None, 0),
        };
        let rest = bytes.take(if head.len() < 4 { 0 } else { u64::MAX });
        let all = Cursor::new(head.split_off(mark)).chain(rest);
        let bytes: Box<dyn Read> = match utf16 {
            Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(utf16).build(all)),
            None => Box::new(all),
        };
        let buffer = vec![0; CHUNK];
        Ok(Self { bytes, buffer, start: 0, end: 0, ended: false, lines_read: 0, after_cr: false })
    }

    pub(super) fn lines_read(&self) -> u64 {
        self.lines_read
    }

    /// The next line with its number, and without its ending: LF, CRLF or CR.
    #[inline]
    pub(super) fn line(&mut self, out: &mut Collector) -> Flow<Option<(u64, &[u8])>> {
        let length = self.measure_line(MAX_LINE + 1, out)?;
        if length > MAX_LINE {
            let cause = format!("the line is longer than the limit of {} MiB", MAX_LINE >> 20);
            return Err(out.fatal(self.lines_read + 1, cause));
        }
        if self.start == self.end {
            return Ok(None);
        }
        let line = self.start..self.start + length;
        self.after_cr = line.end < self.end && self.buffer[line.end] == b'\r';
        self.start = self.end.min(line.end + 1);
        self.lines_read += 1;
        Ok(Some((self.lines_read, &self.buffer[line])))
    }

    /// Up to `most` bytes of the next line, which stays unread.
    pub(super) fn peek(&mut self, most: usize, out: &mut Collector) -> Flow<&[u8]> {
        let length = self.measure_line(most, out)?.min(most);
        Ok(&self.buffer[self.start..][..length])
    }

    /// The next byte, for the formats that do not go by lines.
    pub(super) fn byte(&mut self, out: &mut Collector) -> Flow<Option<u8>> {
        if self.start == self.end && !self.fill(out)? {
            return Ok(None);
        }
        let byte = self.buffer[self.start];
        self.start += 1;
        self.lines_read += u64::from(byte == b'\r' || (byte == b'\n' && !self.after_cr));
        self.after_cr = byte == b'\r';
        Ok(Some(byte))
    }

    /// Buffers the next line, or at least `enough` of it, and gives the length buffered.
    #[inline]
    fn measure_line(&mut self, enough: usize, out: &mut Collector) -> Flow<usize> {
        if self.after_cr && (self.start < self.end || self.fill(out)?) {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.after_cr = false;
        }
        let mut length = 0;
        loop {
            let unsearched = &self.buffer[self.start + length..self.end];
            if let Some(at) = memchr::memchr2(b'\n', b'\r', unsearched) {
                return Ok(length + at);
            }
            length = self.end - self.start;
            if length >= enough || !self.fill(out)? {
                return Ok(length);
            }
        }
    }

    /// Reads once more. False at the end of the input.
    fn fill(&mut self, out: &mut Collector) -> Flow<bool> {
        if self.ended {
            return Ok(false);
        }
        out.waiting()?;
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if self.end == self.buffer.len() {
            self.buffer.resize(2 * self.end, 0);
        }
        let count = loop {
            match self.bytes.read(&mut self.buffer[self.end..]) {
                Ok(count) => break count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(out.fatal(self.lines_read + 1, error.to_string())),
            }
        };
        self.end += count;
        self.ended = count == 0;
        Ok(count > 0)
    }
}
