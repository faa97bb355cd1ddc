//! Starting a game: from the opening, or from any position.

use enum_map::EnumMap;

use super::game::Secrets;
use super::step::Step;
use super::{
    Card, Class, Dice, Event, Format, Game, IllegalSheet, Letter, Orders, Party, PieceId, Place,
    Position, Presence, Roll, Rules, Score, Seat, Sheet, Space, StructureKind, Turn, Weather, Wind,
};

/// Why a game cannot start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// There are too few or too many parties.
    #[error("a game needs two to four parties, not {0}")]
    Parties(usize),
    /// A party breaks a limit.
    #[error("{0:?}'s party is not legal: {1}")]
    Sheet(Seat, IllegalSheet),
    /// The turn belongs to an empty seat.
    #[error("it cannot be {0:?}'s turn, as that seat is not playing")]
    Turn(Seat),
    /// Two things share a space.
    #[error("two things stand on space {0}")]
    Crowded(Space),
    /// A piece is past its own door, is in a prison that no opponent keeps, or belongs to an
    /// empty seat.
    #[error("{:?} {:?} cannot be where it is", .0.seat, .0.letter)]
    Misplaced(PieceId),
    /// A party has no HP, or more than its maximum.
    #[error("{0:?}'s HP must be from 1 to its maximum")]
    Hp(Seat),
    /// A structure is outside its owner's yard, or has no points.
    #[error("{0:?} cannot have a {name} like that", name = .1.name())]
    Structure(Seat, StructureKind),
    /// It is night, or the game is over.
    #[error("a game can only start by day, and before its end")]
    NoTurn,
    /// The hands and the deck hold more of a card than exist.
    #[error("there are not that many copies of {}", .0.name())]
    Copies(Card),
    /// A party has more momentum than the rules allow.
    #[error("{0:?} cannot hold that much momentum")]
    Momentum(Seat),
}

impl Position {
    /// Like [`Position::opening_with_rules`], in the first edition.
    pub fn opening(format: Format, parties: &[(Seat, Sheet)]) -> Self {
        Self::opening_with_rules(Rules::first(), format, parties)
    }

    /// The opening position of `format` for these parties, with the first of them to begin.
    pub fn opening_with_rules(rules: Rules, format: Format, parties: &[(Seat, Sheet)]) -> Self {
        let first = parties.first().map_or(Seat::Red, |(seat, _)| *seat);
        let empty = Party::off_board(rules, rules.ready_made(Class::Archer), Presence::Empty);
        let mut position = Self {
            rules,
            format,
            parties: EnumMap::from_fn(|_| empty.clone()),
            creatures: Vec::new(),
            grapples: Vec::new(),
            round: 1,
            first,
            turn: Turn::new(first),
            night: false,
            god: first,
            day: 1,
            weather: Weather::on(rules, 1),
            wind: Wind::Calm,
            annustar: 0,
            interruption: 0,
            ending: None,
        };
        for &(seat, sheet) in parties {
            position[seat] = Party::with_rules(rules, sheet);
            // They stand in a row from the start, with A in front.
            let row = (0..format.info(rules).pieces_out).rev();
            for (letter, progress) in Letter::ALL.into_iter().zip(row) {
                position[seat].pieces[letter].place = Place::Pathway(seat.space(progress));
            }
        }
        position.give_starting_momentum();
        position
    }

    /// Checks what the rules take for granted.
    fn check(&self) -> Result<(), SetupError> {
        let playing = self.seats().count();
        if playing < 2 {
            return Err(SetupError::Parties(playing));
        }
        if !self[self.turn.seat].is_playing() {
            return Err(SetupError::Turn(self.turn.seat));
        }
        if self.night || self.ending.is_some() {
            return Err(SetupError::NoTurn);
        }
        self.seats().try_for_each(|seat| self.check_party(seat))?;
        let mut taken: Vec<_> = self.creatures.iter().map(|c| c.space).collect();
        for (piece, space) in self.on_pathway() {
            if piece.seat.progress(space) > Seat::DOOR || !self[piece.seat].is_playing() {
                return Err(SetupError::Misplaced(piece));
            }
            taken.push(space);
        }
        taken.sort_unstable();
        match taken.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(SetupError::Crowded(pair[0])),
            None => Ok(()),
        }
    }

    fn check_party(&self, seat: Seat) -> Result<(), SetupError> {
        let party = &self[seat];
        party.sheet.check_scores().map_err(|why| SetupError::Sheet(seat, why))?;
        if !(1..=self.max_hp(seat)).contains(&party.hp) {
            return Err(SetupError::Hp(seat));
        }
        if party.momentum > self.most_momentum() {
            return Err(SetupError::Momentum(seat));
        }
        for piece in seat.pieces() {
            if let Place::Prison(jailer) = self[piece].place
                && (jailer == seat || !self[jailer].is_playing())
            {
                return Err(SetupError::Misplaced(piece));
            }
        }
        for structure in &party.structures {
            if structure.points == 0 || structure.site.plots().any(|plot| plot.owner() != seat) {
                return Err(SetupError::Structure(seat, structure.site.kind));
            }
        }
        Ok(())
    }
}

/// Any position with its secrets, ready to be played from the start of a turn.
///
/// Scores must run from −2 to +2, but the other limits on building a party do not apply.
#[derive(Debug, Clone)]
pub struct Scenario {
    /// The public facts. Of its `turn`, only the seat counts.
    pub position: Position,
    /// Each seat's cards, oldest first.
    pub(crate) hands: EnumMap<Seat, Vec<Card>>,
    /// The next cards to be drawn, in order.
    pub draws: Vec<Card>,
    /// Whether `draws` is the whole deck, and every other card has been discarded.
    /// Otherwise the others are shuffled beneath them.
    pub deck_ends: bool,
    /// Each seat's standing orders.
    pub(crate) orders: EnumMap<Seat, Orders>,
    /// The dice.
    pub dice: Dice,
}

impl Scenario {
    /// `position` with empty hands, a whole deck, the default orders and seeded dice.
    pub fn new(position: Position) -> Self {
        Self {
            position,
            hands: EnumMap::default(),
            draws: Vec::new(),
            deck_ends: false,
            orders: EnumMap::default(),
            dice: Dice::seeded(0),
        }
    }

    /// A seat's cards, oldest first, to change.
    pub fn hand_mut(&mut self, seat: Seat) -> &mut Vec<Card> {
        &mut self.hands[seat]
    }

    /// A seat's standing orders, to change.
    pub fn orders_mut(&mut self, seat: Seat) -> &mut Orders {
        &mut self.orders[seat]
    }

    /// Begins the turn of the position's seat, which draws its card.
    pub fn start(self) -> Result<(Game, Vec<Event>), SetupError> {
        Ok(self.lay_out()?.begin())
    }

    fn lay_out(mut self) -> Result<Game, SetupError> {
        self.position.check()?;
        let mut rest: Vec<_> = self.position.rules.deck().collect();
        for card in self.hands.values().flatten().chain(&self.draws) {
            let index = rest.iter().position(|other| other == card);
            rest.swap_remove(index.ok_or(SetupError::Copies(*card))?);
        }
        self.dice.shuffle(&mut rest);
        let (mut deck, discards) =
            if self.deck_ends { (Vec::new(), rest) } else { (rest, Vec::new()) };
        deck.extend(self.draws.iter().rev());
        for (seat, hand) in &self.hands {
            self.position[seat].cards = hand.len() as u8;
        }
        Ok(Game {
            position: self.position,
            secrets: self.hands.map(|seat, hand| Secrets {
                hand,
                orders: self.orders[seat],
                ..Secrets::default()
            }),
            deck,
            discards,
            dice: self.dice,
            steps: Vec::new(),
            prompts: EnumMap::default(),
            events: Vec::new(),
        })
    }
}

impl Game {
    /// Like [`Game::with_rules`], in the first edition.
    pub fn new(
        format: Format,
        sheets: &[Sheet],
        dice: Dice,
    ) -> Result<(Self, Vec<Event>), SetupError> {
        Self::with_rules(Rules::first(), format, sheets, dice)
    }

    /// Seats two to four parties, deals, rolls for who begins, and begins that turn.
    ///
    /// They sit clockwise from Red, but two sit opposite each other, as Red and Yellow.
    ///
    /// # Errors
    ///
    /// If there are too few or too many parties, or `rules` do not allow one of them.
    pub fn with_rules(
        rules: Rules,
        format: Format,
        sheets: &[Sheet],
        dice: Dice,
    ) -> Result<(Self, Vec<Event>), SetupError> {
        let seats = Seat::for_players(sheets.len()).ok_or(SetupError::Parties(sheets.len()))?;
        for (seat, sheet) in seats.iter().zip(sheets) {
            rules.check(sheet).map_err(|why| SetupError::Sheet(*seat, why))?;
        }
        Self::deal(rules, format, sheets, dice)
    }

    /// Like [`Game::with_rules`], but of the limits on a party only the range of a score applies.
    pub(crate) fn deal(
        rules: Rules,
        format: Format,
        sheets: &[Sheet],
        dice: Dice,
    ) -> Result<(Self, Vec<Event>), SetupError> {
        let seats = Seat::for_players(sheets.len()).ok_or(SetupError::Parties(sheets.len()))?;
        let parties: Vec<_> = seats.iter().copied().zip(sheets.iter().copied()).collect();
        let scenario = Scenario::new(Position::opening_with_rules(rules, format, &parties));
        let mut game = Scenario { dice, ..scenario }.lay_out()?;
        for &seat in seats {
            for _ in 0..rules.house().cards_dealt {
                game.draw(seat);
            }
        }
        let first = game.roll_initiative(seats.to_vec());
        game.position.first = first;
        game.position.god = first;
        game.position.turn.seat = first;
        game.position.give_starting_momentum();
        Ok(game.begin())
    }

    /// The highest d20 + Speed begins. Those who tie for it roll again.
    fn roll_initiative(&mut self, mut rivals: Vec<Seat>) -> Seat {
        while rivals.len() > 1 {
            let mut totals = EnumMap::from_fn(|_| i16::MIN);
            for &seat in &rivals {
                let roll = Roll::plain(self.dice.roll(20), self.position[seat].score(Score::Speed));
                totals[seat] = roll.total();
                self.emit(Event::Initiative { seat, roll });
            }
            rivals.retain(|seat| totals.values().all(|total| *total <= totals[*seat]));
        }
        rivals[0]
    }

    fn begin(mut self) -> (Self, Vec<Event>) {
        self.schedule([Step::BeginTurn(self.position.turn.seat)]);
        let events = self.run();
        (self, events)
    }
}
