//! Chapter 13, clause by clause.

mod casting;
mod deck;
mod elemental;
mod enchantment;
mod fixtures;
mod forecasts;
mod healing;
mod hex;
mod hindrances;
mod kept_cards;
mod legendary;
mod meta_magic;
mod orders;
mod phantom_king;
mod psychic;
mod ranges;
mod reaction;
mod secrets;
mod summoning;
