//! The name of each choice, and what it does.

use super::amounts::worked_out;
use super::phrases::{leads_to, location, timing};
use super::{Label, answer, build, spell};
use crate::rules::{
    Ambush, Attack, Card, Choice, Condition, Entity, Feature, Landing, Letter, NightAction, Part,
    Pivotal, Place, Position, Prompt, Rules, Seat, Space, Stance, TankMove, View,
};
use crate::text::names::{self, Named, kept, name_of};
use crate::text::numbers;
use crate::text::prose::{capital, commas, count};

/// A label with no odds in it.
pub fn describe(view: View<'_>, choice: Choice) -> Label {
    let (seat, party) = (view.seat(), view.party());
    match choice {
        Choice::Roll if view.position().turn.precise.is_some() => {
            Label::new("Roll", "Make the move that you chose with Precise Movement.")
        }
        Choice::Roll if !view.rules().has(Part::Structures) => {
            Label::new("Roll", "Roll the die to move. You cannot attack or cast after it.")
        }
        Choice::Roll => {
            Label::new("Roll", "Roll the die to move. You cannot attack, cast or build after it.")
        }
        Choice::Turn(letter) => Label::new(
            format!(
                "Turn {} to face {}",
                letter.name(),
                party.pieces[letter].facing.reversed().name()
            ),
            "Free. A piece can stop a passing rival, or strike back, only the way that it faces.",
        ),
        Choice::DropProne(letter) => Label::new(
            format!("Drop {} prone", letter.name()),
            "Free. It lies down: harder to hit from afar, easier up close, and its next move is halved.",
        ),
        Choice::Discard(card) => Label::new(
            format!("Discard {}", card.name()),
            "Free. Makes room in your hand for a later draw.",
        ),
        Choice::Pivotal(pivotal) => pivotal_moment(view, pivotal),
        Choice::Attack { by, with, target } => attack(view, by, with, target),
        Choice::RunningPunch => Label::new(
            "Running punch",
            "If this turn's roll can stop just behind a rival, you hit it. A longer run hurts more.",
        ),
        Choice::Struggle(letter) => Label::new(
            format!("{}: Struggle free", letter.name()),
            "The piece can move again. Out of a grapple, it may get a free attack too.",
        ),
        Choice::Stance(stance) => Label::new(stance.name(), stance_effect(view.rules(), stance)),
        Choice::Taunt { by, target } => Label::new(
            format!("{}: Taunt {}", by.name(), name_of(target)),
            "Win, and for a turn they cannot cast and can attack only you. Lose, and that happens to you.",
        ),
        Choice::Revive { by, target } => Label::new(
            format!("{}: Revive {}", by.name(), target.name()),
            "Wakes your knocked-out piece. Its next move is halved.",
        ),
        Choice::Cast(cast) => {
            let magic = view.position().magic_for(seat, cast);
            let effect = worked_out(&cast.spell.info(view.rules()).text, magic);
            Label::new(spell::title(view, cast), effect)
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
            "It may arrive knocked out, and it brings a random disaster (a Breaker) nearer.",
        ),
        Choice::Demolish { target, bonus } => Label::new(
            format!(
                "Destroy your {} beside space {}{}",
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
        Choice::Rizz if view.rules().house().companion_stays => {
            Label::new("Rizz up your companion", "It changes nothing: your companion stays anyway.")
        }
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
        Choice::Dash(letter) => Label::new(
            format!("Dash {}{}", letter.name(), leads_to(view, choice)),
            format!(
                "Spends your {} momentum{}. {}",
                party.momentum,
                if party.pieces[letter].has(Condition::Prone) { ", at half speed" } else { "" },
                arrival(view, letter, view.landing(choice))
            ),
        ),
        Choice::RunInto { by, target } => Label::new(
            format!("{}{} and punch {}", by.name(), leads_to(view, choice), name_of(target)),
            "Stop just behind it, and land your running punch. It never misses.",
        ),
        Choice::Ambush(Ambush::Simple) => Label::new("Simple ambush", simple_ambush(view)),
        Choice::Ambush(Ambush::Complex) => Label::new(
            "Complex ambush",
            "Win, and it goes to your prison and must start over. Lose, and you stop just behind it.",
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
                "Everyone sees it. You must cast it on your next turn, and lose it if you cannot.",
            ),
            None => Label::new("Keep nothing", "You discard your whole hand."),
        },
        Choice::Night(NightAction::Sleep) => {
            Label::new("Sleep", "Rest off 1 exhaustion, which makes your rolls in a fight worse.")
        }
        Choice::Night(NightAction::Rizz(kind)) => Label::new(
            format!("Rizz a {}", kind.name()),
            "Win a companion who helps you build. Trying tires you: -1 in fights until you sleep.",
        ),
        Choice::Night(NightAction::Ambush) => Label::new(
            "Ambush in the night",
            "Roll the die, and move only if that lands on a rival. Tires you: -1 in fights until you sleep.",
        ),
    }
}

fn move_detail(view: View<'_>, letter: Letter, landing: Option<Landing>) -> String {
    let piece = &view.party().pieces[letter];
    let from = match piece.space() {
        Some(space) if piece.conditions.has(Condition::Prone) => {
            format!("Gets up from {space}, at half speed.")
        }
        Some(space) => format!("From {space}."),
        None => "Out of the yard.".into(),
    };
    format!("{from} {}", arrival(view, letter, landing)).trim_end().into()
}

/// What awaits the piece at the end of its move.
fn arrival(view: View<'_>, letter: Letter, landing: Option<Landing>) -> String {
    let seat = view.seat();
    let Some(landing) = landing else { return String::new() };
    let Place::Pathway(to) = landing.to else {
        return match letter {
            Letter::S => "It vanishes, and may earn you another roll.".into(),
            _ if view.position().needs_one_more(seat) => "This wins the game!".into(),
            _ => "It is safe for good, and may earn you another roll.".into(),
        };
    };
    let left = count((Seat::DOOR + 1).saturating_sub(seat.progress(to)), "space");
    let note = match view.position().feature(to) {
        _ if landing.trap => {
            format!(" The trap deals {}, and may hold it.", view.rules().book().trap_damage)
        }
        Some(Feature::Star) => " On a star it may dodge an ambush.".into(),
        Some(Feature::Artillery) if to.quarter() != seat => {
            format!(" {}'s tank can shoot it there.", to.quarter().name())
        }
        _ => String::new(),
    };
    format!("Then {left} from home.{note}")
}

/// What a simple ambush does to its target, and the catch if its party is hurt.
fn simple_ambush(view: View<'_>) -> String {
    let turns = count(view.rules().house().unconscious_turns, "turn");
    let fate = match view.rules().house().setback {
        Some(_) => "carried far back",
        None => "sent to its yard",
    };
    let mut effect = format!("Sure to knock it out. In {turns} it may be {fate}.");
    let Some(Prompt::Ambush { journey, target }) = view.prompt() else { return effect };
    if view.position().leaves_no_room(journey, target) {
        effect = "Sure to send it back to its yard, as no space behind it is free.".into();
    }
    if view.position()[target.seat].hp < view.position().max_hp(target.seat) {
        effect += &format!(" But {} heals to full.", target.seat.name());
    }
    effect
}

/// How much more the target can take.
fn target_status(position: &Position, target: Entity) -> String {
    let left = match target {
        Entity::Piece(piece) => {
            return format!("{} damage in all knocks it out.", position[piece.seat].hp);
        }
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
        Attack::Weapon
            if view.rules().has(Part::Ammunition)
                && view.position().weapon(view.seat()).ammunition.is_some() =>
        {
            format!("{state} You have {} left.", count(party.ammunition, "shot"))
        }
        Attack::Weapon => state,
        Attack::DoubleShot => format!("A second, wilder shot, as your bonus action. {state}"),
        Attack::AimedStone => format!("Uses your bonus action too. {state}"),
        Attack::SnatchedStone => format!("Thrown in haste, so you keep your bonus action. {state}"),
        Attack::Punch => format!("A lucky one deals double. {state}"),
        Attack::Shove => {
            "Knocks it over: easier to hit up close, and its next move is halved.".into()
        }
        Attack::Grapple => {
            "Neither of you can move until your next turn, unless it struggles free.".into()
        }
    };
    Label::new(format!("{}: {name}{at} {}", by.name(), name_of(target)), detail)
}

fn stance_effect(rules: Rules, stance: Stance) -> String {
    match stance {
        Stance::Dodge => format!("Your pieces are harder to hit (+{} Defence) until your next turn.", rules.house().dodge_bonus),
        Stance::Ready => "Until your next turn, you can tackle, strike back or block twice instead of once.".into(),
        Stance::Sneak => {
            "Until your next turn, no rival, Bonfire or Fauna can stop or hurt a piece as it passes.".into()
        }
    }
}

fn pivotal_moment(view: View<'_>, pivotal: Pivotal) -> Label {
    let info = &view.party().sheet.class.info(view.rules()).pivotal;
    let (what, effect) = match pivotal {
        Pivotal::TrueAim | Pivotal::SecondWind | Pivotal::DeepStudy | Pivotal::IllOmen => {
            (String::new(), worked_out(&info.text, 0))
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
            (format!(": {}", build::site_name(site)), build::breakthrough(view.position(), site))
        }
    };
    let rounds = count(view.rules().house().pivotal_nights, "round");
    let detail = format!("{effect} Free, and back in {rounds}.");
    Label::new(format!("{}{what}", info.name), detail)
}

pub fn cleansed(piece: Option<Letter>, condition: Condition) -> String {
    format!("{} is no longer {}", piece.map_or("your party", Named::name), condition.name())
}

fn tank(view: View<'_>, order: TankMove) -> Label {
    const UNGUARDED: &str = "Your tank stops shielding you.";
    match order {
        TankMove::Shield => Label::new(
            "Tank: shield your party",
            format!(
                "Your pieces are harder to hit (+{} Defence), and the tank cannot be shot.",
                view.rules().house().tank_shield
            ),
        ),
        TankMove::Attack(Some(target)) => Label::new(
            format!("Tank: shoot {}", name_of(target)),
            format!("{} {UNGUARDED}", target_status(view.position(), target.into())),
        ),
        TankMove::AntiTank(Some(target)) => Label::new(
            format!("Tank: shoot {}'s tank", target.name()),
            format!("A hit stops that tank for a turn. {UNGUARDED}"),
        ),
        TankMove::Attack(None) => {
            let artillery = Space::all()
                .filter(|space| space.quarter() == view.seat())
                .filter(|space| space.feature(view.rules()) == Some(Feature::Artillery));
            Label::new(
                "Tank: wait on Attack",
                format!("Nobody is on {} to shoot. {UNGUARDED}", numbers::spaces(artillery)),
            )
        }
        TankMove::AntiTank(None) => {
            Label::new("Tank: wait on Anti-tank", format!("No tank can be shot now. {UNGUARDED}"))
        }
    }
}

pub fn creature_move(view: View<'_>, to: Space) -> String {
    let stays = matches!(view.prompt(), Some(Prompt::Command(id))
        if view.position().locate(id.into()) == Some(to));
    capital(&format!("{} {to}", if stays { "stay on" } else { "move to" }))
}
