//! Short phrases that several kinds of label share.

use crate::rules::{Choice, Entity, Position, View};
use crate::text::names::destination;

/// " (bonus action)", or nothing for an action.
pub(super) fn timing(bonus: bool) -> &'static str {
    if bonus { " (bonus action)" } else { "" }
}

/// " to 17" for a choice that moves a piece, and nothing for any other.
pub(super) fn leads_to(view: View<'_>, choice: Choice) -> String {
    view.landing(choice).map_or_else(String::new, |landing| format!(" {}", destination(landing.to)))
}

/// "on 17", or "by 17" for a structure.
pub(super) fn location(position: &Position, target: Entity) -> String {
    match (target, position.locate(target)) {
        (Entity::Structure(id), _) => format!("by {}", id.plot.beside()),
        (_, Some(space)) => format!("on {space}"),
        (_, None) => "gone".into(),
    }
}
