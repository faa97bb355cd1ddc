//! Two games under different editions, side by side in one service.

use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use crate::ai::{self, Level};
use crate::render;
use crate::rules::{Choice, Class, Format, Position, Rules, Score, Seat, Stance};
use crate::service::{
    Caller, ChannelId, Clock, GameId, Limits, Location, Person, Randomness, ServerId, Service,
    ServiceOptions, StoredGame, UserId,
};
use crate::store::Store;

const SERVER: Option<ServerId> = Some(ServerId(1));

/// Both players may moderate, so that either can open, end and export a game.
fn player(seat: Seat) -> Caller {
    let name = format!("{seat:?}");
    let person = Person { id: UserId(seat as u64 + 1), username: name.clone(), name };
    Caller {
        person,
        server: SERVER,
        channel: crate::service::ChannelId(1),
        moderator: true,
        roles: Vec::new(),
    }
}

/// Starts the service as a version whose newest rules are `rules` would.
async fn start(folder: &TempDir, rules: Rules) -> Service {
    let store = Store::open(&folder.path().join("ludo.db")).await.unwrap();
    let (clock, randomness, limits) = (Clock::default(), Randomness::Seeded(1), Limits::default());
    let options = ServiceOptions { clock, randomness, rules, limits, retention: Duration::MAX };
    Service::new(store, options).await.unwrap()
}

async fn restart(service: Service, folder: &TempDir, rules: Rules) -> Service {
    service.close().await;
    drop(service);
    start(folder, rules).await
}

async fn open_lobby(service: &Service, channel: u64) -> GameId {
    let location = Location { server: SERVER, channel: ChannelId(channel), label: "ludo".into() };
    let host = player(Seat::Red);
    service.lobbies.open(&host, location, Some(Format::Quick), None).await.unwrap().id
}

async fn start_two_archers(service: &Service, game: GameId) -> StoredGame {
    for seat in [Seat::Red, Seat::Yellow] {
        let rules = service.lobbies.join(&player(seat), game).await.unwrap().rules;
        let archer = rules.ready_made(Class::Archer);
        service.lobbies.set_party(&player(seat), game, archer).await.unwrap();
    }
    service.lobbies.start(&player(Seat::Red), game).await.unwrap()
}

/// Makes one choice in each game in turn, as a `normal` computer would, `choices` times.
async fn play(service: &Service, games: [GameId; 2], choices: u64) {
    for seed in 0..choices {
        for game in games {
            let stored = service.games.get(&player(Seat::Red), game).await.unwrap();
            let Some((seat, _)) = stored.awaited().next() else { continue };
            let choice = ai::choose(stored.view(seat).unwrap(), Level::Normal, seed).unwrap();
            let decision = stored.decision(seat).unwrap();
            service.turns.choose(&player(seat), game, decision, choice).await.unwrap();
        }
    }
}

/// The same position, as it would be if its edition had been lost.
fn under(rules: Rules, position: &Position) -> Position {
    let mut json = serde_json::to_value(position).unwrap();
    json["rules"] = serde_json::to_value(rules).unwrap();
    let changed: Position = serde_json::from_value(json).unwrap();
    assert_eq!(changed.rules(), rules);
    changed
}

#[tokio::test]
async fn games_of_two_editions_keep_their_own_numbers_log_picture_and_replay_across_restarts() {
    let (folder, red) = (TempDir::new().unwrap(), player(Seat::Red));
    let (first, made_up) = (Rules::first(), Rules::made_up());
    let service = start(&folder, first).await;
    let old = open_lobby(&service, 1).await;
    let service = restart(service, &folder, made_up).await;
    let new = open_lobby(&service, 2).await;

    // From each edition's file: the base HP and HP for each point of Constitution, the cards dealt,
    // and how many pieces must get home.
    for (game, rules, base_hp, hp_per_point, dealt, goal) in
        [(old, first, 12, 2, 3, 1), (new, made_up, 31, 3, 4, 2)]
    {
        let stored = start_two_archers(&service, game).await;
        let position = stored.position().unwrap();
        // The party that goes first has already drawn a card.
        let second = position.seats().find(|seat| *seat != position.first).unwrap();
        let party = &position[second];
        assert_eq!(party.sheet, rules.ready_made(Class::Archer));
        let constitution = i32::from(party.sheet.scores[Score::Constitution]);
        assert_eq!(i32::from(party.hp), base_hp + hp_per_point * constitution);
        assert_eq!(stored.view(second).unwrap().hand().len(), dealt);
        assert_eq!(position.format.info(position.rules()).goal, goal);

        let (seat, dodge) = (position.first, Choice::Stance(Stance::Dodge));
        service
            .turns
            .choose(&player(seat), game, stored.decision(seat).unwrap(), dodge)
            .await
            .unwrap();
    }

    play(&service, [old, new], 30).await;
    let service = restart(service, &folder, made_up).await;
    play(&service, [old, new], 30).await;

    for (game, rules, other, dodge_bonus) in [(old, first, made_up, 3), (new, made_up, first, 7)] {
        let stored = service.games.get(&red, game).await.unwrap();
        let position = stored.position().unwrap();
        let frames = service.history.frames(&red, game).await.unwrap();
        assert!(frames.len() > 2);
        assert!(frames.iter().chain([position]).all(|frame| frame.rules() == rules));

        let log = service.history.log(&red, game).await.unwrap();
        let (page, _) = super::log(game, position, None, &log, Some(0)).into_request();
        assert!(page.to_string().contains(&format!("+{dodge_bonus} Defence")), "{page}");

        // The picture and the replay would both differ under the other game's edition.
        let (wrong, names) = (under(other, position), super::picture_names(&stored));
        let picture = |position| render::board(position, &names, &[]).unwrap();
        assert!(picture(position) != picture(&wrong));
        let wrong_frames: Vec<_> = frames[..2].iter().map(|frame| under(other, frame)).collect();
        let replay = |frames| render::replay(frames, &names).unwrap();
        assert!(replay(&frames[..2]) != replay(&wrong_frames));

        if stored.is_open() {
            service.moderation.end(&red, game).await.unwrap();
        }
        let export = service.moderation.export(&red, game).await.unwrap();
        assert_eq!(serde_json::from_slice::<Value>(&export).unwrap()["edition"], rules.edition());
    }
    assert_eq!(service.lobbies.rematch(&red, old, "ludo").await.unwrap().rules, made_up);
}
