//! The board's special spaces, and looking along it.

use super::shorthand::*;

#[test]
fn each_seat_has_its_special_spaces() {
    let game = Layout::runners(Class::Archer).join(Green).join(Blue).start();
    let with = |feature| {
        Vec::from_iter((0..52).filter(|at| game.position().feature(space(*at)) == Some(feature)))
    };
    assert_eq!(Seat::ALL.map(|seat| seat.space(0).number()), [0, 13, 26, 39]);
    assert_eq!(with(Feature::Start), [0, 13, 26, 39]);
    assert_eq!(with(Feature::Trap), [2, 15, 28, 41]);
    assert_eq!(with(Feature::Artillery), [5, 6, 18, 19, 31, 32, 44, 45]);
    assert_eq!(with(Feature::Star), [8, 21, 34, 47]);
    assert_eq!(with(Feature::Hoop), [10, 23, 36, 49]);
}

#[test]
fn an_empty_seat_keeps_only_its_star() {
    let game = Layout::runners(Class::Archer).start();
    let special = (13..26).filter(|at| game.position().feature(space(*at)).is_some());
    assert_eq!(Vec::from_iter(special), [21]);
}

#[test]
fn a_piece_can_look_along_a_homefield_with_every_space_taken() {
    let mut layout = Layout::runners(Class::Archer).put(RED_A, 10);
    for (number, at) in (1..).zip((0..=9).chain([11, 12, 51])) {
        layout = layout.creature(CreatureId { number, ..ZOMBIE }, at);
    }
    for beside in 6..=9 {
        layout = layout.built(site(StructureKind::Rails, beside));
    }
    let neighbour = CreatureId { number: 10, ..ZOMBIE };
    assert!(layout.start().offers(attack(A, Attack::Punch, neighbour)));
}
