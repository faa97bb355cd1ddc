use Direction::{Backward, Forward};
use Seat::{Blue, Green, Red, Yellow};

use super::*;

const DIAGRAM: &str = "
 .  .  .  .  .  . 10 11 12  .  .  .  .  .  .
 .  .  .  .  .  .  9  . 13  .  .  .  .  .  .
 .  .  .  .  .  .  8  . 14  .  .  .  .  .  .
 .  .  .  .  .  .  7  . 15  .  .  .  .  .  .
 .  .  .  .  .  .  6  . 16  .  .  .  .  .  .
 .  .  .  .  .  .  5  . 17  .  .  .  .  .  .
51  0  1  2  3  4  .  .  . 18 19 20 21 22 23
50  .  .  .  .  .  .  .  .  .  .  .  .  . 24
49 48 47 46 45 44  .  .  . 30 29 28 27 26 25
 .  .  .  .  .  . 43  . 31  .  .  .  .  .  .
 .  .  .  .  .  . 42  . 32  .  .  .  .  .  .
 .  .  .  .  .  . 41  . 33  .  .  .  .  .  .
 .  .  .  .  .  . 40  . 34  .  .  .  .  .  .
 .  .  .  .  .  . 39  . 35  .  .  .  .  .  .
 .  .  .  .  .  . 38 37 36  .  .  .  .  .  .";

/// The columns and rows from one cell to another.
fn offset(from: Cell, to: Cell) -> (i16, i16) {
    (i16::from(to.column) - i16::from(from.column), i16::from(to.row) - i16::from(from.row))
}

#[test]
fn every_space_lies_where_the_diagram_has_it() {
    let words: Vec<_> = DIAGRAM.split_whitespace().collect();
    for space in Space::all() {
        let Cell { column, row } = space.cell();
        assert_eq!(words[usize::from(row) * 15 + usize::from(column)], space.to_string());
    }
    assert_eq!((Space::all().count(), Space::new(52)), (52, None));
}

#[test]
fn corners_divides_and_homefields_are_where_the_diagram_has_them() {
    let numbers = |wanted: fn(Space) -> bool| {
        Vec::from_iter(Space::all().filter(|space| wanted(*space)).map(Space::number))
    };
    assert_eq!(numbers(Space::is_corner), [10, 12, 23, 25, 36, 38, 49, 51]);
    assert_eq!(numbers(|space| space.faces_divide(Forward)), [4, 17, 30, 43]);
    assert_eq!(numbers(|space| space.faces_divide(Backward)), [5, 18, 31, 44]);
    assert_eq!(numbers(|space| Green.homefield(space)), Vec::from_iter(12..=23));
    assert_eq!(numbers(|space| Red.homefield(space)), Vec::from_iter((0..=10).chain([51])));
}

#[test]
fn a_straight_goes_on_for_as_long_as_the_diagram_does() {
    for from in Space::all() {
        for way in [Forward, Backward] {
            let (x, y) = offset(from.cell(), from.step(way).cell());
            let in_line = |n: &u8| {
                let far = i16::from(*n);
                x * y == 0 && offset(from.cell(), from.steps(way, *n).cell()) == (x * far, y * far)
            };
            let line: Vec<_> = (1..).take_while(in_line).map(|n| from.steps(way, n)).collect();
            assert_eq!(from.straight(way).collect::<Vec<_>>(), line, "{from} {way:?}");
            let heading = match (x, y) {
                (0, -1) => Compass::North,
                (1, 0) => Compass::East,
                (0, 1) => Compass::South,
                (-1, 0) => Compass::West,
                _ => continue,
            };
            assert_eq!(from.heading(way), heading, "{from} {way:?}");
        }
    }
}

#[test]
fn eight_structure_spaces_lie_inside_each_yard_beside_the_pathway() {
    for (seat, left, top) in [(Red, 0, 0), (Green, 9, 0), (Yellow, 9, 9), (Blue, 0, 9)] {
        let beside: Vec<_> = seat.plots().map(|plot| seat.progress(plot.beside())).collect();
        assert_eq!(beside, [0, 1, 2, 3, 6, 7, 8, 9]);
        for plot in seat.plots() {
            let (cell, (x, y)) = (plot.cell(), offset(plot.cell(), plot.beside().cell()));
            assert!((left..left + 6).contains(&cell.column) && (top..top + 6).contains(&cell.row));
            assert_eq!((x.abs() + y.abs(), plot.owner()), (1, seat));
        }
    }
}

#[test]
fn a_space_or_a_plot_is_stored_as_its_number_and_only_a_real_one_loads() {
    let (space, plot) = (Space(51), Plot(Space(3)));
    assert_eq!(serde_json::to_string(&(space, plot)).unwrap(), "[51,3]");
    assert_eq!(serde_json::from_str("[51,3]").ok(), Some((space, plot)));
    assert!(serde_json::from_str::<Space>("52").is_err());
    assert!(serde_json::from_str::<Plot>("4").is_err());
}
