//! Building and destroying.

use super::narrator::{Narrator, take};
use crate::rules::{Event, Site};
use crate::text::build;
use crate::text::names::the;

impl Narrator<'_> {
    pub(super) fn fortified(&mut self, site: Site, points: u8, total: u8) {
        if let Some(hp) = take!(self, Event::Built { hp, .. } => hp) {
            return self.built(site, hp);
        }
        let (owner, needed) = (the(site.plot.owner()), site.kind.info(self.rules).work);
        let verb = if points == total { "starts" } else { "works on" };
        self.say(&format!(
            "{owner} {verb} its {}: +{points} work, {total}/{needed}",
            build::site(site)
        ));
    }

    pub(super) fn built(&mut self, site: Site, hp: u8) {
        self.say(&format!(
            "{} finishes its {} ({hp} HP)",
            the(site.plot.owner()),
            build::site(site)
        ));
    }

    pub(super) fn destroyed(&mut self, site: Site, by_owner: bool) {
        let (owner, name) = (site.plot.owner(), build::site(site));
        if by_owner {
            return self.say(&format!("{} pulls down its {name}", the(owner)));
        }
        self.hurts(owner);
        self.say(&format!("{}'s {name} is destroyed", the(owner)));
    }
}
