//! The stand-in's interactions.

use std::time::Duration;

use serenity::all::{CreateInteractionResponse as Response, *};

use super::Harness;
use super::gateway::Inbox;
use crate::standin::ResponseType;

#[tokio::test]
async fn buttons_and_selects_reach_the_bot() {
    let harness = Harness::new().await;
    let mut inbox = Inbox::open(&harness).await;
    let Harness { discord, http, channel, ada, .. } = &harness;
    let options = vec![CreateSelectMenuOption::new("Wizard", "w").description("Casts")];
    let select = CreateSelectMenu::new("class", CreateSelectMenuKind::String { options });
    let rows = vec![
        CreateActionRow::Buttons(vec![
            CreateButton::new("again").label("Roll again"),
            CreateButton::new("roll").label("Roll").emoji('🎲'),
        ]),
        CreateActionRow::SelectMenu(select.placeholder("Class")),
    ];
    let turn = CreateMessage::new().content(format!("<@{}>", ada.id)).components(rows);
    channel
        .send_message(http, turn.add_file(CreateAttachment::bytes("x", "board.png")))
        .await
        .unwrap();
    let turn = discord.wait_for(*channel, |message| message.has_button("Roll")).await;

    let pending = ada.click(&turn, "Roll");
    let click = inbox.next().await.1.message_component().unwrap();
    assert_eq!(click.data.custom_id, "roll");
    let six = CreateInteractionResponseMessage::new().content("Six");
    click.create_response(http, Response::UpdateMessage(six)).await.unwrap();
    assert!(pending.await.message().attachments.is_empty(), "serenity's update lists no files");

    let pending = ada.pick(&turn, &["Wizard"]);
    let pick = inbox.next().await.1.message_component().unwrap();
    assert!(
        matches!(&pick.data.kind, ComponentInteractionDataKind::StringSelect { values } if values == &["w"])
    );
    let suggestions = Response::Autocomplete(CreateAutocompleteResponse::new());
    harness.assert_violation(pick.create_response(http, suggestions).await, 50035);
    pick.create_response(http, Response::Acknowledge).await.unwrap();
    pick.edit_response(http, EditInteractionResponse::new().content("Owls")).await.unwrap();
    let reply = pending.await;
    assert_eq!((reply.response_type, reply.message().id), (ResponseType::DeferredUpdate, turn.id));

    assert_eq!(
        discord.transcript(*channel),
        "=== channel-1 ===\n\n--- Ludo, pings @ada, edited ×2\nOwls\n\
         [Roll again] [🎲 Roll]\n[Class ▾]\n    ○ Wizard — Casts\n"
    );
}

#[tokio::test]
async fn an_interaction_has_one_first_response_and_a_token_that_expires() {
    let harness = Harness::new().await;
    let mut inbox = Inbox::open(&harness).await;
    let Harness { discord, http, channel, ada, .. } = &harness;
    let follow_up = || CreateInteractionResponseFollowup::new().content("More");

    let pending = ada.run(*channel, "ping", &[]);
    let ping = inbox.next().await.1.command().unwrap();
    harness.assert_violation(ping.create_followup(http, follow_up()).await, 10015);
    ping.defer(http).await.unwrap();
    harness.assert_violation(ping.defer(http).await, 40060);
    ping.create_followup(http, follow_up().ephemeral(true)).await.unwrap();
    assert!(!pending.await.is_private(), "the deferral was public");
    discord.advance_clock(Duration::from_secs(15 * 60));
    harness.assert_violation(ping.create_followup(http, follow_up()).await, 50027);

    discord.enforce_time_limits();
    drop(ada.run(*channel, "ping", &[]));
    let late = inbox.next().await.1.command().unwrap();
    discord.advance_clock(Duration::from_secs(3));
    harness.assert_violation(late.defer(http).await, 10062);
    assert_eq!(discord.take_acknowledgements().len(), 1, "only the one that was accepted");
}
