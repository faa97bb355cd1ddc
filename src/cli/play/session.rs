//! One game at a terminal: what is shown, and what is typed.

use std::collections::HashSet;
use std::fs;
use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use anyhow::Context;
use enum_map::EnumMap;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use super::board;
use super::menu::{Menu, MenuEntry};
use crate::ai::{self, Level};
use crate::render::{Landings, Names, PictureLayout};
use crate::rules::{Choice, Event, Game, Order, Phase, Prompt, Seat};
use crate::text::{self, Audience, Named, Period};

const YOU: Seat = Seat::Red;

const HELP: &str = "\
Type a number, or the name of a choice, such as \"roll\", \"fireball green\" or \"build turret 3\".
  back             the whole list of choices again
  hint             what the computer would do, and why
  hand             your cards, and what they do
  board            the board again
  party [COLOUR]   a party's sheet and state
  rules [TOPIC]    look a rule up
  orders           your standing orders; `orders tackle never` changes one
  resign, quit     end your game";

/// What the person decided.
enum Answer {
    Choose(Choice),
    Resign,
    Leave,
}

pub(super) struct Session<R, W> {
    game: Game,
    /// The computer in each seat that has one.
    levels: EnumMap<Seat, Option<Level>>,
    rng: ChaCha8Rng,
    png: PathBuf,
    history: Vec<Event>,
    /// How much of the history has been printed.
    printed: usize,
    tips_given: HashSet<&'static str>,
    input: R,
    out: W,
}

impl<R: BufRead, W: Write> Session<R, W> {
    pub fn new(
        game: Game,
        rivals: &[(Seat, Level)],
        rng: ChaCha8Rng,
        png: PathBuf,
        input: R,
        out: W,
    ) -> Self {
        let levels = EnumMap::from_fn(|seat| {
            rivals.iter().find(|(own, _)| *own == seat).map(|(_, level)| *level)
        });
        let (history, tips_given) = (Vec::new(), HashSet::new());
        Self { game, levels, rng, png, history, printed: 0, tips_given, input, out }
    }

    /// Plays until the game ends, or the person leaves it.
    pub fn play(mut self, seed: u64, opening: Vec<Event>) -> anyhow::Result<()> {
        self.history = opening;
        self.save_picture()?;
        self.welcome(seed)?;
        while let Some((seat, prompt)) = self.game.waiting().next() {
            let answer = match self.levels[seat] {
                Some(level) => ai::choose(self.game.view(seat), level, self.rng.random())
                    .map(Answer::Choose)
                    .context("a computer player has no legal choice")?,
                None => self.ask(prompt)?,
            };
            match answer {
                Answer::Choose(choice) => self.history.extend(self.game.apply(seat, choice)?),
                Answer::Resign => {
                    self.history.extend(self.game.resign(seat)?);
                    break;
                }
                Answer::Leave => {
                    return Ok(writeln!(
                        self.out,
                        "\nYou left the game. `--seed {seed}` deals it again."
                    )?);
                }
            }
        }
        self.catch_up()?;
        if self.game.is_over() {
            writeln!(self.out, "\nFinal standings")?;
            let summary = text::summary(self.game.position());
            for (place, seat) in (1..).zip(self.game.position().ranking()) {
                for (_, line) in summary.iter().filter(|(own, _)| *own == seat) {
                    writeln!(self.out, "  {place}. {}: {line}", seat.name())?;
                }
            }
            writeln!(self.out, "\n{}", text::highlights(&self.history).join("\n"))?;
        }
        Ok(())
    }

    fn welcome(&mut self, seed: u64) -> io::Result<()> {
        let position = self.game.position();
        let class = position[YOU].sheet.class.info(position.rules());
        writeln!(
            self.out,
            "Ludicrous Ludo (seed {seed}). {}\nYou are {}, the {}. {}\n\
             The picture of the board is in {}. Type \"help\" for the commands.",
            text::format(position.rules(), position.format).detail,
            YOU.name(),
            class.name,
            class.text,
            self.png.display(),
        )
    }

    fn save_picture(&self) -> anyhow::Result<()> {
        let (position, recent) = (self.game.position(), &self.history[self.printed..]);
        let landings = Landings::of(self.game.view(YOU));
        let png = PictureLayout::board(position, &Names::default(), recent, &landings).png()?;
        fs::write(&self.png, png).with_context(|| format!("cannot write {}", self.png.display()))
    }

    /// Prints what has happened since the last time, with at most one new tip.
    fn catch_up(&mut self) -> io::Result<()> {
        // Failing to write the picture must not end the game.
        if let Err(error) = self.save_picture() {
            writeln!(self.out, "Warning: {error:#}")?;
        }
        let news = &self.history[self.printed..];
        self.printed = self.history.len();
        for section in text::narrate(self.game.position().rules(), news, Some(YOU)) {
            if section.period != Period::Continued {
                writeln!(self.out, "\n{}", section.period)?;
            }
            for line in section.lines {
                writeln!(self.out, "  {}", line.text)?;
            }
        }
        if self.game.is_over() {
            return Ok(());
        }
        let rules = self.game.position().rules();
        let mut tips = news.iter().filter_map(|event| text::tip(rules, event, YOU));
        match tips.find(|tip| self.tips_given.insert(tip.key)) {
            Some(tip) => writeln!(self.out, "  Tip: {}", tip.text),
            None => Ok(()),
        }
    }

    fn ask(&mut self, prompt: Prompt) -> io::Result<Answer> {
        let fresh =
            self.history[self.printed..].iter().any(|e| matches!(e, Event::TurnBegan { .. }));
        self.catch_up()?;
        if fresh && prompt == Prompt::Turn && self.game.position().turn.phase == Phase::Turning {
            self.show_board()?;
            self.show_hand(false)?;
        }
        // Commands may change the game's orders, so the menu looks at a copy.
        let game = self.game.clone();
        let view = game.view(YOU);
        let ranked = ai::ranked(view);
        let all: Vec<_> = ranked.iter().map(|one| one.choice).collect();
        let mut menu = Menu::of_all(view, &ranked);
        for reason in text::missing_moves(view) {
            writeln!(self.out, "  {reason}")?;
        }
        write!(self.out, "\n{}\n{menu}", text::question(view))?;
        loop {
            let Some(line) = self.read("> ")? else { return Ok(Answer::Leave) };
            let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
            let picked = match (word, rest.trim()) {
                ("quit" | "exit", "") => return Ok(Answer::Leave),
                ("resign", "") if self.confirm("Resign? Type \"yes\": ")? => {
                    return Ok(Answer::Resign);
                }
                ("resign" | "back" | "", "") => {
                    menu = Menu::of_all(view, &ranked);
                    write!(self.out, "{menu}")?;
                    continue;
                }
                (command, rest) if self.look_up(command, rest)? => continue,
                _ if line.bytes().all(|byte| byte.is_ascii_digit()) => {
                    match line.parse().ok().and_then(|number| menu.get(number)) {
                        Some(MenuEntry::Choice(choice)) => vec![*choice],
                        Some(MenuEntry::Group(_, members)) => members.clone(),
                        None => {
                            writeln!(self.out, "Pick a number from 1 to {}.", menu.len())?;
                            continue;
                        }
                    }
                }
                _ => text::find(view, &line, &all),
            };
            match picked[..] {
                [] => writeln!(
                    self.out,
                    "No legal choice has that name. Type \"help\" for the commands."
                )?,
                [choice] => return Ok(Answer::Choose(choice)),
                _ => {
                    menu = Menu::of(view, &picked);
                    write!(self.out, "Which one? (\"back\" for the whole list)\n{menu}")?;
                }
            }
        }
    }

    /// The next line in lower case, or `None` at the end of the input.
    fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        write!(self.out, "{prompt}")?;
        self.out.flush()?;
        let mut bytes = Vec::new();
        let ended = self.input.read_until(b'\n', &mut bytes)? == 0;
        Ok((!ended).then(|| String::from_utf8_lossy(&bytes).trim().to_lowercase()))
    }

    fn confirm(&mut self, question: &str) -> io::Result<bool> {
        Ok(matches!(self.read(question)?.as_deref(), Some("yes" | "y")))
    }

    /// Runs a command that makes no move, and says whether it was one.
    fn look_up(&mut self, command: &str, rest: &str) -> io::Result<bool> {
        match command {
            "help" | "?" => writeln!(self.out, "{HELP}")?,
            "hint" => self.show_hint()?,
            "hand" => self.show_hand(true)?,
            "board" => self.show_board()?,
            "party" => self.show_party(rest)?,
            "rules" | "rule" => self.show_rule(rest)?,
            "orders" | "order" => self.orders(rest)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn show_board(&mut self) -> io::Result<()> {
        let position = self.game.position();
        writeln!(
            self.out,
            "\n{}\n\n{}\n{}",
            board::draw(position),
            board::KEY,
            text::round_status(position)
        )?;
        for (seat, line) in text::summary(position) {
            writeln!(self.out, "{:>7}: {line}", seat.name())?;
        }
        let audience = Audience { reader: Some(YOU), ..Audience::default() };
        writeln!(self.out, "To win: {}", text::goal(position, &audience))
    }

    fn show_hand(&mut self, in_full: bool) -> io::Result<()> {
        let hand = text::hand(self.game.view(YOU));
        writeln!(self.out, "\nYour hand{}", if hand.is_empty() { " is empty." } else { "" })?;
        for card in hand {
            writeln!(
                self.out,
                "  {} {}: {}",
                if card.playable { '*' } else { '-' },
                card.name,
                card.status
            )?;
            if in_full {
                writeln!(self.out, "      {}. {}", card.kind, card.effect)?;
            }
        }
        Ok(())
    }

    fn show_hint(&mut self) -> io::Result<()> {
        let view = self.game.view(YOU);
        // A seed of its own, so that asking changes nothing that the computers do.
        match ai::hint(view, self.history.len() as u64) {
            Some((choice, reason)) => {
                let reason = text::hint_reason(reason);
                writeln!(self.out, "{}\n  {reason}", text::label(view, choice).title)
            }
            None => writeln!(self.out, "There is nothing to decide."),
        }
    }

    fn show_party(&mut self, colour: &str) -> io::Result<()> {
        let position = self.game.position();
        let named = |seat: &Seat| seat.name().to_lowercase().starts_with(colour);
        let Some(seat) = position.seats_from(YOU).find(named) else {
            let colours: Vec<_> = position.seats_from(YOU).map(Named::name).collect();
            return writeln!(self.out, "The parties are {}.", colours.join(", "));
        };
        let lines =
            [text::sheet(position.rules(), &position[seat].sheet), text::party(position, seat)]
                .concat();
        writeln!(self.out, "{}\n  {}", seat.name(), lines.join("\n  "))
    }

    fn show_rule(&mut self, typed: &str) -> io::Result<()> {
        let names = |topics: &[&text::Topic]| {
            topics.iter().map(|topic| topic.name.as_str()).collect::<Vec<_>>().join(", ")
        };
        let found = text::find_topics(self.game.position().rules(), typed);
        if typed.is_empty() {
            for chapter in found.chunk_by(|a, b| a.chapter == b.chapter) {
                writeln!(self.out, "{}: {}", chapter[0].chapter, names(chapter))?;
            }
            return Ok(());
        }
        let Some((best, others)) = found.split_first() else {
            return writeln!(self.out, "No rule has that name. \"rules\" alone lists them.");
        };
        writeln!(self.out, "{}. {}.\n{}", best.name, best.source, best.text)?;
        if !others.is_empty() {
            writeln!(self.out, "See also: {}", names(&others[..others.len().min(5)]))?;
        }
        Ok(())
    }

    /// Lists every order, or one order's policies, or sets one.
    fn orders(&mut self, typed: &str) -> io::Result<()> {
        let typed = typed.replace(' ', "-");
        let key = |order: Order| <&str>::from(order);
        let named = Order::VARIANTS
            .iter()
            .find_map(|&order| Some((order, typed.strip_prefix(key(order))?)));
        let orders = self.game.orders_mut(YOU);
        let Some((order, policy)) = named else {
            if !typed.is_empty() {
                writeln!(self.out, "There is no such order. These are yours:")?;
            }
            for &order in Order::VARIANTS {
                let policy = text::policy(order, orders.get(order));
                writeln!(self.out, "  {:<18} {}: {}", key(order), policy.title, policy.detail)?;
            }
            return writeln!(self.out, "\"orders tackle\" lists that order's policies.");
        };
        let policy = policy.trim_start_matches('-');
        let listed = order.policies().iter().find(|one| <&str>::from(*one) == policy);
        if !policy.is_empty() && listed.is_none_or(|one| orders.set(order, *one).is_err()) {
            writeln!(self.out, "That order has no such policy.")?;
        }
        let label = text::order(order);
        writeln!(self.out, "{}: {}", label.title, label.detail)?;
        for &policy in order.policies() {
            let mark = if orders.get(order) == policy { '*' } else { ' ' };
            let name = <&str>::from(policy);
            writeln!(self.out, "  {mark} {name:<9} {}", text::policy(order, policy).detail)?;
        }
        Ok(())
    }
}
