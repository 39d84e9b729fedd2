//! Results go to stdout or to a file that is replaced whole; everything else goes to stderr.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// Unlike `eprintln!`, it does not panic when stderr is closed.
pub(crate) fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub(crate) fn note(message: impl Display) {
    tell(format_args!("note: {message}"));
}

pub(crate) fn print(text: impl Display) -> Result<()> {
    write_to(None, |out| Ok(writeln!(out, "{text}")?))
}

/// `/dev/stdout` may lead to a file that the shell is appending to, which must not be replaced.
fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout"].map(Path::new).contains(&path)
}

/// Whether the path is a device or a pipe, which can be written but not replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    is_stdout(path)
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// Writes to stdout or to a file. A file appears whole, or stays as it was.
pub(crate) fn write_to<T>(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let Some(path) = path.filter(|path| !is_stdout(path)) else {
        return buffered(io::stdout().lock(), write);
    };
    let written = match is_stream(path) {
        true => File::options()
            .write(true)
            .open(path)
            .map_err(Into::into)
            .and_then(|file| buffered(file, write)),
        false => replace(path, write),
    };
    written.with_context(|| format!("{} was not written", path.display()))
}

fn buffered<T>(out: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let value = write(&mut out)?;
    out.flush()?;
    Ok(value)
}

/// Fails early, before the work that would fill the file, if it could not be replaced.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    if is_stream(path) {
        return Ok(());
    }
    sibling(path).map(drop).with_context(|| format!("cannot write {}", path.display()))
}

fn sibling(path: &Path) -> Result<tempfile::NamedTempFile> {
    anyhow::ensure!(!path.is_dir(), "it is a folder");
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // Made as any new file is, so that it gets the usual permissions.
    let made = tempfile::Builder::new()
        .prefix(".trapped-knight-")
        .make_in(folder, |name| File::create_new(name));
    Ok(made?)
}

fn replace<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    // A link keeps pointing at the file.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let new = sibling(&path)?;
    let value = buffered(new.as_file(), write)?;
    if let Ok(old) = fs::metadata(&path) {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    new.persist(&path).map_err(|error| error.error)?;
    Ok(value)
}
