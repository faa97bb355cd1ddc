//! What a turn costs of Discord's rate limit. The load benchmark measures the same in a release
//! build.

use ludicrous_ludo::rules::Seat;

use super::harness::{Harness, is_final_message};
use super::player::PlayStyle;
use crate::standin::Route;

/// The environment variable that sets how many turns are played in each style.
const TURNS: &str = "LUDO_TURNS";

#[tokio::test]
async fn a_turn_spends_no_call_on_its_own_message_or_on_an_idle_players_unchanged_hand() {
    let most = std::env::var(TURNS).map_or(12, |turns| turns.parse().expect(TURNS));
    let harness = Harness::new(&["ada", "bob", "cy", "dee"]).await;
    let discord = &harness.discord;
    for style in [PlayStyle::RollOnly, PlayStyle::ActPanel] {
        let (mut turns, mut calls, mut uploaded, mut card_changes) = (0, 0, 0, 0);
        while turns < most {
            let channel = discord.channel(harness.server);
            let mut turn = harness.start_game(channel, &[("format", "quick")], 0).await;
            harness.wait_for_delivery(channel).await;
            while turns < most && !is_final_message(&turn) {
                let before = harness.stored_game(channel).await;
                let edits = harness.dm_edits();
                let counts = (discord.global_calls(), discord.uploaded());
                let edit_calls = discord.calls(Route::EditMessage);
                let first = turn.id;
                while !is_final_message(&turn) && (turn.id == first || !turn.has_button("Roll")) {
                    turn = harness.answer_question(&turn, style).await;
                }
                harness.wait_for_delivery(channel).await;
                turns += 1;
                calls += discord.global_calls() - counts.0;
                uploaded += discord.uploaded() - counts.1;
                if is_final_message(&turn) {
                    break;
                }

                let after = harness.stored_game(channel).await;
                let new_edits = harness.dm_edits();
                for (index, seat) in Seat::ALL.into_iter().enumerate() {
                    let changed = before.view(seat).hand() != after.view(seat).hand();
                    card_changes += usize::from(changed);
                    if !changed && after.view(seat).prompt().is_none() {
                        assert_eq!(new_edits[index], edits[index], "{seat:?}'s hand was edited");
                    }
                }
                let dm_edits = new_edits.iter().sum::<u32>() - edits.iter().sum::<u32>();
                assert!(discord.calls(Route::EditMessage) - edit_calls <= dm_edits as usize);
            }
        }
        let each = |total: usize| total as f64 / turns as f64;
        let (calls, kilobytes, changes) = (each(calls), each(uploaded) / 1000., each(card_changes));
        println!(
            "{style:?}: {calls:.2} calls, {kilobytes:.0} KB, {changes:.2} changed hands a turn"
        );
    }
}

impl Harness {
    /// How often each person's DMs have been edited.
    fn dm_edits(&self) -> Vec<u32> {
        let dms = self.people.iter().map(|person| self.discord.messages(person.dm()));
        dms.map(|messages| messages.iter().map(|message| message.edits).sum()).collect()
    }
}
