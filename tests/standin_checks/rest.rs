//! The stand-in's REST routes.

use std::time::Duration;

use serde_json::{Value, json};
use serenity::all::*;

use super::{Harness, code, http};
use crate::standin::{Fault, Ping, Route};

fn text_message(content: &str) -> CreateMessage {
    CreateMessage::new().content(content)
}

fn picture(bytes: &str) -> CreateAttachment {
    CreateAttachment::bytes(bytes, "board.png").description("A board")
}

#[tokio::test]
async fn serenity_parses_the_response_of_every_get_route() {
    let Harness { discord, http, server, channel, ada } = Harness::new().await;
    let role = discord.role("players");
    ada.set_nickname(server, "Countess");
    ada.set_roles(server, &[role]);

    let me = http.get_current_user().await.unwrap();
    let application = http.get_current_application_info().await.unwrap();
    assert_eq!(application.id.get(), me.id.get());
    assert_eq!(http.get_bot_gateway().await.unwrap().shards, 1);
    let member = http.get_member(server, ada.id).await.unwrap();
    assert_eq!((member.display_name(), &member.roles), ("Countess", &vec![role]));
    let thread = CreateThread::new("game").kind(ChannelType::PublicThread);
    let thread = channel.create_thread(&http, thread).await.unwrap();
    assert_eq!(discord.threads(channel), [thread.id]);
    assert_eq!(thread.parent_id, Some(channel));

    for number in 1..=51 {
        channel.send_message(&http, text_message(&number.to_string())).await.unwrap();
    }
    let latest = channel.messages(&http, GetMessages::new()).await.unwrap();
    assert_eq!((latest.len(), &*latest[0].content, &*latest[49].content), (50, "51", "2"));
    ada.leave(server);
    assert_eq!(code(http.get_member(server, ada.id).await), 10007);
}

#[tokio::test]
async fn an_edit_keeps_only_the_files_that_it_lists() {
    let Harness { discord, http, channel, .. } = Harness::new().await;
    let sent =
        channel.send_message(&http, text_message("turn").add_file(picture("old"))).await.unwrap();
    let edit = async |edit| {
        channel.edit_message(&http, sent.id, edit).await.unwrap();
        let files = discord.messages(channel).remove(0).attachments;
        files.iter().map(|file| file.bytes.to_vec()).collect::<Vec<_>>()
    };
    assert_eq!(sent.attachments[0].description.as_deref(), Some("A board"));
    assert_eq!(edit(EditMessage::new().content("next")).await, [b"old"]);
    assert_eq!(
        edit(EditMessage::new().keep_existing_attachment(sent.attachments[0].id)).await,
        [b"old"]
    );
    assert_eq!(edit(EditMessage::new().new_attachment(picture("new"))).await, [b"new"]);

    let folder = tempfile::tempdir().unwrap();
    discord.save_attachments(channel, folder.path());
    let saved = folder.path().read_dir().unwrap().next().unwrap().unwrap();
    assert!(discord.transcript(channel).contains(saved.file_name().to_str().unwrap()));

    assert!(edit(EditMessage::new().remove_all_attachments()).await.is_empty());
    http.delete_message(channel, sent.id, None).await.unwrap();
    assert_eq!(code(http.delete_message(channel, sent.id, None).await), 10008);
}

#[tokio::test]
async fn only_allowed_mentions_ping() {
    let Harness { discord, http, channel, ada, .. } = Harness::new().await;
    let message = text_message(&format!("@everyone <@{}>", ada.id));
    let only_ada = CreateAllowedMentions::new().users([ada.id]);
    for message in [
        message.clone(),
        message.clone().allowed_mentions(only_ada),
        message.allowed_mentions(CreateAllowedMentions::new()),
    ] {
        channel.send_message(&http, message).await.unwrap();
    }
    let pings: Vec<_> = discord.messages(channel).into_iter().map(|m| m.pings).collect();
    assert_eq!(pings, [vec![Ping::Everyone, Ping::User(ada.id)], vec![Ping::User(ada.id)], vec![]]);
}

#[tokio::test]
async fn a_nonce_prevents_a_duplicate_when_an_unanswered_send_is_retried() {
    let Harness { discord, http, channel, .. } = Harness::new().await;
    let turn = text_message("turn").nonce(Nonce::String("7".into())).enforce_nonce(true);
    let send = || channel.send_message(&http, turn.clone());
    discord.fail(Route::CreateMessage, 1, Fault::ApplyThenHang);
    tokio::select! {
        answer = send() => panic!("answered: {answer:?}"),
        () = discord.wait_for_faults() => {}
    }
    let first = discord.messages(channel)[0].id;
    assert_eq!(send().await.unwrap().id, first);
    discord.advance_clock(Duration::from_secs(600));
    assert_ne!(send().await.unwrap().id, first);
}

#[tokio::test]
async fn a_message_past_a_limit_is_a_violation() {
    let harness = Harness::new().await;
    let send =
        async |body: Value| harness.http.send_message(harness.channel, Vec::new(), &body).await;
    let long = |length| "é".repeat(length);
    let row = |items: Vec<Value>| json!({ "components": [{ "type": 1, "components": items }] });
    let button =
        |id: &str, label: &str| json!({ "type": 2, "style": 1, "custom_id": id, "label": label });
    let buttons = |count| row((0..count).map(|n| button(&format!("{n}"), "Go")).collect());
    let select = |values: Vec<u8>| {
        let option = |value: &u8| json!({ "label": "A", "value": value.to_string() });
        let options: Vec<_> = values.iter().map(option).collect();
        row(vec![json!({ "type": 3, "custom_id": "pick", "options": options })])
    };
    let emoji = |name| {
        row(vec![json!({ "type": 2, "style": 1, "custom_id": "a", "emoji": { "name": name } })])
    };
    let embeds = |length| json!({ "embeds": [{ "description": long(4000) }, { "description": long(length) }] });

    for (accepted, refused) in [
        (json!({ "content": long(2000) }), json!({ "content": long(2001) })),
        (embeds(2000), embeds(2001)),
        (buttons(5), buttons(6)),
        (row(vec![button("a", &long(80))]), row(vec![button("a", &long(81))])),
        (row(vec![button(&long(100), "Go")]), row(vec![button(&long(101), "Go")])),
        (buttons(2), row(vec![button("a", "Go"), button("a", "Stop")])),
        (select((0..25).collect()), select((0..26).collect())),
        (select(vec![1, 2]), select(vec![1, 1])),
        (emoji("🎲"), emoji("★")),
    ] {
        send(accepted).await.unwrap();
        harness.assert_violation(send(refused).await, 50035);
    }
    harness.assert_violation(send(json!({ "content": " " })).await, 50006);
    let huge =
        text_message("").add_file(CreateAttachment::bytes(vec![0; (10 << 20) + 1], "replay.gif"));
    harness.assert_violation(harness.channel.send_message(&harness.http, huge).await, 40005);
    if std::env::var_os("DISCORD_OPENAPI").is_some() {
        harness.assert_violation(send(json!({ "content": "a", "tts": "yes" })).await, 50035);
    }
}

#[tokio::test]
async fn components_v2_have_their_own_limits_and_an_edit_cannot_leave_them() {
    let harness = Harness::new().await;
    let (http, channel) = (&harness.http, harness.channel);
    let send = async |body: Value| http.send_message(channel, Vec::new(), &body).await;
    let display = |length: usize| json!({ "type": 10, "content": "é".repeat(length) });
    let v2 = |components: Vec<Value>| json!({ "flags": 1 << 15, "components": components });
    let container = |inner: Vec<Value>| json!({ "type": 17, "components": inner });
    let section = |texts: usize| {
        let button = json!({ "type": 2, "style": 1, "custom_id": "go", "label": "Go" });
        json!({ "type": 9, "components": vec![display(1); texts], "accessory": button })
    };

    for (accepted, refused) in [
        (v2(vec![display(1)]), json!({ "components": [display(1)] })),
        (v2(vec![display(2000); 2]), v2(vec![display(2000), display(2001)])),
        (v2(vec![container(vec![display(1); 39])]), v2(vec![container(vec![display(1); 40])])),
        (v2(vec![section(3)]), v2(vec![section(4)])),
        (v2(vec![container(vec![section(1)])]), v2(vec![container(vec![section(1)]), section(1)])),
    ] {
        send(accepted).await.unwrap();
        harness.assert_violation(send(refused).await, 50035);
    }

    let id = send(json!({ "content": "Old" })).await.unwrap().id;
    let edit = async |body: Value| http.edit_message(channel, id, &body, Vec::new()).await;
    let mut upgrade = v2(vec![section(2)]);
    harness.assert_violation(edit(upgrade.clone()).await, 50035);
    upgrade["content"] = Value::Null;
    edit(upgrade).await.unwrap();
    assert_eq!(harness.discord.messages(channel).last().unwrap().text_beside("Go"), "é\né");
    let downgrade = json!({ "flags": 0, "content": "Old", "components": [] });
    harness.assert_violation(edit(downgrade).await, 50035);
}

#[tokio::test]
async fn pruning_keeps_only_old_messages_that_have_buttons() {
    let Harness { discord, http, channel, .. } = Harness::new().await;
    discord.discard_file_contents();
    let without_buttons = text_message("spent").add_file(picture("four"));
    for message in
        [without_buttons.clone(), without_buttons.button(CreateButton::new("roll").label("Roll"))]
    {
        channel.send_message(&http, message).await.unwrap();
    }
    discord.prune(Duration::from_secs(3600));
    assert_eq!((discord.messages(channel).len(), discord.uploaded()), (2, 8));

    discord.advance_clock(Duration::from_secs(7200));
    discord.prune(Duration::from_secs(3600));
    let [live] = &discord.messages(channel)[..] else { panic!("the live message is gone") };
    assert!(live.has_button("Roll") && live.attachments[0].bytes.is_empty());
}

#[tokio::test]
#[should_panic(expected = "Cannot send an empty message")]
async fn a_violation_fails_the_test() {
    let harness = Harness::new().await;
    harness.channel.send_message(&harness.http, text_message("")).await.ok();
}

#[tokio::test]
async fn posting_to_an_unusable_channel_is_an_error_but_not_a_violation() {
    let Harness { discord, http, server, channel, ada } = Harness::new().await;
    let send = async |to: ChannelId| {
        to.send_message(&http, text_message("hi").add_file(picture("x"))).await
    };

    let dm = ada.id.create_dm_channel(&http).await.unwrap().id;
    assert_eq!(dm, ada.dm());
    ada.set_dms_closed(true);
    assert_eq!(code(send(dm).await), 50007);

    let thread = discord.thread(channel);
    let sent = send(thread).await.unwrap();
    let edit = || thread.edit_message(&http, sent.id, EditMessage::new().content("again"));
    discord.set_archived(thread, true);
    assert_eq!(code(edit().await), 50083);
    send(thread).await.unwrap();
    edit().await.unwrap();
    discord.set_locked(thread, true);
    assert_eq!(code(send(thread).await), 160005);

    discord.deny_bot(channel, Permissions::ATTACH_FILES);
    assert_eq!(code(send(channel).await), 50013);
    discord.remove_bot(server);
    assert_eq!(code(send(channel).await), 50001);
    discord.delete_channel(channel);
    assert_eq!(code(send(thread).await), 10003);
}

#[tokio::test]
async fn planned_faults_are_triggered_in_order_and_counted() {
    let Harness { discord, server, channel, .. } = Harness::new().await;
    assert_eq!(code(http(&discord, "wrong").get_current_user().await), 401);
    let http = http(&discord, crate::standin::TOKEN);
    let send = async |to: ChannelId| to.send_message(&http, text_message("hi")).await;

    discord.fail_in(channel, Route::CreateMessage, 1, Fault::RateLimit(Duration::from_secs(1)));
    discord.fail_in(channel, Route::CreateMessage, 9, Fault::ServerError);
    send(discord.channel(server)).await.unwrap();
    assert_eq!(code(send(channel).await), 429);
    assert_eq!(code(send(channel).await), 500);
    discord.clear_faults();
    send(channel).await.unwrap();

    assert_eq!(discord.messages(channel).len(), 1);
    assert_eq!(discord.calls(Route::CreateMessage), 4);
    assert_eq!((discord.global_calls(), discord.invalid_calls()), (5, 2));
}

#[tokio::test]
async fn a_malformed_command_is_a_violation() {
    let harness = Harness::new().await;
    let application = harness.http.get_current_application_info().await.unwrap();
    harness.http.set_application_id(application.id);
    let register = async |command| Command::set_global_commands(&harness.http, vec![command]).await;
    let command = |name: &str, length| CreateCommand::new(name).description("a".repeat(length));
    let with = |options| command("ludo", 1).set_options(options);
    let option =
        |name: &str| CreateCommandOption::new(CommandOptionType::String, name, "An option");
    let choices = |name, count| {
        let text_message = (0..count).map(|n| format!("{n:0100}"));
        text_message.fold(option(name), |option, word| option.add_string_choice(&word, &word))
    };

    for (accepted, refused) in [
        (command("ludo-mod", 1), command("Ludo", 1)),
        (command("ludo", 100), command("ludo", 101)),
        (
            with(vec![option("a").required(true), option("b")]),
            with(vec![option("b"), option("a").required(true)]),
        ),
        (with(vec![choices("a", 25)]), with(vec![choices("a", 26)])),
        (
            with(vec![choices("a", 25), choices("b", 14)]),
            with(vec![choices("a", 25), choices("b", 15)]),
        ),
    ] {
        register(accepted).await.unwrap();
        harness.assert_violation(register(refused).await, 50035);
    }
}
