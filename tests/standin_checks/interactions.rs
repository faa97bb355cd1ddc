use std::time::Duration;

use serenity::all::{CreateInteractionResponse as Response, *};

use super::gateway::{Inbox, build};
use super::{Scene, http};
use crate::standin::{First, TOKEN};

type Context<'a> = poise::Context<'a, (), Error>;

fn words(content: &str) -> CreateInteractionResponseMessage {
    CreateInteractionResponseMessage::new().content(content)
}

/// Runs a shop
#[poise::command(
    slash_command,
    subcommands("give"),
    default_member_permissions = "MANAGE_MESSAGES"
)]
async fn shop(_: Context<'_>) -> Result<()> {
    Ok(())
}

/// Gives something away
#[poise::command(slash_command, guild_only, required_permissions = "MANAGE_MESSAGES")]
async fn give(
    context: Context<'_>,
    #[description = "What"]
    #[autocomplete = "goods"]
    item: String,
    #[description = "How many"]
    #[min = 1]
    count: u8,
    #[description = "To whom"] to: User,
    #[description = "As what"] role: Role,
) -> Result<()> {
    context.defer_ephemeral().await?;
    context.say(format!("{count} {item} to {} of {}", to.name, role.name)).await?;
    Ok(())
}

async fn goods(_: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    CreateAutocompleteResponse::new().add_string_choice(format!("{typed}bow"), "bow")
}

#[tokio::test]
async fn poise_runs_a_command() {
    let Scene { discord, server, channel, ada, .. } = Scene::new().await;
    let options = poise::FrameworkOptions { commands: vec![shop()], ..Default::default() };
    let framework = poise::Framework::builder().options(options).setup(|context, _, framework| {
        Box::pin(poise::builtins::register_globally(context, &framework.options().commands))
    });
    let builder = ClientBuilder::new_with_http(http(&discord, TOKEN), GatewayIntents::empty());
    let mut client = build(builder.framework(framework.build())).await;
    tokio::spawn(async move { client.start().await });
    discord.wait_online().await;

    let grace = discord.moderator(server, "grace");
    let suggestions = grace.autocomplete(channel, "shop give", &[("item", "long")]).await;
    assert_eq!((&*suggestions[0].name, &*suggestions[0].value), ("longbow", "bow"));

    let (to, role) = (ada.id.to_string(), discord.role("archers").to_string());
    let options = [("item", "bows"), ("count", "2"), ("to", &to), ("role", &role)];
    let reply = grace.run(channel, "shop give", &options).await;
    assert_eq!((reply.first, &*reply.text()), (First::Deferred, "2 bows to ada of archers"));
    assert!(reply.is_private() && ada.messages(channel).is_empty());

    let refused = ada.run(channel, "shop give", &options).await;
    assert!(refused.text().contains("permissions"), "{refused:?}");
}

#[tokio::test]
async fn buttons_selects_and_modals_reach_the_bot() {
    let scene = Scene::new().await;
    let mut inbox = Inbox::open(&scene).await;
    let Scene { discord, http, channel, ada, .. } = &scene;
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
    click.create_response(http, Response::UpdateMessage(words("Six"))).await.unwrap();
    assert!(pending.await.message().attachments.is_empty(), "serenity's update lists no files");

    let pending = ada.pick(&turn, &["Wizard"]);
    let pick = inbox.next().await.1.message_component().unwrap();
    assert!(
        matches!(&pick.data.kind, ComponentInteractionDataKind::StringSelect { values } if values == &["w"])
    );
    let input = CreateInputText::new(InputTextStyle::Short, "Name", "name");
    let modal =
        CreateModal::new("form", "Party").components(vec![CreateActionRow::InputText(input)]);
    pick.create_response(http, Response::Modal(modal.clone())).await.unwrap();

    let pending = ada.submit(&pending.await.modal.unwrap(), &["Owls"]);
    let form = inbox.next().await.1.modal_submit().unwrap();
    let answer = &form.data.components[0].components[0];
    assert!(
        matches!(answer, ActionRowComponent::InputText(input) if input.value.as_deref() == Some("Owls"))
    );
    scene.assert_violation(form.create_response(http, Response::Modal(modal)).await, 50035);
    form.create_response(http, Response::Acknowledge).await.unwrap();
    form.edit_response(http, EditInteractionResponse::new().content("Owls")).await.unwrap();
    assert_eq!(pending.await.message().id, turn.id);

    assert_eq!(
        discord.transcript(*channel),
        "=== channel-1 ===\n\n--- Ludo, pings @ada, edited ×2\nOwls\n\
         [Roll again] [🎲 Roll]\n[Class ▾]\n    ○ Wizard — Casts\n"
    );
}

#[tokio::test]
async fn an_interaction_has_one_first_response_and_a_token_that_expires() {
    let scene = Scene::new().await;
    let mut inbox = Inbox::open(&scene).await;
    let Scene { discord, http, channel, ada, .. } = &scene;
    let follow_up = || CreateInteractionResponseFollowup::new().content("More");

    let pending = ada.run(*channel, "ping", &[]);
    let ping = inbox.next().await.1.command().unwrap();
    scene.assert_violation(ping.create_followup(http, follow_up()).await, 10015);
    ping.defer(http).await.unwrap();
    scene.assert_violation(ping.defer(http).await, 40060);
    ping.create_followup(http, follow_up().ephemeral(true)).await.unwrap();
    assert!(!pending.await.is_private(), "the deferral was public");
    ping.delete_response(http).await.unwrap();
    assert!(ada.messages(*channel).is_empty());
    discord.advance(Duration::from_secs(15 * 60));
    scene.assert_violation(ping.create_followup(http, follow_up()).await, 50027);

    discord.keep_time();
    drop(ada.run(*channel, "ping", &[]));
    let late = inbox.next().await.1.command().unwrap();
    discord.advance(Duration::from_secs(3));
    scene.assert_violation(late.defer(http).await, 10062);
    assert_eq!(discord.take_acknowledgements().len(), 1, "only the one that was accepted");
}
