//! Names, ids and typed words that are meant to do harm.

use super::player::{is_shown, press};
use super::scene::{Scene, says};
use super::setups::{ask, begin, duel, facing, last_step};
use crate::rules::layout::*;
use crate::standin::Ping;

#[tokio::test]
async fn a_name_stays_text_wherever_it_is_shown() {
    let scene = Scene::new(&["ada", "bob", "cy", "di"]).await;
    let names = ["@everyone **x**", "<@&1> [a](http://b)\n# c", &"`*".repeat(16), &"🎲".repeat(32)];
    for (person, name) in scene.people.iter().zip(names) {
        person.set_nickname(scene.server, name);
    }
    let board = scene.start_in(scene.channel, &[], 0).await;
    says(board.text(), "@\u{200B}everyone \\*\\*x\\*\\*");
    ask(&scene.moderator, scene.channel, "ludo-mod list", &[]).await;
    for person in &scene.people[1..] {
        ask(person, scene.channel, "ludo party", &[]).await;
        press(person, &ask(person, scene.channel, "ludo resign", &[]).await, "Yes").await;
    }
    says(scene.board_when(|end| end.has_button("Rematch")).await.content, "x\\*\\* wins");
    says(ask(&scene.moderator, scene.channel, "ludo leaderboard", &[]).await.text(), "everyone");

    let transcript = scene.discord.transcript(scene.channel);
    for harm in ["@everyone", "**x**", "<@&1>", "](http://", "\n# c", "`*`"] {
        assert!(!transcript.contains(harm), "{harm:?} in:\n{transcript}");
    }
    let pings = scene.discord.messages(scene.channel).into_iter().flat_map(|message| message.pings);
    assert!(pings.into_iter().all(|ping| matches!(ping, Ping::User(_))));
}

#[tokio::test]
async fn a_forged_id_is_refused_and_changes_nothing() {
    let game = begin(facing(Class::Archer), &[]);
    let (scene, board) = duel(&game).await;
    let [ada, bob] = &scene.people[..] else { unreachable!() };
    let roll = board.button("Roll").unwrap();
    let forged = [
        (ada, "roll".to_owned(), "do not know"),
        (ada, "[".repeat(100), "do not know"),
        (ada, roll[..roll.len() - 1].to_owned(), "do not know"),
        (ada, r#"{"play":[1,{"choose":[1,1]}]}"#.into(), "out of date"),
        (ada, r#"{"look":[18446744073709551615,"hand"]}"#.into(), "does not exist"),
        (ada, r#"{"play":[1,"end"]}"#.into(), "Manage Messages"),
        (ada, r#"{"play":[1,{"claim":"yellow"}]}"#.into(), "already have a seat"),
        (ada, r#"{"play":[1,{"order":["tank","oldest"]}]}"#.into(), "no such policy"),
        (ada, r#"{"look":[1,{"party":"blue"}]}"#.into(), "Nobody is playing"),
        (ada, r#"{"look":[1,{"log":65535}]}"#.into(), "Page 1 of 1"),
        (ada, r#"{"look":[1,{"branch":0}]}"#.into(), "not possible now"),
        (ada, r#"{"own":{"topic":0}}"#.into(), "no rule"),
        (bob, r#"{"lobby":[1,{"save":"04444444444000"}]}"#.into(), "not legal"),
        (bob, r#"{"lobby":[1,{"build":"09"}]}"#.into(), "do not know"),
        (bob, r#"{"lobby":[1,{"remove-computer":[255,2]}]}"#.into(), "already started"),
        (bob, roll.replace("choose", "choose-and-roll"), "not your turn"),
    ];
    for (person, id, answer) in forged {
        says(person.forge(&board, &id, &[]).until(is_shown).await.text(), answer);
        says(person.forge(&board, "menu-0", &[&id]).until(is_shown).await.text(), answer);
    }
    assert_eq!(scene.stored_game(scene.channel).await, game);
}

#[tokio::test]
async fn another_servers_game_is_out_of_reach() {
    let (scene, board) = duel(&last_step()).await;
    let server = scene.discord.server();
    let (channel, eve) = (scene.discord.channel(server), scene.discord.moderator(server, "eve"));
    for command in ["pause", "skip", "end", "export"] {
        let answer = ask(&eve, channel, &format!("ludo-mod {command}"), &[("game", "1")]).await;
        says(answer.text(), "does not exist here");
    }
    says(ask(&eve, channel, "ludo-mod list", &[]).await.text(), "No game is open");
    for (place, answer) in [(channel, "does not exist here"), (eve.dm(), "no seat")] {
        let source = ask(&eve, place, "ludo help", &[]).await;
        for id in
            [board.button("Roll").unwrap(), r#"{"look":[1,"board"]}"#, r#"{"play":[1,"end"]}"#]
        {
            let text = eve.forge(&source, id, &[]).until(is_shown).await.text();
            assert!(text.contains(answer) || text.contains("only in a server"), "{text}");
        }
    }
    assert_eq!(scene.stored_game(scene.channel).await, last_step());
}

#[tokio::test]
async fn typed_words_are_never_repeated() {
    let (scene, _) = duel(&begin(facing(Class::Archer), &[])).await;
    let long = "@everyone ".repeat(600);
    for (command, option, words) in [
        ("ludo act", "choice", long.as_str()),
        ("ludo attack", "attack", "@everyone \u{0}\u{202E}"),
        ("ludo rules", "topic", "@everyone"),
    ] {
        let answer = ask(&scene.people[0], scene.channel, command, &[(option, words)]).await;
        assert!(!answer.text().contains("@everyone"), "{answer:?}");
    }
}
