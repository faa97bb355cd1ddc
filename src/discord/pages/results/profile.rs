//! One person's totals and profile.

use super::moderation::duration_of_bar;
use super::{button, rating, record};
use crate::discord::handler::ResultsAction;
use crate::discord::markup;
use crate::discord::page::Page;
use crate::service::{Feat, Profile, Standing, UserId};
use crate::text::count;

/// How many rivals a profile names, beside its reader.
const RIVALS: usize = 5;

pub(in crate::discord) fn stats(user: UserId, standing: Option<&Standing>) -> Page {
    let Some(standing) = standing else { return no_games(user) };
    totals(standing).buttons([button("Whole profile", ResultsAction::Profile(user))])
}

pub(in crate::discord) fn profile(user: UserId, profile: Option<&Profile>, reader: UserId) -> Page {
    let Some(profile) = profile else { return no_games(user) };
    let Profile { standing, turns_played, turns_missed, .. } = profile;
    let attendance = format!(
        "Played {}, missed {turns_missed}, and left {} early.",
        count(*turns_played, "turn"),
        count(standing.games_left, "game"),
    );
    let bar = profile.bar.map(|bar| format!("🛡️ Barred {}.", duration_of_bar(bar.until)));
    let classes = profile.classes.iter().map(|record| {
        let (wins, games) = (count(record.wins, "win"), count(record.games, "game"));
        format!("{}: {wins} in {games}", record.class.name())
    });
    let rivals = profile.rivals.iter().enumerate();
    let rivals = rivals.filter(|(index, record)| *index < RIVALS || record.rival == reader);
    let rivals = rivals.map(|(_, record)| {
        let name = markup::name(&record.name);
        format!("Against {name}: {} ahead, {} behind", record.ahead, record.behind)
    });
    let feats = profile.feats.iter().map(|&(feat, games)| match games {
        1 => feat_line(feat),
        _ => format!("{} (×{games})", feat_line(feat)),
    });
    totals(standing)
        .lines([attendance].into_iter().chain(bar))
        .section("By class", classes)
        .section("Head to head", rivals)
        .section("Feats", feats)
        .buttons([
            button("Recent games", ResultsAction::List(Some(user), 0)),
            button("Standings", ResultsAction::Standings),
        ])
}

fn no_games(user: UserId) -> Page {
    Page::message(format!("<@{user}> has not finished a game that counts on this server."))
}

fn totals(standing: &Standing) -> Page {
    Page::titled("Results on this server")
        .lines([format!("<@{}>: {}.", standing.user, record(standing)), rating(standing)])
}

fn feat_line(feat: Feat) -> String {
    match feat {
        Feat::Ambusher => format!("**Ambusher**: {} ambushes in one game", Feat::AMBUSHES),
        Feat::Spellcaster => format!("**Spellcaster**: {} spells in one game", Feat::SPELLS),
        Feat::Builder => format!("**Builder**: {} structures in one game", Feat::STRUCTURES),
        Feat::Comeback => "**Comeback**: won after losing a piece to the yard or to prison".into(),
        Feat::PeacefulWin => "**Peaceful win**: won with no attack, shot or ambush".into(),
    }
}
