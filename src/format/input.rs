//! Opening a file or stdin for the reader.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::event::{Event, LeftOut};
use super::options::{Options, Origin};
use super::read::{origin_of_file, read};

/// An open source of puzzles.
pub(crate) struct Input {
    pub(crate) name: PathBuf,
    bytes: Box<dyn Read>,
    options: Options,
    origin: Origin,
    /// A second handle on a file, which shares its position, and the length of the file.
    file: Option<(Rc<File>, u64)>,
}

impl Input {
    /// Opens a file, or stdin for `-`.
    pub(crate) fn open(path: &Path, options: Options) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::of_stream("stdin".into(), io::stdin(), options));
        }
        let mut file = File::open(path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Ok(Self::of_stream(path.into(), file, options));
        }
        let handle = Some((Rc::new(file.try_clone()?), metadata.len()));
        #[cfg(feature = "parquet")]
        if let Some(rows) = super::parquet::JsonRows::open(&file)? {
            let (name, bytes) = (path.into(), Box::new(rows));
            return Ok(Self { name, bytes, options, origin: Origin::File, file: handle });
        }
        let origin = origin_of_file(&file, options);
        file.rewind()?;
        Ok(Self { name: path.into(), bytes: Box::new(file), options, origin, file: handle })
    }

    pub(crate) fn of_stream(name: PathBuf, bytes: impl Read + 'static, options: Options) -> Self {
        Self { name, bytes: Box::new(bytes), options, origin: Origin::Stream, file: None }
    }

    /// What a generator printed. If it has any unfinished grid, each full one is a solution.
    pub(crate) fn of_output(text: String, options: Options) -> Self {
        let mut origin = Origin::File;
        read(text.as_bytes(), options, origin, |event| match event {
            Event::Puzzle(record) if !record.grid.is_full() => {
                origin = Origin::AlternatingFile;
                ControlFlow::Break(())
            }
            _ => ControlFlow::Continue(()),
        });
        Self { origin, ..Self::of_stream("output".into(), io::Cursor::new(text), options) }
    }

    /// A function that says how much of a file has been read, from 0 to 1. For a stream it is 0.
    pub(crate) fn share_read(&self) -> impl Fn() -> f64 + use<> {
        let file = self.file.clone();
        move || {
            let Some((file, length)) = &file else { return 0.0 };
            (&**file).stream_position().map_or(0.0, |at| at as f64 / *length.max(&1) as f64)
        }
    }

    /// Whether its writer may be waiting for the answer to each puzzle.
    pub(crate) fn is_stream(&self) -> bool {
        self.origin == Origin::Stream
    }

    /// Reports the records in order, until the end or until `sink` fails.
    pub(crate) fn read<E>(
        self,
        mut sink: impl FnMut(Event) -> Result<(), E>,
    ) -> Result<LeftOut, E> {
        let mut failure = None;
        let left_out = read(self.bytes, self.options, self.origin, |event| match sink(event) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => {
                failure = Some(error);
                ControlFlow::Break(())
            }
        });
        failure.map_or(Ok(left_out), Err)
    }
}
