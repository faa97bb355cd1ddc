//! The disc in the middle: the round, and whatever is unusual about the weather and the Annustar.

use super::grid::{MIDDLE, NUMBER_SIZE};
use crate::render::drawing::{Drawing, TextStyle};
use crate::render::geometry::{Point, xy};
use crate::render::icons::{self, Icon};
use crate::render::outline::Outline;
use crate::render::palette::{Colour, GOLD, LIGHT_BLUE, LILAC, NAVY, ORANGE, SLATE, VIOLET, WHITE};
use crate::rules::{Position, Seat, Weather, Wind};

const RADIUS: f32 = 126.;
const ROW_HEIGHT: f32 = 40.;
const WORD_SIZE: f32 = 27.;

/// One line of the disc.
struct Row {
    icon: Option<Icon>,
    text: String,
    size: f32,
    colour: Colour,
}

pub(super) fn draw(drawing: &mut Drawing, position: &Position) {
    if let Some(winner) = position.winner() {
        return draw_winner(drawing, winner, position.round);
    }
    drawing.disc(MIDDLE, RADIUS, if position.night { VIOLET.mix(NAVY, 0.5) } else { SLATE });
    draw_annustar_ring(drawing, position);

    // The disc is widest in the middle, so the longest lines go there.
    let rows = [
        weather(position),
        annustar(position),
        Some(round(position)),
        wind(position),
        interruption(position),
    ];
    let rows: Vec<_> = rows.into_iter().flatten().collect();
    let mut centre = MIDDLE - xy(0., ROW_HEIGHT * (rows.len() - 1) as f32 / 2.);
    for Row { icon, text, size, colour } in rows {
        let style = TextStyle::centred(size, colour).within(208.);
        match icon {
            Some(icon) => drawing.icon_and_text(icon, colour, &text, centre, style),
            None => drawing.text(&text, centre, style),
        }
        centre.y += ROW_HEIGHT;
    }
}

fn round(position: &Position) -> Row {
    let time = if position.night { "Night" } else { "Round" };
    Row { icon: None, text: format!("{time} {}", position.round), size: 42., colour: WHITE }
}

fn weather(position: &Position) -> Option<Row> {
    let text = match position.weather {
        Weather::Clear => return None,
        Weather::Rain => "Rain",
        Weather::Fog => "Fog",
        Weather::Storm => "Storm",
    };
    let icon = Some(icons::weather(position.weather));
    Some(Row { icon, text: text.into(), size: WORD_SIZE, colour: LIGHT_BLUE })
}

fn wind(position: &Position) -> Option<Row> {
    let (text, toward) = match position.wind {
        Wind::Calm => return None,
        Wind::Light(toward) => ("Light wind", toward),
        Wind::Strong(toward) => ("Strong wind", toward),
    };
    let icon = Some(icons::arrow(toward));
    Some(Row { icon, text: text.into(), size: WORD_SIZE - 3., colour: LIGHT_BLUE })
}

/// The rounds that a Breaker's interruption has left.
fn interruption(position: &Position) -> Option<Row> {
    if position.interruption == 0 {
        return None;
    }
    let text = position.interruption.to_string();
    Some(Row { icon: Some(icons::SHUT_DOWN), text, size: NUMBER_SIZE, colour: GOLD })
}

/// What the Annustar's damage means for the players, once it is close to breaking.
fn annustar(position: &Position) -> Option<Row> {
    let text = if position.annustar >= position.rules().book().annustar_limit {
        "Disaster tonight"
    } else if is_close_to_breaking(position) {
        "Disaster soon"
    } else {
        return None;
    };
    Some(Row { icon: None, text: text.into(), size: WORD_SIZE, colour: annustar_colour(position) })
}

/// Whether the Annustar's damage is in the last quarter before its limit.
fn is_close_to_breaking(position: &Position) -> bool {
    let limit = position.rules().book().annustar_limit;
    position.annustar >= limit - limit / 4
}

fn annustar_colour(position: &Position) -> Colour {
    if is_close_to_breaking(position) { ORANGE.mix(WHITE, 0.5) } else { LILAC }
}

/// An arc around the disc, which closes when the Annustar breaks.
fn draw_annustar_ring(drawing: &mut Drawing, position: &Position) {
    const SEGMENTS_PER_POINT: u16 = 4;
    if position.annustar == 0 {
        return;
    }
    let whole = u16::from(position.rules().book().annustar_limit) * SEGMENTS_PER_POINT;
    let points: Vec<_> = (0..=u16::from(position.annustar) * SEGMENTS_PER_POINT)
        .map(|index| MIDDLE + Point::bearing(f32::from(index) / f32::from(whole)) * (RADIUS - 3.))
        .collect();
    drawing.stroke(&Outline::line(&points), 9., annustar_colour(position));
}

fn draw_winner(drawing: &mut Drawing, winner: Seat, round: u16) {
    let row = |y: f32| MIDDLE + xy(0., y);
    drawing.disc(MIDDLE, RADIUS, GOLD);
    drawing.icon(icons::TROPHY, row(-62.), 88., NAVY);
    drawing.text(&format!("{winner:?} wins"), row(10.), TextStyle::centred(44., NAVY).within(226.));
    drawing.text(&format!("round {round}"), row(56.), TextStyle::centred(NUMBER_SIZE, NAVY));
}
