//! What each card is worth: how often a seat wins after being dealt it.

use capone_engine::Card;

use super::card_counts::{MOSTLY_EXCHANGED, count, fair_share};
use super::own_cards;
use super::result::{CellResult, interval};
use crate::column::tables;
use crate::measure::{CardEvent, Measure, NamedCard, Unit};
use crate::stats::{ALPHA, Estimate};
use crate::table::{Field, ResultTable};
use crate::words;

/// The name under which the legal businesses are ranked. They all have the same effect, so any
/// difference between them is chance.
const LEGAL: &str = "any legal business";

/// The table `cards`.
pub(super) fn table(cells: &[&CellResult<'_>]) -> ResultTable {
    let mut table = ResultTable::new(
        tables::CARDS,
        "How many of each card were dealt, exchanged, used, discarded and drawn in an exchange, and \
         how often a seat that was dealt one won the game. A card that made no difference would \
         have the win rate `fair_share`.",
        "card,dealt,exchanged,used,discarded,win_rate,ci_low,ci_high,drawn,fair_share",
    );
    for result in cells {
        let fair_share = fair_share(result).map(Field::Rate);
        for card in cards_in_play(result) {
            let [dealt, drawn, exchanged, used, discarded] =
                CardEvent::ALL.map(|(event, _)| count(result, card, event));
            let counts = [dealt, exchanged, used, discarded].map(Field::Count);
            let rate = interval(result.estimate(Measure::CardWins(card), ALPHA), Unit::Rate);
            let fields = [Field::Text(card.to_string())].into_iter().chain(counts).chain(rate);
            table.push(result.name(), fields.chain([drawn.into(), fair_share.clone().into()]));
        }
    }
    table
}

fn cards_in_play(result: &CellResult<'_>) -> impl Iterator<Item = NamedCard> {
    let was_held = move |&card: &NamedCard| {
        count(result, card, CardEvent::Dealt) + count(result, card, CardEvent::Drawn) > 0
    };
    NamedCard::printed().chain(result.tally.own_cards()).filter(was_held)
}

/// What is known of one card in one cell.
#[derive(Clone, Debug)]
pub struct CardWorth {
    /// Its name in `cards.csv`.
    pub name: String,
    /// The copies that were dealt.
    pub dealt: f64,
    /// The copies that were given up in an exchange.
    pub exchanged: f64,
    /// The win rate of a seat that was dealt it, minus that for a card of no effect.
    pub gain: Estimate,
}

impl CardWorth {
    /// Whether the designer has added it.
    pub fn is_own(&self) -> bool {
        self.name != LEGAL && NamedCard::printed().all(|card| card.to_string() != self.name)
    }
}

/// The cards that can be ranked against each other, with the legal businesses as one, and those
/// that are left out because they are nearly always exchanged.
pub fn rankable(cards: impl IntoIterator<Item = CardWorth>) -> (Vec<CardWorth>, Vec<CardWorth>) {
    let is_legal = |name: &str| {
        Card::ALL.iter().any(|card| card.legal_number().is_some() && card.to_string() == name)
    };
    let kind = |card: &CardWorth| if is_legal(&card.name) { LEGAL } else { &card.name }.to_owned();
    let pooled = words::groups(cards, kind).into_iter().map(|(name, copies)| {
        let dealt: f64 = copies.iter().map(|card| card.dealt).sum();
        // Averaging the ends of the intervals is safe however the cards are correlated.
        let mean = |of: fn(&Estimate) -> f64| {
            copies.iter().map(|card| of(&card.gain) * card.dealt).sum::<f64>() / dealt
        };
        let gain = Estimate {
            value: mean(|it| it.value),
            low: mean(|it| it.low),
            high: mean(|it| it.high),
        };
        CardWorth { name, dealt, exchanged: copies.iter().map(|card| card.exchanged).sum(), gain }
    });
    pooled.partition(|card| card.exchanged < MOSTLY_EXCHANGED * card.dealt)
}

/// Says why some cards are left out of a ranking, if any are.
pub fn exchanged_note(names: &[String]) -> Option<String> {
    let names = Some(words::some(names, 8)).filter(|names| !names.is_empty())?;
    Some(format!(
        "A card that is nearly always exchanged is not ranked, since its win rate only shows what \
         the replacement is worth: {names}."
    ))
}

/// Says what becomes of each card of one's own at `all` tables, and which card is worth most at
/// those of the `first` line-up.
pub(super) fn findings(all: &[&CellResult<'_>], first: &[&CellResult<'_>]) -> Vec<String> {
    let alpha = |cells: &[&CellResult<'_>]| {
        let kinds = cells.iter().map(|result| Card::ALL.len() + result.tally.own_cards().count());
        ALPHA / kinds.sum::<usize>() as f64
    };
    [own_cards::findings(all, alpha(all)), best_card(first, alpha(first))].concat()
}

/// Names the card that is worth most, at the player count where it adds most.
fn best_card(cells: &[&CellResult<'_>], alpha: f64) -> Vec<String> {
    let rankings = cells.iter().filter(|result| result.finished() > 0).filter_map(|result| {
        let fair = fair_share(result)?;
        let (mut cards, exchanged) = rankable(cards_in_play(result).filter_map(|card| {
            Some(CardWorth {
                name: card.to_string(),
                dealt: count(result, card, CardEvent::Dealt) as f64,
                exchanged: count(result, card, CardEvent::Exchanged) as f64,
                gain: result.estimate(Measure::CardWins(card), alpha)?.map(|rate| rate - fair),
            })
        }));
        cards.sort_by(|a, b| b.gain.value.total_cmp(&a.gain.value));
        Some((cards.first()?.gain, result, cards, exchanged))
    });
    let shown_to_help = rankings.filter(|(best, ..)| best.low > 0.0);
    let Some((best, result, cards, exchanged)) =
        shown_to_help.max_by(|a, b| a.0.value.total_cmp(&b.0.value))
    else {
        let unknown = "These games do not show that any card raises a seat's chance of winning; four \
                       times the `--games` would show an effect half as large.";
        let is_unknown =
            cells.iter().any(|it| it.finished() > 0) && !own_cards::any_helps(cells, alpha);
        return Vec::from_iter(is_unknown.then(|| unknown.to_owned()));
    };
    let rivals = cards[1..].iter().filter(|card| card.gain.high >= best.low);
    let rivals = words::some(rivals.map(|card| format!("`{}`", card.name)), 3);
    let worth = format!(
        "among {} at a table of {}, being dealt `{}` adds {} to a seat's chance of winning",
        words::style(&result.name().lineup),
        result.players(),
        cards[0].name,
        result.marked(format!("{:.1} points", best.value * 100.0)),
    );
    let sentence = if rivals.is_empty() {
        format!("One card is worth more than any other: {worth}.")
    } else {
        format!(
            "The deal matters: {worth}. These games do not show that it is worth more than {rivals}."
        )
    };
    // A card of one's own has its own finding.
    let printed = exchanged.into_iter().filter(|card| !card.is_own()).map(|card| card.name);
    [sentence].into_iter().chain(exchanged_note(&Vec::from_iter(printed))).collect()
}
