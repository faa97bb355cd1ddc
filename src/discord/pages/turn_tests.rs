//! The words of turn messages, over seeded four-person games that the service plays out.

use std::time::Duration;

use enum_map::EnumMap;
use strum::VariantArray;
use tempfile::TempDir;

use super::turn::turn_text;
use crate::ai::{self, Level};
use crate::rules::{
    Bearer, Class, Condition, Entity, Event, Format, Place, Prompt, Rules, Seat, Travel,
};
use crate::service::{
    Caller, ChannelId, Clock, Limits, Location, Person, Randomness, ServerId, Service,
    ServiceOptions, UserId,
};
use crate::store::Store;
use crate::text::Named;

const SERVER: Option<ServerId> = Some(ServerId(1));
const NAMES: [&str; 4] = ["Ada", "Bo", "Cy", "Di"];

fn player(seat: Seat) -> Caller {
    let name = NAMES[seat as usize].to_owned();
    let person = Person { id: UserId(seat as u64 + 1), username: name.clone(), name };
    Caller { person, server: SERVER, channel: ChannelId(1), moderator: true, roles: Vec::new() }
}

/// Plays a quick game. Before each choice, `check` gets the awaited seat, its question, the words
/// of the turn message, and the events of the choice before.
async fn play(seed: u64, rules: Rules, mut check: impl FnMut(Seat, Prompt, &str, &[Event])) {
    let folder = TempDir::new().unwrap();
    let store = Store::open(&folder.path().join("ludo.db")).await.unwrap();
    let (clock, randomness, limits) =
        (Clock::default(), Randomness::Seeded(seed), Limits::default());
    let options = ServiceOptions { clock, randomness, rules, limits, retention: Duration::MAX };
    let service = Service::new(store, options).await.unwrap();
    let (host, lobbies) = (player(Seat::Red), &service.lobbies);
    let location = Location { server: SERVER, channel: ChannelId(1), label: "ludo".into() };
    let game = lobbies.open(&host, location, Some(Format::Quick), None).await.unwrap().id;
    let classes = Class::VARIANTS.iter().cycle().skip(seed as usize * 4);
    for (seat, class) in Seat::ALL.into_iter().zip(classes) {
        lobbies.join(&player(seat), game).await.unwrap();
        lobbies.set_party(&player(seat), game, rules.ready_made(*class)).await.unwrap();
    }
    let (mut stored, mut events) = (lobbies.start(&host, game).await.unwrap(), Vec::new());
    for number in 0.. {
        let Some((seat, prompt)) = stored.awaited().next() else { break };
        let catch_up = service.history.catch_up(&stored).await.unwrap();
        check(seat, prompt, &turn_text(&stored, stored.position().unwrap(), &catch_up), &events);

        let level = if number % 4 == 0 { Level::Random } else { Level::Normal };
        let choice = ai::choose(stored.view(seat).unwrap(), level, number).unwrap();
        let decision = stored.decision(seat).unwrap();
        let applied = service.turns.choose(&player(seat), game, decision, choice).await.unwrap();
        (stored, events) = (applied.stored, applied.events);
    }
}

/// The seat that `event` harms, with words that must then stand together in one line. This is
/// written apart from the story's own idea of harm.
fn harm(event: Event) -> Option<(Seat, Vec<String>)> {
    let own = |entity: Entity| {
        let name = match entity {
            Entity::Piece(piece) => piece.letter.name(),
            Entity::Structure(structure) => structure.kind.name(),
            Entity::Creature(creature) => creature.kind.name(),
        };
        Some((entity.owner()?, format!("your {name}")))
    };
    let ((seat, who), what) = match event {
        Event::Damaged { target, amount: amount @ 1.., left: 0, .. } => {
            (own(target)?, format!(" {amount}"))
        }
        Event::Damaged { target, amount: amount @ 1.., left, .. } => {
            (own(target)?, format!(" {amount} ({left} left)"))
        }
        Event::Moved { piece, from, to, how } => {
            let progress = |place: Place| place.space().map(|at| piece.seat.progress(at));
            let words = match how {
                Travel::Imprisoned => "prison",
                Travel::Eliminated => "back to its yard",
                Travel::Stopped | Travel::Entangled => "stopped",
                Travel::CarriedBack if to != from => "carried back",
                // An ambushed piece is pushed back too, and that is told as the ambush.
                Travel::Pushed if progress(to) < progress(from) => "pushed back|ambushed",
                _ => return None,
            };
            (own(piece.into())?, words.into())
        }
        Event::Gained { who, condition, .. } => {
            let words = match condition {
                Condition::Unconscious => "knocked out|back to its yard",
                Condition::Restrained => "stuck",
                Condition::Grappled => "held",
                Condition::OnFire => "caught fire",
                Condition::Morphed => "frog",
                Condition::Wet
                | Condition::Hypnotized
                | Condition::Stunned
                | Condition::Taunted
                | Condition::Cursed => condition.name(),
                Condition::Hacked => "hacked",
                _ => return None,
            };
            match who {
                Bearer::Party(seat) => ((seat, "you".into()), words.into()),
                Bearer::Entity(entity) => (own(entity)?, words.into()),
            }
        }
        Event::TankDamaged { seat, amount, .. } => {
            ((seat, "your tank".into()), format!("for {amount}"))
        }
        Event::Destroyed { site, by_owner: false } => (own(site.id().into())?, "destroyed".into()),
        Event::TurnSkipped { seat } => ((seat, "you".into()), "lost a whole turn".into()),
        Event::Countered { seat, spell } => {
            ((seat, format!("your {}", spell.name())), "cancelled".into())
        }
        Event::Relationship { seat, companion, .. } if companion.relationship == 0 => {
            ((seat, format!("your {}", companion.kind.name())), "left".into())
        }
        _ => return None,
    };
    Some((seat, vec![who, what]))
}

/// Whether a line of `message` has all of `words`. A `|` separates alternatives.
fn tells(message: &str, words: &[String]) -> bool {
    message.to_lowercase().lines().any(|line| {
        words.iter().all(|word| word.to_lowercase().split('|').any(|one| line.contains(one)))
    })
}

#[tokio::test]
async fn every_event_that_harmed_a_player_is_in_their_next_turn_message() {
    let games = std::env::var("LUDO_GAMES").map_or(4, |games| games.parse().unwrap());
    let mut checked = 0;
    for seed in 0..games {
        let rules = if seed % 4 == 3 { Rules::made_up() } else { Rules::newest() };
        let mut untold = EnumMap::<Seat, Vec<(Event, Vec<String>)>>::default();
        play(seed, rules, |seat, prompt, message, events| {
            for &event in events {
                if let Some((victim, words)) = harm(event) {
                    untold[victim].push((event, words));
                }
            }
            for (event, words) in untold[seat].drain(..) {
                assert!(
                    tells(message, &words),
                    "seed {seed}, {prompt:?}: {event:?} is not in\n{message}"
                );
                checked += 1;
            }
        })
        .await;
    }
    assert!(checked > 10 * games, "only {checked} harmful events");
}
