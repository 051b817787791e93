//! What becomes of each card that the designer has added, whatever its rank among the cards.

use super::card_counts::{MOSTLY_EXCHANGED, count, fair_share};
use super::result::CellResult;
use crate::measure::{CardEvent, Measure, NamedCard};
use crate::stats::Estimate;
use crate::words;

/// A card of one's own at one player count.
struct OwnCard<'a> {
    card: NamedCard,
    result: &'a CellResult<'a>,
}

impl OwnCard<'_> {
    /// The copies that came into a hand, in the deal or in an exchange.
    fn held(&self) -> u64 {
        count(self.result, self.card, CardEvent::Dealt)
            + count(self.result, self.card, CardEvent::Drawn)
    }

    /// The share of the held copies to which this happened.
    fn share(&self, event: CardEvent) -> f64 {
        count(self.result, self.card, event) as f64 / self.held() as f64
    }

    /// Like the ranking, this goes by the dealt copies, since the win rate does.
    fn is_nearly_always_exchanged(&self) -> bool {
        let copies = |event| count(self.result, self.card, event) as f64;
        copies(CardEvent::Exchanged) >= MOSTLY_EXCHANGED * copies(CardEvent::Dealt)
    }

    /// The win rate of a seat that is dealt it and the fair share, if the two surely differ.
    fn sure_effect(&self, alpha: f64) -> Option<(Estimate, f64)> {
        let fair = fair_share(self.result).filter(|&fair| fair > 0.0)?;
        let rate = self.result.estimate(Measure::CardWins(self.card), alpha)?;
        (rate.low > fair || rate.high < fair).then_some((rate, fair))
    }
}

fn all<'a>(cells: &[&'a CellResult<'a>]) -> impl Iterator<Item = OwnCard<'a>> {
    let played = cells.iter().filter(|result| result.games() > 0);
    played.flat_map(|&result| result.tally.own_cards().map(move |card| OwnCard { card, result }))
}

/// Whether a card of one's own surely raises a seat's chance of winning.
pub(super) fn any_helps(cells: &[&CellResult<'_>], alpha: f64) -> bool {
    all(cells).filter_map(|own| own.sure_effect(alpha)).any(|(rate, fair)| rate.value > fair)
}

/// A finding for each card of one's own. The cells differ only in their player count.
pub(super) fn findings(cells: &[&CellResult<'_>], alpha: f64) -> Vec<String> {
    let cards = words::groups(all(cells), |own| own.card.to_string());
    let finding = |(name, mut counts): (String, Vec<OwnCard<'_>>)| {
        counts.retain(|own| own.held() > 0);
        if counts.is_empty() {
            return format!("Your card `{name}` never came into a hand.");
        }
        format!("Your card `{name}` {} {}", usage(&counts), effect(&counts, alpha))
    };
    cards.into_iter().map(finding).collect()
}

/// What the players do with the card, to follow its name.
fn usage(counts: &[OwnCard<'_>]) -> String {
    let [used, exchanged, discarded] =
        [CardEvent::Used, CardEvent::Exchanged, CardEvent::Discarded]
            .map(|event| words::percent_range(counts.iter().map(|own| own.share(event))));
    let style = words::style(&counts[0].result.name().lineup);
    if counts.iter().all(|own| own.share(CardEvent::Exchanged) > 0.5) {
        format!(
            "is mostly exchanged among {style}: that happens to {exchanged} of the copies held, \
             while {used} are used and {discarded} discarded."
        )
    } else {
        format!(
            "is used {used} of the times that it is held, among {style}; {exchanged} of the copies \
             are exchanged and {discarded} discarded."
        )
    }
}

/// How the seats that are dealt the card fare, at the player counts where an interval shows it.
fn effect(counts: &[OwnCard<'_>], alpha: f64) -> String {
    let shown = counts.iter().filter_map(|own| Some((own, own.sure_effect(alpha)?)));
    if shown.clone().next().is_none() {
        return "These games do not show whether being dealt it helps or hurts.".to_owned();
    }
    let is_given_up = shown.clone().all(|(own, _)| own.is_nearly_always_exchanged());
    let caveat = if is_given_up { ", which shows what its replacement is worth" } else { "" };
    let rates = shown.map(|(own, (rate, fair))| {
        format!(
            "{} with {} players ({} the fair share of {})",
            own.result.marked(words::percent(rate.value)),
            own.result.players(),
            if rate.value > fair { "above" } else { "below" },
            words::percent(fair)
        )
    });
    format!("A seat that is dealt it wins {}{caveat}.", words::list(rates))
}
