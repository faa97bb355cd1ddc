//! Simulated players, who use only what their messages show.

use serenity::all::ChannelId;

use super::harness::{Harness, is_final_message, waits_for};
use crate::standin::{Message, Person, Reply};

/// How someone plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlayStyle {
    /// Rolls, and moves the piece that is offered first.
    RollOnly,
    /// Opens the Act panel on every turn, and takes the first recommendation until it has rolled.
    ActPanel,
    /// Uses slash commands alone, and the first suggestion of each.
    Commands,
}

impl Harness {
    /// Plays the channel's game to its end. Returns the final message, and the number of clicks in
    /// each person's turn.
    pub async fn play_to_end(&self, style: PlayStyle) -> (Message, Vec<usize>) {
        self.play_to_end_from(self.turn_message().await, style).await
    }

    /// Like [`Self::play_to_end`], starting from a turn message in any channel.
    pub async fn play_to_end_from(
        &self,
        mut turn: Message,
        style: PlayStyle,
    ) -> (Message, Vec<usize>) {
        let mut clicks_per_turn = Vec::new();
        while !is_final_message(&turn) {
            if turn.has_button("Roll") {
                clicks_per_turn.push(0);
            }
            let clicks = answer(self.awaited_person(&turn), &turn, style).await;
            if let Some(this_turn) = clicks_per_turn.last_mut() {
                *this_turn += clicks;
            }
            turn = self.turn_message_after(&turn).await;
        }
        (turn, clicks_per_turn)
    }

    /// Answers the question on a turn message, and returns the turn message that follows.
    pub async fn answer_question(&self, turn: &Message, style: PlayStyle) -> Message {
        answer(self.awaited_person(turn), turn, style).await;
        self.turn_message_after(turn).await
    }

    /// Rolls and moves for everyone until `person` is to roll, or the game is over.
    pub async fn play_until(&self, mut turn: Message, person: &Person) -> Message {
        while !(is_final_message(&turn) || waits_for(&turn, person) && turn.has_button("Roll")) {
            turn = self.answer_question(&turn, PlayStyle::RollOnly).await;
        }
        turn
    }
}

/// Answers the question on a turn message, and returns how many clicks or commands that took.
pub async fn answer(person: &Person, turn: &Message, style: PlayStyle) -> usize {
    match (style, turn.buttons()[0]) {
        (PlayStyle::Commands, _) => answer_with_commands(person, turn).await,
        (PlayStyle::ActPanel, "Roll") | (_, "Act") => answer_in_panel(person, turn).await,
        (_, first) => {
            // Someone who acts also spends the momentum that it earns.
            let dash = turn.buttons().into_iter().find(|label| label.starts_with("Dash"));
            let label = dash.filter(|_| matches!(style, PlayStyle::ActPanel)).unwrap_or(first);
            person.click(turn, label).acknowledged().await;
            1
        }
    }
}

async fn answer_in_panel(person: &Person, turn: &Message) -> usize {
    let mut panel = click_and_read(person, turn, "Act").await;
    let mut clicks = 1;
    loop {
        let label = match panel.buttons()[0] {
            // With nothing to recommend, the panel begins with Hint.
            "Hint" => "Roll".to_owned(),
            recommended => recommended.to_owned(),
        };
        panel = click_and_read(person, &panel, &label).await;
        clicks += 1;
        let rolled = label == "Roll" || label.ends_with("then roll");
        let can_still_roll = turn.has_button("Roll") && panel.has_button("Roll");
        if rolled || !can_still_roll {
            return clicks;
        }
    }
}

async fn answer_with_commands(person: &Person, turn: &Message) -> usize {
    let channel = turn.channel;
    let run = async |command: &str, option: &str| {
        let suggestions = person.autocomplete(channel, command, &[(option, "")]).await;
        let reply = person.run(channel, command, &[(option, &suggestions.first()?.value)]).await;
        assert!(reply.is_private() && !reply.text().contains("nothing was done"), "{reply:?}");
        Some(reply)
    };
    match turn.buttons()[0] {
        "Roll" => {}
        "Act" => {
            run("ludo act", "choice").await.expect("a suggested answer");
            return 1;
        }
        _ => {
            run("ludo move", "piece").await.expect("a suggested move");
            return 1;
        }
    }
    let mut commands = 1;
    for (command, option) in [("cast", "spell"), ("attack", "attack"), ("build", "structure")] {
        if let Some(reply) = run(&format!("ludo {command}"), option).await {
            if !reply.message().has_button("Roll") {
                return commands;
            }
            commands += 1;
        }
    }
    person.run(channel, "ludo roll", &[]).await;
    commands
}

/// Runs a command, asserts that the reply is ephemeral, and returns it.
pub async fn run_and_read(
    person: &Person,
    channel: ChannelId,
    command: &str,
    options: &[(&str, &str)],
) -> Message {
    let reply = person.run(channel, command, options).await;
    assert!(reply.is_private(), "/{command} was answered in public: {reply:?}");
    reply.message().clone()
}

/// Clicks a button, and returns the ephemeral reply.
pub async fn click_and_read(person: &Person, page: &Message, label: &str) -> Message {
    let reply = person.click(page, label).until(has_ephemeral_reply).await;
    reply.message().clone()
}

/// Picks an option of a select menu, and returns the ephemeral reply.
pub async fn pick_and_read(person: &Person, page: &Message, label: &str) -> Message {
    let reply = person.pick(page, &[label]).until(has_ephemeral_reply).await;
    reply.message().clone()
}

/// Whether the reply ends with an ephemeral message that is no longer "thinking…".
pub fn has_ephemeral_reply(reply: &Reply) -> bool {
    reply.messages.last().is_some_and(|message| message.only_for.is_some() && !message.loading)
}
