//! The position in words: one party, all of them, and the picture's alt text.

use super::names::{self, Named, kept, name_of, whereabouts, wind};
use super::prose::{clip, commas, count, list, sentence};
use crate::rules::{
    Condition, Conditions, Direction, Letter, Part, Party, Piece, Place, Position, Presence, Rules,
    Seat, Structure, Summon, Summoned, Tank,
};

/// The most characters in a picture's description.
const ALT: usize = 1024;

/// A party's public state, a line for each part.
pub(crate) fn party(position: &Position, seat: Seat) -> Vec<String> {
    let party = &position[seat];
    match party.presence {
        Presence::Empty => return vec!["Nobody sits here.".into()],
        Presence::Resigned(_) => return vec!["Resigned.".into()],
        Presence::Playing => {}
    }
    let mut lines = vec![format!(
        "{}, Defence {:+}",
        home_hp_and_cards(position, party),
        position.defence(seat)
    )];
    let in_play = party.pieces.iter().filter(|(_, piece)| piece.place != Place::Absent);
    lines.extend(in_play.map(|(letter, piece)| piece_line(letter, piece, true)));
    let ailments = party_conditions(party);
    if !ailments.is_empty() {
        lines.push(format!("The party is {}", list(ailments)));
    }
    if position.rules().has(Part::Tanks) {
        lines.push(format!("Tank: {}", tank(party.tank)));
    }
    lines.extend(party.structures.iter().map(|it| structure(position.rules(), it)));
    lines.extend(party.summon.map(summon));
    lines.extend(party.companion.map(|companion| {
        let kind = companion.kind.name();
        if position.rules().house().companion_stays {
            format!("Companion: a {kind}")
        } else {
            format!("Companion: a {kind}, relationship {}", companion.relationship)
        }
    }));
    lines.extend(kept(party.saved).map(|cards| format!("Kept at the deck reset: {cards}")));
    if position.rules().has(Part::PivotalMoments) {
        let pivotal = match party.pivotal_in {
            0 => "ready".into(),
            nights => format!("returns in {}", count(nights, "night")),
        };
        lines.push(format!("{}: {pivotal}", party.sheet.class.info(position.rules()).pivotal.name));
    }
    lines.push(format!("{} left", count(party.reactions, "reaction")));
    lines
}

/// A line for each party that took part, in turn order. It does not repeat the colour.
pub(crate) fn summary(position: &Position) -> Vec<(Seat, String)> {
    let line = |party: &Party| {
        let class = party.sheet.class.name();
        if !party.is_playing() {
            return format!("{class}, resigned");
        }
        let out = (party.pieces.iter())
            .filter(|(_, piece)| matches!(piece.place, Place::Pathway(_) | Place::Prison(_)))
            .map(|(letter, piece)| piece_line(letter, piece, false));
        let out = commas(out);
        let out = if out.is_empty() { "no piece out" } else { &out };
        let state =
            commas([home_hp_and_cards(position, party)].into_iter().chain(party_conditions(party)));
        format!("{class}, {state}; {out}")
    };
    (position.first.clockwise())
        .filter(|seat| position[*seat].presence != Presence::Empty)
        .map(|seat| (seat, line(&position[seat])))
        .collect()
}

/// The round, the calendar, the weather and the Annustar.
fn round_status(position: &Position) -> String {
    if !position.rules().has(Part::Night) {
        return format!("Round {}.", position.round);
    }
    let interruption = if position.is_interrupted() { ", structures shut down" } else { "" };
    format!(
        "Round {}, day {}: {}, {}{interruption}. Magic has done {} damage to the Annustar, which \
         brings a disaster at {}.",
        position.round,
        position.day,
        position.weather.name(),
        wind(position.wind),
        position.annustar,
        position.rules().book().annustar_limit,
    )
}

/// The board picture's alt text.
pub(crate) fn alt(position: &Position) -> String {
    alt_with_players(position, |_| String::new())
}

/// The alt text, with what `player` calls the holder of each seat. The least important facts come
/// last, as the end may be cut off.
pub(crate) fn alt_with_players(position: &Position, player: impl Fn(Seat) -> String) -> String {
    let mut parts = vec![match position.winner() {
        Some(winner) => format!("{} has won.", winner.name()),
        None if position.night => "Night.".into(),
        None => format!("{}'s turn.", position.turn.seat.name()),
    }];
    for (seat, line) in summary(position) {
        let player = player(seat);
        let comma = if player.is_empty() { "" } else { ", " };
        parts.push(format!("{}{comma}{player}: {line}.", seat.name()));
    }
    parts.extend(surroundings(position));
    clip(parts.join(" "), ALT)
}

/// A sentence for the round and its weather, and one for each creature, summon and structure.
pub(crate) fn surroundings(position: &Position) -> Vec<String> {
    let mut parts = vec![round_status(position)];
    for creature in &position.creatures {
        parts.push(format!("{} on {}, {} HP", name_of(creature.id), creature.space, creature.hp));
    }
    for seat in position.seats() {
        let party = &position[seat];
        let structures = party.structures.iter().map(|it| structure(position.rules(), it));
        for thing in party.summon.map(summon).into_iter().chain(structures) {
            parts.push(format!("{}'s {thing}", seat.name()));
        }
    }
    parts.iter().map(|part| sentence(part)).collect()
}

fn home_hp_and_cards(position: &Position, party: &Party) -> String {
    let mut parts = vec![
        format!("{}/{} home", party.home(), position.goal()),
        format!("{}/{} HP", party.hp, position.rules().max_hp(&party.sheet)),
        count(party.cards, "card"),
    ];
    let rules = position.rules();
    if rules.has(Part::Ammunition) && party.sheet.weapon(rules).info(rules).ammunition.is_some() {
        parts.push(count(party.ammunition, "shot"));
    }
    if party.momentum > 0 {
        parts.push(format!("{} momentum", party.momentum));
    }
    commas(parts)
}

fn piece_line(letter: Letter, piece: &Piece, timed: bool) -> String {
    let mut notes = conditions(&piece.conditions, timed);
    if piece.space().is_some() && piece.facing == Direction::Backward {
        notes.insert(0, "facing back".into());
    }
    let notes = if notes.is_empty() { String::new() } else { format!(" ({})", commas(notes)) };
    format!("{} {}{notes}", letter.name(), whereabouts(piece.place))
}

fn conditions(conditions: &Conditions, timed: bool) -> Vec<String> {
    let describe = |condition: Condition| match conditions.turns(condition) {
        Some(turns @ 1..) if timed => format!("{} for {}", condition.name(), count(turns, "turn")),
        _ => condition.name().into(),
    };
    conditions.iter().map(describe).collect()
}

fn party_conditions(party: &Party) -> Vec<String> {
    let mut all = conditions(&party.conditions, false);
    all.extend(party.has(Condition::Cursed).then(|| "cursed".into()));
    all.extend((party.exhaustion > 0).then(|| format!("exhausted {}", party.exhaustion)));
    all.extend((!party.mind_breaks.is_empty()).then(|| "under Mind-break".into()));
    all
}

fn tank(tank: Tank) -> String {
    match tank {
        Tank { hp: 0, .. } => "wrecked".into(),
        Tank { post, hp, shut_down } => {
            format!("on {}, {hp} HP{}", post.name(), if shut_down { ", shut down" } else { "" })
        }
    }
}

fn structure(rules: Rules, structure: &Structure) -> String {
    let state = match structure.built {
        true => format!("{} HP", structure.points),
        false => format!("{}/{} built", structure.points, structure.site.kind.info(rules).work),
    };
    let parts = [names::site_in_full(structure.site), state];
    commas(parts.into_iter().chain(conditions(&structure.conditions, true)))
}

fn summon(summon: Summon) -> String {
    format!("{}, {} left", summoned(summon.what), count(summon.turns, "turn"))
}

/// "Bonfire on 26", "Phantom King".
pub(super) fn summoned(what: Summoned) -> String {
    match what {
        Summoned::PhantomKing => "Phantom King".into(),
        Summoned::Bonfire(space) => format!("Bonfire on {space}"),
        Summoned::Fauna(space) => format!("Fauna on {space}"),
        Summoned::Simulacrum => "Simulacrum (piece S)".into(),
    }
}

/// The name of the summon that `seat` has out.
pub(super) fn current_summon(position: &Position, seat: Seat) -> String {
    match position[seat].summon.map(|summon| summon.what) {
        None => "summon".into(),
        // With its piece's letter, this would be too long for a button.
        Some(Summoned::Simulacrum) => "Simulacrum".into(),
        Some(what) => summoned(what),
    }
}
