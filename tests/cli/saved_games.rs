//! Saving a game of `play`, and going on with it.

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use tempfile::TempDir;

use super::play::{assert_says, play_in};

const NEW: [&str; 6] = ["--seed", "4", "--rules", "starter", "--opponents", "random"];
const HEADER: &[u8] = b"Ludicrous Ludo saved game\n";

fn printed(folder: &TempDir, args: &[&str], input: &str) -> String {
    let output = play_in(folder.path(), args, input);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn a_game_that_is_quit_and_loaded_goes_on_as_if_there_had_been_no_break() {
    let (whole, parts) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    printed(&whole, &NEW, "1\n1\n1\n1\n1\n1\nq\n");
    let first = printed(&parts, &NEW, "1\n1\n1\nq\n");
    assert_says(&first, "To go on later: ludicrous-ludo play --load ludo-game.save");
    let earlier = read(&parts, "ludo-game.save");

    let load = ["--load", "ludo-game.save"];
    assert_says(&printed(&parts, &load, "1\n1\n1\nq\n"), "HOME");
    assert_ne!(read(&parts, "ludo-game.save"), earlier);
    let look = "board\nhand\ndetails\n";
    let [unbroken, resumed] = [&whole, &parts]
        .map(|folder| printed(folder, &load, look).split_once("\n> ").unwrap().1.to_owned());
    assert_eq!(unbroken, resumed);
}

#[test]
fn saving_replaces_no_other_file() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("notes.txt"), "milk").unwrap();
    printed(&folder, &NEW, "save\n");
    let other_game = read(&folder, "ludo-game.save");

    let typed = "1\nsave notes.txt\nsave ludo-game.save\nsave missing/game\nq\n";
    let text = printed(&folder, &NEW, typed);
    for expected in [
        "notes.txt is another file, and was left alone",
        "ludo-game.save is another file",
        "cannot write missing/game",
        "--load ludo-game-2.save",
    ] {
        assert_says(&text, expected);
    }
    assert_eq!(read(&folder, "notes.txt"), b"milk");
    assert_eq!(read(&folder, "ludo-game.save"), other_game);
}

#[test]
fn a_files_name_keeps_its_case_and_spaces_and_is_saved_to_again() {
    let folder = TempDir::new().unwrap();
    let text = printed(&folder, &NEW, "SAVE \"My  Game\"\n1\nq\n");
    assert_eq!(text.matches("--load \"My  Game\"").count(), 2, "{text}");
    assert_says(&printed(&folder, &["--load", "My  Game"], "q\n"), "Saved.");
}

#[test]
fn a_file_that_cannot_be_loaded_names_its_cause_and_is_left_alone() {
    let folder = TempDir::new().unwrap();
    printed(&folder, &NEW, "save good\n");
    let good = read(&folder, "good");
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    let mut newer = ZlibEncoder::new(HEADER.to_vec(), Compression::fast());
    writeln!(newer, "[999,{{}}]").unwrap();

    for (bytes, cause) in [
        (None, "there is no such file"),
        (Some(Vec::new()), "the file is empty"),
        (Some(b"milk".to_vec()), "it is not a saved game"),
        (Some(good[..good.len() - 2].to_vec()), "is damaged"),
        (Some(flipped), "is damaged"),
        (Some(["\u{feff}".as_bytes(), &good].concat()), "is damaged"),
        (Some(newer.finish().unwrap()), "saved by a newer version"),
    ] {
        let path = folder.path().join("game");
        if let Some(bytes) = &bytes {
            fs::write(&path, bytes).unwrap();
        }
        let output = play_in(folder.path(), &["--load", "game"], "1\nq\n");
        assert!(!output.status.success(), "{cause}");
        assert_says(&String::from_utf8_lossy(&output.stderr), cause);
        assert_eq!(fs::read(path).ok(), bytes);
    }
}
