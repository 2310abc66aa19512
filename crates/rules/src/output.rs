//! Files on their way out.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::Error;

/// Makes the file at `path` from what `write` writes. It gets all of that, or stays as it was.
///
/// `write` may give up with an [`Error`] of its own, inside [`io::Error::other`].
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Error> {
    let save = || {
        let folder = path.parent().unwrap_or(Path::new("."));
        // Made in the ordinary way, so that it has the permissions of any new file.
        let mut file =
            tempfile::Builder::new().prefix(".loshu").make_in(folder, |name| File::create_new(name))?;
        write(file.as_file_mut())?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    let unwritable = |error| Error::new(format!("cannot write {}: {error}", path.display()));
    save().map_err(|error: io::Error| error.downcast().unwrap_or_else(unwritable))
}
