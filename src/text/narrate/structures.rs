//! Building and destroying.

use super::narrator::{Narrator, take};
use crate::rules::{Event, Site};
use crate::text::names::{self, name_of};

impl Narrator<'_> {
    pub(super) fn fortified(&mut self, site: Site, points: u8, total: u8) {
        if let Some(hp) = take!(self, Event::Built { hp, .. } => hp) {
            return self.built(site, hp);
        }
        let (owner, needed) = (name_of(site.plot.owner()), site.kind.info(self.rules).work);
        let verb = if points == total { "starts" } else { "works on" };
        self.add_line(&format!(
            "{owner} {verb} its {}: +{points} work, so {total} of {needed} is built",
            names::site_in_full(site)
        ));
    }

    pub(super) fn built(&mut self, site: Site, hp: u8) {
        self.add_line(&format!(
            "{} finishes its {} ({hp} HP)",
            name_of(site.plot.owner()),
            names::site_in_full(site)
        ));
    }

    pub(super) fn destroyed(&mut self, site: Site, by_owner: bool) {
        let (owner, name) = (site.plot.owner(), names::site_in_full(site));
        if by_owner {
            return self.add_line(&format!("{} pulls down its {name}", name_of(owner)));
        }
        self.add_line(&format!("{}'s {name} is destroyed", name_of(owner)));
    }
}
