//! What becomes of each card that the designer has added, whatever its rank among the cards.

use super::card_counts::{MOSTLY_EXCHANGED, count, fair_share};
use super::result::CellResult;
use crate::measure::{CardEvent, Measure, NamedCard};
use crate::stats::Estimate;
use crate::words;

/// A card of one's own at one table.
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
        copies(CardEvent::Dealt) > 0.0
            && copies(CardEvent::Exchanged) >= MOSTLY_EXCHANGED * copies(CardEvent::Dealt)
    }

    /// The win rate of a seat that is dealt it and the fair share, if the two surely differ.
    fn sure_effect(&self, alpha: f64) -> Option<(Estimate, f64)> {
        let fair = fair_share(self.result).filter(|&fair| fair > 0.0)?;
        let rate = self.result.estimate(Measure::CardWins(self.card), alpha)?;
        (rate.low > fair || rate.high < fair).then_some((rate, fair))
    }

    /// Whether this table's bot would surely do better to exchange the card. No card can harm a
    /// holder who may do so, beyond what any unwanted card does, so the fault is then the bot's.
    fn is_misplayed(&self, alpha: f64) -> bool {
        let Self { card, result } = *self;
        let rate = |card| result.estimate(Measure::CardWins(card), alpha);
        let is_unwanted = |&card: &NamedCard| OwnCard { card, result }.is_nearly_always_exchanged();
        let unwanted = NamedCard::printed().filter(is_unwanted).filter_map(rate);
        let if_exchanged = unwanted.map(|it| it.value).reduce(f64::min).or(fair_share(result));
        let may_exchange =
            NamedCard::printed().any(|card| count(result, card, CardEvent::Exchanged) > 0);
        may_exchange
            && !self.is_nearly_always_exchanged()
            && rate(card).zip(if_exchanged).is_some_and(|(rate, other)| rate.high < other)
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

/// A finding for each card of one's own.
pub(super) fn findings(cells: &[&CellResult<'_>], alpha: f64) -> Vec<String> {
    let cards = words::groups(all(cells), |own| own.card.to_string());
    let finding = |(name, mut tables): (String, Vec<OwnCard<'_>>)| {
        tables.retain(|own| own.held() > 0);
        if tables.is_empty() {
            return format!("Your card `{name}` never came into a hand.");
        }
        let usage = format!("Your card `{name}` {}", usage(&tables));
        let (misplayed, sound): (Vec<_>, Vec<_>) =
            tables.into_iter().partition(|own| own.is_misplayed(alpha));
        let sentences = [Some(usage), effect(&sound, alpha), misplay(&misplayed)];
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    };
    cards.into_iter().map(finding).collect()
}

fn lineups<'a>(tables: impl IntoIterator<Item = &'a OwnCard<'a>>) -> String {
    let lineups = words::groups(tables, |own| own.result.name().lineup.as_str());
    words::kinds_of_player(lineups.into_iter().map(|(lineup, _)| lineup))
}

/// What the players do with the card, to follow its name.
fn usage(tables: &[OwnCard<'_>]) -> String {
    let [used, exchanged, discarded] =
        [CardEvent::Used, CardEvent::Exchanged, CardEvent::Discarded]
            .map(|event| words::percent_range(tables.iter().map(|own| own.share(event))));
    let style = lineups(tables);
    if tables.iter().all(|own| own.share(CardEvent::Exchanged) > 0.5) {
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

/// How the seats that are dealt the card fare, at the tables where an interval shows it.
fn effect(tables: &[OwnCard<'_>], alpha: f64) -> Option<String> {
    tables.first()?;
    let shown = tables.iter().filter_map(|own| Some((own, own.sure_effect(alpha)?)));
    if shown.clone().next().is_none() {
        return Some("These games do not show whether being dealt it helps or hurts.".to_owned());
    }
    let is_given_up = shown.clone().all(|(own, _)| own.is_nearly_always_exchanged());
    let caveat = if is_given_up { ", which shows what its replacement is worth" } else { "" };
    let groups =
        words::groups(shown, |(own, (rate, fair))| (own.result.players(), rate.value > *fair));
    let rates = groups.iter().map(|((players, helps), those)| {
        let all = tables.iter().filter(|own| own.result.players() == *players).count();
        let among = match those.len() == all {
            true => String::new(),
            false => format!(" among {}", lineups(those.iter().map(|(own, _)| *own))),
        };
        let rates = words::percent_range(those.iter().map(|(_, (rate, _))| rate.value));
        format!(
            "{} with {players} players{among} ({} the fair share of {})",
            those[0].0.result.marked(rates),
            if *helps { "above" } else { "below" },
            words::percent_range(those.iter().map(|(_, (_, fair))| *fair))
        )
    });
    Some(format!("A seat that is dealt it wins {}{caveat}.", words::list(rates)))
}

/// Names the bots that misplay the card, so that their losses are not blamed on it.
fn misplay(tables: &[OwnCard<'_>]) -> Option<String> {
    let mut counts: Vec<_> = tables.iter().map(|own| own.result.players()).collect();
    counts.dedup();
    (!counts.is_empty()).then(|| {
        format!(
            "With {} players it is misplayed by {}, who would do better to exchange it; that is no \
             fault of the card's.",
            words::list(counts),
            lineups(tables)
        )
    })
}
