//! The picture of the board, which is kept up to date in a file.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};

use super::progress::{Progress, YOU};
use crate::render::{Landings, Names, PictureLayout};

const PNG_SIGNATURE: &[u8] = b"\x89PNG";

/// Writes the board to `path`.
pub(super) fn write(progress: &Progress, path: &Path) -> anyhow::Result<()> {
    let (game, names) = (&progress.game, Names::default());
    let landings = Landings::of(game.view(YOU));
    save(&PictureLayout::board(game.position(), &names, progress.news(), &landings).png()?, path)
}

/// Replaces an earlier picture, but no other kind of file.
pub(super) fn save(png: &[u8], path: &Path) -> anyhow::Result<()> {
    let context = || format!("cannot write {}", path.display());
    if path.is_file() {
        let mut start = Vec::new();
        let file = File::open(path).with_context(context)?;
        file.take(PNG_SIGNATURE.len() as u64).read_to_end(&mut start).with_context(context)?;
        ensure!(
            PNG_SIGNATURE.starts_with(&start),
            "{} is not a picture, and was left alone: give --png another name",
            path.display()
        );
    }
    fs::write(path, png).with_context(context)
}
