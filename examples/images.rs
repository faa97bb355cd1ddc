//! Plays seeded games among computer players, and draws the manual's pictures from them.

#[path = "../src/render/tests/game.rs"]
mod game;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use ludicrous_ludo::rules::{Event, Format, Game, Rules};
use ludicrous_ludo::{ai, render, rules};

/// The board and the hand are the liveliest of so many games. The replay is of the first.
const GAMES: u64 = 16;

fn main() -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/images");
    let write = |name: &str, file: Vec<u8>| {
        println!("docs/images/{name}: {} KB", file.len() / 1000);
        std::fs::write(folder.join(name), file).with_context(|| format!("cannot write {name}"))
    };
    let names = game::names();
    let games: Vec<Vec<_>> = (1..=GAMES)
        .map(|seed| game::played(Rules::newest(), Format::Quick, seed).collect())
        .collect();
    let playing = || games.iter().flatten().filter(|(game, _)| !game.is_over());

    let (game, recent) =
        playing().max_by_key(|(game, recent)| bustle(game, recent)).context("no turn")?;
    write("board.png", render::board(game.position(), &names, recent)?)?;

    let views = playing().map(|(game, _)| game.view(game.position().turn.seat));
    let variety = |view: &rules::View<'_>| {
        let schools = view.hand().iter().map(|card| card.spell().map(|spell| spell.school()));
        let playable = view.hand().iter().filter(|card| view.hindrance(**card).is_none());
        schools.collect::<HashSet<_>>().len() + playable.count().min(2)
    };
    write("hand.png", render::hand(views.max_by_key(variety).context("no turn")?)?)?;

    let frames: Vec<_> = games[0].iter().map(|(game, _)| game.position().clone()).collect();
    write("replay.gif", render::replay(&frames, &names)?)
}

/// How much there is to see.
fn bustle(game: &Game, recent: &[Event]) -> usize {
    let position = game.position();
    let parties = position.seats().map(|seat| {
        let party = &position[seat];
        let ailing = seat.pieces().filter(|piece| !position[*piece].conditions.is_empty());
        party.structures.len()
            + party.summon.iter().count()
            + party.companion.iter().count()
            + ailing.count()
    });
    let struck = recent.iter().any(|event| matches!(event, Event::Attacked { .. }));
    let aimed =
        |event: &Event| matches!(event, Event::Cast { cast, .. } if !cast.aim.targets().is_empty());
    let arrows = 3 * usize::from(struck) + 4 * usize::from(recent.iter().any(aimed));
    let standing = position.on_pathway().filter(|(piece, _)| position[*piece].is_up());
    2 * (standing.count() + position.creatures.len()) + parties.sum::<usize>() + arrows
}
