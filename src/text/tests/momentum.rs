//! How the second edition's momentum is worded.

use super::wording::space;
use crate::rules::{
    Attack, Choice, Class, Format, Game, Letter, Orders, Place, Policy, Position, Rules, Scenario,
    Seat, Spell,
};
use crate::text::*;

use Letter::A;
use Seat::{Green, Red};

/// Red's turn, with its A on 5 facing Green's A on 8, and a 2 as the next die.
fn duel(momentum: u8) -> Game {
    let rules = Rules::of_edition(2).unwrap();
    let archer = rules.ready_made(Class::Archer);
    let mut position =
        Position::opening_with_rules(rules, Format::Full, &[(Red, archer), (Green, archer)]);
    position[Red.piece(A)].place = Place::Pathway(space(5));
    position[Green.piece(A)].place = Place::Pathway(space(8));
    position[Red].momentum = momentum;
    let mut scenario = Scenario::new(position);
    scenario.draws = vec![Spell::Counterspell.into(), Spell::Shield.into()];
    scenario.orders = scenario.orders.map(|_, _| Orders::all(Policy::Never));
    let mut game = scenario.start().unwrap().0;
    game.dice_mut().script(vec![2]);
    game
}

#[test]
fn a_typed_letter_means_the_plain_move_and_a_dash_is_found_by_its_name() {
    let mut game = duel(4);
    game.apply(Red, Choice::Roll).unwrap();
    let view = game.view(Red);
    assert_eq!(label(view, Choice::Dash(A)).title, "Dash A to 11");
    assert_eq!(find(view, "a", &view.choices()), [Choice::Move(A)]);
    assert_eq!(find(view, "dash a", &view.choices()), [Choice::Dash(A)]);
    assert!(find(view, "", &view.choices()).contains(&Choice::Dash(A)));
    assert_eq!(
        dash_offer(view).unwrap(),
        "A dash adds your 4 momentum to the roll, and spends it."
    );
}

#[test]
fn an_attack_says_what_it_earns_unless_the_momentum_is_full() {
    let shot = Choice::Attack { by: A, with: Attack::Weapon, target: Green.piece(A).into() };
    let odds = |momentum| explain(duel(momentum).view(Red), shot).odds;
    assert!(odds(0).ends_with("The damage becomes your momentum."), "{}", odds(0));
    assert!(odds(12).ends_with("Your momentum is full, so this earns none."), "{}", odds(12));
}
