//! A party's panel: who it is, what it has, and who waits in its yard and its prison.

use super::badge::{self, Badge};
use super::{emblem, grid, pieces, yard};
use crate::render::Name;
use crate::render::drawing::{Drawing, TextStyle};
use crate::render::geometry::{Point, Rect, spread, xy};
use crate::render::icons::{self, Icon};
use crate::render::outline::Outline;
use crate::render::palette::{
    self, BROWN, CREAM, CRIMSON, Colour, GOLD, LIGHT_GREY, NAVY, ORANGE, STEEL, SeatColours, WHITE,
};
use crate::rules::{Condition, Letter, Party, PieceId, Place, Position, Post, Rules, Seat, Spell};

/// Whether the panel of the party to play is highlighted. In an animation that would flash.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::render) enum Highlight {
    On,
    Off,
}

const INSET: f32 = 13.;
const SIDE: f32 = 5. * grid::CELL - INSET;
const MARGIN: f32 = 14.;
const INNER: f32 = SIDE - 2. * MARGIN;
const POSTS: [Post; 3] = [Post::Shield, Post::Attack, Post::AntiTank];

/// Panels are upright in every corner. Inside one, all is placed from its top left.
fn rect(seat: Seat) -> Rect {
    let cells = grid::corner(seat, 5).centre();
    let inward = grid::of(seat, 1, 1) - grid::of(seat, 0, 0);
    let corner = cells + inward * (INSET / 2. / grid::CELL) - xy(SIDE, SIDE) * 0.5;
    Rect::new(xy(corner.x.round(), corner.y.round()), SIDE, SIDE)
}

/// Where a piece waits in its yard.
pub(super) fn yard_slot(piece: PieceId) -> Point {
    rect(piece.seat).corner + xy(MARGIN + 34. + f32::from(piece.letter as u8) * 63., 190.)
}

pub(super) fn prison(seat: Seat) -> Rect {
    Rect::new(rect(seat).corner + xy(MARGIN + 172., 228.), INNER - 172., 62.)
}

pub(super) fn tank(seat: Seat, post: Post) -> Point {
    rect(seat).corner + xy(MARGIN + 29. + f32::from(post as u8) * 53., 252.)
}

struct PartyPanel<'a> {
    drawing: &'a mut Drawing,
    position: &'a Position,
    seat: Seat,
    party: &'a Party,
    corner: Point,
    colours: SeatColours,
    text_colour: Colour,
    muted: Colour,
    inset: Colour,
}

pub(super) fn draw(
    drawing: &mut Drawing,
    position: &Position,
    seat: Seat,
    name: &Name,
    highlight: Highlight,
) {
    let (rect, colours, party) = (rect(seat), yard::seat_colours(position, seat), &position[seat]);
    let leads = match position.winner() {
        Some(winner) => winner == seat,
        None => !position.night && position.turn.seat == seat,
    };
    let lit = leads && (highlight == Highlight::On || position.ending.is_some());
    let (background, text_colour, muted, inset) = if lit {
        (CREAM, NAVY, colours.shade, colours.pale)
    } else {
        (colours.deep, WHITE, colours.pale, colours.deep.mix(colours.shade, 0.4))
    };
    drawing.rounded_rect(rect, 14., background);
    let corner = rect.corner;
    let mut panel =
        PartyPanel { drawing, position, seat, party, corner, colours, text_colour, muted, inset };
    panel.heading(name, leads);
    if party.is_playing() {
        panel.health();
        panel.supplies();
        panel.yard_slots();
        panel.tank();
        panel.prison();
        let first = corner + xy(MARGIN + 18., 317.);
        let badges = badges(position.rules(), party);
        if badges.is_empty() {
            drawing.text(
                "No conditions",
                first - xy(14., 0.),
                TextStyle::left(17., inset.mix(muted, 0.45)),
            );
        }
        badge::row(drawing, &badges, (first, xy(1., 0.)), 16., INNER - 40.);
    } else {
        drawing.text("Resigned", rect.centre() + xy(0., 20.), TextStyle::centred(40., LIGHT_GREY));
    }
}

impl PartyPanel<'_> {
    fn at(&self, x: f32, y: f32) -> Point {
        self.corner + xy(MARGIN + x, y)
    }

    fn heading(&mut self, name: &Name, leads: bool) {
        const SMALLEST: f32 = 25.;
        let (class, emblem_centre) = (self.party.sheet.class, self.at(28., 44.));
        emblem::draw(self.drawing, self.seat, emblem_centre, 24.);
        let letter = palette::seat_colours(self.seat).letter;
        self.drawing.icon(icons::class(class), emblem_centre, 30., letter);

        let (colour, max_width) = (format!("{:?}", self.seat), INNER - 68.);
        let name = name.fitted(max_width / SMALLEST).unwrap_or_else(|| colour.clone());
        self.drawing.text(
            &name,
            self.at(68., 31.),
            TextStyle::left(36., self.text_colour).within(max_width),
        );
        let party = format!("{colour} {}", class.name());
        self.drawing.text(&party, self.at(68., 65.), TextStyle::left(19., self.muted).within(140.));

        let flag = Rect::new(self.at(INNER - 104., 51.), 104., 28.);
        if self.position.ending.is_some() && !leads {
            let place = self.position.ranking().iter().position(|seat| *seat == self.seat);
            let place = ["1st", "2nd", "3rd", "4th"][place.unwrap_or(3)];
            self.drawing.text(place, self.at(INNER, 65.), TextStyle::right(24., self.text_colour));
        } else if leads && self.position.ending.is_some() {
            self.drawing.fill_with_border(&Outline::rounded(flag, 14.), GOLD, 2., NAVY);
            self.drawing.icon_and_text(
                icons::TROPHY,
                NAVY,
                "WINS",
                flag.centre(),
                TextStyle::centred(20., NAVY),
            );
        } else if leads {
            self.drawing.rounded_rect(flag, 14., self.colours.main);
            self.drawing.text(
                "TO PLAY",
                flag.centre(),
                TextStyle::centred(20., self.colours.letter),
            );
        }
    }

    fn health(&mut self) {
        let (hp, most) = (self.party.hp, self.position.max_hp(self.seat));
        let wounded = hp <= most / 2;
        let heart = if wounded { ORANGE } else { self.muted };
        self.drawing.icon(icons::HEART, self.at(14., 102.), 30., heart);
        let bar = Rect::new(self.at(34., 93.), INNER - 116., 18.);
        self.drawing.progress_bar(bar, (hp, most), self.colours.main, self.inset);
        let label = format!("{hp}/{most}");
        self.drawing.text(
            &label,
            self.at(INNER, 102.),
            TextStyle::right(26., self.text_colour).within(76.),
        );
    }

    fn supplies(&mut self) {
        let party = self.party;
        let carries = self.position.weapon(self.seat).ammunition.is_some() || party.ammunition > 0;
        let pivotal =
            if party.pivotal_in == 0 { "✓".into() } else { party.pivotal_in.to_string() };
        let supplies: [(Icon, String); 5] = [
            (icons::CARDS, party.cards.to_string()),
            (icons::AMMUNITION, if carries { party.ammunition.to_string() } else { "–".into() }),
            (icons::DEFENCE, self.position.defence(self.seat).to_string()),
            (icons::REACTION, party.reactions.to_string()),
            (icons::PIVOTAL, pivotal),
        ];
        for ((icon, count), x) in supplies.into_iter().zip(spread(5, 66., INNER)) {
            let style = TextStyle::centred(23., self.text_colour).within(28.);
            self.drawing.icon_and_text(icon, self.muted, &count, self.at(x + 26., 137.), style);
        }
    }

    fn yard_slots(&mut self) {
        self.drawing.rounded_rect(Rect::new(self.at(0., 159.), INNER, 62.), 12., self.inset);
        for piece in self.seat.pieces() {
            if self.position[piece].place == Place::Yard {
                pieces::off_pathway(self.drawing, piece, yard_slot(piece), 22.);
            } else if piece.letter != Letter::S {
                let socket = emblem::outline(self.seat, yard_slot(piece), 18.);
                self.drawing.stroke(&socket, 2.5, self.inset.mix(self.muted, 0.3));
            } else {
                let style = TextStyle::centred(17., self.inset.mix(self.muted, 0.45));
                self.drawing.text("Yard", yard_slot(piece) - xy(4., 0.), style);
            }
        }
    }

    fn tank(&mut self) {
        let state = self.party.tank;
        self.drawing.rounded_rect(Rect::new(self.at(0., 228.), 164., 62.), 12., self.inset);
        for post in POSTS {
            let at = tank(self.seat, post);
            if post != state.post {
                self.drawing.icon(
                    icons::post(post),
                    at + xy(0., 7.),
                    26.,
                    self.inset.mix(self.muted, 0.4),
                );
                continue;
            }
            let colour =
                if state.is_ready() { self.text_colour } else { self.inset.mix(self.muted, 0.6) };
            self.drawing.icon(icons::TANK, at - xy(0., 2.), 44., colour);
            let (hp, style) = (state.hp.to_string(), TextStyle::centred(16., self.text_colour));
            self.drawing.icon_and_text(icons::post(post), self.muted, &hp, at + xy(0., 25.), style);
            if state.hp == 0 {
                self.drawing.icon(icons::WRECK, at, 32., ORANGE);
            } else if state.shut_down {
                Badge::new(icons::SHUT_DOWN, STEEL).draw(self.drawing, at + xy(16., -12.), 10.);
            }
        }
    }

    fn prison(&mut self) {
        let cell = prison(self.seat);
        let faint = self.inset.mix(self.muted, 0.2);
        self.drawing.rounded_rect(cell, 12., self.inset);
        for x in spread(7, 20., cell.size.x) {
            let bar = Rect::new(cell.corner + xy(x + 12., 0.), 3., cell.size.y);
            self.drawing.rounded_rect(bar, 0., faint);
        }
        let held: Vec<_> = (Seat::ALL.into_iter().flat_map(Seat::pieces))
            .filter(|piece| self.position[*piece].place == Place::Prison(self.seat))
            .collect();
        if held.is_empty() {
            self.drawing.disc(cell.centre(), 19., self.inset);
            self.drawing.icon(icons::PRISON, cell.centre(), 26., self.inset.mix(self.muted, 0.4));
        }
        let (rows, radius): (&[f32], f32) =
            if held.len() <= 3 { (&[31.], 18.) } else { (&[16., 46.], 11.) };
        let edge = radius + 8.;
        for (row, &y) in held.chunks(held.len().div_ceil(rows.len()).max(1)).zip(rows) {
            let places = spread(row.len(), radius * 2.7, cell.size.x - 2. * edge);
            for (&piece, x) in row.iter().zip(places) {
                pieces::off_pathway(self.drawing, piece, cell.corner + xy(edge + x, y), radius);
            }
        }
    }
}

/// Everything that lies on the party as a whole.
fn badges(rules: Rules, party: &Party) -> Vec<Badge> {
    let mut badges = Badge::conditions(&party.conditions);
    for (badge, condition) in badges.iter_mut().zip(party.conditions.iter()) {
        badge.seat = party.taunted_by.filter(|_| condition == Condition::Taunted);
    }
    badges.extend(party.curses.iter().map(|curse| {
        let turns = curse.turns.map(|turns| turns.to_string()).unwrap_or_default();
        Badge::card(curse.spell).with_note(format!("{}{turns}", pieces::letter(curse.piece)))
    }));
    badges
        .extend(party.mind_breaks.iter().map(|goal| Badge::card(Spell::MindBreak).with_note(goal)));
    if party.exhaustion > 0 {
        let colour =
            if party.exhaustion >= rules.house().exhaustion_most { CRIMSON } else { BROWN };
        badges.push(
            Badge { colour, ..Badge::condition(Condition::Exhausted) }.with_note(party.exhaustion),
        );
    }
    badges.extend(
        party.summon.map(|summon| Badge::card(summon.what.spell()).with_note(summon.turns)),
    );
    badges.extend(party.saved.spell.map(|spell| Badge::card(spell).with_note("!")));
    badges.extend(party.saved.meta.map(|meta| Badge::card(meta).with_note("!")));
    badges
}
