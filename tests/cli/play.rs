//! `play`, driven through its standard input.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

/// Runs `play` in a folder of its own, with `input` as all that is typed.
fn play(args: &[&str], input: impl AsRef<[u8]>) -> (Output, TempDir) {
    let folder = TempDir::new().unwrap();
    (play_in(folder.path(), args, input), folder)
}

/// Runs `play` in `folder`, with `input` as all that is typed.
pub(super) fn play_in(folder: &Path, args: &[&str], input: impl AsRef<[u8]>) -> Output {
    let typed = folder.join("typed");
    fs::write(&typed, input).unwrap();
    Command::new(env!("CARGO_BIN_EXE_ludicrous-ludo"))
        .arg("play")
        .args(args)
        .current_dir(folder)
        .stdin(File::open(typed).unwrap())
        .output()
        .unwrap()
}

/// What a two-player game prints, which must end without an error.
fn transcript(input: impl AsRef<[u8]>) -> String {
    let (output, _) = play(&["--seed", "1", "--opponents", "easy"], input);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub(super) fn assert_says(text: &str, expected: &str) {
    assert!(text.contains(expected), "{expected:?} is not in:\n{text}");
}

#[test]
fn taking_the_first_choice_every_time_plays_a_whole_game() {
    let args =
        ["--seed", "3", "--class", "wizard", "--opponents", "normal,random", "--png", "x.png"];
    let (output, folder) = play(&args, "1\n".repeat(5000));
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    for expected in ["You are Red, the Wizard", "Your cards", "Since your turn", " wins!", "  3. "]
    {
        assert_says(&text, expected);
    }
    assert!(fs::read(folder.path().join("x.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn the_same_seed_and_input_give_the_same_game_with_or_without_hints() {
    let story = |input: &str| {
        let text = transcript(input.repeat(12));
        text.lines()
            .filter(|line| line.contains("Yellow: "))
            .map(|line| line.trim_start_matches('>').trim().to_owned())
            .collect::<Vec<_>>()
    };
    assert!(story("1\n").len() > 2);
    assert_eq!(story("1\n"), story("hint\n1\n"));
}

#[test]
fn a_choice_can_be_typed_by_name() {
    assert_says(&transcript("Biuld  TURRET-3\ndetails\n"), "Red starts its Turret beside space 3");
}

#[test]
fn an_ambiguous_name_lists_what_it_could_mean() {
    let text = transcript("build teleporter\nback\n");
    assert_says(&text, "Which one?");
    assert_says(&text, "You left the game.");
}

#[test]
fn bad_input_is_explained_and_changes_nothing() {
    let text = transcript(
        b"0\n99999999999999999999999\nxyzzy\n\xff\xfe\x00\n-\nparty purple\nrules xyzzy\n",
    );
    assert_eq!(text.matches("Pick a number from 1 to").count(), 2);
    for expected in
        ["No legal choice has that name", "The parties are Red, Yellow.", "No rule has that name"]
    {
        assert_says(&text, expected);
    }
    assert_says(&text, "You left the game. `--seed 1` deals it again.");
}

#[test]
fn rules_are_looked_up_despite_a_misspelling() {
    assert_says(&transcript("rules fierball\n"), "Fireball. From the book (13.9)");
}

#[test]
fn a_standing_order_is_changed_only_to_a_policy_that_it_has() {
    let text = transcript("orders opportunity attack never\norders tackle hunt\norders\n");
    assert_says(&text, "That order has no such policy.");
    assert_says(&text, "opportunity-attack Never");
    assert_says(&text, "tackle             Sensibly");
}

#[test]
fn resigning_takes_a_yes() {
    assert_says(&transcript("resign\nno\n"), "You left the game.");
    assert_says(&transcript("resign\nyes\n"), "Yellow wins");
}

#[test]
fn the_first_prompt_fits_a_screen_and_names_nothing_that_is_not_yet_of_use() {
    for rules in ["starter", "complete"] {
        for seed in ["1", "2", "3"] {
            let (output, _) = play(&["--rules", rules, "--seed", seed], "Q\n");
            let text = String::from_utf8(output.stdout).unwrap();
            let (screen, after) = text.split_once("\n> ").unwrap();
            assert!(screen.lines().count() < 24, "{screen}");
            assert!(screen.lines().all(|line| line.chars().count() <= 80), "{screen}");
            assert!(!screen.contains("Annustar") && !screen.contains("omentum"), "{screen}");
            assert_says(screen, "  1. Roll");
            assert!(output.status.success() && after.starts_with("You left the game."), "{after}");
        }
    }
}

#[test]
fn a_starter_game_names_what_is_left_out_only_as_it_offers_the_complete_game() {
    let args = ["--rules", "starter", "--seed", "2", "--opponents", "normal"];
    let (output, _) = play(&args, "help\nboard\nparty\norders\n".to_owned() + &"1\n".repeat(500));
    let text = String::from_utf8(output.stdout).unwrap();
    let (game, offer) = text.split_once("The complete game adds").expect(&text);
    for word in ["tank", "night", "structure", "build", "annustar", "shots"] {
        assert!(!game.to_lowercase().contains(word), "{word} is in:\n{game}");
    }
    assert_says(offer, "tanks");
}

#[test]
fn a_bad_option_names_its_cause() {
    for (args, cause) in [
        (["--class", "bard"], "archer"),
        (["--opponents", "easy,easy,easy,easy"], "one to three players, not 4"),
        (["--rules=starter", "--edition=1"], "edition 1 has no starter rules"),
        (["--png", "typed"], "typed is not a picture"),
        (["--png", "missing/board.png"], "cannot write missing/board.png"),
    ] {
        let (output, _) = play(&args, "q\n");
        assert!(!output.status.success());
        assert_says(&String::from_utf8_lossy(&output.stderr), cause);
    }
}
