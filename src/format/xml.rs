//! OpenSudoku collections: `<game data="…"/>`.

use quick_xml::events::{BytesStart, Event};

use super::builder::GridBuilder;
use super::cause::Cause;
use super::collector::{Collector, Flow};
use super::entry::Entry;
use super::limits::{MAX_DEPTH, MAX_DOCUMENT};
use super::source::Source;
use super::tidy::Excerpt;
use super::{field, notation};

pub(super) fn starts(line: &[u8]) -> bool {
    ["<?xml", "<opensudoku", "<game "].iter().any(|start| {
        line.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start.as_bytes()))
    })
}

pub(super) fn read(source: &mut Source, out: &mut Collector) -> Flow {
    let mut line = source.lines_read() + 1;
    let document = load(source, out)?;
    let mut parser = quick_xml::Reader::from_str(&document);
    let (mut counted, mut depth) = (0, 0_usize);
    loop {
        let start = (parser.buffer_position() as usize).clamp(counted, document.len());
        line += memchr::memchr_iter(b'\n', &document.as_bytes()[counted..start]).count() as u64;
        counted = start;
        let event = parser.read_event().map_err(|e| out.fatal(line, Cause::Xml(e.to_string())))?;
        match &event {
            Event::Start(_) if depth == MAX_DEPTH => {
                return Err(out.fatal(line, Cause::TooDeep("XML")));
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 => {
                return out.bad(line, Cause::Xml("it ends inside an element".into()));
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
        if let Event::Start(element) | Event::Empty(element) = &event
            && element.local_name().as_ref().eq_ignore_ascii_case("game")
        {
            let entries = game(element, out.builder).unwrap_or_else(|e| vec![Entry::of(Err(e))]);
            out.entries(line, entries, true, None)?;
        }
    }
}

/// The rest of the input, with LF line endings.
fn load(source: &mut Source, out: &mut Collector) -> Flow<String> {
    let (mut document, mut lines) = (Vec::new(), source.lines_read());
    while let Some(byte) = source.byte(out)? {
        if document.len() == MAX_DOCUMENT {
            return Err(out.fatal(lines + 1, Cause::LongXml));
        }
        match byte {
            b'\r' | b'\n' if lines == source.lines_read() => {}
            b'\r' | b'\n' => document.push(b'\n'),
            _ => document.push(byte),
        }
        lines = source.lines_read();
    }
    Ok(String::from_utf8_lossy(&document).into_owned())
}

fn game(element: &BytesStart, builder: &mut GridBuilder) -> Result<Vec<Entry>, Cause> {
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| Cause::Xml(error.to_string()))?;
        if attribute.key.as_ref().eq_ignore_ascii_case("data") {
            let data = quick_xml::escape::unescape(&attribute.value);
            let data = data.map_err(|error| Cause::Xml(error.to_string()))?;
            let mut found = Vec::new();
            match notation::opensudoku_game(&data, builder) {
                Some(saved) => found.push(Entry::of(saved)),
                None => field::read(&data, builder, &mut found),
            }
            return if found.is_empty() {
                Err(Cause::NotAGrid(Excerpt::of(&data)))
            } else {
                Ok(found)
            };
        }
    }
    Err(Cause::NoGameData)
}
