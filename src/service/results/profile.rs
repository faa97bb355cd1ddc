//! One person's record on a server.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use strum::VariantArray;

use super::feats::Feat;
use crate::rules::Class;
use crate::store::{Bar, GameResult, Standing, UserId};

/// A person's totals, and what the ledger adds to them.
#[derive(Debug, Clone, PartialEq)]
pub struct Profile {
    pub standing: Standing,
    pub bar: Option<Bar>,
    /// The most played first.
    pub classes: Vec<ClassRecord>,
    /// The most met first.
    pub rivals: Vec<HeadToHead>,
    /// Each feat that they have, with the number of games in which they did it.
    pub feats: Vec<(Feat, usize)>,
    pub turns_played: u32,
    pub turns_missed: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ClassRecord {
    pub class: Class,
    pub games: usize,
    pub wins: usize,
}

/// How a person has placed against one other.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HeadToHead {
    pub rival: UserId,
    /// Raw text.
    pub name: String,
    pub ahead: u32,
    pub behind: u32,
}

impl Profile {
    /// `results` are the rows of the person's games, their rivals' included.
    pub(super) fn new(standing: Standing, bar: Option<Bar>, results: &[GameResult]) -> Self {
        let user = standing.user;
        let own: Vec<_> = results.iter().filter(|result| result.user == Some(user)).collect();
        let class_record = |&class: &Class| {
            let games = || own.iter().filter(|result| result.class == class);
            let wins = games().filter(|result| result.won).count();
            ClassRecord { class, games: games().count(), wins }
        };
        let mut classes: Vec<_> = Class::VARIANTS.iter().map(class_record).collect();
        classes.retain(|record| record.games > 0);
        classes.sort_by_key(|record| Reverse((record.games, record.wins)));
        let feats = Feat::VARIANTS.iter().map(|&feat| {
            (feat, own.iter().filter(|result| result.feats & feat.bit() != 0).count())
        });
        Self {
            standing,
            bar,
            classes,
            rivals: head_to_head(user, results),
            feats: feats.filter(|(_, games)| *games > 0).collect(),
            turns_played: own.iter().map(|result| result.turns_played).sum(),
            turns_missed: own.iter().map(|result| result.turns_missed).sum(),
        }
    }
}

fn head_to_head(user: UserId, results: &[GameResult]) -> Vec<HeadToHead> {
    let is_ahead = |one: &GameResult, other: &GameResult| {
        let by_own_play = one.own_play && (one.place < other.place || other.departure.is_some());
        u32::from(if one.carried_over { one.place < other.place } else { by_own_play })
    };
    let mut rivals = BTreeMap::new();
    for game in results.chunk_by(|a, b| a.game == b.game) {
        let Some(own) = game.iter().find(|result| result.user == Some(user)) else { continue };
        for other in game {
            let Some(rival) = other.user.filter(|rival| *rival != user) else { continue };
            let record = rivals.entry(rival).or_insert_with(|| HeadToHead {
                rival,
                name: other.name.clone(),
                ahead: 0,
                behind: 0,
            });
            record.ahead += is_ahead(own, other);
            record.behind += is_ahead(other, own);
        }
    }
    let mut rivals: Vec<_> = rivals.into_values().filter(|r| r.ahead + r.behind > 0).collect();
    rivals.sort_by_key(|record| Reverse(record.ahead + record.behind));
    rivals
}
