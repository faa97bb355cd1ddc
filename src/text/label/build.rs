//! Labels for building: what a structure does, where it reaches and how long it takes.

use super::Label;
use super::amounts::range;
use crate::rules::{Plot, Position, Rules, Site, View};
use crate::text::numbers;
use crate::text::prose::count;

pub(super) fn fortify(view: View<'_>, at: Site, overtime: bool) -> Label {
    let is_new = view.position().structure(at.id()).is_none();
    let verb = if is_new { "Build" } else { "Keep building" };
    let mut label = Label::new(format!("{verb} {}", site_name(at)), purpose(view.rules(), at));
    if overtime {
        label.title += " + Overtime";
        label.detail += " Overtime is faster, and uses your bonus action.";
    }
    label
}

/// "Turret beside space 3", "Teleporter from space 0 to 9".
pub(super) fn site_name(site: Site) -> String {
    let (name, beside) = (site.kind.name(), site.plot.beside());
    match site.exit {
        Some(exit) => format!("{name} from space {beside} to {}", exit.beside()),
        None => format!("{name} beside space {beside}"),
    }
}

/// How long a site will take at the present rate, this turn included.
pub(super) fn schedule(position: &Position, at: Site, overtime: bool) -> String {
    let done = position.structure(at.id()).map_or(0, |structure| structure.points);
    let rate = (position.work_rate(at) + u8::from(overtime)).max(1);
    match at.kind.info(position.rules()).work.saturating_sub(done).div_ceil(rate) {
        ..=1 => "finishes it".into(),
        turns => format!("takes {} of building", count(turns, "turn")),
    }
}

/// What an Engineer's Breakthrough adds to a site, and what the structure does.
pub(super) fn breakthrough(position: &Position, at: Site) -> String {
    let rules = position.rules();
    let (points, work) = (rules.house().breakthrough, at.kind.info(rules).work);
    let progress = match position.structure(at.id()).map(|structure| structure.points) {
        done if done.unwrap_or(0) + points >= work => "Finishes it.".into(),
        None => format!("Starts it, with {points} of the {work} work that it needs."),
        Some(done) => format!("Takes its work from {done} to {} of {work}.", done + points),
    };
    format!("{progress} {}", purpose(rules, at))
}

pub(super) fn slide(view: View<'_>, from: Plot, to: Plot) -> Label {
    let moved = view.position()[from.owner()].structure().map(|structure| structure.site);
    let hacked = from.owner() != view.seat();
    let cost = if hacked { "" } else { " (bonus action)" };
    let name = moved.map_or("structure", |site| site.kind.name());
    let detail = match moved {
        _ if hacked => "It moves along its rails. That is your one use of it.".into(),
        Some(site) if site.kind.info(view.rules()).gun.is_some() => {
            purpose(view.rules(), Site { plot: to, ..site })
        }
        _ => "It moves along your rails.".into(),
    };
    Label::new(format!("Slide the {name} from {} to {}{cost}", from.beside(), to.beside()), detail)
}

fn purpose(rules: Rules, site: Site) -> String {
    let info = site.kind.info(rules);
    if let Some(gun) = info.gun {
        let (damage, covered) = (range(gun.damage), numbers::spaces(gun.covers(site.plot)));
        return format!("Lets you shoot a rival on spaces {covered} for {damage} damage.");
    }
    match site.exit {
        Some(exit) => format!(
            "Lets a piece on {} jump to {}, at the risk of being knocked out.",
            site.plot.beside(),
            exit.beside()
        ),
        None => info.text.clone(),
    }
}
