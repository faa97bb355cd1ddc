//! The position that most spells are tried on, and shorthands for casting them.
//!
//! Red A stands on the corner 12 and looks south along the straight 13 to 17, which holds nothing
//! special while green's seat is empty. A piece on 12 + n is therefore n away.

pub use crate::rules::layout::Class::*;
pub use crate::rules::layout::Condition::*;
pub use crate::rules::layout::Meta::*;
pub use crate::rules::layout::Spell::*;
pub use crate::rules::layout::*;

pub const CASTER: PieceId = Red.piece(A);
pub const FRIEND: PieceId = Red.piece(B);
pub const FOE: PieceId = Yellow.piece(A);
pub const OTHER_FOE: PieceId = Yellow.piece(B);
pub const ZOMBIE: CreatureId = CreatureId { kind: CreatureKind::Zombie, owner: None, number: 1 };

/// Faces of a d20 that are not naturals, and that no modifier here can make up for.
pub const HIGH: u8 = 19;
pub const LOW: u8 = 2;
/// A d20 that resists any stun.
pub const NO_STUN: u8 = 20;
/// The d6 of a psychic spell, when it gives no nosebleed.
pub const NO_NOSEBLEED: u8 = 2;

/// A red `class` with `spell` in hand, against a yellow Archer, as a run of clear days begins.
///
/// Each has its piece D far off, to spend the movement rolls of [`idle`], and draws a Parasite.
pub fn caster_with(class: Class, spell: Spell) -> Layout {
    let mut layout = Layout::duel(class, Archer).hand(Red, [spell]);
    layout.0.draws = vec![Parasite.into(); 2];
    layout.put(CASTER, 12).put(Red.piece(D), 33).put(Yellow.piece(D), 42).with(|p| p.day = 17)
}

/// The same, with yellow A so many spaces ahead of the caster.
pub fn face_off(class: Class, spell: Spell, distance: u8) -> Layout {
    caster_with(class, spell).put(FOE, 12 + distance)
}

/// The same, with the caster on the corner 25, and a yellow Work Bench of 12 HP `distance` away.
pub fn facing_work_bench(class: Class, spell: Spell, distance: u8) -> (Layout, StructureId) {
    let bench = StructureId { kind: StructureKind::WorkBench, plot: plot(24 + distance) };
    (caster_with(class, spell).put(CASTER, 25).with(with_structure(bench)), bench)
}

pub fn with_structure(id: StructureId) -> impl FnOnce(&mut Position) {
    let structure = finished(Site { kind: id.kind, plot: id.plot, exit: None });
    move |position| position[id.plot.owner()].structures.push(structure)
}

/// A zombie of 4 HP and armour class 8.
pub fn zombie_on(number: u8) -> impl FnOnce(&mut Position) {
    move |position| position.creatures.push(Creature::new(ZOMBIE, space(number)))
}

pub fn piece_has(piece: PieceId, condition: Condition) -> impl FnOnce(&mut Position) {
    move |position| position[piece].conditions.add(condition, None)
}

pub fn party_has(seat: Seat, condition: Condition) -> impl FnOnce(&mut Position) {
    move |position| position[seat].conditions.add(condition, Some(1))
}

pub fn down_to(seat: Seat, hp: u8) -> impl FnOnce(&mut Position) {
    move |position| position[seat].hp = hp
}

pub fn summoned(seat: Seat, what: Summoned) -> impl FnOnce(&mut Position) {
    move |position| position[seat].summon = Some(Summon { what, turns: 3 })
}

pub fn aimed(spell: Spell, aim: Aim) -> Choice {
    Choice::Cast(cast(spell, A, aim))
}

pub fn on_self(spell: Spell) -> Choice {
    aimed(spell, Aim::Own)
}

pub fn at(spell: Spell, target: impl Into<Entity>) -> Choice {
    aimed(spell, Aim::At(target.into()))
}

pub fn at_all<T: Into<Entity>>(spell: Spell, targets: impl IntoIterator<Item = T>) -> Choice {
    aimed(spell, Aim::Several(targets.into_iter().map(Into::into).collect()))
}

pub fn onto(spell: Spell, number: u8) -> Choice {
    aimed(spell, Aim::Space(space(number)))
}

pub const WHIP: Choice = Choice::Cast(Cast {
    spell: VineWhip,
    by: A,
    aim: Aim::Toward(Direction::Forward),
    meta: None,
    bonus: false,
});

pub fn with_meta(choice: Choice, meta: Meta) -> Choice {
    let Choice::Cast(cast) = choice else { panic!("{choice:?} is not a cast") };
    Choice::Cast(Cast { meta: Some(meta), ..cast })
}

pub fn as_bonus(choice: Choice) -> Choice {
    let Choice::Cast(cast) = choice else { panic!("{choice:?} is not a cast") };
    Choice::Cast(Cast { bonus: true, ..cast })
}

pub fn is_open(game: &ScriptedGame, choice: Choice) -> bool {
    game.view(Red).choices().contains(&choice)
}

/// Everything that red A could aim `spell` at, as its action and with no meta-magic.
pub fn aims(game: &ScriptedGame, spell: Spell) -> Vec<Aim> {
    let aim = |choice| match choice {
        Choice::Cast(Cast { aim, .. }) if choice == aimed(spell, aim) => Some(aim),
        _ => None,
    };
    game.view(Red).choices().into_iter().filter_map(aim).collect()
}

/// The game after red's choice, which must roll exactly `dice`.
#[track_caller]
pub fn after(layout: Layout, choice: Choice, dice: impl IntoIterator<Item = u8>) -> ScriptedGame {
    let mut game = layout.start();
    game.play(Red, choice, dice);
    game
}

/// Rolls `face` for red and moves `letter` by it, which must roll exactly `dice`.
#[track_caller]
pub fn walk(
    game: &mut ScriptedGame,
    letter: Letter,
    face: u8,
    dice: impl IntoIterator<Item = u8>,
) -> Vec<Event> {
    game.play(Red, Choice::Roll, [face]);
    game.play(Red, Choice::Move(letter), dice)
}

/// Lets so many turns, and the nights between, go by with every die on 1 and only D moving.
#[track_caller]
pub fn idle(game: &mut ScriptedGame, turns: usize) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..turns {
        let seat = game.position().turn.seat;
        game.dice_mut().script([1; 20]);
        events.extend(game.apply(seat, Choice::Roll).expect("a turn to pass"));
        if matches!(game.view(seat).prompt(), Some(Prompt::Move(_))) {
            events.extend(game.apply(seat, Choice::Move(D)).expect("a move for D"));
        }
    }
    events
}

/// Each target that was damaged, with the amount, in order.
pub fn damage_by_target(events: &[Event]) -> Vec<(Entity, u8)> {
    let damaged = |event: &Event| match *event {
        Event::Damaged { target, amount, .. } => Some((target, amount)),
        _ => None,
    };
    events.iter().filter_map(damaged).collect()
}

pub fn structure_hp(game: &ScriptedGame, id: StructureId) -> u8 {
    game.position().structure(id).expect("a structure that stands").points
}

pub fn creature(game: &ScriptedGame, id: CreatureId) -> Creature {
    *game.position().creature(id).expect("a creature that is here")
}

pub fn holds(game: &ScriptedGame, seat: Seat, card: impl Into<Card>) -> bool {
    game.view(seat).hand().contains(&card.into())
}

/// The d20 with which a Magic of 0 ties against yellow's 10.
pub fn tying(game: &ScriptedGame) -> u8 {
    10_u8.saturating_add_signed(game[Yellow].defence())
}
