//! The commands that make no move.

use std::path::Path;

use super::progress::{Progress, YOU};
use super::wrap::{item, paragraphs, wrap};
use super::{board, story};
use crate::ai;
use crate::rules::Order;
use crate::text::{self, Named};

const COMMANDS: &str = "\
Type a number, or the name of a choice, such as \"roll\" or \"fireball green\".
  hint             what the computer would do, and why
  hand             your cards, and what they do
  board            the board, and every party's state
  details          what has just happened, with every die
  party [COLOUR]   a party's scores and weapon
  rules [TOPIC]    look a rule up
  orders           how you react in others' turns
  back             the choices again
  save [FILE]      save the game, and play on
  q                save the game and quit
  resign           give the game up";

/// The reply to `command`, or `None` if it is not one of these. `rest` is in lower case.
pub(super) fn reply(
    progress: &mut Progress,
    png: &Path,
    command: &str,
    rest: &str,
) -> Option<String> {
    Some(match command {
        "help" | "h" | "?" if rest.is_empty() => help(progress, png),
        "hint" => hint(progress),
        "hand" | "cards" => hand(progress),
        "board" => board(progress),
        "details" => story::details(progress),
        "party" => party(progress, rest),
        "rules" | "rule" | "help" => rule(progress, rest),
        "orders" | "order" => orders(progress, rest),
        _ => return None,
    })
}

fn help(progress: &Progress, png: &Path) -> String {
    let mut about = format!("The board is also a picture, in {}.", png.display());
    if !progress.game.position().rules().is_starter() {
        about += " For a simpler first game, begin with `--rules starter`.";
    }
    format!("{COMMANDS}\n{}", paragraphs(&about))
}

fn hint(progress: &Progress) -> String {
    let view = progress.game.view(YOU);
    let Some(hint) = ai::hint(view, None) else { return "There is nothing to decide.".into() };
    let mut lines =
        vec![text::label(view, hint.choice).title, item(text::hint_reason(hint.reason))];
    lines.push("Your chance of winning after each:".into());
    lines.extend(text::hint_chances(view, &hint).iter().map(|line| item(line)));
    lines.join("\n")
}

fn hand(progress: &Progress) -> String {
    let hand = text::hand(progress.game.view(YOU));
    if hand.is_empty() {
        return "You hold no cards. You draw one as each of your turns begins.".into();
    }
    let cards = hand.iter().map(|card| {
        let effect = format!("{} {}.", card.effect, card.status);
        format!("  {} ({})\n{}", card.name, card.kind, wrap("      ", 6, &effect))
    });
    format!("Your hand\n{}", cards.collect::<Vec<_>>().join("\n"))
}

fn board(progress: &Progress) -> String {
    let position = progress.game.position();
    let mut lines = vec![board::draw(position, true)];
    for (seat, line) in text::summary(position) {
        lines.push(wrap(&format!("{:>6}: ", seat.name()), 8, &line));
    }
    lines.push(paragraphs(&text::surroundings(position).join(" ")));
    lines.push(wrap("To win: ", 2, &text::goal(position, &story::audience())));
    lines.join("\n")
}

fn party(progress: &Progress, colour: &str) -> String {
    let position = progress.game.position();
    let mut seats = position.seats_from(YOU);
    let Some(seat) = seats.find(|seat| seat.name().to_lowercase().starts_with(colour)) else {
        let colours: Vec<_> = position.seats_from(YOU).map(Named::name).collect();
        return format!("The parties are {}.", colours.join(", "));
    };
    let lines = [text::sheet(position.rules(), &position[seat].sheet), text::party(position, seat)];
    let lines: Vec<_> = lines.iter().flatten().map(|line| item(line)).collect();
    format!("{}\n{}", seat.name(), lines.join("\n"))
}

fn rule(progress: &Progress, typed: &str) -> String {
    let names = |topics: &[&text::Topic]| {
        topics.iter().map(|topic| topic.name.as_str()).collect::<Vec<_>>().join(", ")
    };
    let found = text::find_topics(progress.game.position().rules(), typed);
    if typed.is_empty() {
        let chapters = found.chunk_by(|a, b| a.chapter == b.chapter);
        let lines =
            chapters.map(|topics| wrap(&format!("{}: ", topics[0].chapter), 2, &names(topics)));
        return lines.collect::<Vec<_>>().join("\n");
    }
    let Some((best, others)) = found.split_first() else {
        return "No rule has that name. \"rules\" alone lists them.".into();
    };
    let mut rule = format!("{}. {}.\n{}", best.name, best.source, best.text);
    if !others.is_empty() {
        rule += &format!("\nSee also: {}", names(&others[..others.len().min(5)]));
    }
    paragraphs(&rule)
}

/// Lists every order, or one order's policies, or sets one.
fn orders(progress: &mut Progress, typed: &str) -> String {
    let (rules, typed) = (progress.game.position().rules(), typed.replace(' ', "-"));
    let key = |order: Order| <&str>::from(order);
    let named = rules.orders().find_map(|order| Some((order, typed.strip_prefix(key(order))?)));
    let mut orders = *progress.game.view(YOU).orders();
    let mut lines = Vec::new();
    let Some((order, policy)) = named else {
        if !typed.is_empty() {
            lines.push("There is no such order. These are yours:".into());
        }
        for order in rules.orders() {
            let policy = text::policy(order, orders.get(order));
            let text = format!("{}: {}", policy.title, policy.detail);
            lines.push(wrap(&format!("  {:<18} ", key(order)), 21, &text));
        }
        lines.push(
            "\"orders tackle\" explains that order, and \"orders tackle never\" changes it.".into(),
        );
        return lines.join("\n");
    };
    let policy = policy.trim_start_matches('-');
    let listed = order.policies().iter().find(|one| <&str>::from(*one) == policy);
    if !policy.is_empty() && listed.is_none_or(|one| orders.set(order, *one).is_err()) {
        lines.push("That order has no such policy.".into());
    }
    progress.set_orders(YOU, orders);
    let label = text::order(order);
    lines.push(paragraphs(&format!("{}: {}", label.title, label.detail)));
    for &policy in order.policies() {
        let mark = if orders.get(order) == policy { '*' } else { ' ' };
        let prefix = format!("  {mark} {:<9} ", <&str>::from(policy));
        lines.push(wrap(&prefix, 14, &text::policy(order, policy).detail));
    }
    lines.join("\n")
}
