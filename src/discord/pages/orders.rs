//! Standing orders: the list, and one order with its policies.

use crate::discord::custom_id::{CustomId, OpenPage, PlayAction};
use crate::discord::page::{Control, Page};
use crate::rules::{Order, Orders, Policy, Rules, Seat};
use crate::service::{GameId, Stage, StoredGame};
use crate::text::{self, Label};

/// The seat's standing orders. If an order is `open`, the page offers its policies.
pub(in crate::discord) fn orders(stored: &StoredGame, seat: Seat, open: Option<Order>) -> Page {
    let (game, orders) = (stored.id, stored.orders(seat).unwrap_or_default());
    let current = |order| text::policy(order, orders.get(order));
    let options = stored.rules.orders().map(|order| {
        let Label { title, detail } = text::order(order);
        let label = format!("{title}: {}", current(order).title);
        Control::new(label, CustomId::Open(game, OpenPage::Orders(Some(order)))).detail(detail)
    });
    let page = match open {
        None => overview(stored.rules, orders),
        Some(order) => policies(game, order, orders.get(order)),
    };
    let back = match open {
        Some(_) => Some(OpenPage::Orders(None)),
        None => (stored.stage != Stage::Lobby).then_some(OpenPage::More),
    };
    page.colour(seat)
        .footer("Nobody else sees your orders, but “ask me” shows: the game pauses for you.")
        .menu(if open.is_some() { "Change another order" } else { "Change an order" }, options)
        .buttons(back.map(|back| Control::new("Back", CustomId::Open(game, back))))
}

fn overview(rules: Rules, orders: Orders) -> Page {
    let lines = rules.orders().map(|order| {
        let (name, policy) = (text::order(order).title, orders.get(order));
        let Label { title, detail } = text::policy(order, policy);
        match policy {
            Policy::Sensible => format!("**{name}** · {detail}"),
            _ => format!("✏️ **{name}: {title}** · {detail}"),
        }
    });
    Page::titled("Your standing orders")
        .text(
            "These answer for you when it is not your move, so that nobody waits. The defaults \
             play well: you need change nothing.",
        )
        .lines(lines)
}

fn policies(game: GameId, order: Order, current: Policy) -> Page {
    let Label { title, detail } = text::order(order);
    let (mut lines, mut buttons) = (Vec::new(), Vec::new());
    for &policy in order.policies() {
        let Label { title, detail } = text::policy(order, policy);
        let chosen = policy == current;
        lines.push(format!("{} **{title}.** {detail}", if chosen { "✅" } else { "▫️" }));
        let button = Control::new(title, CustomId::Play(game, PlayAction::Order(order, policy)));
        buttons.push(if chosen { button.success() } else { button });
    }
    Page::titled(title).text(detail).lines(lines).buttons(buttons)
}
