//! What a person is told when a request about a club, a challenge or a seat is refused.

use crate::service::ClubError;
use crate::text::count;

pub(in crate::discord::pages) fn error_message(error: ClubError) -> String {
    match error {
        ClubError::NoClub => {
            "This server has no club. A moderator can open one with `/ludo-mod club`.".into()
        }
        ClubError::Elsewhere(channel) => {
            format!("The club is in <#{channel}>. Press **Find a game** there.")
        }
        ClubError::QueueLimit(allowed) => format!(
            "You have {} from the queue, which is your limit for now. Each game that you play to \
             its end raises it.",
            count(allowed, "open game"),
        ),
        ClubError::NotInQueue => "You are not in the queue. Your place may have expired, or your \
            game begun: `/ludo games` lists yours."
            .into(),
        ClubError::NoSeason => {
            "There is no such season here. A moderator can start one with `/ludo-mod season`."
                .into()
        }
        ClubError::NobodyChallenged => {
            "You cannot challenge yourself. To play alone, try `/ludo practice`.".into()
        }
        ClubError::RefusesChallenges(user) => {
            format!("<@{user}> takes no challenges, so none was sent.")
        }
        ClubError::CannotPlay(user) => {
            format!("<@{user}> cannot join another game here now, so no challenge was sent.")
        }
        ClubError::TooManyChallenges => {
            "That is a lot of challenges. You can make another in ten minutes.".into()
        }
        ClubError::NotChallenged => "This challenge is for other people.".into(),
        ClubError::Reserved => "The free seats are kept for the people who were challenged.".into(),
        ClubError::HostStarts(host, allowed_at) => format!(
            "This is <@{host}>'s lobby, so the start is up to them. If they do not start it, you \
             can <t:{allowed_at}:R>."
        ),
    }
}
