//! Results go to stdout or to a file that is replaced whole; everything else goes to stderr.
//!
//! Every file that a command writes is first claimed from its [`Files`], before any work.

mod place;
pub(crate) mod progress;
pub(crate) mod signals;

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use place::{Place, folder_of};
use serde::Serialize;
use signals::Scratch;

use super::spelling::with_flags;
use crate::job::{Answer, JobError};

/// Unlike `eprintln!`, it does not panic when stderr is closed.
pub(crate) fn tell(message: impl Display) {
    let _ = progress::hidden_during(|| writeln!(io::stderr(), "{message}"));
}

pub(crate) fn note(message: impl Display) {
    tell(format_args!("note: {message}"));
}

/// Tells an answer's notes and cautions.
pub(crate) fn remark_on<T>(answer: &Answer<T>) {
    answer.notes.iter().for_each(note);
    answer.cautions.iter().map(with_flags).for_each(note);
}

/// Prints an answer, and then what should be known about it.
pub(crate) fn print_answer<T: Display + Serialize>(
    answer: &Answer<T>,
    as_json: bool,
) -> Result<()> {
    progress::clear();
    if as_json {
        print(serde_json::to_string(answer)?)?;
    } else {
        print(answer)?;
    }
    remark_on(answer);
    Ok(())
}

/// Standard output, which may share a terminal with the progress bar.
struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::hidden_during(|| io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

pub(crate) fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(JobError::Io(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// A reader that has gone does not keep the command from finishing, or change its status.
pub(crate) fn print(text: impl Display) -> Result<()> {
    let printed = buffered(Stdout, |out| Ok(writeln!(out, "{text}")?));
    printed.or_else(|error| if is_broken_pipe(&error) { Ok(()) } else { Err(error) })
}

/// The files that a command reads, and those that it has claimed.
pub(crate) struct Files {
    used: Vec<(Place, String)>,
}

impl Files {
    pub(crate) fn reading(inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        let input = |path: PathBuf| {
            Some((Place::of(&path).ok()?, format!("{}, which this command reads", path.display())))
        };
        Self { used: inputs.into_iter().filter_map(input).collect() }
    }

    /// Fails if the file could not be written, or if that would destroy another that is in use. No
    /// path means stdout.
    pub(crate) fn claim(&mut self, path: Option<&Path>) -> Result<Output> {
        let name = path.map_or("standard output".to_owned(), |path| path.display().to_string());
        let mut claim = || {
            let place = path.map_or(Ok(Place::Stdout), Place::of)?;
            if let Some((_, other)) = self.used.iter().find(|(used, _)| used.clashes_with(&place)) {
                bail!("it is the same file as {other}");
            }
            if let Place::File(path) = &place {
                sibling(path)?;
            }
            self.used.push((place.clone(), format!("{name}, which this command also writes")));
            Ok(place)
        };
        Ok(Output { place: claim().with_context(|| format!("cannot write {name}"))?, name })
    }
}

/// A file or a stream that may be written.
pub(crate) struct Output {
    place: Place,
    pub(crate) name: String,
}

impl Output {
    /// The file that is replaced, with links followed. `None` for a stream.
    pub(crate) fn file(&self) -> Option<&Path> {
        if let Place::File(path) = &self.place { Some(path) } else { None }
    }

    /// A file appears whole, or stays as it was.
    pub(crate) fn write<T>(&self, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        let written = match &self.place {
            Place::Stdout => return buffered(Stdout, write),
            Place::Stderr => return buffered(io::stderr(), write),
            Place::Stream(path) => File::options()
                .append(true)
                .open(path)
                .map_err(Into::into)
                .and_then(|file| buffered(file, write)),
            Place::File(path) => replace(path, write),
        };
        written.with_context(|| format!("{} was not written", self.name))
    }

    /// Keeps other commands from locking this output until the result is dropped. The lock is on a
    /// file beside it, since the output itself is replaced again and again.
    pub(crate) fn lock(&self) -> Result<Option<(Scratch, File)>> {
        let Some((path, name)) = self.file().and_then(|path| Some((path, path.file_name()?)))
        else {
            return Ok(None);
        };
        let path = path.with_file_name(format!(".{:.200}.lock", name.to_string_lossy()));
        loop {
            // Windows cannot lock a file that is open only for appending.
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => bail!("another command is writing {}", self.name),
                // Some cluster file systems have no locks, and must still work.
                Err(TryLockError::Error(error)) => note(format_args!(
                    "{} cannot be locked, so run no other command that writes it: {error}",
                    self.name
                )),
            }
            // Its last holder may have deleted it just before letting go.
            if same_file::Handle::from_path(&path).ok()
                == Some(same_file::Handle::from_file(file.try_clone()?)?)
            {
                return Ok(Some((Scratch::new(|| Ok((path, ())))?.0, file)));
            }
        }
    }
}

fn buffered<T>(out: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let value = write(&mut out)?;
    out.flush()?;
    Ok(value)
}

fn sibling(path: &Path) -> Result<(Scratch, File)> {
    ensure!(!path.is_dir(), "it is a folder");
    // Renaming would replace it all the same.
    ensure!(!fs::metadata(path).is_ok_and(|old| old.permissions().readonly()), "it is read-only");
    Ok(Scratch::new(|| {
        // Made as any new file is, so that it gets the usual permissions.
        let made = tempfile::Builder::new()
            .prefix(".trapped-knight-")
            .make_in(folder_of(path), |name| File::create_new(name))?;
        Ok(made.keep().map(|(file, path)| (path, file))?)
    })?)
}

fn replace<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let (scratch, file) = sibling(path)?;
    let value = buffered(&file, write)?;
    if let Ok(old) = fs::metadata(path) {
        file.set_permissions(old.permissions())?;
    }
    file.sync_all()?;
    drop(file);
    fs::rename(&scratch.path, path)?;
    // The new name must be on disk before anything relies on it. Not every system can sync a folder.
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(value)
}
