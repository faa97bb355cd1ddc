//! The basketball, the calendar, the weather and the wind.

use super::*;

#[test]
fn two_20s_drop_a_basketball_on_the_hoop_that_a_d4_names() {
    let hoops = [(RED_A, 10), (RED_B, 36), (RED_C, 23), (YELLOW_A, 49)];
    let court = || {
        let layout = last_turn().join(Green).join(Blue).turn_of(Blue).put(Blue.piece(D), 42);
        hoops.into_iter().fold(layout, |layout, (piece, at)| layout.put(piece, at))
    };
    for (face, (hit, _)) in (1..).zip(hoops) {
        let (game, _) = night(court(), &[20, 20, face, 1, 1]);
        for (piece, _) in hoops {
            assert_eq!(game[piece].place == Place::Yard, piece == hit);
        }
    }
    let (game, _) = night(court(), &[20, 19, 1, 1]);
    assert!(hoops.into_iter().all(|(piece, at)| game.at(piece) == Some(at)));
}

#[test]
fn an_empty_seat_has_no_hoop() {
    let (game, _) = night(last_turn().put(RED_A, 23), &[20, 20, 3, 1, 1]);
    assert_eq!(game.at(RED_A), Some(23));
}

#[test]
fn the_calendar_loops_by_a_d4_sets_the_weather_and_supplies_on_the_way() {
    for (from, face) in (1..=28).flat_map(|day| (1..=4).map(move |face| (day, face))) {
        let (game, _) = night(last_turn().with(|position| position.day = from), &[1, 1, face, 1]);
        let day = if from + face > 28 { from + face - 28 } else { from + face };
        let weather = match day {
            4 | 5 | 16 | 17 => Weather::Rain,
            10 | 11 | 23 | 24 => Weather::Fog,
            12 | 26 => Weather::Storm,
            _ => Weather::Clear,
        };
        assert_eq!((game.position().day, game.position().weather), (day, weather));
        let supplied = from % 7 + face >= 7;
        assert_eq!(game[Red].ammunition, if supplied { 8 } else { 5 }, "{from} + {face}");
    }
}

#[test]
fn rain_and_storms_put_every_fire_out() {
    for (eve, burns) in [(1, true), (3, false), (11, false)] {
        let bonfire = Summon { what: Summoned::Bonfire(space(14)), turns: 3 };
        let layout = last_turn().put(RED_A, 12).with_condition(RED_A, Condition::OnFire, 2);
        let layout = layout.with(|p| (p.day, p[Red].summon) = (eve, Some(bonfire)));
        let (game, _) = night(layout, &QUIET_NIGHT);
        assert_eq!(
            (game[RED_A].has(Condition::OnFire), game[Red].summon.is_some()),
            (burns, burns)
        );
    }
}

#[test]
fn a_d20_sets_the_wind() {
    use Compass::*;
    let sides = [North, North, East, East, West, West, South, South];
    let table =
        [[Wind::Calm; 4].as_slice(), &sides.map(Wind::Light), &sides.map(Wind::Strong)].concat();
    for (face, wind) in (1..=20).zip(table) {
        assert_eq!(night(last_turn(), &[1, 1, 1, face]).0.position().wind, wind);
    }
}
