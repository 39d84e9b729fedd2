//! What a path really leads to.

use std::path::{Component, Path, PathBuf, Prefix};
use std::{fs, io};

use same_file::Handle;

const MAX_LINKS: usize = 40;

#[derive(Clone)]
pub(super) enum Place {
    Stdout,
    Stderr,
    /// A device, a pipe or an open descriptor, which can be added to but not replaced.
    Stream(PathBuf),
    /// With every link followed. It need not exist.
    File(PathBuf),
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Whether Windows takes it for a device, as it does `NUL` and `CON` in any folder.
fn is_a_windows_device(path: &Path) -> bool {
    let whole = std::path::absolute(path).unwrap_or_default();
    let Some(Component::Prefix(prefix)) = whole.components().next() else { return false };
    matches!(prefix.kind(), Prefix::DeviceNS(_))
}

/// A file that does not exist yet has only its name to be known by.
fn is_the_same_name(one: &Path, other: &Path) -> bool {
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    let lowercase = |path: &Path| path.to_string_lossy().to_lowercase();
    one == other || (ignores_case && lowercase(one) == lowercase(other))
}

impl Place {
    /// Follows links one at a time. The last one may lead to nothing yet, and one on the way may be a
    /// descriptor, behind which is a file that the shell has open.
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Stdout);
        }
        if is_a_windows_device(path) {
            return Ok(Self::Stream(path.to_owned()));
        }
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator)
                || path.file_name().is_none()
            {
                return Err(io::Error::other("it is a folder"));
            }
            let folder = fs::canonicalize(folder_of(&path))?;
            path = folder.join(path.file_name().unwrap_or_default());
            let is_descriptor = folder.ends_with("fd")
                && (folder.starts_with("/proc") || folder.starts_with("/dev"));
            match fs::read_link(&path) {
                _ if is_descriptor && path.ends_with("1") => return Ok(Self::Stdout),
                _ if is_descriptor && path.ends_with("2") => return Ok(Self::Stderr),
                _ if is_descriptor => return Ok(Self::Stream(path)),
                Ok(target) => path = folder.join(target),
                Err(_)
                    if fs::metadata(&path).is_ok_and(|kind| !kind.is_file() && !kind.is_dir()) =>
                {
                    return Ok(Self::Stream(path));
                }
                Err(_) => return Ok(Self::File(path)),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }

    /// Whether one of them replaces the file that the other is.
    pub(super) fn clashes_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File(a), Self::File(b)) if is_the_same_name(a, b) => true,
            (Self::File(_), _) | (_, Self::File(_)) => {
                self.handle().is_some() && self.handle() == other.handle()
            }
            _ => false,
        }
    }

    fn handle(&self) -> Option<Handle> {
        match self {
            Self::Stdout => Handle::stdout().ok(),
            Self::Stderr => Handle::stderr().ok(),
            // Opening a pipe would wait for its other end.
            Self::Stream(path) | Self::File(path) => {
                path.is_file().then(|| Handle::from_path(path).ok())?
            }
        }
    }
}
