//! A party's panel: who it is, what it has, and who waits in its yard and its prison.

use super::badge::{self, Badge};
use super::{Spotlight, grid, token, yard};
use crate::render::Name;
use crate::render::geometry::{Area, Point, spread, xy};
use crate::render::icons::{self, Icon};
use crate::render::outline::Outline;
use crate::render::palette::{
    self, BLOOD, Colour, FLAME, GOLD, INK, Livery, MIST, PAPER, SEPIA, STEEL, WHITE,
};
use crate::render::scene::{Scene, Type};
use crate::rules::{Condition, Letter, Party, PieceId, Place, Position, Post, Rules, Seat, Spell};

const INSET: f32 = 13.;
const SIDE: f32 = 5. * grid::CELL - INSET;
const MARGIN: f32 = 14.;
const INNER: f32 = SIDE - 2. * MARGIN;
const POSTS: [Post; 3] = [Post::Shield, Post::Attack, Post::AntiTank];

/// Panels are upright in every corner. Inside one, all is placed from its top left.
fn area(seat: Seat) -> Area {
    let cells = grid::corner(seat, 5).centre();
    let inward = grid::of(seat, 1, 1) - grid::of(seat, 0, 0);
    let corner = cells + inward * (INSET / 2. / grid::CELL) - xy(SIDE, SIDE) * 0.5;
    Area::new(xy(corner.x.round(), corner.y.round()), SIDE, SIDE)
}

/// Where a piece waits in its yard.
pub(super) fn berth(piece: PieceId) -> Point {
    area(piece.seat).corner + xy(MARGIN + 34. + f32::from(piece.letter as u8) * 63., 190.)
}

pub(super) fn prison(seat: Seat) -> Area {
    Area::new(area(seat).corner + xy(MARGIN + 172., 228.), INNER - 172., 62.)
}

pub(super) fn tank(seat: Seat, post: Post) -> Point {
    area(seat).corner + xy(MARGIN + 29. + f32::from(post as u8) * 53., 252.)
}

struct Panel<'a> {
    scene: &'a mut Scene,
    position: &'a Position,
    seat: Seat,
    party: &'a Party,
    corner: Point,
    livery: Livery,
    ink: Colour,
    quiet: Colour,
    well: Colour,
}

pub(super) fn draw(
    scene: &mut Scene,
    position: &Position,
    seat: Seat,
    name: &Name,
    spotlight: Spotlight,
) {
    let (area, livery, party) = (area(seat), yard::livery(position, seat), &position[seat]);
    let leads = match position.winner() {
        Some(winner) => winner == seat,
        None => !position.night && position.turn.seat == seat,
    };
    let lit = leads && (spotlight == Spotlight::On || position.ending.is_some());
    let (ground, ink, quiet, well) = if lit {
        (PAPER, INK, livery.shade, livery.pale)
    } else {
        (livery.deep, WHITE, livery.pale, livery.deep.mix(livery.shade, 0.4))
    };
    scene.plate(area, 14., ground);
    let corner = area.corner;
    let mut panel = Panel { scene, position, seat, party, corner, livery, ink, quiet, well };
    panel.heading(name, leads);
    if party.is_playing() {
        panel.health();
        panel.supplies();
        panel.berths();
        panel.tank();
        panel.prison();
        let first = corner + xy(MARGIN + 18., 317.);
        let badges = badges(position.rules(), party);
        if badges.is_empty() {
            scene.text(
                "No conditions",
                first - xy(14., 0.),
                Type::left(17., well.mix(quiet, 0.45)),
            );
        }
        badge::row(scene, &badges, (first, xy(1., 0.)), 16., INNER - 40.);
    } else {
        scene.text("Resigned", area.centre() + xy(0., 20.), Type::centred(40., MIST));
    }
}

impl Panel<'_> {
    fn at(&self, x: f32, y: f32) -> Point {
        self.corner + xy(MARGIN + x, y)
    }

    fn heading(&mut self, name: &Name, leads: bool) {
        const SMALLEST: f32 = 25.;
        let (class, crest) = (self.party.sheet.class, self.at(28., 44.));
        token::emblem(self.scene, self.seat, crest, 24.);
        let letter = palette::livery(self.seat).letter;
        self.scene.icon(icons::class(class), crest, 30., letter);

        let (colour, room) = (format!("{:?}", self.seat), INNER - 68.);
        let name = name.fitted(room / SMALLEST).unwrap_or_else(|| colour.clone());
        self.scene.text(&name, self.at(68., 31.), Type::left(36., self.ink).within(room));
        let party = format!("{colour} {}", class.name());
        self.scene.text(&party, self.at(68., 65.), Type::left(19., self.quiet).within(140.));

        let flag = Area::new(self.at(INNER - 104., 51.), 104., 28.);
        if self.position.ending.is_some() && !leads {
            let place = self.position.ranking().iter().position(|seat| *seat == self.seat);
            let place = ["1st", "2nd", "3rd", "4th"][place.unwrap_or(3)];
            self.scene.text(place, self.at(INNER, 65.), Type::right(24., self.ink));
        } else if leads && self.position.ending.is_some() {
            self.scene.rimmed(&Outline::rounded(flag, 14.), GOLD, 2., INK);
            self.scene.caption(icons::TROPHY, INK, "WINS", flag.centre(), Type::centred(20., INK));
        } else if leads {
            self.scene.plate(flag, 14., self.livery.main);
            self.scene.text("TO PLAY", flag.centre(), Type::centred(20., self.livery.letter));
        }
    }

    fn health(&mut self) {
        let (hp, most) = (self.party.hp, self.position.max_hp(self.seat));
        let wounded = hp <= most / 2;
        let heart = if wounded { FLAME } else { self.quiet };
        self.scene.icon(icons::HEART, self.at(14., 102.), 30., heart);
        let bar = Area::new(self.at(34., 93.), INNER - 116., 18.);
        self.scene.gauge(bar, (hp, most), self.livery.main, self.well);
        let label = format!("{hp}/{most}");
        self.scene.text(&label, self.at(INNER, 102.), Type::right(26., self.ink).within(76.));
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
            let style = Type::centred(23., self.ink).within(28.);
            self.scene.caption(icon, self.quiet, &count, self.at(x + 26., 137.), style);
        }
    }

    fn berths(&mut self) {
        self.scene.plate(Area::new(self.at(0., 159.), INNER, 62.), 12., self.well);
        for piece in self.seat.pieces() {
            if self.position[piece].place == Place::Yard {
                token::resting(self.scene, piece, berth(piece), 22.);
            } else if piece.letter != Letter::S {
                let socket = token::shape(self.seat, berth(piece), 18.);
                self.scene.stroke(&socket, 2.5, self.well.mix(self.quiet, 0.3));
            } else {
                let style = Type::centred(17., self.well.mix(self.quiet, 0.45));
                self.scene.text("Yard", berth(piece) - xy(4., 0.), style);
            }
        }
    }

    fn tank(&mut self) {
        let state = self.party.tank;
        self.scene.plate(Area::new(self.at(0., 228.), 164., 62.), 12., self.well);
        for post in POSTS {
            let at = tank(self.seat, post);
            if post != state.post {
                self.scene.icon(
                    icons::post(post),
                    at + xy(0., 7.),
                    26.,
                    self.well.mix(self.quiet, 0.4),
                );
                continue;
            }
            let colour = if state.is_ready() { self.ink } else { self.well.mix(self.quiet, 0.6) };
            self.scene.icon(icons::TANK, at - xy(0., 2.), 44., colour);
            let (hp, style) = (state.hp.to_string(), Type::centred(16., self.ink));
            self.scene.caption(icons::post(post), self.quiet, &hp, at + xy(0., 25.), style);
            if state.hp == 0 {
                self.scene.icon(icons::WRECK, at, 32., FLAME);
            } else if state.shut_down {
                Badge::new(icons::SHUT_DOWN, STEEL).draw(self.scene, at + xy(16., -12.), 10.);
            }
        }
    }

    fn prison(&mut self) {
        let cell = prison(self.seat);
        let faint = self.well.mix(self.quiet, 0.2);
        self.scene.plate(cell, 12., self.well);
        for x in spread(7, 20., cell.size.x) {
            let bar = Area::new(cell.corner + xy(x + 12., 0.), 3., cell.size.y);
            self.scene.plate(bar, 0., faint);
        }
        let held: Vec<_> = (Seat::ALL.into_iter().flat_map(Seat::pieces))
            .filter(|piece| self.position[*piece].place == Place::Prison(self.seat))
            .collect();
        if held.is_empty() {
            self.scene.disc(cell.centre(), 19., self.well);
            self.scene.icon(icons::PRISON, cell.centre(), 26., self.well.mix(self.quiet, 0.4));
        }
        let (rows, radius): (&[f32], f32) =
            if held.len() <= 3 { (&[31.], 18.) } else { (&[16., 46.], 11.) };
        let edge = radius + 8.;
        for (row, &y) in held.chunks(held.len().div_ceil(rows.len()).max(1)).zip(rows) {
            let places = spread(row.len(), radius * 2.7, cell.size.x - 2. * edge);
            for (&piece, x) in row.iter().zip(places) {
                token::resting(self.scene, piece, cell.corner + xy(edge + x, y), radius);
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
        Badge::card(curse.spell).noting(format!("{}{turns}", token::letter(curse.piece)))
    }));
    badges.extend(party.mind_breaks.iter().map(|goal| Badge::card(Spell::MindBreak).noting(goal)));
    if party.exhaustion > 0 {
        let colour = if party.exhaustion >= rules.house().exhaustion_most { BLOOD } else { SEPIA };
        badges.push(
            Badge { colour, ..Badge::condition(Condition::Exhausted) }.noting(party.exhaustion),
        );
    }
    badges.extend(party.summon.map(|summon| Badge::card(summon.what.spell()).noting(summon.turns)));
    badges.extend(party.saved.spell.map(|spell| Badge::card(spell).noting("!")));
    badges.extend(party.saved.meta.map(|meta| Badge::card(meta).noting("!")));
    badges
}
