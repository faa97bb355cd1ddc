//! Untrusted input: display names with markup, forged custom ids, and typed text.

use super::harness::{Harness, assert_contains};
use super::player::{PlayStyle, click_and_read, has_ephemeral_reply, run_and_read};
use super::positions::{face_to_face, game_from_position, red_about_to_win, start_with_dice};
use crate::rules::layout::*;
use crate::standin::Ping;

#[tokio::test]
async fn a_name_stays_text_wherever_it_is_shown() {
    let harness = Harness::new(&["ada", "bob", "cy", "di"]).await;
    let names = ["@everyone **x**", "<@&1> [a](http://b)\n# c", &"`*".repeat(16), &"🎲".repeat(32)];
    for (person, name) in harness.people.iter().zip(names) {
        person.set_nickname(harness.server, name);
    }
    let mut turn = harness.start_game(harness.channel, &[], 0).await;
    let in_words = click_and_read(&harness.moderator, &turn, "Board in words").await;
    assert_contains(in_words.text(), "@\u{200B}everyone \\*\\*x\\*\\*");
    let mut stories = String::new();
    for _ in 0..8 {
        turn = harness.answer_question(&turn, PlayStyle::RollOnly).await;
        stories += &turn.content;
    }
    assert_contains(&stories, "**@\u{200B}everyone \\*\\*x\\*\\*** (Red)");
    assert!(!stories.contains("@everyone") && !stories.contains("<@&"), "{stories}");
    run_and_read(&harness.moderator, harness.channel, "ludo-mod list", &[]).await;
    for person in &harness.people[1..] {
        run_and_read(person, harness.channel, "ludo party", &[]).await;
        click_and_read(
            person,
            &run_and_read(person, harness.channel, "ludo resign", &[]).await,
            "Yes",
        )
        .await;
    }
    assert_contains(
        harness.turn_message_when(|end| end.has_button("Rematch")).await.content,
        "x\\*\\* wins",
    );
    harness.establish_everyone().await;
    run_and_read(&harness.moderator, harness.channel, "ludo-club results", &[]).await;
    assert_contains(
        run_and_read(&harness.moderator, harness.channel, "ludo leaderboard", &[]).await.text(),
        "everyone",
    );

    let transcript = harness.discord.transcript(harness.channel);
    for markup in ["@everyone", "**x**", "<@&1>", "](http://", "\n# c", "`*`"] {
        assert!(!transcript.contains(markup), "{markup:?} in:\n{transcript}");
    }
    let pings =
        harness.discord.messages(harness.channel).into_iter().flat_map(|message| message.pings);
    assert!(pings.into_iter().all(|ping| matches!(ping, Ping::User(_))));
}

#[tokio::test]
async fn a_forged_id_is_refused_and_changes_nothing() {
    let game = start_with_dice(face_to_face(Class::Archer), &[]);
    let (harness, turn) = game_from_position(&game).await;
    let [ada, bob] = &harness.people[..] else { unreachable!() };
    let roll = turn.button("Roll").unwrap();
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
        assert_contains(
            person.send_custom_id(&turn, &id, &[]).until(has_ephemeral_reply).await.text(),
            answer,
        );
        assert_contains(
            person.send_custom_id(&turn, "menu-0", &[&id]).until(has_ephemeral_reply).await.text(),
            answer,
        );
    }
    assert_eq!(harness.stored_game(harness.channel).await, game);
}

#[tokio::test]
async fn a_game_cannot_be_read_or_changed_from_another_server() {
    let (harness, turn) = game_from_position(&red_about_to_win()).await;
    let server = harness.discord.server();
    let (channel, eve) =
        (harness.discord.channel(server), harness.discord.moderator(server, "eve"));
    for command in ["pause", "skip", "end", "export"] {
        let answer =
            run_and_read(&eve, channel, &format!("ludo-mod {command}"), &[("game", "1")]).await;
        assert_contains(answer.text(), "does not exist here");
    }
    assert_contains(
        run_and_read(&eve, channel, "ludo-mod list", &[]).await.text(),
        "No game is open",
    );
    for (place, answer) in [(channel, "does not exist here"), (eve.dm(), "no seat")] {
        let source = run_and_read(&eve, place, "ludo help", &[]).await;
        for id in [turn.button("Roll").unwrap(), r#"{"look":[1,"board"]}"#, r#"{"play":[1,"end"]}"#]
        {
            let text = eve.send_custom_id(&source, id, &[]).until(has_ephemeral_reply).await.text();
            assert!(text.contains(answer) || text.contains("only in a server"), "{text}");
        }
    }
    assert_eq!(harness.stored_game(harness.channel).await, red_about_to_win());
}

#[tokio::test]
async fn typed_text_is_never_echoed_in_a_reply() {
    let (harness, _) = game_from_position(&start_with_dice(face_to_face(Class::Archer), &[])).await;
    let long = "@everyone ".repeat(600);
    for (command, option, words) in [
        ("ludo act", "choice", long.as_str()),
        ("ludo attack", "attack", "@everyone \u{0}\u{202E}"),
        ("ludo rules", "topic", "@everyone"),
    ] {
        let answer =
            run_and_read(&harness.people[0], harness.channel, command, &[(option, words)]).await;
        assert!(!answer.text().contains("@everyone"), "{answer:?}");
    }
}
