//! Reading and writing files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use super::Failure;
use crate::compile::Files;
use crate::syntax::MAX_FILE_BYTES;

/// The files that a game's `extends` may name.
pub(super) struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        // A pipe or a device could keep us waiting for ever.
        if fs::metadata(path).is_ok_and(|about| !about.is_file()) {
            return Err("it is not an ordinary file".to_owned());
        }
        read_up_to(Path::new(path), MAX_FILE_BYTES).map_err(|error| cause(&error))
    }
}

/// Reads one byte more than `limit` at most, so that the caller can tell that a file is too large.
pub(super) fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The `.variant` files in a folder that has any, or else the path itself.
pub(super) fn variants_in(path: &str) -> Vec<String> {
    let mut files: Vec<String> = (fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path()))
        .filter(|file| file.extension().is_some_and(|extension| extension == "variant"))
        .map(|file| file.display().to_string())
        .collect();
    files.sort();
    if files.is_empty() { vec![path.to_owned()] } else { files }
}

/// Why a file could not be used, without the system's error number.
pub(super) fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    }
}

/// Writes a file whole or not at all. One that exists keeps its permissions, and a link to it stays a link.
pub(super) fn write_atomically(path: &Path, contents: &[u8]) -> Result<(), Failure> {
    replace(path, contents).map_err(|error| Failure::new(format!("cannot write {}: {}", path.display(), cause(&error))))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        // Such as /dev/stdout, which must be written to and not replaced.
        Some(old) if !old.is_file() => return fs::write(path, contents),
        Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        _ => {}
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    // Made here rather than by `tempfile`, so that it gets the usual permissions and not private ones.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
