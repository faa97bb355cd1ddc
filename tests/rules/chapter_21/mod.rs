//! Chapter 21, structures. Each test is named after its section.

mod damage;
mod fortifying;
mod guns;
mod hacking;
mod rails;
mod utilities;

use super::shorthand::*;

fn fortify(site: Site) -> Choice {
    Choice::Fortify { site, overtime: false }
}

/// Red's A stands on `from`, in yellow's homefield, where `site` is finished.
fn near_enemy_structure(class: Class, from: u8, site: Site) -> Layout {
    Layout::runners(class).put(RED_A, from).built(site)
}
