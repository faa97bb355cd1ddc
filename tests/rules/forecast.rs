//! The odds that a player is shown, against the engine run over every outcome of the dice.

use super::prompts::{counter_punch, games_at_every_prompt, hacked};
use super::shorthand::*;

/// Whether an event shows that a choice had its effect.
type Effect = fn(&Event) -> bool;

const HURTS: Effect = |event| {
    matches!(event, Event::Damaged { cause: Cause::Attack, .. } | Event::TankDamaged { .. })
};

/// The roll that decides the choice: how many dice it took, and whether it was a tie.
fn deciding_roll(events: &[Event]) -> Option<(usize, bool)> {
    events.iter().find_map(|event| match event {
        Event::Contest { contest, .. } => {
            let second = usize::from(contest.offence.dropped.is_some());
            let defence = usize::from(matches!(contest.against, Against::Roll(_)));
            Some((1 + second + defence, contest.verdict() == Verdict::Tie))
        }
        Event::Save { .. } | Event::Rolled { .. } => Some((1, false)),
        _ => None,
    })
}

fn run(game: &ScriptedGame, choice: Choice, script: &[u8]) -> (Vec<Event>, Option<u8>) {
    let (seat, mut game) = (game.asked().0, game.clone());
    game.dice_mut().script(script.iter().copied());
    (game.apply(seat, choice).expect("a legal choice"), game.dice().first_unscripted())
}

/// The chances of the full effect and of a tie, once the dice have begun with `script`.
fn measure(game: &ScriptedGame, choice: Choice, effect: Effect, script: &[u8]) -> [f64; 2] {
    let (events, next) = run(game, choice, script);
    let (dice, tie) = deciding_roll(&events).unwrap_or((0, false));
    match next.filter(|_| script.len() < dice) {
        None => [!tie && events.iter().any(effect), tie].map(f64::from),
        Some(sides) => (1..=sides).fold([0.0; 2], |sum, face| {
            let chances = measure(game, choice, effect, &[script, &[face]].concat());
            [0, 1].map(|index| sum[index] + chances[index] / f64::from(sides))
        }),
    }
}

#[track_caller]
fn check(game: &ScriptedGame, choice: Choice, effect: Effect) {
    let Forecast { odds, damage: shown, .. } = game.view(game.asked().0).forecast(choice).unwrap();
    let [win, tie] = measure(game, choice, effect, &[]);
    let gap = (win - f64::from(odds.win)).abs() + (tie - f64::from(odds.tie)).abs();
    assert!(gap < 1e-6, "{choice:?} shows {odds:?}, but wins {win} and ties {tie}");

    let Some(shown) = shown.filter(|_| win > 0.0) else { return };
    // A plain hit, and then the highest face of every die of damage.
    let hit: &[u8] = match (choice, deciding_roll(&run(game, choice, &[]).0)) {
        (Choice::Attack { with: Attack::Punch, .. }, _) => &[2],
        (Choice::RunInto { .. }, _) => &[],
        (Choice::Attack { target: Entity::Structure(_) | Entity::Creature(_), .. }, _) => &[19],
        (_, Some((3, _))) => &[19, 19, 2],
        _ => &[19, 2],
    };
    let (events, _) = run(game, choice, &[hit, &[u8::MAX; 2]].concat());
    let dealt: Vec<_> = events.into_iter().filter(HURTS).collect();
    let most = (shown.count * shown.sides).saturating_add_signed(shown.modifier).max(1);
    assert_eq!(damage(&dealt)[0].0, most, "{choice:?} shows {shown}");
}

/// Scores and conditions that make every modifier count.
fn with_mixed_modifiers(layout: Layout) -> Layout {
    use Score::*;
    let scores = [(Attack, 2), (Dexterity, -1), (Intelligence, 1), (Neuroticism, -2), (Speed, -1)];
    let layout = scores.into_iter().fold(layout, |layout, (score, value)| {
        layout.score(Red, score, value).score(Yellow, score, -value)
    });
    layout.with(|position| position[Red].exhaustion = 1)
}

fn gains(event: &Event) -> bool {
    matches!(event, Event::Gained { who, .. } if *who == YELLOW_A.into() || *who == Yellow.into())
}

#[test]
fn plain_attacks_show_their_true_odds() {
    let game = with_mixed_modifiers(Layout::face_off(Class::Archer, 1)).start();
    for with in [Attack::Weapon, Attack::AimedStone, Attack::Punch] {
        check(&game, attack(A, with, YELLOW_A), HURTS);
    }
    let across =
        with_mixed_modifiers(Layout::runners(Class::Engineer).put(RED_A, 4).put(YELLOW_A, 7));
    check(&across.start(), attack(A, Attack::Weapon, YELLOW_A), HURTS);
}

#[test]
fn attacks_at_disadvantage_show_their_true_odds() {
    let mut game = with_mixed_modifiers(Layout::face_off(Class::Archer, 2)).start();
    check(&game, attack(A, Attack::SnatchedStone, YELLOW_A), HURTS);
    game.play(Red, attack(A, Attack::Weapon, YELLOW_A), [2, 19]);
    check(&game, attack(A, Attack::DoubleShot, YELLOW_A), HURTS);
}

#[test]
fn attacks_with_advantage_show_their_true_odds() {
    let layout = with_mixed_modifiers(Layout::face_off(Class::Soldier, 1));
    let game = layout.with_condition(YELLOW_A, Condition::Prone, None).start();
    check(&game, attack(A, Attack::Weapon, YELLOW_A), HURTS);
}

#[test]
fn attacks_on_structures_and_creatures_show_their_true_odds() {
    let turret = site(StructureKind::Turret, 27);
    let layout = Layout::runners(Class::Archer).put(RED_A, 27).built(turret).creature(OPHANIM, 29);
    let game = with_mixed_modifiers(layout).focus(Yellow, Focus::IncreasedArmor, 2).start();
    check(&game, attack(A, Attack::Weapon, turret.id()), HURTS);
    check(&game, attack(A, Attack::Weapon, OPHANIM), HURTS);
}

#[test]
fn shoves_grapples_and_taunts_show_their_true_odds() {
    let layout = with_mixed_modifiers(Layout::face_off(Class::Archer, 1));
    let game = layout.with_condition(RED_A, Condition::Prone, None).start();
    check(&game, attack(A, Attack::Shove, YELLOW_A), gains);
    check(&game, attack(A, Attack::Grapple, YELLOW_A), gains);
    check(&game, Choice::Taunt { by: A, target: YELLOW_A }, gains);
}

#[test]
fn reviving_and_rizzing_show_their_true_odds() {
    let layout = with_mixed_modifiers(Layout::face_off(Class::Archer, 3)).put(RED_B, 13);
    let game =
        layout.with_condition(RED_B, Condition::Unconscious, 2).with(|p| p[RED_B].overkill = 4);
    check(&game.start(), Choice::Revive { by: A, target: B }, |e| matches!(e, Event::Lost { .. }));

    let layout = with_mixed_modifiers(Layout::runners(Class::Archer)).turn_of(Yellow);
    let mut game = layout.asking(Red, Order::Night).start();
    game.pass(1);
    let rizz = Choice::Night(NightAction::Rizz(CompanionKind::Catboy));
    check(&game, rizz, |event| matches!(event, Event::Relationship { .. }));
}

#[test]
fn structures_and_tanks_show_their_true_odds() {
    let armed = |site| {
        let layout =
            with_mixed_modifiers(Layout::runners(Class::Archer)).put(YELLOW_A, 6).put(RED_A, 0);
        layout.focus(Red, Focus::IncreasedEffectiveness, 1).built(site).start()
    };
    let game = armed(site(StructureKind::Cannon, 8));
    check(&game, Choice::Fire(YELLOW_A.into()), HURTS);
    check(&game, Choice::Tank(TankMove::Attack(Some(YELLOW_A))), HURTS);
    check(&game, Choice::Tank(TankMove::AntiTank(Some(Yellow))), HURTS);
    let stays_awake = |event: &Event| matches!(event, Event::Save { save, .. } if save.succeeded());
    check(&armed(teleporter(0, 9)), Choice::Teleport(A), stays_awake);

    let turret = site(StructureKind::Turret, 27);
    let layout = with_mixed_modifiers(Layout::runners(Class::Archer)).put(RED_A, 27).built(turret);
    let game = layout.with(|position| position[Red].sheet.language = Language::Runic).start();
    let hack = Choice::Hack { by: A, target: turret.id() };
    check(&game, hack, |event| matches!(event, Event::Gained { .. }));
    check(&hacked(), Choice::Fire(YELLOW_A.into()), HURTS);
}

#[test]
fn answers_to_prompts_show_their_true_odds() {
    check(&counter_punch(), attack(A, Attack::Punch, YELLOW_A), HURTS);
    let mut checked = 0;
    for game in games_at_every_prompt() {
        let (choice, effect): (_, Effect) = match game.asked().1 {
            Prompt::OpportunityAttack { .. } | Prompt::Retaliation { .. } => {
                (attack(A, Attack::Weapon, RED_A), HURTS)
            }
            Prompt::FollowUp { .. } => (attack(A, Attack::Punch, RED_A), HURTS),
            Prompt::Command(_) => {
                (Choice::Command { to: space(13), target: Some(RED_A.into()) }, HURTS)
            }
            Prompt::Ambush { .. } => (Choice::Ambush(Ambush::Complex), |event| {
                matches!(event, Event::Moved { how: Travel::Imprisoned, .. })
            }),
            Prompt::Tackle { .. } => {
                (Choice::Accept, |event| matches!(event, Event::Moved { how: Travel::Stopped, .. }))
            }
            Prompt::Athletic => (Choice::Accept, |e| matches!(e, Event::MovementRoll { .. })),
            _ => continue,
        };
        check(&game, choice, effect);
        checked += 1;
    }
    assert_eq!(checked, 8);
}

#[test]
fn a_running_punch_lands_unless_something_on_the_way_stops_or_fells_the_runner() {
    let (fire, plants) = (Summoned::Bonfire(space(27)), Summoned::Fauna(space(27)));
    // The run ends on yellow's trap, and a wounded party heals 1 before it.
    for (what, hp) in [(None, 12), (Some(fire), 3), (Some(fire), 2), (Some(plants), 12)] {
        let layout =
            with_mixed_modifiers(Layout::runners(Class::Archer)).put(RED_A, 26).put(YELLOW_A, 29);
        let summon = what.map(|what| Summon { what, turns: 3 });
        let mut game = layout.hp(Red, hp).with(|position| position[Yellow].summon = summon).start();
        game.play(Red, Choice::RunningPunch, []);
        game.play(Red, Choice::Roll, [2]);
        check(&game, Choice::RunInto { by: A, target: YELLOW_A.into() }, HURTS);
    }
}
