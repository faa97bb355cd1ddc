//! The review of a finished game.

use super::harness::{Harness, assert_contains};
use super::player::{PlayStyle, click_and_read};

#[tokio::test]
async fn the_last_message_opens_a_private_review_whose_turns_each_open_their_board() {
    let harness = Harness::with_game(&["ada", "*bob*"], 1).await;
    let (end, _) = harness.play_to_end(PlayStyle::RollOnly).await;
    let ada = &harness.people[0];

    let review = click_and_read(ada, &end, "Review").await;
    assert!(review.attachments[0].bytes.starts_with(b"\x89PNG"));
    assert_contains(review.alt_text(), "Red began at ");
    for words in ["\\*bob\\* (", "from 33% before the deal", "luck ", "(fair: 3.5)", "Your choices"]
    {
        assert_contains(review.text(), words);
    }
    for number in 1..=3 {
        let (review, label) =
            (click_and_read(ada, &end, "Review").await, format!("See swing {number}"));
        let turn = click_and_read(ada, &review, &label).await;
        let headline = review.text_beside(&label);
        assert_contains(turn.text(), headline.rsplit("** ").next().unwrap().trim());
        assert!(turn.attachments[0].bytes.starts_with(b"\x89PNG") && turn.has_button("Back"));
    }
    let for_a_spectator = click_and_read(&harness.moderator, &end, "Review").await;
    assert!(!for_a_spectator.text().contains("Your choices"), "{for_a_spectator:?}");
}
