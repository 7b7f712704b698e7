//! Opening a file or stdin for the reader.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::event::{Event, LeftOut};
use super::options::{Options, Origin};
use super::read::{origin_of_file, read};

/// An open source of puzzles.
pub(crate) struct Input {
    pub(crate) name: PathBuf,
    bytes: Box<dyn Read>,
    options: Options,
    origin: Origin,
}

impl Input {
    /// Opens a file, or stdin for `-`.
    pub(crate) fn open(path: &Path, options: Options) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::of_stream("stdin".into(), io::stdin(), options));
        }
        let mut file = File::open(path)?;
        let mut origin = Origin::Stream;
        if file.metadata()?.is_file() {
            origin = origin_of_file(&file, options);
            file.rewind()?;
        }
        Ok(Self { name: path.into(), bytes: Box::new(file), options, origin })
    }

    pub(crate) fn of_stream(name: PathBuf, bytes: impl Read + 'static, options: Options) -> Self {
        Self { name, bytes: Box::new(bytes), options, origin: Origin::Stream }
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
