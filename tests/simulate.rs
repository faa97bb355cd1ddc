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
        "class_win_rate decisions edition finished games rounds_median rounds_p90 rules \
         turns_with_a_decision uncastable_draws used wins"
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
    // The editions reward different structures.
    let [first, second] = [1, 2].map(|edition| {
        let seats = "--seats random,random,easy,normal";
        object(&format!("--games 60 --seed 1 --format standard {seats} --edition {edition}"))
    });
    for (name, count) in second["used"].as_object().unwrap() {
        let most = count.as_u64().max(first["used"][name].as_u64());
        assert!(most > Some(0), "nobody used {name}");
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
fn limited_players_leave_their_part_of_the_game_alone() {
    let used = |seats: &str, names: &str| -> u64 {
        let object = object(&format!("--games 8 --format standard --seats {seats},{seats}"));
        names.split(' ').map(|name| object["used"][name].as_u64().unwrap()).sum()
    };
    let structures = "cannon holy-idol teleporter turret work-bench rails";
    let attacks = "running-punch structure-attack double-shot shoving taunt hacking";
    assert_eq!((used("no-building", structures), used("no-attacks", attacks)), (0, 0));
    assert!(used("normal", structures) > 0 && used("normal", attacks) > 0);
}

#[test]
fn autopilot_plays_some_of_its_players_turns_but_never_more_than_three_in_four() {
    let skipped = object("--games 20 --seats autopilot,normal")["skipped_turns"].as_f64().unwrap();
    assert!(skipped > 0.0 && skipped <= 0.75, "{skipped}");
}

#[test]
fn a_third_of_draws_cannot_be_cast_in_the_first_edition_and_few_in_the_second() {
    let share = |edition| {
        let object = object(&format!("--games 12 --edition {edition}"));
        let decisions = object["turns_with_a_decision"].as_f64().unwrap();
        assert!(decisions > 0.2 && decisions < 1.0, "{decisions}");
        object["uncastable_draws"].as_f64().unwrap()
    };
    assert!((0.25..0.45).contains(&share(1)));
    assert!(share(2) <= 0.12);
}

#[test]
fn the_first_party_plays_every_game_and_moves_round_the_seats_with_its_player() {
    let party = "witch,constitution=-2,dexterity=-2,magic=-2,speed=-2,luck=-2";
    let object = object(&format!("--games 40 --seats normal,normal --first-party {party}"));
    let wins = object["wins"][0].as_f64().unwrap();
    assert_eq!(object["class_win_rate"]["witch"].as_f64(), Some(wins / 40.0));
    assert!(wins < 20.0, "{wins}");
}

#[test]
fn each_study_reports_on_everything_that_it_measures() {
    let study = |name: &str| object(&format!("--games 4 --seats normal,normal --study {name}"));
    assert_eq!(study("cards")["cards"].as_object().unwrap().len(), 34);
    assert!(study("scores")["scores"]["luck"]["margin"].as_f64() > Some(0.0));
    let best = study("party")["party"].as_str().unwrap().to_owned();
    assert_eq!(object(&format!("--games 1 --first-party {best}"))["finished"], 1);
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
        ("--first-party bard", "`bard` is not a class"),
        ("--first-party druid,luck=2,magic=2", "add up to +4"),
        ("--edition 99", "there is no edition 99"),
        ("--edition first", "an edition is a number"),
        ("--games 1 --frames Cargo.toml/frames", "Cargo.toml/frames"),
    ] {
        let output = simulate(arguments).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && complaint.contains(cause), "{arguments}: {complaint}");
    }
}

#[test]
fn the_network_foretells_the_winner_better_than_the_formula() {
    let found = object("--games 200 --seed 3001 --study chance");
    let loss = |kind: &str| found[kind]["log_loss"].as_f64().unwrap();
    assert!(loss("public") < loss("formula") && loss("own") < loss("formula"), "{found}");
    // So few games say something only of the tenths in which most predictions fall.
    let errors = &found["public"]["errors"].as_array().unwrap()[..4];
    assert!(errors.iter().all(|error| error.as_f64().unwrap().abs() < 5.0), "{found}");
}

#[test]
fn a_review_finds_random_choices_costlier_than_normal_ones() {
    let found = object("--games 2 --seed 1 --rules starter --seats random,normal --study review");
    let cost = |index: usize| found["players"][index]["cost"]["points"].as_f64().unwrap();
    assert!(cost(0) > cost(1), "{found}");
}
