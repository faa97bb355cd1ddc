use serde_json::json;

use super::*;
use crate::discord::custom_id::{CustomId, UserAction};

fn page() -> Page {
    Page::titled("Title")
        .note("Note")
        .text("Body")
        .item("Odds", Control::new("Go", CustomId::User(UserAction::Help)))
        .section("Heading", ["Line".to_owned()])
        .footer("Footer")
}

#[test]
fn a_channel_message_has_all_its_text_in_its_content() {
    let (body, _) = page().into_request();
    assert_eq!(body["content"], "Note\n### Title\nBody\n\nOdds\n\n**Heading**\nLine\n-# Footer");
    assert_eq!(body["embeds"], json!([]));
    assert_eq!(body["components"][0]["components"][0]["label"], "Go");
}

#[test]
fn lines_that_do_not_fit_in_the_content_are_not_lost() {
    let lines = ["a", "b", "c"].map(|letter| letter.repeat(900));
    let (body, _) = Page::default().lines(lines.clone()).into_request();
    assert_eq!(body["content"], lines[..2].join("\n"));
    assert_eq!(body["embeds"][0]["description"], lines[2]);
}

#[test]
fn a_reply_has_each_item_beside_its_button() {
    let (body, _) = page().into_reply(false);
    assert_eq!(body["flags"], 32768);
    let section = &body["components"][1]["components"][1];
    assert_eq!(section["components"][0]["content"], "Odds");
    assert_eq!(section["accessory"]["label"], "Go");
}

#[test]
fn a_short_reply_is_plain_content_unless_it_replaces_a_page() {
    assert_eq!(Page::message("Done.").into_reply(false).0["content"], "Done.");
    let (edit, _) = Page::message("Done.").into_reply(true);
    assert_eq!(edit["components"], json!([{ "type": 10, "content": "Done." }]));
    assert_eq!((&edit["content"], &edit["embeds"]), (&Value::Null, &json!([])));
}

#[test]
fn a_reply_that_is_too_long_loses_the_end_of_its_longest_text() {
    let (body, _) = Page::message("a".repeat(1000)).text("b".repeat(3500)).into_reply(false);
    assert_eq!(body["components"][0]["content"], "a".repeat(1000));
    assert_eq!(body["components"][1]["components"][0]["content"], "b".repeat(2999) + "…");
}
