//! `ludicrous-ludo simulate`, run as a script would run it.

use std::process::{Command, Output};

use ludicrous_ludo::rules::{Card, Rules};
use serde_json::Value;

fn simulate(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ludicrous-ludo"));
    command.arg("simulate").args(arguments.split(' '));
    command
}

fn printed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    assert!(stderr.is_empty(), "no progress bar without a terminal");
    String::from_utf8(stdout).unwrap()
}

fn object(arguments: &str) -> Value {
    serde_json::from_str(&printed(simulate(arguments).arg("--json"))).unwrap()
}

#[test]
fn the_object_has_its_fields_and_counts_everything_by_its_name_in_the_book() {
    let object = object("--games 12 --seed 1 --format standard --seats random,easy,normal");
    let mut fields: Vec<_> = object.as_object().unwrap().keys().map(String::as_str).collect();
    fields.sort_unstable();
    assert_eq!(
        fields.join(" "),
        "class_win_rate decisions edition finished games rounds_median rounds_p90 used wins"
    );
    assert_eq!((&object["games"], &object["finished"]), (&12.into(), &12.into()));
    let wins: Vec<u64> = serde_json::from_value(object["wins"].clone()).unwrap();
    assert_eq!((wins.len(), wins.iter().sum()), (3, 12));
    assert!(object["rounds_median"].as_u64() <= object["rounds_p90"].as_u64());
    assert_eq!(object["class_win_rate"].as_object().unwrap().len(), 7);

    let cards =
        Card::all().map(|card| card.name().to_lowercase().replace(',', "").replace(' ', "-"));
    let others = "cannon holy-idol teleporter turret work-bench rails hacking weapon-attack \
        punching running-punch shoving grappling throwing-stones \
        sleep rizzing-through-the-night ambushing-during-the-night";
    for name in cards.chain(others.split(' ').map(String::from)) {
        assert!(object["used"][&name].is_u64(), "{name}");
    }
    assert!(object["used"]["weapon-attack"].as_u64() > Some(0));
}

#[test]
fn computer_players_use_every_card_structure_attack_and_night_action() {
    let object = object("--games 80 --seed 1 --format standard --seats random,easy,easy,normal");
    for (name, count) in object["used"].as_object().unwrap() {
        assert!(count.as_u64() > Some(0), "nobody used {name}");
    }
}

#[test]
fn the_seed_decides_the_result_and_the_number_of_cores_does_not() {
    let on = |cores, seed| {
        let arguments = format!("--games 9 --seed {seed} --seats easy,random --json");
        printed(simulate(&arguments).env("RAYON_NUM_THREADS", cores))
    };
    assert_eq!(on("1", 5), on("3", 5));
    assert_ne!(on("1", 5), on("1", 6));
}

#[test]
fn the_edition_is_the_newest_unless_one_is_named() {
    assert_eq!(object("--games 1")["edition"], Rules::newest().edition());
    assert_eq!(object("--games 1 --edition 1")["edition"], 1);
}

#[test]
fn wins_follow_the_order_of_the_seats() {
    let wins = &object("--games 30 --seats random,normal")["wins"];
    assert!(wins[1].as_u64() > Some(20), "{wins}");
}

#[test]
fn the_tables_give_each_rate_an_interval() {
    let tables = printed(&mut simulate("--games 4 --seats roll-only,normal"));
    for start in ["roll-only", "normal", "first", "second"] {
        let row = tables.lines().find(|line| line.starts_with(start)).unwrap();
        assert!(row.contains("% to "), "{row}");
    }
}

#[test]
fn frames_are_one_picture_a_turn() {
    let folder = tempfile::tempdir().unwrap();
    let frames = folder.path().join("frames");
    let mut command = simulate("--games 1 --seats normal,normal --json --frames");
    let object: Value = serde_json::from_str(&printed(command.arg(&frames))).unwrap();
    let rounds = object["rounds_median"].as_u64().unwrap() as usize;
    let pictures = std::fs::read_dir(&frames).unwrap().count();
    assert_eq!(pictures.div_ceil(2), rounds);
    assert!(image::open(frames.join(format!("game-0001-turn-{pictures:04}.png"))).is_ok());
}

#[test]
fn bad_arguments_are_named() {
    for (arguments, cause) in [
        ("--seats normal", "two to four players, not 1"),
        ("--seats easy,easy,easy,easy,easy", "two to four players, not 5"),
        ("--seats normal,expert", "expert"),
        ("--format endless", "quick, standard and full"),
        ("--games 0", "--games"),
        ("--edition 99", "there is no edition 99"),
        ("--edition first", "an edition is a number"),
        ("--games 1 --frames Cargo.toml/frames", "Cargo.toml/frames"),
    ] {
        let output = simulate(arguments).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && complaint.contains(cause), "{arguments}: {complaint}");
    }
}
