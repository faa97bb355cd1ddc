//! What the game is waiting for, as it is put to the player and to everyone else.

use super::names::{self, Named, count_targets, destination, kept, name_of};
use super::numbers;
use super::party::current_summon;
use super::prose::{count, list, sentence};
use crate::rules::{
    Card, Choice, Condition, Entity, LuckRoll, Phase, Position, Prompt, Seat, Spell, View,
};

/// The question that `view` is asked, for that player alone.
pub(crate) fn question(view: View<'_>) -> String {
    let position = view.position();
    let Some(prompt) = view.prompt() else {
        let idle =
            if position.ending.is_some() { "The game is over." } else { "It is not your move." };
        return idle.into();
    };
    let offer = |spell: Spell| match view.hand().contains(&Card::Spell(spell)) {
        true => format!("Cast {}?", spell.name()),
        false => format!("You hold no {}, but nobody else knows that.", spell.name()),
    };
    let react = |ask: &str| format!("{ask} That uses your reaction, which returns on your turn.");
    let ask = match prompt {
        Prompt::Turn => return turn(view),
        Prompt::Move(_) => match super::race::dash_offer(view) {
            Some(offer) => format!("Which piece moves? {offer}"),
            None => "Which piece moves?".into(),
        },
        Prompt::Ambush { .. } => "Which kind of ambush?".into(),
        Prompt::Hacked(_) => "How do you use it?".into(),
        Prompt::Tackle { .. } => react("Try to stop it?"),
        Prompt::OpportunityAttack { .. } => react("Strike it?"),
        Prompt::Retaliation { .. } => react("Strike back?"),
        Prompt::CounterPunch { .. } => react("Punch back?"),
        Prompt::Recover { .. } => react("Shake it off?"),
        Prompt::FollowUp { .. } => "Which attack do you make?".into(),
        Prompt::Athletic => react("Retake it?"),
        Prompt::AvoidAmbush { .. } => offer(Spell::AvoidAmbush),
        Prompt::Counterspell(_) => offer(Spell::Counterspell),
        Prompt::Shield(_) => offer(Spell::Shield),
        Prompt::Revenge { .. } => offer(Spell::Revenge),
        Prompt::Tank => "What does your tank do?".into(),
        Prompt::HolyIdol(_) => "Call on your Holy Idol?".into(),
        Prompt::Command(_) => "Where does it go, and whom does it attack?".into(),
        Prompt::Show { .. } => format!("Which {} cards do you show?", position.cards_shown()),
        Prompt::Keep => "You may keep one spell, and one meta-magic card to go with it.".into(),
        Prompt::Night => "How do you spend it?".into(),
        Prompt::NightAmbush { .. } => "Which piece ambushes?".into(),
        Prompt::ReplaceSummon(_) => "Does the old summon end, or the new spell fail?".into(),
    };
    format!("{} {ask}", situation(position, view.seat(), prompt))
}

fn turn(view: View<'_>) -> String {
    let (turn, party) = (view.position().turn, view.party());
    if let Some(spell) = party.saved.spell
        && !view.choices().contains(&Choice::Roll)
    {
        let spell = spell.name();
        return format!(
            "You kept {spell} when the deck ran out, so you must cast it before you roll."
        );
    }
    let left = match turn.phase {
        Phase::Turning | Phase::Action if party.has(Condition::Stunned) => {
            "You are stunned, so you cannot take your action this turn. You can still roll."
        }
        Phase::Turning | Phase::Action if party.has(Condition::Taunted) => {
            "You are taunted: this turn you cannot cast, and can attack only the taunter."
        }
        Phase::Turning | Phase::Action => {
            "Before you roll you may take one action, and then one bonus action."
        }
        Phase::FirstSpecialRules | Phase::BonusAction => "You may still take a bonus action.",
        Phase::SecondSpecialRules | Phase::Tank => "You have no action left.",
        Phase::Movement => "Roll to move.",
    };
    match kept(party.saved).filter(|_| turn.saved_due && !turn.cast) {
        Some(cards) => {
            format!("You cannot play your kept {cards} now, and lose it after this turn. {left}")
        }
        None => left.into(),
    }
}

/// The numbers of the party of `view` that bear on its choices.
pub(crate) fn own_state(view: View<'_>) -> String {
    let (seat, party) = (view.seat(), view.party());
    let mut facts = vec![
        format!("{} of {} HP", party.hp, view.position().max_hp(seat)),
        count(party.cards, "card"),
    ];
    let most = view.position().most_momentum();
    if most > 0 {
        facts.push(format!("{} of {most} momentum", party.momentum));
    }
    format!("You are {}'s {}, with {}.", seat.name(), party.sheet.class.name(), list(facts))
}

/// Whom the game waits for and why, for everyone. It begins with the party's colour.
pub(crate) fn waiting_for(position: &Position, seat: Seat, prompt: Prompt) -> String {
    let task = match prompt {
        Prompt::Turn => return format!("{} to play.", seat.name()),
        Prompt::Move(roll) => {
            return format!(
                "{} rolled {}, and picks a piece to move.",
                seat.name(),
                numbers::movement(roll)
            );
        }
        Prompt::Ambush { .. } => "picks how to ambush",
        Prompt::Hacked(_) => "picks how to use it",
        Prompt::Tackle { .. } => "may tackle",
        Prompt::OpportunityAttack { .. }
        | Prompt::Retaliation { .. }
        | Prompt::CounterPunch { .. }
        | Prompt::FollowUp { .. } => "may strike",
        Prompt::Recover { .. }
        | Prompt::Athletic
        | Prompt::AvoidAmbush { .. }
        | Prompt::Counterspell(_)
        | Prompt::Shield(_)
        | Prompt::Revenge { .. } => "may react",
        Prompt::Tank => return format!("{} picks what its tank does.", seat.name()),
        Prompt::HolyIdol(_) => "may call on its Holy Idol",
        Prompt::Command(id) => return format!("{} commands {}.", seat.name(), name_of(id)),
        Prompt::Show { .. } => "picks the cards to show",
        Prompt::Keep => "picks what to keep",
        Prompt::Night => return format!("{} picks how to spend the night.", seat.name()),
        Prompt::NightAmbush { .. } => "may ambush",
        Prompt::ReplaceSummon(_) => "picks which summon to have",
    };
    format!("{} {task}. {}", seat.name(), situation_for(Reader(None), position, seat, prompt))
}

/// The public facts that led to a prompt, as told to the player who is asked.
pub(crate) fn situation(position: &Position, seat: Seat, prompt: Prompt) -> String {
    situation_for(Reader(Some(seat)), position, seat, prompt)
}

/// The seat whose pieces are called "your", if any.
#[derive(Clone, Copy)]
struct Reader(Option<Seat>);

impl Reader {
    fn name(self, who: impl Into<Entity>) -> String {
        match who.into() {
            Entity::Piece(piece) if self.0 == Some(piece.seat) => {
                format!("your {}", piece.letter.name())
            }
            other => name_of(other).to_string(),
        }
    }
}

fn situation_for(reader: Reader, position: &Position, seat: Seat, prompt: Prompt) -> String {
    let own = seat.name();
    sentence(&match prompt {
        Prompt::Turn => format!("it is {own}'s turn"),
        Prompt::Move(roll) => format!("you rolled {}", numbers::movement(roll)),
        Prompt::Ambush { journey, target } | Prompt::AvoidAmbush { journey, target } => {
            let place = names::whereabouts(position[target].place);
            format!(
                "{} is about to ambush {} {place}",
                reader.name(journey.piece),
                reader.name(target)
            )
        }
        Prompt::Hacked(id) => format!("{} is hacked", reader.name(id)),
        Prompt::Tackle { journey, tackler } => format!(
            "{} is passing {} on its way {}",
            reader.name(journey.piece),
            reader.name(tackler),
            destination(journey.destination()),
        ),
        Prompt::OpportunityAttack { target } => {
            format!("{} is setting off within reach", reader.name(target))
        }
        Prompt::Retaliation { piece, target } => {
            format!("{} missed {}", reader.name(target), reader.name(piece))
        }
        Prompt::CounterPunch { piece, target } => {
            format!("{} tackled {}", reader.name(target), reader.name(piece))
        }
        Prompt::Recover { piece, from } => {
            format!("a glancing blow left {} {}", reader.name(piece), from.name())
        }
        Prompt::FollowUp { piece, target, .. } => {
            format!("{} has a free attack on {}", reader.name(piece), reader.name(target))
        }
        Prompt::Athletic => "the free kick missed".into(),
        Prompt::Counterspell(casting) => {
            let targets = count_targets(casting.cast.aim.targets(), |it| reader.name(it));
            let at = if targets.is_empty() { "" } else { " at " };
            let spell = casting.cast.spell.name();
            format!("{} is casting {spell}{at}{targets}", reader.name(casting.caster()))
        }
        Prompt::Shield(strike) => {
            let with = position.weapon_of(strike).name();
            format!(
                "{} aims its {} at {}",
                reader.name(strike.by),
                with.to_lowercase(),
                reader.name(strike.target)
            )
        }
        Prompt::Revenge { piece, target } => {
            format!("{} hurt {}", reader.name(target), reader.name(piece))
        }
        Prompt::Tank => "your tank acts before you roll".into(),
        Prompt::HolyIdol(LuckRoll::FreeKick | LuckRoll::RetakenKick) => {
            "a free kick is next, and a goal earns another roll".into()
        }
        Prompt::HolyIdol(LuckRoll::Wake(letter)) => {
            let fate = match position.setback(seat) {
                Some(spaces) => format!("be carried back {spaces} spaces"),
                None => "go back to its yard".into(),
            };
            format!("{} must roll to wake up, or {fate}", reader.name(seat.piece(letter)))
        }
        Prompt::HolyIdol(LuckRoll::Shockwave(letter)) => {
            format!(
                "{} must roll to stand firm, or be pushed back by the shockwave",
                reader.name(seat.piece(letter))
            )
        }
        Prompt::Command(id) => format!("{} is yours to command", reader.name(id)),
        Prompt::Show { to } => format!("{}'s Mind Reader has worked", to.name()),
        Prompt::Keep => "the deck has run out, so every hand is discarded".into(),
        Prompt::ReplaceSummon(casting) => format!(
            "{own} has cast {} with its {} still out, and a party has one summon at a time",
            casting.cast.spell.name(),
            current_summon(position, seat),
        ),
        Prompt::Night => "night has fallen".into(),
        Prompt::NightAmbush { face } => format!("the night's die shows {face}"),
    })
}
