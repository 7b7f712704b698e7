//! Files that later versions must open: JSON with a format version, written atomically.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh3::xxh3_64;

use super::decode;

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

#[derive(Debug, thiserror::Error)]
pub(crate) enum LoadError {
    #[error("damaged, or not a {name}: {cause}")]
    Damaged { name: &'static str, cause: serde_json::Error },
    #[error(
        "this {name} has format {format}, and this Ninefold reads format {known}; a newer Ninefold \
         may have written it"
    )]
    Format { name: &'static str, format: u32, known: u32 },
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

    fn from_json(json: &[u8]) -> Result<Self, LoadError> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let damaged = |cause| LoadError::Damaged { name: Self::NAME, cause };
        match serde_json::from_slice::<Header>(json).map_err(damaged)?.format {
            format if format == Self::VERSION => serde_json::from_slice(json).map_err(damaged),
            format => Err(LoadError::Format { name: Self::NAME, format, known: Self::VERSION }),
        }
    }

    fn save(&self, path: &Path) -> Result<(), FileError> {
        write_atomically(path, &self.to_json())
    }

    fn load(path: &Path) -> Result<Self, FileError> {
        Self::from_json(decode::read_file(path).in_file(path)?.as_bytes()).in_file(path)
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

/// Replaces a file whole, or leaves it as it was. Its permissions stay, and so do links to it.
pub(crate) fn write_atomically(path: &Path, content: &[u8]) -> Result<(), FileError> {
    let write = || -> io::Result<()> {
        if path.metadata().is_ok_and(|file| !file.is_file() || has_other_names(&file)) {
            return std::fs::write(path, content);
        }
        let mut file = AtomicWriteFile::open(link_target(path))?;
        file.write_all(content)?;
        file.commit()
    };
    write().map_err(|cause| FileError::new(path, format!("cannot write: {cause}")))
}

/// Where a chain of symbolic links ends, even if nothing is there yet.
fn link_target(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

/// Whether the file has hard links, which only a write in place keeps.
fn has_other_names(_file: &std::fs::Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::nlink(_file) > 1;
    #[cfg(not(unix))]
    false
}

/// Refuses a file that holds something other than what a command writes, which it knows by `mark`.
pub(crate) fn check_replaceable(path: &Path, mark: &str) -> Result<(), FileError> {
    let has_content = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if has_content && !decode::read_file(path).in_file(path)?.contains(mark) {
        return Err(FileError::new(
            path,
            "this file is something else, and would be replaced; name another",
        ));
    }
    Ok(())
}

/// Makes the folder that a file is to be written in.
pub(crate) fn create_parent(file: &Path) -> Result<(), FileError> {
    file.parent().map_or(Ok(()), |folder| std::fs::create_dir_all(folder).in_file(folder))
}
