//! Starting a game, and what is refused.

use super::shorthand::*;

fn sheet(class: Class, scores: &[(Score, i8)], focuses: &[Focus]) -> Sheet {
    plain_sheet(class, Perk::Athletic, scores, focuses)
}

fn archer(scores: &[(Score, i8)]) -> Sheet {
    sheet(Class::Archer, scores, &[Focus::IncreasedArmor])
}

fn begin(format: Format, sheets: &[Sheet], faces: &[u8]) -> Result<ScriptedGame, SetupError> {
    let mut dice = Dice::seeded(0);
    dice.script(faces.iter().copied());
    Game::new(format, sheets, dice).map(|(game, _)| ScriptedGame(game))
}

#[test]
fn two_to_four_parties_play_and_two_sit_opposite() {
    let seats = |count| {
        let game = begin(Format::Quick, &vec![archer(&[]); count], &[20, 1, 1, 1])?;
        Ok(game.position().seats().collect::<Vec<_>>())
    };
    assert_eq!(seats(1), Err(SetupError::Parties(1)));
    assert_eq!(seats(2), Ok(vec![Red, Yellow]));
    assert_eq!(seats(3), Ok(vec![Red, Green, Yellow]));
    assert_eq!(seats(4), Ok(vec![Red, Green, Yellow, Blue]));
    assert_eq!(seats(5), Err(SetupError::Parties(5)));
}

#[test]
fn each_format_has_its_opening() {
    let two_out = [Some(27), Some(26), None, None];
    for (format, spaces) in
        [(Format::Quick, two_out), (Format::Standard, two_out), (Format::Full, [None; 4])]
    {
        let game = begin(format, &[archer(&[]); 2], &[20, 1]).unwrap();
        assert_eq!([A, B, C, D].map(|letter| game.at(Yellow.piece(letter))), spaces);
        assert_eq!((game[Yellow].tank.post, game[Yellow].tank.hp), (Post::Shield, 10));
        assert_eq!((game[Red].cards, game[Yellow].cards), (4, 3), "three dealt, and one drawn");
        assert_eq!((game.position().day, game.position().annustar), (1, 0));
    }
}

#[test]
fn the_highest_d20_plus_speed_begins_and_play_goes_clockwise() {
    let sheets = [archer(&[]), archer(&[(Score::Speed, 2)]), archer(&[])];
    let game = begin(Format::Quick, &sheets, &[11, 10, 3]).unwrap();
    assert_eq!(game.asked(), (Green, Prompt::Turn));
    assert_eq!(game.position().seats().collect::<Vec<_>>(), [Green, Yellow, Red]);

    let tied = begin(Format::Quick, &sheets, &[12, 3, 12, 4, 5]).unwrap();
    assert_eq!((tied.asked().0, tied.dice().first_unscripted()), (Yellow, None));
}

#[test]
fn an_illegal_sheet_names_the_limit_that_it_breaks() {
    use Focus::{IncreasedArmor as Armor, IncreasedFortitude as Fortitude};
    use Score::*;
    let at_the_limits = [(Attack, 2), (Speed, 2), (Luck, 2), (Magic, -2), (Dexterity, -1)];
    assert_eq!(archer(&at_the_limits).check(), Ok(()));
    assert_eq!(sheet(Class::Engineer, &[], &[Armor, Fortitude]).check(), Ok(()));
    assert_eq!(sheet(Class::Engineer, &[], &[Armor]).check(), Ok(()), "21.8: it may decline one");

    let seven =
        [(Attack, 2), (Speed, 2), (Luck, 2), (Engineering, 1), (Magic, -2), (Dexterity, -2)];
    for (sheet, why) in [
        (archer(&[(Luck, 3)]), IllegalSheet::Score { score: Luck, value: 3 }),
        (archer(&[(Luck, -3)]), IllegalSheet::Score { score: Luck, value: -3 }),
        (archer(&[(Luck, 2), (Speed, 2)]), IllegalSheet::Sum { sum: 4, most: 3 }),
        (archer(&seven), IllegalSheet::PositiveSum { sum: 7, most: 6 }),
        (sheet(Class::Archer, &[], &[]), IllegalSheet::NoFocus),
        (
            sheet(Class::Archer, &[], &[Armor, Fortitude]),
            IllegalSheet::Focuses { count: 2, most: 1 },
        ),
        (sheet(Class::Engineer, &[], &[Armor, Armor]), IllegalSheet::RepeatedFocus),
    ] {
        let refused = begin(Format::Quick, &[archer(&[]), sheet], &[]).err();
        assert_eq!(refused, Some(SetupError::Sheet(Yellow, why)));
    }
}

#[test]
fn a_scenario_that_breaks_the_rules_is_refused() {
    let layout = || Layout::runners(Class::Archer);
    let turret = site(StructureKind::Turret, 0);
    let abroad = layout().built(turret).with(|p| p[Yellow].structures = p[Red].structures.clone());
    let giant = IllegalSheet::Score { score: Score::Constitution, value: i8::MAX };
    for (layout, why) in [
        (Layout::new(&[(Red, Class::Archer)]), SetupError::Parties(1)),
        (layout().turn_of(Green), SetupError::Turn(Green)),
        (layout().with(|position| position.night = true), SetupError::NoTurn),
        (layout().with(|position| position.ending = Some(Ending::Called)), SetupError::NoTurn),
        (layout().put(RED_A, 33), SetupError::Crowded(space(33))),
        (layout().creature(ZOMBIE, 33), SetupError::Crowded(space(33))),
        (layout().put(RED_A, 51), SetupError::Misplaced(RED_A)),
        (layout().put(GREEN_A, 14), SetupError::Misplaced(GREEN_A)),
        (layout().send(RED_A, Place::Prison(Red)), SetupError::Misplaced(RED_A)),
        (layout().send(RED_A, Place::Prison(Blue)), SetupError::Misplaced(RED_A)),
        (layout().hp(Red, 0), SetupError::Hp(Red)),
        (layout().hp(Red, 13), SetupError::Hp(Red)),
        (layout().score(Red, Score::Constitution, i8::MAX), SetupError::Sheet(Red, giant)),
        (layout().begun(turret, 0), SetupError::Structure(Red, turret.kind)),
        (abroad, SetupError::Structure(Yellow, turret.kind)),
        (layout().hand(Red, [Spell::Fireball; 20]), SetupError::Copies(Spell::Fireball.into())),
    ] {
        assert_eq!(layout.0.start().err(), Some(why));
    }
}
