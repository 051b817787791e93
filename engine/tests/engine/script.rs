//! Games with chosen cards, and moves written in a few words.

use std::collections::VecDeque;
use std::str::FromStr;

use capone_engine::{
    Card, CardKind, Dealer, Family, Game, Hand, Illegal, Members, Money, Move, Phase, Picks,
    PlayerCount, Position, Rules, Seat, Stake, Target,
};

/// Fills up the hands. No script plays it.
const BLANK: &str = "legal_12";

pub fn seat(number: u8) -> Seat {
    number.try_into().unwrap()
}

pub fn players(count: u8) -> PlayerCount {
    count.try_into().unwrap()
}

/// So many thousand dollars.
pub fn k(thousands: u32) -> Money {
    Money::from_thousands(thousands)
}

pub fn named<T: FromStr<Err: std::fmt::Debug>>(name: &str) -> T {
    name.parse().unwrap()
}

pub fn members(names: &str) -> Members {
    names.split_whitespace().map(named).collect()
}

pub fn cards(names: &str) -> Vec<Card> {
    names.split_whitespace().map(named).collect()
}

/// The standard rules changed by `key=value` words.
pub fn rules(count: u8, changes: &str) -> Rules {
    let changes: Vec<_> =
        changes.split_whitespace().map(|change| change.split_once('=').unwrap()).collect();
    Rules::with(players(count), &changes).unwrap()
}

/// Deals the same cards every year.
#[derive(Clone, Debug)]
pub struct Stacked {
    cards: Vec<Card>,
    left: VecDeque<Card>,
}

impl Dealer for Stacked {
    fn shuffle(&mut self, _: &Rules, _: u8) {
        self.left = self.cards.iter().copied().collect();
    }

    fn draw_hand(&mut self, count: u8) -> Hand {
        (0..count).map(|_| self.left.pop_front().unwrap_or(named(BLANK))).collect()
    }
}

/// A game in which every seat passes, except where the test makes a move for it.
#[derive(Clone)]
pub struct Script {
    pub game: Game<'static, Stacked>,
}

impl Script {
    /// Three players. `hands` has a `/` between seats, and a `|` before the top of the stock.
    pub fn new(changes: &str, hands: &str) -> Self {
        Self::of(3, changes, hands)
    }

    pub fn of(count: u8, changes: &str, hands: &str) -> Self {
        let rules: &'static Rules = Box::leak(Box::new(rules(count, changes)));
        let (hands, stock) = hands.split_once('|').unwrap_or((hands, ""));
        let mut hands = hands.split('/');
        let cards = |names: &str| -> Vec<Card> {
            names.split_whitespace().map(|name| rules.card_named(name).unwrap()).collect()
        };
        let mut order = Vec::new();
        for _ in 0..count {
            let mut hand = cards(hands.next().unwrap_or_default());
            assert!(hand.len() <= rules.hand_size().into());
            hand.resize(rules.hand_size().into(), named(BLANK));
            order.extend(hand);
        }
        order.extend(cards(stock));
        let dealer = Stacked { cards: order, left: VecDeque::new() };
        Self { game: Game::observed(rules, dealer, &mut ()) }
    }

    pub fn position(&self) -> &Position<'static> {
        self.game.position()
    }

    pub fn family(&self, number: u8) -> &Family {
        self.position().family(seat(number))
    }

    /// Every seat's cash, in thousands.
    pub fn cash(&self) -> Vec<u32> {
        let seats = self.position().rules().players().seats();
        seats.map(|seat| self.position().family(seat).cash().thousands()).collect()
    }

    /// The seat number, members and bodyguards on a site.
    pub fn on(&self, site: &str) -> Option<(u8, Members, u8)> {
        let holding = self.position().holding(named(site));
        Some((holding.owner()?.number(), holding.members(), holding.bodyguards()))
    }

    /// Makes the move that changes least.
    pub fn pass(&mut self) {
        let hand = self.game.view().hand();
        let mv = match self.position().phase() {
            Phase::Exchange => Move::Exchange(Picks::NONE),
            Phase::Play if hand.contains(named(BLANK)) => Move::Discard(named(BLANK)),
            Phase::Play => Move::Discard(hand.get(0).unwrap()),
            Phase::Bail => Move::Bail(Members::NONE),
            Phase::Rehire => Move::Rehire(0),
            _ => Move::Invest(0),
        };
        self.game.play(mv).unwrap();
    }

    pub fn until(&mut self, reached: impl Fn(&Position<'_>) -> bool) -> &mut Self {
        while !reached(self.position()) {
            self.pass();
        }
        self
    }

    pub fn until_phase(&mut self, phase: Phase) -> &mut Self {
        self.until(|position| position.phase() == phase)
    }

    pub fn until_last_card(&mut self) -> &mut Self {
        self.until(|position| position.phase() == Phase::Play && position.turns_left() == 1)
    }

    pub fn end_year(&mut self) -> &mut Self {
        let year = self.position().year();
        self.until(|position| position.year() > year || position.ending().is_some())
    }

    /// Passes until `number` can make this kind of move, in this year, and reads the move.
    fn prepare(&mut self, number: u8, words: &str) -> Move {
        let words: Vec<&str> = words.split_whitespace().collect();
        let phase = words[0].parse().unwrap_or(Phase::Play);
        let year = self.position().year();
        self.until(|position| {
            assert_eq!(position.year(), year, "seat {number} had no turn for {words:?}");
            position.phase() == phase && position.to_move() == seat(number)
        });
        self.read(&words)
    }

    fn read(&self, words: &[&str]) -> Move {
        let (first, rest) = (words[0], &words[1..]);
        let card_named = |name| self.position().rules().card_named(name).unwrap();
        let card = match first {
            "exchange" => {
                let picks = self.game.view().hand().pick(cards(&rest.join(" ")));
                return Move::Exchange(picks.unwrap());
            }
            "discard" => return Move::Discard(card_named(rest[0])),
            "bail" => return Move::Bail(members(&rest.join(" "))),
            "rehire" => return Move::Rehire(named(rest[0])),
            "invest" => return Move::Invest(named(rest[0])),
            card => card_named(card),
        };
        let target = match (card.kind(), rest) {
            (CardKind::Legal, _) => return Move::Legal(card),
            (CardKind::Illegal(_) | CardKind::Takeover, [site, pieces @ ..]) => {
                let stake = Stake {
                    members: pieces.iter().filter_map(|word| word.parse().ok()).collect(),
                    bodyguards: pieces.iter().find_map(|word| word.parse().ok()).unwrap_or(0),
                };
                assert_eq!(stake.members.len() + usize::from(stake.bodyguards > 0), pieces.len());
                return Move::Stake { card, site: named(site), stake };
            }
            (_, []) => Target::Implied,
            (_, [one]) => {
                one.parse().map_or_else(|_| Target::Payer(seat(named(one))), Target::Site)
            }
            (_, [victim, member, ..]) => Target::Member(seat(named(victim)), named(member)),
        };
        Move::Action { card, target }
    }

    /// Plays a move such as `casino casino_1 lawyer 3`, `fbi 2 don` or `invest -1`.
    #[track_caller]
    pub fn play(&mut self, number: u8, words: &str) -> &mut Self {
        let mv = self.prepare(number, words);
        assert!(self.game.view().legal_moves().contains(&mv), "`{words}` is not offered");
        self.game.play(mv).unwrap();
        self
    }

    /// Why a move is refused. It must not be offered either.
    #[track_caller]
    pub fn refused(&mut self, number: u8, words: &str) -> Illegal {
        let mv = self.prepare(number, words);
        assert!(!self.game.view().legal_moves().contains(&mv), "`{words}` is offered");
        self.game.play(mv).expect_err(words)
    }

    /// Every use of `card` at the seat's next turn.
    pub fn uses(&mut self, number: u8, card: &str) -> Vec<Move> {
        let discard = self.prepare(number, &format!("discard {card}"));
        let moves = self.game.view().legal_moves();
        assert!(moves.contains(&discard), "any card may be discarded");
        moves.into_iter().filter(|&mv| mv.card() == discard.card() && mv != discard).collect()
    }

    /// The stakes that `card` allows on one site, as members and bodyguards.
    pub fn stakes(&mut self, number: u8, card: &str, on: &str) -> Vec<(Members, u8)> {
        let there = |mv| match mv {
            Move::Stake { site, stake, .. } if site == named(on) => {
                Some((stake.members, stake.bodyguards))
            }
            _ => None,
        };
        self.uses(number, card).into_iter().filter_map(there).collect()
    }

    /// The seats that decide in the next round of `phase`, in order.
    pub fn order(&mut self, phase: Phase) -> Vec<u8> {
        self.until_phase(phase);
        let mut order = Vec::new();
        while self.position().phase() == phase {
            order.push(self.position().to_move().number());
            self.pass();
        }
        order
    }
}
