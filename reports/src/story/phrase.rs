//! Pieces, cards, moves and rules in a player's words.

use capone_engine::{
    Card, CardKind, Hand, Members, Move, Position, Rules, Site, Stake, Target, View,
};

use super::names::Names;
pub use crate::nouns::{card, member, pieces, site};
use crate::words;
pub use crate::words::{rule, rule_value as value};

/// `bank, bar and FBI`.
pub fn cards(hand: Hand, rules: &Rules) -> String {
    words::list(hand.iter().map(|one| card(one, rules)))
}

/// Describes a legal move as a verb in the infinitive and the rest of the sentence, so that the
/// caller can write `to stake …` or `Seat 2 stakes …`. Without the mover's `hand`, it tells only
/// what the other players see.
pub fn deed(
    position: &Position<'_>,
    hand: Option<Hand>,
    mv: Move,
    names: &Names,
) -> (&'static str, String) {
    let (rules, family) = (position.rules(), position.family(position.to_move()));
    match mv {
        Move::Exchange(picks) => match hand {
            _ if picks.count() == 0 => ("keep", "all cards".to_owned()),
            Some(hand) => ("exchange", cards(hand.split(picks).0, rules)),
            None => ("exchange", words::counted(picks.count().into(), "card")),
        },
        Move::Discard(one) if hand.is_some() || rules.discard_face_up() => {
            ("discard", card(one, rules))
        }
        Move::Discard(_) => ("discard", "a card face down".to_owned()),
        Move::Legal(one) => {
            let income = rules.legal_income(family.level());
            ("send", format!("a bodyguard to {} for {income}", card(one, rules)))
        }
        Move::Stake { card, site, stake } => staking(position, card, site, stake, names),
        Move::Action { card, target } => ("play", action(position, card, target, names)),
        Move::Bail(members) if members.is_empty() => {
            ("leave", format!("{} in jail", pieces(family.prisoners(), 0)))
        }
        Move::Bail(members) => {
            ("pay", format!("{} bail for {}", position.bail(members), pieces(members, 0)))
        }
        Move::Rehire(0) => {
            ("let", format!("{} go", pieces(Members::NONE, family.bodyguards_parked())))
        }
        Move::Rehire(count) => {
            let parked = family.bodyguards_parked();
            let some = if count < parked { format!("{count} of ") } else { String::new() };
            let price = rules.rehire_price() * count;
            ("rehire", format!("{some}{} for {price}", pieces(Members::NONE, parked)))
        }
        Move::Invest(0) => ("stay", format!("at level {}", family.level())),
        Move::Invest(steps) => {
            let (count, level) =
                (steps.unsigned_abs(), family.level().saturating_add_signed(steps));
            if steps > 0 {
                ("invest", format!("{}, up to level {level}", rules.invest_price() * count))
            } else {
                let (levels, refund) =
                    (words::counted(count.into(), "level"), rules.invest_refund() * count);
                ("sell", format!("{levels} for {refund}, down to level {level}"))
            }
        }
        _ => ("play", format!("{mv:?}")),
    }
}

/// A move as its maker would say it, with the verb first: `discard bank`.
pub fn own_deed(view: &View<'_>, mv: Move, names: &Names) -> String {
    let (verb, rest) = deed(view.position(), Some(view.hand()), mv, names);
    format!("{verb} {rest}")
}

fn staking(
    position: &Position<'_>,
    card: Card,
    at: Site,
    stake: Stake,
    names: &Names,
) -> (&'static str, String) {
    let (place, value) = (site(at), position.rules().stake_value(stake));
    let staked = format!("{} ({value})", pieces(stake.members, stake.bodyguards));
    match position.holding(at).owner() {
        None => ("stake", format!("{staked} on {place}")),
        Some(owner) if owner == position.to_move() => ("add", format!("{staked} to {place}")),
        Some(owner) if card == Card::TAKEOVER => {
            ("play", format!("the takeover on {} {place} with {staked}", names.possessive(owner)))
        }
        Some(owner) => ("take", format!("{place} from {} with {staked}", names.called(owner))),
    }
}

fn action(position: &Position<'_>, played: Card, target: Target, names: &Names) -> String {
    let own = format!("the {} card", card(played, position.rules()));
    let what = match played.kind() {
        CardKind::Distraction => "a distraction",
        CardKind::Fbi => "the FBI",
        CardKind::Offer => "an offer",
        CardKind::Protection => "protection",
        _ => &own,
    };
    match target {
        Target::Site(at) => match position.holding(at).owner() {
            Some(owner) => format!("{what} on {} {}", names.possessive(owner), site(at)),
            None => format!("{what} on {}", site(at)),
        },
        Target::Member(seat, one) => {
            let place = match position.site_of(seat, one) {
                Some(at) => format!("at {}", site(at)),
                None if position.family(seat).prisoners().contains(one) => "in jail".to_owned(),
                None if position.family(seat).harbour().contains(one) => {
                    "in the harbour".to_owned()
                }
                None => "at home".to_owned(),
            };
            format!("{what} on {} {}, {place}", names.possessive(seat), member(one))
        }
        Target::Payer(seat) => format!("{what} against {}", names.called(seat)),
        _ => what.to_owned(),
    }
}

/// A candidate move, with the bot's evaluation of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weighed {
    /// The move.
    pub mv: Move,
    /// The evaluation. Higher is better.
    pub value: f64,
    /// What that number is.
    pub meaning: ValueMeaning,
}

/// What the value of a [`Weighed`] move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueMeaning {
    /// Points on the bot's own scale.
    Score,
    /// The win probability, as estimated from so many visits of a search.
    WinChance(u32),
    /// The move's probability under the bot's policy.
    MoveChance,
}

/// A line for each of the best few moves that a bot weighed, the `chosen` one first.
pub fn alternatives(
    position: &Position<'_>,
    hand: Hand,
    chosen: Move,
    weighed: &[Weighed],
) -> Vec<String> {
    const SHOWN: usize = 4;
    // A record names the cards of an exchange, not their places in the hand. So with two copies of
    // a card, the move that is replayed may pick another copy than the bot did.
    let given_up = |mv: Move| {
        let Move::Exchange(picks) = mv else { return None };
        let mut cards: Vec<Card> = hand.split(picks).0.iter().collect();
        cards.sort_unstable();
        Some(cards)
    };
    /// Fewer visits than this give no estimate that is worth showing.
    const FEWEST_VISITS: u32 = 5;
    let mut weighed = weighed.to_vec();
    // An outside bot may name any move, and only legal ones can be put into words.
    weighed.retain(|one| position.check(hand, one.mv).is_ok());
    for one in &mut weighed {
        if given_up(one.mv).is_some_and(|cards| Some(cards) == given_up(chosen)) {
            one.mv = chosen;
        }
    }
    // A search stops visiting a move that looks poor, and a few lucky playouts then say nothing for
    // it. So the most visited moves come first.
    let visits = |one: &Weighed| match one.meaning {
        ValueMeaning::WinChance(visits) => visits,
        _ => 0,
    };
    weighed.sort_by(|a, b| {
        let by_rank = (b.mv == chosen, visits(b)).cmp(&(a.mv == chosen, visits(a)));
        by_rank.then(b.value.total_cmp(&a.value))
    });
    let best = weighed.first().copied().filter(|first| first.mv == chosen);
    let is_chosen_weighed = weighed.iter().any(|one| one.mv == chosen);
    let said = |one: &Weighed| deed(position, Some(hand), one.mv, &Names::default());
    let lines = words::groups(weighed, said).into_iter().take(SHOWN).map(|((verb, rest), same)| {
        let Weighed { mv, value, meaning } = same[0];
        let worth = match meaning {
            ValueMeaning::WinChance(visits) if best.is_some_and(|best| value > best.value) => {
                format!("not shown to be better in {}", words::counted(visits.into(), "trial game"))
            }
            ValueMeaning::WinChance(visits @ ..FEWEST_VISITS) if mv != chosen => {
                format!("dropped after {}", words::counted(visits.into(), "trial game"))
            }
            ValueMeaning::WinChance(visits) => format!(
                "wins an estimated {}, from {}",
                words::percent(value),
                words::counted(visits.into(), "trial game")
            ),
            ValueMeaning::Score => format!("score {value:.2}"),
            // Moves that read alike, such as the exchanges of two equal cards, share one line.
            ValueMeaning::MoveChance => {
                format!("{} likely", words::percent(same.iter().map(|one| one.value).sum()))
            }
        };
        format!("{} ({worth}): {verb} {rest}", if mv == chosen { "chosen" } else { "or" })
    });
    let mut lines: Vec<String> = lines.collect();
    // A bot need not report the move that it makes, as an outside one may not.
    if !lines.is_empty() && !is_chosen_weighed {
        let (verb, rest) = deed(position, Some(hand), chosen, &Names::default());
        lines.insert(0, format!("chosen (no score given): {verb} {rest}"));
    }
    lines
}
