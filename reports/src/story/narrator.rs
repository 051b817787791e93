//! The observer that tells a game.

use capone_engine::record::Record;
use capone_engine::{
    Ending, Event, Expense, Fate, Hand, HouseRuleId, Income, Members, Money, Move, Observer,
    Outcome, Position, Rules, Seat, Seats, Trigger,
};

use super::levers;
use super::names::Names;
use super::passage::Passage;
use super::phrase::{self, Weighed};
use crate::nouns;
use crate::report::Overview;
use crate::words::{self, capitalised, printable};

/// Why the bots moved as they did. Each list has an entry for each decision, in order.
#[derive(Debug, Default)]
pub struct Reasons {
    /// The moves that they weighed.
    pub weighed: Vec<Vec<Weighed>>,
    /// What they said in their own words.
    pub remarks: Vec<Vec<String>>,
}

impl Reasons {
    /// Whether no bot gave any.
    pub fn is_empty(&self) -> bool {
        self.weighed.iter().all(Vec::is_empty) && self.remarks.iter().all(Vec::is_empty)
    }
}

impl From<Vec<Vec<Weighed>>> for Reasons {
    fn from(weighed: Vec<Vec<Weighed>>) -> Self {
        Self { weighed, remarks: Vec::new() }
    }
}

/// Tells a game move by move.
#[derive(Debug)]
pub struct Narrator {
    bots: Vec<String>,
    names: Names,
    /// The seats whose cards the listener sees.
    open_hands: Seats,
    weighed: std::vec::IntoIter<Vec<Weighed>>,
    remarks: std::vec::IntoIter<Vec<String>>,
    hands: [Hand; 6],
    pub(super) passages: Vec<Passage>,
}

impl Narrator {
    /// `bots` has each seat's label. With a `listener`, it tells only what that seat can see;
    /// without one, it hides nothing.
    pub fn new(bots: &[String], listener: Option<Seat>) -> Self {
        Self {
            bots: bots.iter().map(|bot| printable(bot)).collect(),
            names: Names::default().told_to(listener),
            open_hands: listener.map_or(Seat::ALL.into_iter().collect(), Seats::only),
            weighed: Vec::new().into_iter(),
            remarks: Vec::new().into_iter(),
            hands: [Hand::EMPTY; 6],
            passages: Vec::new(),
        }
    }

    /// Tells a recorded game with every hand open, and by the players' names if it has any.
    pub fn of(record: &Record) -> Self {
        Self { names: Names::of(record), ..Self::new(&record.bots, None) }
    }

    /// Tells only what `listener` can see or, without one, only what everybody can.
    #[must_use]
    pub fn at_the_table(self, listener: Option<Seat>) -> Self {
        let open_hands = listener.into_iter().collect();
        Self { names: self.names.told_to(listener), open_hands, ..self }
    }

    /// Also lists the reasons for each move.
    #[must_use]
    pub fn explaining(self, reasons: impl Into<Reasons>) -> Self {
        let Reasons { weighed, remarks } = reasons.into();
        Self { weighed: weighed.into_iter(), remarks: remarks.into_iter(), ..self }
    }

    /// Returns the passages written since the last call. Call it between moves.
    pub fn take(&mut self) -> Vec<Passage> {
        std::mem::take(&mut self.passages)
    }

    /// The seat's hand, if the listener may see it.
    pub(super) fn hand(&self, seat: Seat) -> Option<Hand> {
        self.open_hands.contains(seat).then(|| self.hands[seat.index()])
    }

    /// Adds a sentence to the latest passage.
    fn add(&mut self, sentence: String) {
        match self.passages.last_mut() {
            Some(Passage::Move { text, .. }) => *text += &format!(" {sentence}"),
            Some(Passage::Deal { hands: all, .. } | Passage::Income(all)) => all.push(sentence),
            _ => self.passages.push(Passage::Remark(sentence)),
        }
    }

    fn chose(&mut self, seat: Seat, mv: Move, position: &Position<'_>) {
        let (verb, rest) = phrase::deed(position, self.hand(seat), mv, &self.names);
        let weighed = self.weighed.next().unwrap_or_default();
        let remarks = self.remarks.next().unwrap_or_default();
        let remarks = remarks.iter().flat_map(|remark| remark.lines());
        let alternatives = self.hand(seat).map(|hand| {
            let said = remarks.map(|line| format!("it says: {}", printable(line)));
            said.chain(phrase::alternatives(position, hand, mv, &weighed)).collect()
        });
        let text = format!("{} {rest}.", self.names.does(seat, verb));
        self.passages.push(Passage::Move { text, alternatives: alternatives.unwrap_or_default() });
        if let Some(card) = mv.card() {
            self.hands[seat.index()] = self.hands[seat.index()].without(card);
        }
    }

    /// Tells what a family gets or pays by a house rule.
    fn house_rule(
        &mut self,
        id: HouseRuleId,
        seat: Seat,
        verb: &str,
        amount: Money,
        position: &Position<'_>,
    ) {
        let rule = &position.rules().house_rules()[id.index()];
        let when = match rule.when {
            Trigger::RoundEnd => format!(" as round {} ends", position.round()),
            _ => String::new(),
        };
        self.add(format!(
            "{} {amount}{when}, by {}.",
            self.names.does(seat, verb),
            nouns::title(rule.name)
        ));
    }

    fn exchanged(&mut self, seat: Seat, gave: Hand, drew: Hand, rules: &Rules) {
        let kept = gave.iter().fold(self.hands[seat.index()], Hand::without);
        self.hands[seat.index()] = drew.iter().fold(kept, Hand::with);
        if self.hand(seat).is_some() && !drew.is_empty() {
            self.add(format!("The draw is {}.", phrase::cards(drew, rules)));
        }
    }

    fn standings(&self, position: &Position<'_>) -> Passage {
        let header = ["seat", "player", "level", "cash", "bodyguards", "in jail", "in the harbour"];
        let mut standings =
            Overview::new(format!("Standings after year {}", position.year()), header);
        for (seat, bot) in position.rules().players().seats().zip(&self.bots) {
            let family = position.family(seat);
            let names =
                |members: Members| Vec::from_iter(members.iter().map(phrase::member)).join(", ");
            standings.rows.push(vec![
                seat.to_string(),
                nouns::with_family(bot, seat, position),
                family.level().to_string(),
                family.cash().to_string(),
                family.bodyguards().to_string(),
                names(family.prisoners()),
                names(family.harbour()),
            ]);
        }
        let sentence = |seat| {
            let (name, family) = (capitalised(&self.names.called(seat)), position.family(seat));
            format!("{name}: level {}, {}.", family.level(), family.cash())
        };
        let sentences = position.rules().players().seats().map(sentence).collect();
        Passage::Standings { table: standings, sentences }
    }

    fn ending(&self, ending: Ending, position: &Position<'_>) -> String {
        let (rules, year) = (position.rules(), position.year());
        let goal = rules.goal();
        let Some(winner) = ending.winners.iter().next() else {
            let years = words::counted(year.into(), "year");
            return format!(
                "No family has reached level {goal} after {years}: the game is unfinished."
            );
        };
        let (wins, level) = (self.names.does(winner, "win"), position.family(winner).level());
        if ending.outcome == Outcome::Outright {
            return match level == goal {
                true => format!("{wins} in year {year}, as the only family at level {goal}."),
                false => format!("{wins} after the last year with the highest level, {level}."),
            };
        }
        let contenders = rules.players().all().highest(|seat| position.family(seat).level());
        let contenders = capitalised(&self.names.list(contenders.iter()));
        let tie = match level == goal {
            true => format!("{contenders} reach level {goal} in year {year}."),
            false => {
                format!("{contenders} have the highest level, {level}, after the last year.")
            }
        };
        let undecided = levers::undecided(ending, position).map(|it| capitalised(&it));
        match ending.decided_by {
            Some(tie_break) => {
                let tried = undecided.map(|it| format!(" {it}.")).unwrap_or_default();
                format!("{tie}{tried} {wins} {}.", levers::won_by(tie_break, winner, position))
            }
            None => format!(
                "{tie} {}: {} share the win.",
                undecided.as_deref().unwrap_or("There is no tie-break"),
                self.names.list(ending.winners.iter())
            ),
        }
    }
}

/// An amount, or `nothing`.
fn some(amount: Money) -> String {
    if amount == Money::ZERO { "nothing".to_owned() } else { amount.to_string() }
}

/// A sentence that says where the pieces go that a card has hit.
fn fate_of(members: Members, bodyguards: u8, fate: Fate, position: &Position<'_>) -> String {
    let go = |members: Members, bodyguards: u8, place: &str| {
        let count = members.len() + usize::from(bodyguards);
        let verb = if count == 1 { "goes" } else { "go" };
        (count > 0).then(|| format!("{} {verb} {place}", phrase::pieces(members, bodyguards)))
    };
    let parked = go(Members::NONE, bodyguards, "to the park");
    let parts = match fate {
        Fate::Harbour => [go(members, 0, "to the harbour"), parked],
        Fate::Home => [go(members, bodyguards, "home"), None],
        Fate::Away => [go(members, 0, "away until the year's end"), parked],
        Fate::Jail => {
            [go(members, 0, &format!("to jail, block {}", position.rules().sentence())), parked]
        }
    };
    capitalised(&parts.into_iter().flatten().collect::<Vec<_>>().join(", and ")) + "."
}

impl Observer for Narrator {
    fn see(&mut self, event: Event, position: &Position<'_>) {
        match event {
            Event::YearBegan => {
                let heading = format!(
                    "Year {}: {}",
                    position.year(),
                    self.names.with_verb(position.start_player(), "open")
                );
                let cast = levers::cast(position).filter(|_| position.year() == 1);
                let hands = cast.into_iter().chain(levers::order(position, &self.names)).collect();
                self.passages.push(Passage::Deal { heading, hands });
            }
            Event::Dealt { seat, hand } => {
                self.hands[seat.index()] = hand;
                if self.hand(seat).is_some() {
                    self.add(format!(
                        "{} {}.",
                        self.names.does(seat, "get"),
                        phrase::cards(hand, position.rules())
                    ));
                }
            }
            Event::Chose { seat, mv } => self.chose(seat, mv, position),
            Event::Exchanged { seat, gave, drew } => {
                self.exchanged(seat, gave, drew, position.rules())
            }
            Event::Hit { members, bodyguards, fate, .. } => {
                self.add(fate_of(members, bodyguards, fate, position));
            }
            Event::Paid { seat, amount, source } => {
                let (seat, verb, why) = match source {
                    Income::Sites => (seat, "earn", ""),
                    Income::Protection(payer) => (payer, "pay", ""),
                    Income::Card => (seat, "gain", ""),
                    Income::OrderBonus => (seat, "get", " for that place in the order"),
                    Income::Grant => (seat, "get", " as the poorest"),
                    Income::HouseRule(rule) => {
                        return self.house_rule(rule, seat, "get", amount, position);
                    }
                    // The sentence about the move already names the amount.
                    Income::Legal | Income::Sale => return,
                };
                self.add(format!("{} {}{why}.", self.names.does(seat, verb), some(amount)));
            }
            Event::Charged { amount, reason: Expense::Card, .. } => {
                self.add(format!("It costs {amount}."));
            }
            Event::Charged { seat, amount, reason: Expense::Tax } => {
                self.add(format!(
                    "{} {} as the richest.",
                    self.names.does(seat, "pay"),
                    some(amount)
                ));
            }
            Event::Charged { seat, amount, reason: Expense::HouseRule(rule) } => {
                self.house_rule(rule, seat, "pay", amount, position);
            }
            Event::Demoted { victim, levels, .. } => {
                let level = position.family(victim).level();
                self.add(match levels {
                    0 => format!("{} at level 0.", self.names.does(victim, "stay")),
                    _ => format!("{} to level {level}.", self.names.does(victim, "drop")),
                });
            }
            Event::Recalled { members, bodyguards, .. } => {
                self.add(fate_of(members, bodyguards, Fate::Home, position));
            }
            Event::Shielded { .. } => {
                self.add("No rival can aim at it until the year's end.".to_owned());
            }
            Event::PlayEnded => {
                let opening = "The last card is played. The sites pay, and their pieces go home.";
                self.passages.push(Passage::Income(vec![opening.to_owned()]));
            }
            Event::Released { seat, members } => {
                let back = phrase::pieces(members, 0);
                self.add(format!("{} {back} back from jail.", self.names.does(seat, "get")));
            }
            Event::Replaced { seat, members } => {
                let heirs = if members.len() == 1 { "an heir" } else { "heirs" };
                let dead = phrase::pieces(members, 0);
                self.add(format!("{} {dead} with {heirs}.", self.names.does(seat, "replace")));
            }
            Event::YearEnded => {
                self.passages.push(self.standings(position));
                let ending = position.ending().map(|ending| self.ending(ending, position));
                self.passages.extend(ending.map(Passage::Ending));
            }
        }
    }
}
