//! Saved games. A file is a line that says what it is, and then the game in the database's stored
//! form, which has a checksum and a format number.
//!
//! The only file that is ever replaced is the one that this game was last saved to or loaded from,
//! and only if it has not changed since.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};

use super::progress::Progress;
use crate::store;

const HEADER: &[u8] = b"Ludicrous Ludo saved game\n";
/// Several times the size of the longest game.
const LARGEST_FILE: u64 = 1 << 20;

/// The file that a game was last saved to or loaded from.
pub(super) struct SaveFile {
    pub path: PathBuf,
    /// What the file held then.
    bytes: Vec<u8>,
}

impl SaveFile {
    pub fn load(path: &Path) -> anyhow::Result<(Self, Progress)> {
        let bytes = read(path).with_context(|| format!("cannot load {}", path.display()))?;
        let progress = decode(&bytes).with_context(|| format!("cannot load {}", path.display()))?;
        Ok((Self { path: path.to_owned(), bytes }, progress))
    }

    /// Saves to `wanted`. With none, it saves to `last` if that may be replaced, and otherwise under
    /// a free name in the current folder.
    pub fn save(
        progress: &Progress,
        wanted: Option<&Path>,
        last: Option<&Self>,
    ) -> anyhow::Result<Self> {
        let bytes = [HEADER, &store::pack(progress)?].concat();
        let is_own = |path: &Path| last.is_some_and(|last| last.is_unchanged_at(path));
        let path = match (wanted, last) {
            (Some(path), _) => path.to_owned(),
            (None, Some(last)) if is_own(&last.path) => last.path.clone(),
            (None, _) => free_name(),
        };
        let written = if is_own(&path) { replace(&path, &bytes) } else { create(&path, &bytes) };
        match written {
            Ok(()) => Ok(Self { path, bytes }),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!("{} is another file, and was left alone", path.display())
            }
            Err(error) => bail!("cannot write {}: {error}", path.display()),
        }
    }

    /// Whether `path` names this file, and it still holds what it did.
    fn is_unchanged_at(&self, path: &Path) -> bool {
        fs::canonicalize(path).ok() == fs::canonicalize(&self.path).ok()
            && read(path).is_ok_and(|now| now == self.bytes)
    }
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    let metadata = fs::metadata(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => anyhow!("there is no such file"),
        _ => error.into(),
    })?;
    ensure!(metadata.is_file(), "it is not a file");
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_FILE).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn decode(bytes: &[u8]) -> anyhow::Result<Progress> {
    const DAMAGED: &str = "the saved game is damaged, as it is after an editor or a partial copy";
    let Some(packed) = bytes.strip_prefix(HEADER) else {
        ensure!(!bytes.is_empty(), "the file is empty");
        // An editor may have added a byte order mark, or changed the line's end.
        let title = HEADER.trim_ascii_end();
        ensure!(!bytes.windows(title.len()).take(4).any(|words| words == title), DAMAGED);
        bail!("it is not a saved game");
    };
    store::unpack(packed).map_err(|error| match error {
        store::Error::NewerDocument(_) => {
            anyhow!("it was saved by a newer version of ludicrous-ludo, so go on with that one")
        }
        _ => anyhow!(DAMAGED),
    })
}

/// `ludo-game.save`, or else the first of `ludo-game-2.save` and so on that does not exist.
fn free_name() -> PathBuf {
    let mut path = PathBuf::from("ludo-game.save");
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = format!("ludo-game-{number}.save").into();
    }
    path
}

/// Fails if `path` exists. After any other failure, no part of the new file is left.
fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    if written.is_err() {
        fs::remove_file(path)?;
    }
    written
}

/// Writes a new file and renames it over the old, so that a failure leaves the old one whole.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let temporary = path.with_added_extension(format!("{}.tmp", std::process::id()));
    create(&temporary, bytes)?;
    fs::rename(&temporary, path)
}
