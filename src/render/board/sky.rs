//! What all parties share: the calendar round the edge, and the dial in the middle.

use super::grid::{self, FRAME, MIDDLE, SIDE};
use crate::render::geometry::{Area, Point, xy};
use crate::render::icons;
use crate::render::outline::Outline;
use crate::render::palette::{
    Colour, FLAME, GOLD, INK, LILAC, MIST, PAPER, SAND, SKY, SLATE, STEEL, VIOLET, WHITE,
};
use crate::render::scene::{Scene, Type};
use crate::rules::{Position, Seat, Weather, Wind};

/// The radius of the dial, within its ring.
const DIAL: f32 = grid::CELL * 1.5 - 21.;

/// The days run clockwise from the top left, a quarter of them along each side.
pub(super) fn calendar(scene: &mut Scene, position: &Position) {
    let calendar = &position.rules().house().calendar;
    let per_side = calendar.days.div_ceil(4);
    let pitch = (SIDE as f32 - 2. * FRAME) / f32::from(per_side);
    for day in 1..=calendar.days {
        let turned = |step: Point| (0..(day - 1) / per_side).fold(step, |step, _| step.right());
        let along = (f32::from((day - 1) % per_side) + 0.5) * pitch + FRAME;
        let centre = MIDDLE + turned(xy(along, FRAME / 2.) - MIDDLE);
        let half = turned(xy(pitch / 2. - 3., 12.));
        let today = day == position.day;
        let (plate, ink) = if today { (PAPER, INK) } else { (SLATE, MIST) };
        scene.plate(Area::between(centre - half, centre + half), 12., plate);

        let weather = Weather::on(position.rules(), day);
        let sign = if calendar.supply.contains(&day) {
            Some((icons::SUPPLY, SAND))
        } else {
            (weather != Weather::Clear).then(|| (icons::weather(weather), tint(weather)))
        };
        let is_upright = half.y.abs() > half.x.abs();
        let step = if is_upright { xy(0., 13.) } else { xy(if today { 16. } else { 13. }, 0.) };
        let label = if today && !is_upright { format!("Day {day}") } else { day.to_string() };
        let at = if sign.is_some() { centre - step } else { centre };
        scene.text(&label, at, Type::centred(16., ink));
        if let Some((icon, colour)) = sign {
            let reach = if today && !is_upright { 2. } else { 1. };
            scene.icon(icon, centre + step * reach, 20., if today { INK } else { colour });
        }
    }
}

fn tint(weather: Weather) -> Colour {
    match weather {
        Weather::Clear | Weather::Storm => GOLD,
        Weather::Rain => SKY,
        Weather::Fog => MIST,
    }
}

/// The round, the weather and the wind, within a ring that fills as the Annustar is damaged.
pub(super) fn dial(scene: &mut Scene, position: &Position) {
    let limit = position.rules().book().annustar_limit;
    let glow = if position.annustar >= limit - limit / 4 { FLAME.mix(GOLD, 0.3) } else { LILAC };
    for notch in 0..limit {
        let at = |share: f32, inward: f32| {
            let turns = (f32::from(notch) + share) / f32::from(limit);
            MIDDLE + Point::bearing(turns) * (DIAL + 17. - inward)
        };
        let corners = [at(0.06, 0.), at(0.94, 0.), at(0.94, 12.), at(0.06, 12.)];
        let colour = if notch < position.annustar { glow } else { SLATE.mix(STEEL, 0.3) };
        scene.fill(&Outline::polygon(&corners, 3.), colour);
    }
    if let Some(winner) = position.winner() {
        return medal(scene, winner, position.round);
    }

    let (ground, time) =
        if position.night { (VIOLET.mix(INK, 0.45), "Night") } else { (SLATE, "Round") };
    scene.disc(MIDDLE, DIAL, ground);
    let damage = format!("{}/{limit}", position.annustar);
    scene.caption(icons::ANNUSTAR, glow, &damage, row(-57.), Type::centred(19., glow));
    let round = format!("{time} {}", position.round);
    scene.text(&round, row(-21.), Type::centred(32., WHITE).within(150.));
    let (weather, name) = (position.weather, format!("{:?}", position.weather));
    scene.caption(icons::weather(weather), tint(weather), &name, row(13.), small());
    wind(scene, position.wind, row(39.));
    if position.interruption > 0 {
        let rounds = position.interruption.to_string();
        scene.caption(icons::SHUT_DOWN, GOLD, &rounds, row(66.), Type::centred(17., GOLD));
    }
}

fn row(down: f32) -> Point {
    MIDDLE + xy(0., down)
}

fn small() -> Type {
    Type::centred(19., PAPER)
}

fn wind(scene: &mut Scene, wind: Wind, centre: Point) {
    let (strength, toward) = match wind {
        Wind::Calm => return scene.caption(icons::WIND, SKY, "Calm", centre, small()),
        Wind::Light(toward) => ("Light", toward),
        Wind::Strong(toward) => ("Strong", toward),
    };
    scene.caption(icons::WIND, SKY, strength, centre - xy(11., 0.), small());
    let (at, heading) = (centre + xy(50., 0.), Point::toward(toward));
    scene.stroke(&Outline::line(&[at - heading * 8., at]), 4., SKY);
    scene.fill(&Outline::arrowhead(at + heading * 11., heading, 12., 16.), SKY);
}

/// Takes the dial's place once the game is over.
fn medal(scene: &mut Scene, winner: Seat, round: u16) {
    scene.disc(MIDDLE, DIAL, GOLD);
    scene.icon(icons::TROPHY, row(-34.), 76., INK);
    scene.text(&format!("{winner:?} wins"), row(23.), Type::centred(28., INK).within(150.));
    scene.text(&format!("in round {round}"), row(52.), Type::centred(17., INK).within(110.));
}
