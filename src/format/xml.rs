//! OpenSudoku collections: `<game data="…"/>`.

use quick_xml::events::{BytesStart, Event};

use super::cells::Speller;
use super::collector::{Collector, Flow, Record};
use super::source::Source;
use super::tidy::excerpt;
use super::{MAX_DEPTH, MAX_DOCUMENT, table};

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
        let event = parser.read_event().map_err(|e| out.fatal(line, format!("bad XML: {e}")))?;
        match &event {
            Event::Start(_) if depth == MAX_DEPTH => {
                let cause = format!("bad XML: nested deeper than the limit of {MAX_DEPTH} levels");
                return Err(out.fatal(line, cause));
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 => return out.bad(line, "bad XML: it ends inside an element"),
            Event::Eof => return Ok(()),
            _ => {}
        }
        if let Event::Start(element) | Event::Empty(element) = &event
            && element.local_name().as_ref().eq_ignore_ascii_case("game")
        {
            let record = game(element, &mut out.speller);
            out.record(line, record, true)?;
        }
    }
}

/// The rest of the input, with LF line endings, and `?` for the bytes of titles beyond ASCII.
fn load(source: &mut Source, out: &mut Collector) -> Flow<String> {
    let (mut document, mut lines) = (String::new(), source.lines_read());
    while let Some(byte) = source.byte(out)? {
        if document.len() == MAX_DOCUMENT {
            let cause = format!("the XML is larger than the limit of {} MiB", MAX_DOCUMENT >> 20);
            return Err(out.fatal(lines + 1, cause));
        }
        match byte {
            b'\r' | b'\n' if lines == source.lines_read() => {}
            b'\r' | b'\n' => document.push('\n'),
            0x80.. => document.push('?'),
            _ => document.push(byte.into()),
        }
        lines = source.lines_read();
    }
    Ok(document)
}

fn game(element: &BytesStart, speller: &mut Speller) -> Record {
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| format!("bad XML: {error}"))?;
        if attribute.key.as_ref().eq_ignore_ascii_case("data") {
            let data = attribute.value;
            let refusal = || Err(format!("the game's data is {}, not a grid", excerpt(&data)));
            return table::grid_in(&data, speller).unwrap_or_else(refusal);
        }
    }
    Err("the game has no data attribute".into())
}
