//! The habits of each seat in a game: how it exchanges, stakes and attacks, and whom it hits.

use std::collections::BTreeMap;

use capone_engine::record::Record;
use capone_engine::{Card, Event, Hand, Mechanism, Move, Observer, Position, Rules, Seat, Target};
use capone_reports::measure::{Score, Unit};

/// One thing that a player does more or less often.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Habit {
    CardsExchanged,
    FirstRoundStakes,
    Discards,
    Stakes,
    MeanStake,
    Attacks,
    Outbids,
    HitsOnTheLeader,
    HitsBack,
    /// Of the copies of this action card that it was dealt or drew, those that it used.
    Uses(&'static str),
}

impl Habit {
    /// Its name in `habits.csv`.
    pub(super) fn name(&self) -> String {
        match self {
            Self::CardsExchanged => "cards_exchanged",
            Self::FirstRoundStakes => "first_round_stake_share",
            Self::Discards => "discard_share",
            Self::Stakes => "stakes_per_year",
            Self::MeanStake => "mean_stake",
            Self::Attacks => "attacks_per_year",
            Self::Outbids => "outbids_per_year",
            Self::HitsOnTheLeader => "leader_hit_share",
            Self::HitsBack => "revenge_share",
            Self::Uses(card) => return format!("used_share_of_{card}"),
        }
        .to_owned()
    }

    /// What a sentence or a table calls it.
    pub(super) fn label(&self) -> String {
        match self {
            Self::CardsExchanged => "cards given up in an exchange",
            Self::FirstRoundStakes => "stakes among a year's first cards",
            Self::Discards => "turns that are discards",
            Self::Stakes => "stakes in a year",
            Self::MeanStake => "the value of a stake",
            Self::Attacks => "attacks in a year",
            Self::Outbids => "outbids in a year",
            Self::HitsOnTheLeader => "attacks on the leading rival",
            Self::HitsBack => "attacks on the last attacker",
            Self::Uses(card) => return format!("{} that are used", cards_in_words(card)),
        }
        .to_owned()
    }

    pub(super) fn unit(&self) -> Unit {
        match self {
            Self::CardsExchanged | Self::Stakes | Self::Attacks | Self::Outbids => Unit::Plain,
            Self::MeanStake => Unit::Dollars,
            _ => Unit::Rate,
        }
    }
}

/// The copies of an action card: `offers`, `FBI cards`.
pub(super) fn cards_in_words(name: &str) -> String {
    match name {
        "offer" | "distraction" => format!("{name}s"),
        "fbi" => "FBI cards".to_owned(),
        _ => format!("{} cards", name.replace('_', " ")),
    }
}

/// The observer that scores the habits in one game.
#[derive(Default)]
pub(super) struct HabitsObserver {
    /// By seat.
    pub(super) scores: [BTreeMap<Habit, Score>; 6],
    /// By seat, who attacked it last.
    last_attackers: [Option<Seat>; 6],
    /// For each move to come, whether a bot stands in for a person. That is no habit of theirs.
    stand_ins: std::vec::IntoIter<bool>,
    is_stand_in: bool,
    /// By seat, this year's first hand.
    dealt: [Hand; 6],
}

impl HabitsObserver {
    pub(super) fn of(record: &Record) -> Self {
        Self { stand_ins: record.made_by_stand_ins().into_iter(), ..Self::default() }
    }

    fn add(&mut self, seat: Seat, habit: Habit, x: impl Into<i64>, y: impl Into<i64>) {
        if self.is_stand_in {
            return;
        }
        let score = self.scores[seat.index()].entry(habit).or_default();
        *score = Score { x: score.x + x.into(), y: score.y + y.into() };
    }

    fn count_held(&mut self, seat: Seat, hand: Hand, rules: &Rules) {
        for card in hand.iter().filter(|card| card.is_action()) {
            self.add(seat, Habit::Uses(rules.card_name(card)), 0, 1);
        }
    }

    fn turn(&mut self, seat: Seat, (card, mv): (Card, Move), position: &Position<'_>) {
        let (rules, is_discard) = (position.rules(), matches!(mv, Move::Discard(_)));
        self.add(seat, Habit::Discards, is_discard, 1);
        if position.family(seat).cards() == rules.hand_size() {
            self.add(seat, Habit::FirstRoundStakes, matches!(mv, Move::Stake { .. }), 1);
        }
        if card.is_action() && !is_discard {
            self.add(seat, Habit::Uses(rules.card_name(card)), 1, 0);
        }
        if let Move::Stake { stake, .. } = mv {
            self.add(seat, Habit::Stakes, 1, 0);
            self.add(seat, Habit::MeanStake, rules.stake_value(stake).thousands(), 1);
            self.add(
                seat,
                Habit::Outbids,
                Mechanism::of(position, mv) == Some(Mechanism::Outbid),
                0,
            );
        }
        if let Some(victim) = aimed_at(position, mv).filter(|&it| it != seat) {
            let standing = |rival| position.wealth(rival) + position.income(rival);
            let is_leading =
                rules.players().rivals_of(seat).all(|it| standing(it) <= standing(victim));
            self.add(seat, Habit::Attacks, 1, 0);
            self.add(seat, Habit::HitsOnTheLeader, is_leading, 1);
            self.add(seat, Habit::HitsBack, self.last_attackers[seat.index()] == Some(victim), 1);
            self.last_attackers[victim.index()] = Some(seat);
        }
    }
}

/// The family whose site, member or cash a move picks.
fn aimed_at(position: &Position<'_>, mv: Move) -> Option<Seat> {
    match mv {
        Move::Stake { site, .. } | Move::Action { target: Target::Site(site), .. } => {
            position.holding(site).owner()
        }
        Move::Action { target: Target::Member(seat, _) | Target::Payer(seat), .. } => Some(seat),
        _ => None,
    }
}

impl Observer for HabitsObserver {
    fn see(&mut self, event: Event, position: &Position<'_>) {
        match event {
            Event::Dealt { seat, hand } => self.dealt[seat.index()] = hand,
            // Every seat has an exchange in every year, and the year counts for whoever makes that.
            Event::Exchanged { seat, drew, .. } => {
                for per_year in [Habit::Stakes, Habit::Attacks, Habit::Outbids] {
                    self.add(seat, per_year, 0, 1);
                }
                self.count_held(seat, self.dealt[seat.index()], position.rules());
                self.count_held(seat, drew, position.rules());
                self.add(seat, Habit::CardsExchanged, drew.len() as i64, 1);
            }
            Event::Chose { seat, mv } => {
                self.is_stand_in = self.stand_ins.next().unwrap_or_default();
                if let Some(card) = mv.card() {
                    self.turn(seat, (card, mv), position);
                }
            }
            _ => {}
        }
    }
}
