//! Files that later versions must open: JSON with a format version, written atomically.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh3::xxh3_64;

/// A file that could not be read or written, and why.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub(crate) struct FileError {
    pub(crate) path: PathBuf,
    pub(crate) cause: String,
}

impl FileError {
    pub(crate) fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// Names the file in an error.
pub(crate) trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T, FileError>;
}

impl<T, E: ToString> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T, FileError> {
        self.map_err(|cause| FileError::new(path, cause))
    }
}

/// A stored format: a JSON object whose `format` field holds its version.
pub(crate) trait Stored: Serialize + DeserializeOwned {
    /// What errors call it.
    const NAME: &str;
    const VERSION: u32;

    fn to_json(&self) -> Vec<u8> {
        #[derive(Serialize)]
        struct Versioned<'a, T> {
            format: u32,
            #[serde(flatten)]
            body: &'a T,
        }
        let versioned = Versioned { format: Self::VERSION, body: self };
        let mut json = serde_json::to_vec_pretty(&versioned).expect("stored types are plain data");
        json.push(b'\n');
        json
    }

    fn from_json(json: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        // Editors on Windows add a byte-order mark.
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        let damaged = |cause| format!("damaged, or not a {}: {cause}", Self::NAME);
        match serde_json::from_slice::<Header>(json).map_err(damaged)?.format {
            format if format == Self::VERSION => serde_json::from_slice(json).map_err(damaged),
            format => Err(format!(
                "this {} has format {format}, and this Ninefold reads format {}; a newer Ninefold may have written it",
                Self::NAME,
                Self::VERSION
            )),
        }
    }

    fn save(&self, path: &Path) -> Result<(), FileError> {
        write_atomically(path, &self.to_json())
    }

    fn load(path: &Path) -> Result<Self, FileError> {
        Self::from_json(&std::fs::read(path).in_file(path)?).in_file(path)
    }
}

/// A value with a checksum, for files in which one changed digit would pass for a true result.
#[derive(Debug)]
pub(crate) struct Sealed<T>(pub(crate) T);

#[derive(Serialize, Deserialize)]
struct Envelope {
    checksum: String,
    content: Box<RawValue>,
}

fn checksum(content: &RawValue) -> String {
    format!("{:016x}", xxh3_64(content.get().as_bytes()))
}

impl<T: Serialize> Serialize for Sealed<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let content =
            serde_json::value::to_raw_value(&self.0).map_err(serde::ser::Error::custom)?;
        Envelope { checksum: checksum(&content), content }.serialize(serializer)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Sealed<T> {
    fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let envelope = Envelope::deserialize(source)?;
        if envelope.checksum != checksum(&envelope.content) {
            return Err(serde::de::Error::custom("its checksum does not match its content"));
        }
        serde_json::from_str(envelope.content.get()).map(Self).map_err(serde::de::Error::custom)
    }
}

/// Replaces a file whole, or leaves it as it was.
pub(crate) fn write_atomically(path: &Path, content: &[u8]) -> Result<(), FileError> {
    let write = || -> io::Result<()> {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(content)?;
        file.commit()
    };
    write().map_err(|cause| FileError::new(path, format!("cannot write: {cause}")))
}

/// Makes the folder that a file is to be written in.
pub(crate) fn create_parent(file: &Path) -> Result<(), FileError> {
    file.parent().map_or(Ok(()), |folder| std::fs::create_dir_all(folder).in_file(folder))
}
