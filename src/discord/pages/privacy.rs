//! The privacy notice. It is the same text that an operator publishes.

use std::time::Duration;

use crate::discord::page::Page;
use crate::text::count;

const NOTICE: &str = include_str!("../../../docs/privacy.md");
const SECONDS_IN_A_DAY: u64 = 24 * 60 * 60;

/// `retention` is how long this bot keeps a finished game.
pub(in crate::discord) fn privacy(retention: Duration) -> Page {
    let days = count((retention.as_secs() / SECONDS_IN_A_DAY) as usize, "day");
    let (title, body) = NOTICE.split_once('\n').unwrap_or_default();
    Page::titled(title.trim_start_matches("# ").trim())
        .text(body.trim())
        .footer(format!("This bot keeps a finished game for {days}."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_notice_fits_on_its_page_with_this_bots_retention() {
        let (body, _) = privacy(Duration::from_hours(7 * 24)).into_reply(true);
        let (shown, last_line) = (body.to_string(), NOTICE.trim().lines().last().unwrap());
        assert!(shown.contains(last_line) && shown.contains("for 7 days"), "{shown}");
    }
}
