//! Files on their way out.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Error;

/// Makes the file at `path` from what `write` writes. It gets all of that, or stays as it was. A link stays a
/// link, and a device or a pipe is simply written to.
///
/// `write` may give up with an [`Error`] of its own, inside [`io::Error::other`].
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Error> {
    let save = || match draft_for(path)? {
        Some((mut draft, destination)) => {
            write(draft.as_file_mut())?;
            draft.persist(destination).map(drop).map_err(|failure| failure.error)
        }
        None => write(&mut File::options().write(true).open(path)?),
    };
    save().map_err(|error| error.downcast().unwrap_or_else(|error| unwritable(path, error)))
}

/// Refuses a path that [`write_atomically`] could not write, before hours go into what it is for.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    draft_for(path).map(drop).map_err(|error| unwritable(path, error))
}

/// The error for a file that cannot be written. Lack of room is no fault of the input.
pub fn unwritable(path: &Path, error: io::Error) -> Error {
    let message = format!("cannot write {}: {error}", path.display());
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            Error::declined(message)
        }
        _ => Error::new(message),
    }
}

/// An empty file beside the one that it is to replace, and that one's path. A device or a pipe needs none.
fn draft_for(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let (earlier, destination) = (fs::metadata(path).ok(), fs::canonicalize(path).unwrap_or(path.to_owned()));
    let folder = destination.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let objections = [
        (path == "-", "the answer goes to standard output, so name a file"),
        (path.is_dir() || path.file_name().is_none(), "it is a folder"),
        (!folder.is_dir(), "its folder does not exist"),
        (earlier.as_ref().is_some_and(|earlier| earlier.permissions().readonly()), "it is read-only"),
    ];
    if let Some((_, why)) = objections.into_iter().find(|(holds, _)| *holds) {
        return Err(io::Error::other(why));
    }
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return Ok(None);
    }
    // Made in the ordinary way, so that it has the permissions of any new file.
    let draft = tempfile::Builder::new().prefix(".loshu").make_in(folder, |name| File::create_new(name))?;
    earlier.into_iter().try_for_each(|earlier| draft.as_file().set_permissions(earlier.permissions()))?;
    Ok(Some((draft, destination)))
}
