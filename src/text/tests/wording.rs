//! Exact words for scripted dice. The numbers are worked out from the rules.

use super::properties::check_choices;
use crate::rules::{
    Aim, Ambush, Attack, Card, Cast, Choice, Class, Condition, Direction, Entity, Event, Format,
    Game, Letter, Meta, Order, Orders, Pivotal, Place, Policy, Position, Rules, Scenario, Score,
    Seat, Site, Space, Spell, Structure, StructureKind,
};
use crate::text::*;

use Letter::{A, B, C, D};
use Seat::{Green, Red};

pub(super) fn space(number: u8) -> Space {
    Space::new(number).unwrap()
}

/// Red's turn against a Green Archer, with these pieces out and every order on *never*.
///
/// All scores are 0 but Red's Attack and Dexterity of +1. So a Red Archer has Offence +4, and Green
/// has 12 HP and Defence +3 behind its tank.
pub(super) fn scenario(class: Class, pieces: &[(Seat, Letter, u8)], hand: &[Card]) -> Scenario {
    let plain = |class: Class| {
        let mut sheet = class.ready_made();
        sheet.scores.clear();
        sheet
    };
    let mut red = plain(class);
    (red.scores[Score::Attack], red.scores[Score::Dexterity]) = (1, 1);
    let mut position =
        Position::opening(Format::Full, &[(Red, red), (Green, plain(Class::Archer))]);
    for &(seat, letter, at) in pieces {
        position[seat.piece(letter)].place = Place::Pathway(space(at));
    }
    let mut scenario = Scenario::new(position);
    scenario.hands[Red] = hand.to_vec();
    scenario.draws = vec![Spell::Counterspell.into(), Spell::Shield.into()];
    scenario.orders = scenario.orders.map(|_, _| Orders::all(Policy::Never));
    scenario
}

pub(super) fn start(scenario: Scenario) -> Game {
    scenario.start().unwrap().0
}

pub(super) fn duel() -> Game {
    start(scenario(Class::Archer, &[(Red, A, 31), (Green, C, 34)], &[]))
}

pub(super) fn play(game: &mut Game, seat: Seat, dice: &[u8], choices: &[Choice]) -> Vec<Event> {
    game.dice_mut().script(dice.iter().copied());
    choices.iter().flat_map(|choice| game.apply(seat, *choice).unwrap()).collect()
}

/// The public lines that are not minor.
fn story(events: &[Event]) -> Vec<String> {
    let lines = narrate(Rules::first(), events, None).into_iter().flat_map(|section| section.lines);
    lines.filter(|line| !line.minor).map(|line| line.text).collect()
}

fn titles(game: &Game) -> Vec<String> {
    let view = game.view(Red);
    view.choices().into_iter().map(|choice| label(view, choice).title).collect()
}

const GREEN_C: Entity = Entity::Piece(Green.piece(C));
pub(super) const SHOT: Choice = Choice::Attack { by: A, with: Attack::Weapon, target: GREEN_C };

fn cast(spell: Spell, aim: Aim, bonus: bool) -> Choice {
    Choice::Cast(Cast { spell, by: A, aim, meta: None, bonus })
}

#[test]
fn an_attack_is_one_line_with_its_dice() {
    for (dice, result) in [
        (&[14, 9, 4, 19][..], "14 + 4 against 9 + 3, hit for 5 (4 + 1; 7 HP left)."),
        (&[5, 9], "5 + 4 against 9 + 3, miss."),
        (
            &[8, 9, 4, 19],
            "8 + 4 against 9 + 3, a tie, so half a hit for 2 (half of 4 + 1; 10 HP left).",
        ),
        (&[19, 20], "19 + 4 against natural 20 + 3, miss."),
        (
            &[14, 9, 4, 2],
            "14 + 4 against 9 + 3, hit for 5 (4 + 1; 7 HP left). \
             Green is stunned (2 against 5): no action or reaction for a turn.",
        ),
        (
            &[20, 9, 6],
            "natural 20 + 4 against 9 + 3, critical hit for 14 (double 6 + 1). \
             Green C is knocked out until it wakes, and Green's other pieces go on with full HP (12).",
        ),
    ] {
        let events = play(&mut duel(), Red, dice, &[SHOT]);
        assert_eq!(story(&events), [format!("Red A's longbow at Green C: {result}")]);
    }
}

#[test]
fn a_forced_move_says_why_nobody_was_asked() {
    let events = play(&mut duel(), Red, &[2], &[Choice::Roll]);
    assert_eq!(story(&events), ["Red rolls 2: A moves from 31 to 33 (the only move)."]);
}

#[test]
fn a_short_move_says_what_slowed_it() {
    let events = play(&mut duel(), Red, &[4], &[Choice::DropProne(A), Choice::Roll]);
    assert_eq!(
        story(&events)[1],
        "Red rolls 4: A moves from 31 to 33, getting up at half speed (the only move)."
    );
}

#[test]
fn a_move_says_what_it_leads_to_and_the_ambush_is_one_line() {
    let mut game =
        start(scenario(Class::Archer, &[(Red, A, 12), (Red, B, 14), (Green, C, 17)], &[]));
    play(&mut game, Red, &[3], &[Choice::Roll]);
    assert_eq!(titles(&game), ["A to 15: a trap", "B to 17: ambush Green C"]);

    let events = play(&mut game, Red, &[], &[Choice::Move(B), Choice::Ambush(Ambush::Simple)]);
    assert_eq!(
        story(&events),
        ["Red B moves from 14 to 17 and ambushes Green C, which is knocked out on 16."]
    );
}

#[test]
fn an_area_spell_matches_each_contest_to_its_damage() {
    let pieces = [(Red, A, 31), (Green, C, 33), (Red, B, 34)];
    let mut game = start(scenario(Class::Archer, &pieces, &[Spell::Fireball.into()]));
    let fireball = cast(Spell::Fireball, Aim::At(GREEN_C), false);
    assert!(label(game.view(Red), fireball).title.ends_with("2d4, also hits your B"));

    let events = play(&mut game, Red, &[12, 4, 15, 1, 2, 19, 19], &[fireball]);
    assert_eq!(
        story(&events),
        ["Red A casts Fireball at Green C. \
          Green C: 12 against 4 + 3, hit for 3 (1 + 2; 9 HP left). \
          Red B: 12 against 15 + 4, resisted, but still hit for 3 (1 + 2; 9 HP left). \
          Green C catches fire, for 1 damage a turn."]
    );
}

#[test]
fn the_log_of_a_quiet_night_has_all_its_dice() {
    let mut game = duel();
    play(&mut game, Red, &[1], &[Choice::Roll]);
    let events = play(&mut game, Green, &[1, 3, 7, 2, 5], &[Choice::Roll]);
    let sections = narrate(Rules::first(), &events, None);
    let night =
        sections.iter().find(|section| section.period == Period::Night { round: 1 }).unwrap();
    let lines: Vec<_> = night.lines.iter().map(|line| line.text.as_str()).collect();
    assert_eq!(
        lines,
        [
            "No basketball falls from space (3 and 7, needing two 20s).",
            "The calendar moves 2, to day 3: clear skies. Light wind to the north (rolled 5).",
            "Red and Green sleep."
        ]
    );
}

#[test]
fn a_draw_is_told_to_its_seat_alone() {
    let (_, events) = scenario(Class::Archer, &[], &[]).start().unwrap();
    let printed = |viewer| narrate(Rules::first(), &events, viewer).remove(0).lines;
    let secret = StoryLine { text: "You draw Counterspell.".into(), private: true, minor: false };
    assert_eq!(printed(Some(Red)), [secret]);
    assert_eq!(printed(Some(Green)), []);
    assert_eq!(printed(None), []);
}

#[test]
fn an_attack_shows_its_odds_and_damage() {
    // One ahead on the modifiers: of the 400 ways that two d20 fall, 227 hit or graze.
    let game = duel();
    assert_eq!(label(game.view(Red), SHOT).title, "A: Longbow at Green C: 57%, 1d6+1");
    assert_eq!(best_opportunity(game.view(Red)).unwrap(), "Your longbow reaches Green C (57%).");
}

#[test]
fn an_explanation_gives_damage_as_a_range_and_says_what_it_leads_to() {
    let Explanation { name, odds, effect } = explain(duel().view(Red), SHOT);
    assert_eq!(name, "A: Longbow at Green C");
    assert_eq!(odds, "57% to hit, for 2–7 damage.");
    assert_eq!(effect, "12 damage in all knocks it out. You have 5 shots left.");
}

#[test]
fn a_card_counts_the_darts_that_its_holder_would_fire() {
    let mut wizard = scenario(Class::Wizard, &[], &[Spell::MagicMissile.into()]);
    wizard.position[Red].sheet.scores[Score::Magic] = 2;
    let effect = hand(start(wizard).view(Red)).remove(0).effect;
    assert!(effect.starts_with("Fires 5 darts") && effect.contains("1–4 damage"), "{effect}");
}

#[test]
fn a_simple_ambush_mentions_healing_only_if_the_rival_is_hurt() {
    for (hp, heals) in [(12, false), (5, true)] {
        let mut ambush = scenario(Class::Archer, &[(Red, A, 14), (Green, C, 17)], &[]);
        ambush.position[Green].hp = hp;
        let mut game = start(ambush);
        play(&mut game, Red, &[3], &[Choice::Roll]);
        let detail = label(game.view(Red), Choice::Ambush(Ambush::Simple)).detail;
        assert!(detail.starts_with("Sure to knock it out."), "{detail}");
        assert_eq!(detail.ends_with("But Green heals to full."), heals, "{detail}");
    }
}

#[test]
fn a_bonus_action_warns_that_it_passes_the_action_until_that_is_spent() {
    let mut game = start(scenario(Class::Thief, &[(Red, A, 31)], &[Spell::DoubleStep.into()]));
    let detail =
        |game: &Game| label(game.view(Red), cast(Spell::DoubleStep, Aim::Own, true)).detail;
    assert!(detail(&game).starts_with("Take your action first"));
    play(&mut game, Red, &[], &[Choice::RunningPunch]);
    assert!(!detail(&game).contains("first"));
}

#[test]
fn building_says_what_it_covers_and_how_long_it_takes() {
    let site = Site { kind: StructureKind::Turret, plot: space(3).plot().unwrap(), exit: None };
    assert_eq!(
        label(duel().view(Red), Choice::Fortify { site, overtime: false }),
        Label::new(
            "Build Turret beside space 3: takes 4 turns of building",
            "Lets you shoot a rival on spaces 0 to 4 for 1–6 damage.",
        )
    );
    for (kind, beside, covered) in [
        (StructureKind::Cannon, 3, "spaces 51, 0 to 4 for 2–8 damage."),
        (StructureKind::Turret, 9, "spaces 6 to 10 for 1–6 damage."),
    ] {
        let site = Site { kind, plot: space(beside).plot().unwrap(), exit: None };
        let detail = label(duel().view(Red), Choice::Fortify { site, overtime: false }).detail;
        assert!(detail.ends_with(covered), "{detail}");
    }
}

#[test]
fn the_hand_says_why_a_card_cannot_be_cast() {
    let cards = [Spell::Fireball, Spell::Splash, Spell::Parasite].map(Card::from);
    let game = start(scenario(Class::Archer, &[(Red, A, 31), (Green, C, 34)], &cards));
    let statuses: Vec<_> =
        hand(game.view(Red)).into_iter().map(|card| (card.playable, card.status)).collect();
    assert_eq!(
        statuses[..3],
        [
            (true, "Ready to cast".into()),
            (false, "No opposing piece, creature or structure within 2 in a straight line".into()),
            (
                false,
                "Your Archer casts Healing spells only with a Spark of Intelligence card".into()
            ),
        ]
    );
}

#[test]
fn typed_names_forgive_case_spaces_and_typos() {
    let game = duel();
    let view = game.view(Red);
    for typed in ["longbow", "LONG-BOW green c", "lognbow", "longb"] {
        assert_eq!(find(view, typed, &view.choices()), [SHOT], "{typed}");
    }
    assert_eq!(find(view, "roll", &view.choices()), [Choice::Roll]);
    assert_eq!(find(view, "longbow blue", &view.choices()), []);
}

#[test]
fn the_largest_choices_still_fit() {
    let pieces = [
        (Red, A, 13),
        (Red, B, 17),
        (Green, A, 14),
        (Green, B, 15),
        (Green, C, 16),
        (Green, D, 18),
    ];
    let spells = [Spell::MagicMissile, Spell::MassHex].map(Card::from);
    let metas =
        [Meta::SparkOfIntelligence, Meta::MaintainingFocus, Meta::QuickenedSpell].map(Card::from);
    let mut crowded = scenario(Class::Wizard, &pieces, &[&spells[..], &metas].concat());
    crowded.position[Red].sheet.scores[Score::Magic] = 2;
    crowded.position[Red.piece(B)].facing = Direction::Backward;
    crowded.position[Green.piece(A)].conditions.add(Condition::Prone, None);
    crowded.position[Green].structures = (Green.plots().take(4))
        .map(|plot| Site { kind: StructureKind::Rails, plot, exit: None })
        .map(|site| Structure { site, built: true, points: 10, conditions: Default::default() })
        .collect();
    let game = start(crowded);
    assert!(game.view(Red).choices().len() > 500);
    check_choices(game.view(Red));
}

#[test]
fn highlights_name_the_hardest_hit() {
    let mut game = duel();
    let again = Choice::Attack { by: A, with: Attack::DoubleShot, target: GREEN_C };
    let events = play(&mut game, Red, &[14, 9, 2, 19, 14, 15, 9, 5, 19], &[SHOT, again]);
    assert_eq!(highlights(&events), ["Hardest hit: Red A dealt 6 to Green C in round 1."]);
}

#[test]
fn a_short_caption_drops_damage_then_odds_then_the_target() {
    let game = duel();
    let captions = [35, 30, 21, 12].map(|room| caption(game.view(Red), SHOT, room));
    assert_eq!(
        captions,
        [
            "A: Longbow at Green C: 57%, 1d6+1",
            "A: Longbow at Green C: 57%",
            "A: Longbow at Green C",
            "Longbow: 57%",
        ]
    );
}

#[test]
fn the_opportunity_that_is_named_is_the_likeliest() {
    // A prone target is harder to hit from afar.
    let pieces = [(Red, A, 31), (Green, B, 34), (Red, B, 13), (Green, C, 16)];
    let mut two_shots = scenario(Class::Archer, &pieces, &[]);
    two_shots.position[Green.piece(B)].conditions.add(Condition::Prone, None);
    assert_eq!(
        best_opportunity(start(two_shots).view(Red)).unwrap(),
        "Your longbow reaches Green C (57%)."
    );
}

#[test]
fn a_prone_piece_says_why_its_move_is_short() {
    let mut game = start(scenario(Class::Archer, &[(Red, A, 31), (Red, B, 20)], &[]));
    play(&mut game, Red, &[4], &[Choice::DropProne(A), Choice::Roll]);
    let detail = label(game.view(Red), Choice::Move(A)).detail;
    assert!(detail.starts_with("Gets up from 31, at half speed."), "{detail}");
}

#[test]
fn a_breakthrough_says_what_the_new_structure_is_for() {
    let site = Site { kind: StructureKind::Turret, plot: space(3).plot().unwrap(), exit: None };
    let game = start(scenario(Class::Engineer, &[], &[]));
    let detail = label(game.view(Red), Choice::Pivotal(Pivotal::Breakthrough(site))).detail;
    assert!(
        detail.starts_with("Starts it, with 4 of the 12 work that it needs. Lets you shoot"),
        "{detail}"
    );
}

#[test]
fn cards_that_are_drawn_together_share_a_line() {
    let mut study = scenario(Class::Wizard, &[], &[]);
    study.draws = vec![Spell::Shield.into(); 3];
    let events = play(&mut start(study), Red, &[], &[Choice::Pivotal(Pivotal::DeepStudy)]);
    let lines = narrate(Rules::first(), &events, Some(Red)).remove(0).lines;
    assert_eq!(lines.last().unwrap().text, "You draw Shield and Shield.");
}

#[test]
fn the_holy_idol_says_what_it_adds_to_this_roll() {
    let mut scenario = scenario(Class::Archer, &[(Red, A, 50)], &[]);
    let site = Site { kind: StructureKind::HolyIdol, plot: space(3).plot().unwrap(), exit: None };
    let idol = Structure { site, built: true, points: 15, conditions: Default::default() };
    scenario.position[Red].structures.push(idol);
    scenario.position[Red].sheet[Score::Engineering] = 1;
    scenario.orders[Red] = Orders::all(Policy::Sensible);
    scenario.orders[Red].set(Order::HolyIdol, Policy::Ask).unwrap();
    let mut game = start(scenario);
    play(&mut game, Red, &[1], &[Choice::Roll]);
    // 21.10: 2, and the Archer's Increased Effectiveness adds its Engineering.
    let detail = label(game.view(Red), Choice::Accept).detail;
    assert!(detail.starts_with("+3 on this roll."), "{detail}");
}
