//! A party's panel, which fills its yard: who it is, its HP, how far it is from winning, and then
//! only what is unusual.

use super::badge::Badge;
use super::grid::{self, NUMBER_SIZE};
use super::{effects, emblem, pieces, structures};
use crate::render::drawing::{Drawing, TextStyle};
use crate::render::geometry::{Point, Rect, spread, xy};
use crate::render::icons;
use crate::render::names::Name;
use crate::render::palette::{self, Colour, EMPTY_SEAT, LIGHT_GREY, WHITE};
use crate::rules::{Letter, PieceId, Place, Position, Seat};

/// Whether the panel of the party to play is highlighted. In an animation that would flash.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::render) enum Highlight {
    On,
    Off,
}

/// The least height that holds every row, which is what a row of structures leaves.
const COMPACT_HEIGHT: f32 = 288.;
const PIECE_RADIUS: f32 = 19.;
const BADGE_HEIGHT: f32 = 38.;
const BADGE_GAP: f32 = 5.;

/// Draws rows from the top of the panel down.
struct PartyPanel<'a> {
    drawing: &'a mut Drawing,
    position: &'a Position,
    seat: Seat,
    /// What the rows so far have left free.
    free: Rect,
    /// Above 1 when there is room to spread the rows out.
    spacing: f32,
    text: Colour,
    muted: Colour,
    /// All of a panel's badges share one colour, so that they do not draw the eye from the pathway.
    badge: Colour,
}

pub(super) fn draw(
    drawing: &mut Drawing,
    position: &Position,
    seat: Seat,
    name: &Name,
    highlight: Highlight,
) {
    let party = &position[seat];
    let colours = if party.is_playing() { palette::seat_colours(seat) } else { EMPTY_SEAT };
    let is_to_play = position.ending.is_none() && !position.night && position.turn.seat == seat;
    let is_lit = position.winner() == Some(seat) || (is_to_play && highlight == Highlight::On);

    let yard = grid::yard(seat).grown(-3.);
    let (text, muted, badge) = if is_lit {
        drawing.rounded_rect(yard, 16., WHITE);
        drawing.rounded_rect(yard.grown(-5.), 11., colours.main);
        (colours.letter, colours.letter, colours.shade)
    } else {
        drawing.rounded_rect(yard, 16., colours.deep);
        (WHITE, colours.pale, colours.deep.mix(colours.shade, 0.5))
    };

    let free = structures::free_area(party, yard.grown(-14.));
    let spacing = (free.size.y / COMPACT_HEIGHT).min(1.15);
    let mut panel = PartyPanel { drawing, position, seat, free, spacing, text, muted, badge };
    panel.heading(name, is_to_play);
    if !party.is_playing() {
        panel.drawing.text("Resigned", yard.centre(), TextStyle::centred(44., LIGHT_GREY));
        return;
    }
    panel.hp_and_goal();
    if position.ending.is_some() {
        panel.final_place();
    } else {
        panel.steps_to_go();
    }
    panel.pieces_in("Yard", Place::Yard, seat.pieces());
    panel.pieces_in("Prison", Place::Prison(seat), Seat::ALL.into_iter().flat_map(Seat::pieces));
    panel.badges(effects::badges(position, seat));
}

impl PartyPanel<'_> {
    /// Takes a row from the top of the free area, and returns the middle of its left end.
    fn next_row(&mut self, height: f32) -> Point {
        let height = (height * self.spacing / 2.).floor() * 2.;
        let left = self.free.corner + xy(0., height / 2.);
        self.free.corner.y += height;
        self.free.size.y -= height;
        left
    }

    fn heading(&mut self, name: &Name, is_to_play: bool) {
        const SMALLEST_NAME: f32 = 30.;
        let left = self.next_row(66.);
        let class = self.position[self.seat].sheet.class;
        let emblem = left + xy(29., 0.);
        emblem::draw(self.drawing, self.seat, emblem, 26.);
        let icon_colour = palette::seat_colours(self.seat).letter;
        self.drawing.icon(icons::class(class), emblem, 32., icon_colour);

        let (colour, width) = (format!("{:?}", self.seat), self.free.size.x - 70.);
        let name = name.fitted(width / SMALLEST_NAME).unwrap_or_else(|| colour.clone());
        let style = TextStyle::left(42., self.text).within(width);
        self.drawing.text(&name, left + xy(70., -15.), style);
        let subtitle = if is_to_play {
            format!("{colour} to play")
        } else {
            format!("{colour} {}", class.name())
        };
        let style = TextStyle::left(26., self.muted).within(width);
        self.drawing.text(&subtitle, left + xy(70., 21.), style);
    }

    /// HP, with the most that it can be once some is lost, and the pieces home out of those needed.
    fn hp_and_goal(&mut self) {
        let left = self.next_row(44.);
        let party = &self.position[self.seat];
        let max_hp = self.position.max_hp(self.seat);
        let hp =
            if party.hp == max_hp { max_hp.to_string() } else { format!("{}/{max_hp}", party.hp) };
        let heart = if party.hp <= max_hp / 3 { icons::BROKEN_HEART } else { icons::HEART };
        self.drawing.icon(heart, left + xy(29., 0.), 38., self.muted);
        self.drawing.text(&hp, left + xy(56., 0.), TextStyle::left(NUMBER_SIZE, self.text));

        let right = left + xy(self.free.size.x - 4., 0.);
        let goal = format!("{}/{}", party.home(), self.position.goal());
        self.drawing.icon(icons::HOME, right - xy(80., 0.), 40., self.muted);
        self.drawing.text(&goal, right, TextStyle::right(NUMBER_SIZE, self.text));
    }

    /// The piece that is nearest home, and its steps from there.
    fn steps_to_go(&mut self) {
        let Some((leader, steps)) = leader(self.position, self.seat) else { return };
        let left = self.next_row(46.);
        pieces::draw(self.drawing, leader, left + xy(29., 0.), PIECE_RADIUS);
        let style = TextStyle::left(NUMBER_SIZE, self.text);
        self.drawing.text(&format!("{steps} to go"), left + xy(58., 0.), style);
    }

    fn final_place(&mut self) {
        let mut places = self.position.ranking().into_iter().zip(["Winner", "2nd", "3rd", "4th"]);
        let Some((_, place)) = places.find(|(seat, _)| *seat == self.seat) else { return };
        let left = self.next_row(46.);
        let icon =
            if self.position.winner() == Some(self.seat) { icons::TROPHY } else { icons::FLAG };
        self.drawing.icon(icon, left + xy(29., 0.), 38., self.muted);
        self.drawing.text(place, left + xy(56., 0.), TextStyle::left(NUMBER_SIZE, self.text));
    }

    /// A row of those `candidates` that are in `place`, if any are.
    fn pieces_in(&mut self, title: &str, place: Place, candidates: impl Iterator<Item = PieceId>) {
        const FIRST: f32 = 124.;
        let present: Vec<_> = candidates.filter(|id| self.position[*id].place == place).collect();
        if present.is_empty() {
            return;
        }
        let left = self.next_row(46.);
        self.drawing.text(title, left + xy(8., 0.), TextStyle::left(26., self.muted));
        let offsets = spread(present.len(), 48., self.free.size.x - FIRST - 22.);
        for (piece, x) in present.into_iter().zip(offsets) {
            pieces::draw(self.drawing, piece, left + xy((FIRST + x).round(), 0.), PIECE_RADIUS);
        }
    }

    /// Wraps the badges into the rows that are left. If they do not fit, the last are shortened
    /// first, and then any that still overflow are left out.
    fn badges(&mut self, mut badges: Vec<Badge>) {
        let pitch = BADGE_HEIGHT + BADGE_GAP;
        let area =
            Rect::new(self.free.corner + xy(8., 3.), self.free.size.x - 8., self.free.size.y);
        let max_rows = ((area.size.y + BADGE_GAP) / pitch).max(1.) as usize;
        for index in (0..badges.len()).rev() {
            if wrap(&badges, area.size.x).iter().all(|(row, _)| *row < max_rows) {
                break;
            }
            badges[index] = badges[index].shortened();
        }
        for (badge, (row, x)) in badges.iter().zip(wrap(&badges, area.size.x)) {
            if row < max_rows {
                let left = area.corner + xy(x, row as f32 * pitch + BADGE_HEIGHT / 2.);
                badge.clone().with_colour(self.badge).draw(self.drawing, left, BADGE_HEIGHT);
            }
        }
    }
}

/// The row and the left edge of each badge, when they are wrapped like words to `width`.
fn wrap(badges: &[Badge], width: f32) -> Vec<(usize, f32)> {
    let (mut row, mut x) = (0, 0.);
    let mut places = Vec::new();
    for badge in badges {
        let badge_width = badge.width(BADGE_HEIGHT);
        if x > 0. && x + badge_width > width {
            (row, x) = (row + 1, 0.);
        }
        places.push((row, x));
        x += badge_width + BADGE_GAP;
    }
    places
}

/// The piece on the pathway with the fewest steps to home. A Simulacrum cannot win, so never leads.
fn leader(position: &Position, seat: Seat) -> Option<(PieceId, u8)> {
    (position.on_pathway())
        .filter(|(piece, _)| piece.seat == seat && piece.letter != Letter::S)
        .map(|(piece, space)| (piece, (Seat::DOOR + 1).saturating_sub(seat.progress(space))))
        .min_by_key(|(_, steps)| *steps)
}
