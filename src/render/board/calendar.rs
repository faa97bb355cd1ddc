//! What all parties share: the calendar round the edge, and the dial in the middle.

use super::grid::{self, FRAME, MIDDLE, SIDE};
use crate::render::drawing::{Drawing, TextStyle};
use crate::render::geometry::{Point, Rect, xy};
use crate::render::icons;
use crate::render::outline::Outline;
use crate::render::palette::{
    CREAM, Colour, GOLD, LIGHT_BLUE, LIGHT_GREY, LILAC, NAVY, ORANGE, SAND, SLATE, STEEL, VIOLET,
    WHITE,
};
use crate::rules::{Position, Seat, Weather, Wind};

/// The radius of the dial, within its ring.
const STATUS_RADIUS: f32 = grid::CELL * 1.5 - 21.;

/// The days run clockwise from the top left, a quarter of them along each side.
pub(super) fn calendar(drawing: &mut Drawing, position: &Position) {
    let calendar = &position.rules().house().calendar;
    let per_side = calendar.days.div_ceil(4);
    let pitch = (SIDE as f32 - 2. * FRAME) / f32::from(per_side);
    for day in 1..=calendar.days {
        let turned = |step: Point| (0..(day - 1) / per_side).fold(step, |step, _| step.right());
        let along = (f32::from((day - 1) % per_side) + 0.5) * pitch + FRAME;
        let centre = MIDDLE + turned(xy(along, FRAME / 2.) - MIDDLE);
        let half = turned(xy(pitch / 2. - 3., 12.));
        let today = day == position.day;
        let (rounded_rect, text_colour) = if today { (CREAM, NAVY) } else { (SLATE, LIGHT_GREY) };
        drawing.rounded_rect(Rect::between(centre - half, centre + half), 12., rounded_rect);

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
        drawing.text(&label, at, TextStyle::centred(16., text_colour));
        if let Some((icon, colour)) = sign {
            let reach = if today && !is_upright { 2. } else { 1. };
            drawing.icon(icon, centre + step * reach, 20., if today { NAVY } else { colour });
        }
    }
}

fn tint(weather: Weather) -> Colour {
    match weather {
        Weather::Clear | Weather::Storm => GOLD,
        Weather::Rain => LIGHT_BLUE,
        Weather::Fog => LIGHT_GREY,
    }
}

/// The round, the weather and the wind, within a ring that fills as the Annustar is damaged.
pub(super) fn status_disc(drawing: &mut Drawing, position: &Position) {
    let limit = position.rules().book().annustar_limit;
    let glow = if position.annustar >= limit - limit / 4 { ORANGE.mix(GOLD, 0.3) } else { LILAC };
    for notch in 0..limit {
        let at = |share: f32, inward: f32| {
            let turns = (f32::from(notch) + share) / f32::from(limit);
            MIDDLE + Point::bearing(turns) * (STATUS_RADIUS + 17. - inward)
        };
        let corners = [at(0.06, 0.), at(0.94, 0.), at(0.94, 12.), at(0.06, 12.)];
        let colour = if notch < position.annustar { glow } else { SLATE.mix(STEEL, 0.3) };
        drawing.fill(&Outline::polygon(&corners, 3.), colour);
    }
    if let Some(winner) = position.winner() {
        return winner_disc(drawing, winner, position.round);
    }

    let (background, time) =
        if position.night { (VIOLET.mix(NAVY, 0.45), "Night") } else { (SLATE, "Round") };
    drawing.disc(MIDDLE, STATUS_RADIUS, background);
    let damage = format!("{}/{limit}", position.annustar);
    drawing.icon_and_text(icons::ANNUSTAR, glow, &damage, row(-57.), TextStyle::centred(19., glow));
    let round = format!("{time} {}", position.round);
    drawing.text(&round, row(-21.), TextStyle::centred(32., WHITE).within(150.));
    let (weather, name) = (position.weather, format!("{:?}", position.weather));
    drawing.icon_and_text(icons::weather(weather), tint(weather), &name, row(13.), small());
    wind(drawing, position.wind, row(39.));
    if position.interruption > 0 {
        let rounds = position.interruption.to_string();
        drawing.icon_and_text(
            icons::SHUT_DOWN,
            GOLD,
            &rounds,
            row(66.),
            TextStyle::centred(17., GOLD),
        );
    }
}

fn row(down: f32) -> Point {
    MIDDLE + xy(0., down)
}

fn small() -> TextStyle {
    TextStyle::centred(19., CREAM)
}

fn wind(drawing: &mut Drawing, wind: Wind, centre: Point) {
    let (strength, toward) = match wind {
        Wind::Calm => {
            return drawing.icon_and_text(icons::WIND, LIGHT_BLUE, "Calm", centre, small());
        }
        Wind::Light(toward) => ("Light", toward),
        Wind::Strong(toward) => ("Strong", toward),
    };
    drawing.icon_and_text(icons::WIND, LIGHT_BLUE, strength, centre - xy(11., 0.), small());
    let (at, heading) = (centre + xy(50., 0.), Point::toward(toward));
    drawing.stroke(&Outline::line(&[at - heading * 8., at]), 4., LIGHT_BLUE);
    drawing.fill(&Outline::arrowhead(at + heading * 11., heading, 12., 16.), LIGHT_BLUE);
}

/// Takes the dial's place once the game is over.
fn winner_disc(drawing: &mut Drawing, winner: Seat, round: u16) {
    drawing.disc(MIDDLE, STATUS_RADIUS, GOLD);
    drawing.icon(icons::TROPHY, row(-34.), 76., NAVY);
    drawing.text(&format!("{winner:?} wins"), row(23.), TextStyle::centred(28., NAVY).within(150.));
    drawing.text(
        &format!("in round {round}"),
        row(52.),
        TextStyle::centred(17., NAVY).within(110.),
    );
}
