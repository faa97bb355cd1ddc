//! Labels for building: what a structure does, where it reaches and how long it takes.

use super::Label;
use crate::rules::{Plot, Position, Rules, Site, StructureKind, View};
use crate::text::names::site;
use crate::text::numbers;
use crate::text::prose::count;

pub(super) fn fortify(view: View<'_>, at: Site, overtime: bool) -> Label {
    let verb = if view.position().structure(at.id()).is_none() { "Build" } else { "Go on with" };
    let overtime = if overtime { " + Overtime" } else { "" };
    Label::new(format!("{verb} {}{overtime}", site(at)), purpose(view.rules(), at))
}

/// How long a site will take at the present rate, this turn included.
pub(super) fn schedule(position: &Position, at: Site, overtime: bool) -> String {
    let done = position.structure(at.id()).map_or(0, |structure| structure.points);
    let rate = (position.work_rate(at) + u8::from(overtime)).max(1);
    match at.kind.info(position.rules()).work.saturating_sub(done).div_ceil(rate) {
        ..=1 => "finishes it".into(),
        turns => format!("{} at {rate} work a turn", count(turns, "turn")),
    }
}

/// What an Engineer's Breakthrough adds to a site. For a new site, also what the structure does.
pub(super) fn breakthrough(position: &Position, at: Site) -> String {
    let (points, work) =
        (position.rules().house().breakthrough, at.kind.info(position.rules()).work);
    match position.structure(at.id()).map(|structure| structure.points + points) {
        None => format!("{points}/{work} built. {}", purpose(position.rules(), at)),
        Some(done) if done >= work => "Finishes it.".into(),
        Some(done) => format!("Adds {points} work points, to make {done}/{work}."),
    }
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
    let Some(gun) = info.gun else { return info.text.clone() };
    let crew =
        if site.kind == StructureKind::Cannon { "A piece fires it" } else { "Fires unmanned" };
    format!(
        "{crew} for {}, as your action. Covers {}.",
        gun.damage,
        numbers::spaces(gun.covers(site.plot))
    )
}
