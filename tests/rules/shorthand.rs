//! Constants and helpers that many tests share.
//!
//! Most fights take place on 12 to 17, a straight with nothing special on it while green's seat
//! is empty.

pub use super::layout::*;

pub const RED_A: PieceId = Red.piece(A);
pub const RED_B: PieceId = Red.piece(B);
pub const RED_C: PieceId = Red.piece(C);
pub const GREEN_A: PieceId = Green.piece(A);
pub const YELLOW_A: PieceId = Yellow.piece(A);
pub const YELLOW_B: PieceId = Yellow.piece(B);
pub const YELLOW_C: PieceId = Yellow.piece(C);

pub const ZOMBIE: CreatureId = CreatureId { kind: CreatureKind::Zombie, owner: None, number: 1 };
pub const OPHANIM: CreatureId = CreatureId { kind: CreatureKind::Ophanim, owner: None, number: 1 };

/// A d20 that resists any stun.
pub const NO_STUN: u8 = 20;
/// No basketball, the next day, and no wind.
pub const QUIET_NIGHT: [u8; 4] = [1, 1, 1, 1];

pub fn site(kind: StructureKind, beside: u8) -> Site {
    Site { kind, plot: plot(beside), exit: None }
}

pub fn teleporter(from: u8, to: u8) -> Site {
    Site { exit: Some(plot(to)), ..site(StructureKind::Teleporter, from) }
}

impl Layout {
    /// Red against a yellow Archer (Defence 2), with nothing on the pathway but a piece D each,
    /// far from the rest, on which to spend movement rolls.
    pub fn runners(red: Class) -> Self {
        Self::duel(red, Class::Archer).put(Red.piece(D), 39).put(Yellow.piece(D), 33)
    }

    /// The same, with red's A on 12, and yellow's A facing it from `distance` spaces ahead.
    pub fn face_off(red: Class, distance: u8) -> Self {
        Self::runners(red).put(RED_A, 12).put(YELLOW_A, 12 + distance).turned(YELLOW_A)
    }

    /// Seats one more party, with yellow's sheet.
    pub fn join(self, seat: Seat) -> Self {
        self.with(|position| position[seat] = Party::new(position[Yellow].sheet))
    }

    pub fn turn_of(self, seat: Seat) -> Self {
        self.with(|position| position.turn.seat = seat)
    }

    /// Makes a piece face backward.
    pub fn turned(self, piece: PieceId) -> Self {
        self.with(|position| position[piece].facing = Direction::Backward)
    }

    pub fn send(self, piece: PieceId, place: Place) -> Self {
        self.with(|position| position[piece].place = place)
    }

    pub fn hp(self, seat: Seat, hp: u8) -> Self {
        self.with(|position| position[seat].hp = hp)
    }

    /// Gives a condition for so many turns, or with `None` until something ends it.
    pub fn with_condition(
        self,
        who: impl Into<Bearer>,
        condition: Condition,
        turns: impl Into<Option<u8>>,
    ) -> Self {
        self.with(|position| {
            let conditions = match who.into() {
                Bearer::Party(seat) => Some(&mut position[seat].conditions),
                Bearer::Entity(Entity::Piece(piece)) => Some(&mut position[piece].conditions),
                Bearer::Entity(Entity::Creature(id)) => {
                    position.creatures.iter_mut().find(|c| c.id == id).map(|c| &mut c.conditions)
                }
                Bearer::Entity(Entity::Structure(id)) => {
                    let mut structures = position[id.plot.owner()].structures.iter_mut();
                    structures.find(|s| s.site.is(id)).map(|s| &mut s.conditions)
                }
                Bearer::Entity(_) => None,
            };
            conditions.expect("something on the board").add(condition, turns.into());
        })
    }

    pub fn perk(self, seat: Seat, perk: Perk) -> Self {
        self.with(|position| position[seat].sheet.perk = perk)
    }

    /// Gives a party one focus, and the Engineering that it draws on.
    pub fn focus(self, seat: Seat, focus: Focus, engineering: i8) -> Self {
        self.score(seat, Score::Engineering, engineering)
            .with(|position| position[seat].sheet.focuses = [focus].into_iter().collect())
    }

    pub fn companion(self, seat: Seat, relationship: u8) -> Self {
        let companion = Companion { kind: CompanionKind::Catboy, relationship };
        self.with(|position| position[seat].companion = Some(companion))
    }

    pub fn asking(self, seat: Seat, order: Order) -> Self {
        self.order(seat, order, Policy::Ask)
    }

    /// Puts up a finished structure.
    pub fn built(self, site: Site) -> Self {
        self.add_structure(finished(site))
    }

    /// Puts up an unfinished one.
    pub fn begun(self, site: Site, points: u8) -> Self {
        self.add_structure(Structure { built: false, points, ..finished(site) })
    }

    fn add_structure(self, structure: Structure) -> Self {
        self.with(|position| position[structure.site.plot.owner()].structures.push(structure))
    }

    pub fn creature(self, id: CreatureId, number: u8) -> Self {
        self.with(|position| position.creatures.push(Creature::new(id, space(number))))
    }

    pub fn weather(self, weather: Weather) -> Self {
        self.with(|position| position.weather = weather)
    }
}

impl ScriptedGame {
    /// The one seat that must decide, and its question.
    #[track_caller]
    pub fn asked(&self) -> (Seat, Prompt) {
        let waiting: Vec<_> = self.waiting().collect();
        assert_eq!(waiting.len(), 1, "{waiting:?}");
        waiting[0]
    }

    /// That seat's choices.
    #[track_caller]
    pub fn choices(&self) -> Vec<Choice> {
        self.view(self.asked().0).choices()
    }

    #[track_caller]
    pub fn offers(&self, choice: Choice) -> bool {
        self.choices().contains(&choice)
    }

    /// Rolls, and moves that piece unless the move is forced. `dice` are all that both roll.
    #[track_caller]
    pub fn go(&mut self, letter: Letter, dice: impl IntoIterator<Item = u8>) -> Vec<Event> {
        let seat = self.position().turn.seat;
        self.dice_mut().script(dice);
        let mut events = self.apply(seat, Choice::Roll).expect("the turn's prompt");
        if let Some(Prompt::Move(_)) = self.view(seat).prompt() {
            events.extend(self.apply(seat, Choice::Move(letter)).expect("a legal move"));
        }
        assert_eq!(self.dice().scripted(), 0, "dice were left over after {events:#?}");
        assert_eq!(self.dice().first_unscripted(), None, "more dice were rolled in {events:#?}");
        events
    }

    /// Ends so many turns by moving D one space. Any night among them is quiet.
    #[track_caller]
    pub fn pass(&mut self, turns: usize) {
        for _ in 0..turns {
            let last = self.position().seats().last() == Some(self.position().turn.seat);
            self.go(D, [1].into_iter().chain(QUIET_NIGHT.into_iter().filter(|_| last)));
        }
    }

    /// The HP or work points of the structure on `site`, if it stands.
    pub fn points(&self, site: Site) -> Option<u8> {
        self.position().structure(site.id()).map(|structure| structure.points)
    }
}

/// The two totals of each contest in `events`, the offender's first.
pub fn totals(events: &[Event]) -> Vec<(i16, i16)> {
    let both = |event: &Event| match event {
        Event::Contest { contest, .. } => Some(match contest.against {
            Against::Roll(roll) => (contest.offence.total(), roll.total()),
            Against::Number(number) => (contest.offence.total(), number.into()),
        }),
        _ => None,
    };
    events.iter().filter_map(both).collect()
}

pub fn saves(events: &[Event]) -> Vec<Save> {
    let save = |event: &Event| match event {
        Event::Save { save, .. } => Some(*save),
        _ => None,
    };
    events.iter().filter_map(save).collect()
}

/// Each amount of damage in `events`, with the HP that it left.
pub fn damage(events: &[Event]) -> Vec<(u8, u8)> {
    let dealt = |event: &Event| match *event {
        Event::Damaged { amount, left, .. } | Event::TankDamaged { amount, left, .. } => {
            Some((amount, left))
        }
        _ => None,
    };
    events.iter().filter_map(dealt).collect()
}
