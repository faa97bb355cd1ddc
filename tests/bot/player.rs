//! People who play by what they see on their screens, and nothing else.

use super::scene::{Scene, awaits, is_end};
use crate::standin::{Message, Person, Reply};

/// How someone plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Rolls, and moves the piece that is offered first.
    Plain,
    /// Opens Act on every turn, and takes its best choice for as long as it offers one.
    Keen,
    /// Uses slash commands alone, and the first suggestion of each.
    Typed,
}

/// What a game took.
#[derive(Debug, Default)]
pub struct Tally {
    /// For each turn of a person, in order.
    pub clicks: Vec<usize>,
}

impl Scene {
    /// Plays the channel's game to its end, and gives its last message.
    pub async fn play_out(&self, style: Style) -> (Message, Tally) {
        self.play_from(self.board().await, style).await
    }

    pub async fn play_from(&self, mut board: Message, style: Style) -> (Message, Tally) {
        let mut tally = Tally::default();
        while !is_end(&board) {
            if board.has_button("Roll") {
                tally.clicks.push(0);
            }
            let clicks = answer(self.awaited(&board), &board, style).await;
            tally.clicks.last_mut().into_iter().for_each(|turn| *turn += clicks);
            board = self.board_after(&board).await;
        }
        (board, tally)
    }

    /// Answers what `board` asks, and gives the board that follows.
    pub async fn step(&self, board: &Message, style: Style) -> Message {
        answer(self.awaited(board), board, style).await;
        self.board_after(board).await
    }

    /// Plays plainly until `person` is to roll, or the game is over.
    pub async fn play_until(&self, mut board: Message, person: &Person) -> Message {
        while !(is_end(&board) || awaits(&board, person) && board.has_button("Roll")) {
            board = self.step(&board, Style::Plain).await;
        }
        board
    }
}

/// Answers the one question of a turn message, and gives the clicks or commands that took.
pub async fn answer(person: &Person, board: &Message, style: Style) -> usize {
    match (style, board.buttons()[0]) {
        (Style::Typed, _) => by_commands(person, board).await,
        (Style::Keen, "Roll") | (_, "Act") => by_panel(person, board).await,
        (_, first) => {
            person.click(board, first).acknowledged().await;
            1
        }
    }
}

async fn by_panel(person: &Person, board: &Message) -> usize {
    let mut panel = press(person, board, "Act").await;
    for clicks in 2.. {
        let best = panel.buttons()[0];
        let best = if best == "Hint" { "Roll" } else { best }.to_owned();
        panel = press(person, &panel, &best).await;
        let rolled = best == "Roll" || best.ends_with("then roll");
        if rolled || !board.has_button("Roll") || !panel.has_button("Roll") {
            return clicks;
        }
    }
    unreachable!("a turn has an end")
}

async fn by_commands(person: &Person, board: &Message) -> usize {
    let channel = board.channel;
    let run = async |command: &str, option: &str| {
        let suggestions = person.autocomplete(channel, command, &[(option, "")]).await;
        let reply = person.run(channel, command, &[(option, &suggestions.first()?.value)]).await;
        assert!(reply.is_private() && !reply.text().contains("nothing was done"), "{reply:?}");
        Some(reply)
    };
    match board.buttons()[0] {
        "Roll" => {}
        "Act" => return run("ludo act", "choice").await.map(|_| 1).expect("an answer"),
        _ => return run("ludo move", "piece").await.map(|_| 1).expect("a move"),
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

/// Clicks a button, and gives the private page that answers.
pub async fn press(person: &Person, page: &Message, label: &str) -> Message {
    let reply = person.click(page, label).until(is_shown).await;
    reply.message().clone()
}

/// The same for an option of a menu.
pub async fn pick(person: &Person, page: &Message, label: &str) -> Message {
    let reply = person.pick(page, &[label]).until(is_shown).await;
    reply.message().clone()
}

pub fn is_shown(reply: &Reply) -> bool {
    reply.messages.last().is_some_and(|message| message.only_for.is_some() && !message.loading)
}
