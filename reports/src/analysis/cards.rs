//! What each card is worth: how often a seat wins after being dealt it.

use capone_engine::{Card, PlayerCount};

use super::card_counts::{MOSTLY_EXCHANGED, count, fair_share};
use super::own_cards;
use super::result::CellResult;
use crate::chart::{BARS, Figure, Mark, Reference, Scale};
use crate::measure::{CardEvent, Measure, NamedCard};
use crate::stats::{ALPHA, Estimate};
use crate::table::ResultTable;
use crate::words;

/// The name under which the legal businesses are ranked. They all have the same effect, so any
/// difference between them is chance.
const LEGAL: &str = "any legal business";

/// The table `cards`.
pub(super) fn table(cells: &[&CellResult<'_>]) -> ResultTable {
    let about = "How many of each card were dealt, exchanged, used, discarded and drawn in an \
                 exchange, and how often a seat that was dealt one won the game. A card that made \
                 no difference would have the win rate `fair_share`.";
    let rows = cells.iter().flat_map(|&it| cards_in_play(it).map(move |card| (it, card)));
    let copies = |event| move |&(played, card): &(&CellResult<'_>, _)| count(played, card, event);
    ResultTable::of("cards", about, rows)
        .cell(|(played, _)| played.name())
        .column("card", |(_, card)| card.to_string())
        .column("dealt", copies(CardEvent::Dealt))
        .column("exchanged", copies(CardEvent::Exchanged))
        .column("used", copies(CardEvent::Used))
        .column("discarded", copies(CardEvent::Discarded))
        .rate_with_interval("win_rate", |it| it.0.estimate(Measure::CardWins(it.1), ALPHA))
        .column("drawn", copies(CardEvent::Drawn))
        .rate("fair_share", |(played, _)| fair_share(played))
        .table()
}

fn cards_in_play(result: &CellResult<'_>) -> impl Iterator<Item = NamedCard> {
    let was_held = move |&card: &NamedCard| {
        count(result, card, CardEvent::Dealt) + count(result, card, CardEvent::Drawn) > 0
    };
    NamedCard::printed().chain(result.tally.own_cards()).filter(was_held)
}

/// What is known of one card in one cell.
#[derive(Clone, Debug)]
struct CardWorth {
    /// Its name in `cards.csv`.
    name: String,
    /// The copies that were dealt.
    dealt: f64,
    /// The copies that were given up in an exchange.
    exchanged: f64,
    /// The win rate of a seat that was dealt it, minus that for a card of no effect.
    gain: Estimate,
}

impl CardWorth {
    /// Whether the designer has added it.
    fn is_own(&self) -> bool {
        self.name != LEGAL && NamedCard::printed().all(|card| card.to_string() != self.name)
    }
}

/// The cards that can be ranked against each other, with the legal businesses as one, and those
/// that are left out because they are nearly always exchanged.
fn rankable(result: &CellResult<'_>, alpha: f64) -> (Vec<CardWorth>, Vec<CardWorth>) {
    let fair = fair_share(result).filter(|&fair| fair > 0.0);
    let cards = cards_in_play(result).filter_map(|card| {
        let (rate, fair) = result.estimate(Measure::CardWins(card), alpha).zip(fair)?;
        Some(CardWorth {
            name: card.to_string(),
            dealt: count(result, card, CardEvent::Dealt) as f64,
            exchanged: count(result, card, CardEvent::Exchanged) as f64,
            gain: rate.map(|rate| rate - fair),
        })
    });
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
fn exchanged_note(names: &[String]) -> Option<String> {
    let names = Some(words::some(names, 8)).filter(|names| !names.is_empty())?;
    Some(format!(
        "A card that is nearly always exchanged is not ranked, since its win rate only shows what \
         the replacement is worth: {names}."
    ))
}

/// The sentences about cards.
pub struct CardFindings {
    /// One for each card that the designer has added.
    pub own: Vec<String>,
    /// Which card is worth most.
    pub best: Vec<String>,
}

/// Says what becomes of each card of one's own at `all` tables, and which card is worth most at
/// those of the `first` line-up.
pub(super) fn findings(all: &[&CellResult<'_>], first: &[&CellResult<'_>]) -> CardFindings {
    let alpha = |cells: &[&CellResult<'_>]| {
        let kinds = cells.iter().map(|result| Card::ALL.len() + result.tally.own_cards().count());
        ALPHA / kinds.sum::<usize>() as f64
    };
    CardFindings { own: own_cards::findings(all, alpha(all)), best: best_card(first, alpha(first)) }
}

/// Names the card that is worth most, at the player count where it adds most.
fn best_card(cells: &[&CellResult<'_>], alpha: f64) -> Vec<String> {
    let rankings = cells.iter().filter(|result| result.finished() > 0).filter_map(|result| {
        let (mut cards, exchanged) = rankable(result, alpha);
        cards.sort_by(|a, b| b.gain.value.total_cmp(&a.gain.value));
        Some((cards.first()?.gain, result, cards, exchanged))
    });
    let shown_to_help = rankings.filter(|(best, ..)| best.low > 0.0);
    let Some((best, result, cards, exchanged)) =
        shown_to_help.max_by(|a, b| a.0.value.total_cmp(&b.0.value))
    else {
        let unknown = "These games do not show that any card raises a seat's chance of winning; \
                       four times the `--games` would show an effect half as large.";
        let is_unknown =
            cells.iter().any(|it| it.finished() > 0) && !own_cards::any_helps(cells, alpha);
        return Vec::from_iter(is_unknown.then(|| unknown.to_owned()));
    };
    let rivals = cards[1..].iter().filter(|card| card.gain.high >= best.low);
    let rivals = words::some(rivals.map(|card| format!("`{}`", card.name)), 3);
    let worth = format!(
        "among {} at a table of {}, being dealt `{}` adds {} to a seat's chance of winning",
        result.kind_of_player(),
        result.players(),
        cards[0].name,
        result.marked(format!("{:.1} points", best.value * 100.0)),
    );
    let sentence = if rivals.is_empty() {
        format!("One card is worth more than any other: {worth}.")
    } else {
        format!(
            "The deal matters: {worth}. These games do not show that it is worth more than \
             {rivals}."
        )
    };
    // A card of one's own has its own finding.
    let printed = exchanged.into_iter().filter(|card| !card.is_own()).map(|card| card.name);
    [sentence].into_iter().chain(exchanged_note(&Vec::from_iter(printed))).collect()
}

/// What each card is worth at the tables of one line-up.
pub(super) fn chart(cells: &[&CellResult<'_>]) -> Figure {
    let (mut marks, mut exchanged, mut own_exchanged) = (Vec::new(), Vec::new(), Vec::new());
    for played in cells {
        let (players, (ranked, unranked)) = (played.players(), rankable(played, ALPHA));
        // The designer looks for a card of their own, so it is drawn even if it has no rank.
        let (own, left_out): (Vec<_>, Vec<_>) = unranked.into_iter().partition(CardWorth::is_own);
        exchanged.extend(left_out.into_iter().map(|card| (card.name, players)));
        own_exchanged.extend(own.iter().map(|card| (card.name.clone(), players)));
        marks.extend(ranked.into_iter().chain(own).map(|card| {
            Mark::new(card.name, card.gain).with_players(players).against(Reference::at(0.0))
        }));
    }
    let caption = format!(
        "How much being dealt the card adds to a seat's chance of winning, among {}.",
        cells[0].kind_of_player()
    );
    let own_note = (!own_exchanged.is_empty()).then(|| {
        format!(
            "Your own cards are always shown. These are nearly always exchanged, so their figure \
             is what the replacement is worth: {}.",
            words::list(with_their_counts(own_exchanged))
        )
    });
    Figure::new("What each card is worth", caption)
        .saying([BARS])
        .saying(own_note)
        .saying(exchanged_note(&with_their_counts(exchanged)))
        .forests(marks, Scale::Points, "percentage points")
}

/// Each card once, with its player counts: `raid (3 and 4 players)`.
fn with_their_counts(cards: Vec<(String, PlayerCount)>) -> Vec<String> {
    let each = words::groups(cards, |(name, _)| name.clone()).into_iter();
    each.map(|(name, all)| format!("{name} ({} players)", words::list(all.iter().map(|it| it.1))))
        .collect()
}
