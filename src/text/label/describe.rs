//! The name of each choice, and what it does.

use super::phrases::{leads_to, location, timing};
use super::{Label, answer, build, spell};
use crate::rules::{
    Ambush, Attack, Card, Choice, Condition, Entity, Feature, Landing, Letter, NightAction,
    Pivotal, Place, Position, Prompt, Rules, Seat, Space, Stance, TankMove, View,
};
use crate::text::names::{self, Named, kept, name_of};
use crate::text::numbers;
use crate::text::prose::{capital, commas, count, fits};

/// A label with no odds in it.
pub fn describe(view: View<'_>, choice: Choice) -> Label {
    let (seat, party) = (view.seat(), view.party());
    match choice {
        Choice::Roll => Label::new("Roll", "Pass whatever is left of your turn, and roll to move."),
        Choice::Turn(letter) => Label::new(
            format!(
                "Turn {} to face {}",
                letter.name(),
                party.pieces[letter].facing.reversed().name()
            ),
            "Free. A piece tackles and strikes back only the way that it faces.",
        ),
        Choice::DropProne(letter) => Label::new(
            format!("Drop {} prone", letter.name()),
            "Free. Harder to hit from afar and easier up close. Its next move is halved.",
        ),
        Choice::Discard(card) => Label::new(
            format!("Discard {}", card.name()),
            "Free. Makes room in your hand for a later draw.",
        ),
        Choice::Pivotal(pivotal) => pivotal_moment(view, pivotal),
        Choice::Attack { by, with, target } => attack(view, by, with, target),
        Choice::RunningPunch => Label::new(
            "Running punch",
            "If this turn's roll can end just behind an enemy, hit it for spaces moved + Attack.",
        ),
        Choice::Struggle(letter) => Label::new(
            format!("{}: Struggle free", letter.name()),
            "Ends the grapple or the trap's hold. Out of a grapple, a 6 earns a free attack.",
        ),
        Choice::Stance(stance) => Label::new(stance.name(), stance_effect(view.rules(), stance)),
        Choice::Taunt { by, target } => Label::new(
            format!("{}: Taunt {}", by.name(), name_of(target)),
            "For a turn the loser casts nothing, and its action can only attack the winner.",
        ),
        Choice::Revive { by, target } => Label::new(
            format!("{}: Revive {}", by.name(), target.name()),
            "It wakes prone, so its next move is halved.",
        ),
        Choice::Cast(cast) => {
            Label::new(spell::title(view, cast), cast.spell.info(view.rules()).text.as_str())
        }
        Choice::Fortify { site, overtime } => build::fortify(view, site, overtime),
        Choice::Fire(target) => {
            let site = view.prompt().and_then(|prompt| view.position().site_in_hand(seat, prompt));
            let gun = site.map_or("gun", |site| site.kind.name());
            Label::new(
                format!("Fire the {gun} at {}", name_of(target)),
                target_status(view.position(), target),
            )
        }
        Choice::Teleport(letter) => Label::new(
            format!("Teleport {}{}", letter.name(), leads_to(view, choice)),
            "It may arrive unconscious. Brings the Annustar nearer to breaking.",
        ),
        Choice::Demolish { target, bonus } => Label::new(
            format!(
                "Destroy your {} by {}{}",
                target.kind.name(),
                target.plot.beside(),
                timing(bonus)
            ),
            "Makes room to build something else. Its work is lost.",
        ),
        Choice::Hack { by, target } => Label::new(
            format!("{}: Hack {}", by.name(), name_of(target)),
            "Win, and use it once, at once, as if it were yours.",
        ),
        Choice::Slide { from, to } => build::slide(view, from, to),
        Choice::Rizz => {
            let relationship = party.companion.map_or(0, |companion| companion.relationship);
            Label::new(
                "Rizz up your companion",
                format!(
                    "Adds {} to the relationship, now {relationship}. It drops by 1 a night, and ends at 0.",
                    view.rules().book().rizz_up
                ),
            )
        }
        Choice::Tank(order) => tank(view, order),
        Choice::Move(letter) => {
            let landing = view.landing(choice);
            let mut title = format!("{}{}", letter.name(), leads_to(view, choice));
            if let Some(target) = landing.and_then(|landing| landing.punch) {
                title += &format!(" and punch {}", name_of(target));
            }
            Label::new(title, move_detail(view, letter, landing))
        }
        Choice::RunInto { by, target } => Label::new(
            format!("{}{} and punch {}", by.name(), leads_to(view, choice), name_of(target)),
            "Stop just behind it, and land your running punch. It never misses.",
        ),
        Choice::Ambush(Ambush::Simple) => Label::new(
            "Simple ambush",
            "No roll: it falls unconscious and you take its space, but its party's HP refills.",
        ),
        Choice::Ambush(Ambush::Complex) => Label::new(
            "Complex ambush",
            "Win, and it goes to your prison. Lose, and you stop just behind it.",
        ),
        Choice::Accept => answer::accept_label(view),
        Choice::Decline => answer::decline_label(view),
        Choice::Command { to, target } => match target {
            Some(target) => Label::new(
                format!("{} and attack {}", creature_move(view, to), name_of(target)),
                target_status(view.position(), target),
            ),
            None => Label::new(creature_move(view, to), "It attacks nobody."),
        },
        Choice::Show(cards) => Label::new(
            format!("Show {}", commas(cards.iter().map(Card::name))),
            "Only the Mind Reader sees them, and you keep them.",
        ),
        Choice::Keep(saved) => match kept(saved) {
            Some(cards) => Label::new(
                format!("Keep {cards}"),
                "Everyone sees what you keep. Cast it on your next turn, or lose it.",
            ),
            None => Label::new("Keep nothing", format!("{} discards its whole hand.", seat.name())),
        },
        Choice::Night(NightAction::Sleep) => Label::new("Sleep", "Lose 1 exhaustion."),
        Choice::Night(NightAction::Rizz(kind)) => Label::new(
            format!("Rizz a {}", kind.name()),
            "A companion helps you build, and guards your prison. Costs 1 exhaustion.",
        ),
        Choice::Night(NightAction::Ambush) => Label::new(
            "Ambush in the night",
            "Roll a d6: a piece that would land on an opponent may ambush it. Costs 1 exhaustion.",
        ),
    }
}

fn move_detail(view: View<'_>, letter: Letter, landing: Option<Landing>) -> String {
    let seat = view.seat();
    let piece = &view.party().pieces[letter];
    let from = match piece.space() {
        Some(space) if piece.conditions.has(Condition::Prone) => {
            format!("Gets up from {space}, at half speed.")
        }
        Some(space) => format!("From {space}."),
        None => "Out of the yard.".into(),
    };
    let Some(landing) = landing else { return from };
    let Place::Pathway(to) = landing.to else {
        return match letter {
            Letter::S => format!("{from} It earns a free kick and vanishes."),
            _ if view.position().needs_one_more(seat) => {
                format!("{from} This wins the game!")
            }
            _ => format!("{from} It is safe for good, and earns a free kick."),
        };
    };
    let left = count((Seat::DOOR + 1).saturating_sub(seat.progress(to)), "space");
    let note = match view.position().feature(to) {
        _ if landing.trap => {
            format!(" The trap deals {}, and may hold it.", view.rules().book().trap_damage)
        }
        Some(Feature::Star) => " A star gives a save against an ambush.".into(),
        Some(Feature::Artillery) if to.quarter() != seat => {
            format!(" {}'s tank can shoot it there.", to.quarter().name())
        }
        _ => String::new(),
    };
    format!("{from} Then {left} from home.{note}")
}

/// "It is on 17, with 9 HP."
fn target_status(position: &Position, target: Entity) -> String {
    let left = match target {
        Entity::Piece(piece) => Some(format!("{} HP", position[piece.seat].hp)),
        Entity::Creature(id) => position.creature(id).map(|creature| format!("{} HP", creature.hp)),
        Entity::Structure(id) => position.structure(id).map(|structure| match structure.built {
            true => format!("{} HP", structure.points),
            false => count(structure.points, "work point"),
        }),
    };
    format!(
        "It is {}, with {}.",
        location(position, target),
        left.unwrap_or_else(|| "nothing".into())
    )
}

fn attack(view: View<'_>, by: Letter, with: Attack, target: Entity) -> Label {
    let party = view.party();
    let name = names::attack(with, party.sheet.weapon(view.rules()));
    let at =
        if matches!(with, Attack::Punch | Attack::Shove | Attack::Grapple) { "" } else { " at" };
    let state = target_status(view.position(), target);
    let detail = match with {
        Attack::Weapon if view.position().weapon(view.seat()).ammunition.is_some() => {
            format!("{state} You have {}.", count(party.ammunition, "shot"))
        }
        Attack::Weapon => state,
        Attack::DoubleShot => format!("Bonus action: a second shot, at disadvantage. {state}"),
        Attack::AimedStone => format!("Takes your bonus action too. {state}"),
        Attack::SnatchedStone => format!("Thrown in haste, at disadvantage. {state}"),
        Attack::Punch => format!("Only a 1 misses, and a 6 doubles it. {state}"),
        Attack::Shove => {
            "Knocks it prone: easier to hit up close, and its next move is halved.".into()
        }
        Attack::Grapple => {
            "Neither of you can move until your next turn, unless it struggles free.".into()
        }
    };
    Label::new(format!("{}: {name}{at} {}", by.name(), name_of(target)), detail)
}

fn stance_effect(rules: Rules, stance: Stance) -> String {
    match stance {
        Stance::Dodge => format!("+{} Defence until your next turn.", rules.house().dodge_bonus),
        Stance::Ready => "A second reaction until your next turn.".into(),
        Stance::Sneak => {
            "Slip past tackles, opportunity attacks, Bonfire and Fauna until your next turn.".into()
        }
    }
}

fn pivotal_moment(view: View<'_>, pivotal: Pivotal) -> Label {
    let info = &view.party().sheet.class.info(view.rules()).pivotal;
    let (what, effect) = match pivotal {
        Pivotal::TrueAim | Pivotal::SecondWind | Pivotal::DeepStudy | Pivotal::IllOmen => {
            (String::new(), info.text.clone())
        }
        Pivotal::CunningStance(stance) => {
            (format!(": {}", stance.name()), stance_effect(view.rules(), stance))
        }
        Pivotal::CunningStruggle(letter) => {
            (format!(": {} struggles free", letter.name()), info.text.clone())
        }
        Pivotal::Cleansing { piece, condition } => {
            (format!(": {}", cleansed(piece, condition)), info.text.clone())
        }
        Pivotal::Breakthrough(site) => {
            (format!(": {}", names::site(site)), build::breakthrough(view.position(), site))
        }
    };
    let returns = format!(
        "Free. {effect} Returns in {}.",
        count(view.rules().house().pivotal_nights, "night")
    );
    let detail = if fits(&returns, Label::DETAIL) { returns } else { format!("Free. {effect}") };
    Label::new(format!("{}{what}", info.name), detail)
}

pub fn cleansed(piece: Option<Letter>, condition: Condition) -> String {
    format!("{} is no longer {}", piece.map_or("your party", Named::name), condition.name())
}

fn tank(view: View<'_>, order: TankMove) -> Label {
    match order {
        TankMove::Shield => Label::new(
            "Tank: shield your party",
            format!("+{} Defence, and the tank cannot be shot.", view.rules().house().tank_shield),
        ),
        TankMove::Attack(Some(target)) => Label::new(
            format!("Tank: shoot {}", name_of(target)),
            format!("Gives up the shield. {}", target_status(view.position(), target.into())),
        ),
        TankMove::AntiTank(Some(target)) => Label::new(
            format!("Tank: shoot {}'s tank", target.name()),
            "Gives up the shield. A hit shuts that tank down for a turn.",
        ),
        TankMove::Attack(None) => {
            let artillery = Space::all()
                .filter(|space| space.quarter() == view.seat())
                .filter(|space| space.feature(view.rules()) == Some(Feature::Artillery));
            Label::new(
                "Tank: wait on Attack",
                format!(
                    "Gives up the shield. Nobody is on {} to shoot.",
                    numbers::spaces(artillery)
                ),
            )
        }
        TankMove::AntiTank(None) => {
            Label::new("Tank: wait on Anti-tank", "Gives up the shield. No tank can be shot now.")
        }
    }
}

pub fn creature_move(view: View<'_>, to: Space) -> String {
    let stays = matches!(view.prompt(), Some(Prompt::Command(id))
        if view.position().locate(id.into()) == Some(to));
    capital(&format!("{} {to}", if stays { "stay on" } else { "move to" }))
}
