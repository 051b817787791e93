//! The pace of the real table, in a sentence and as a figure for the next command.

use super::check::is_too_wide;
use super::comparison::Comparison;
use super::findings::styles;
use super::fit::Fit;
use super::timing::Timing;
use crate::length::Pace;
use crate::stats::Estimate;
use crate::words;

/// How a measured pace compares with the assumed one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    Slower,
    Faster,
    Fits,
    TooUncertain,
}

impl Relation {
    fn of(measured: Estimate, assumed: Pace) -> Self {
        match assumed.seconds() {
            seconds if seconds < measured.low => Self::Slower,
            seconds if seconds > measured.high => Self::Faster,
            _ if is_too_wide(measured.low, measured.high) => Self::TooUncertain,
            _ => Self::Fits,
        }
    }
}

/// The sentence, and the pace to the second if the games settle it. It is one table of people, so
/// the games of all rules count, each with the turns that its own rules have.
pub(super) fn describe(all: &[Comparison<'_>], assumed: Pace) -> (Option<String>, Option<Pace>) {
    let timed = all.iter().flat_map(|it| it.games).filter(|game| game.seconds.is_some());
    if timed.clone().next().is_none() {
        let sentence = "The sheet has nothing under `minutes`, so the pace is not measured.";
        return (Some(sentence.to_owned()), None);
    }
    let timing = Timing::pooled(all.iter().map(|it| (it.games, &it.fits[0].tables[..])));
    let Some(value) = timing.value() else { return (None, None) };
    let judging = format!("judging by {}", words::counted(timing.games, "timed game"));
    let without_years = timed.filter(|game| game.years.is_none()).count() as u64;
    let missing =
        format!("The years are missing for {}", words::counted(without_years, "timed game"));
    if let Some([least, most]) = split(all, assumed).filter(|_| without_years > 0) {
        let sentence = format!(
            "Your table's pace is not settled, {judging}. {missing}, and the ways of playing \
             disagree on them: it is {least}, but {most}."
        );
        return (Some(sentence), None);
    }
    let mut sentence = format!("Your table takes about {value:.0} seconds a turn, {judging}");
    sentence += &match timing.estimate() {
        None => ", which is too few to rely on.".to_owned(),
        Some(pace) => {
            let relation = match Relation::of(pace, assumed) {
                Relation::Slower => "is slower than",
                Relation::Faster => "is faster than",
                Relation::Fits => "fits",
                Relation::TooUncertain => "is too uncertain to confirm or rule out",
            };
            let (low, high, assumed) = (pace.low, pace.high, assumed.in_words());
            format!(" (likely {low:.1} to {high:.1}). That {relation} the assumed {assumed}.")
        }
    };
    if without_years > 0 {
        let bots = match all {
            [only] => styles([&only.fits[0]]),
            _ => "the bots that fit best".to_owned(),
        };
        sentence += &format!(" {missing}, so the usual length among {bots} stands in.");
    }
    let settled = timing.estimate().filter(|pace| !is_too_wide(pace.low, pace.high));
    (Some(sentence), settled.map(|pace| Pace::from_seconds(pace.value.round())))
}

/// The fastest and the slowest pace in words, if it takes a choice of bot to say how the pace
/// compares with the assumed one.
fn split(all: &[Comparison<'_>], assumed: Pace) -> Option<[String; 2]> {
    let among = |bot: &Fit<'_>| {
        let parts = all.iter().map(|it| {
            let fit = it.fits.iter().find(|fit| fit.lineup == bot.lineup)?;
            let can_play = fit.tables.iter().all(|played| !played.is_outplayed);
            can_play.then_some((it.games, &fit.tables[..]))
        });
        let parts: Vec<_> = parts.collect::<Option<_>>()?;
        Some((Timing::pooled(parts.into_iter()).estimate()?, styles([bot])))
    };
    let mut paces = Vec::from_iter(all.first()?.fits.iter().filter_map(among));
    paces.sort_by(|a, b| a.0.value.total_cmp(&b.0.value));
    let ends = [paces.first()?, paces.last()?];
    let [fastest, slowest] = ends.map(|(pace, _)| Relation::of(*pace, assumed));
    (fastest != slowest).then(|| {
        ends.map(|(pace, bot)| format!("{:.0} seconds a turn if you play like {bot}", pace.value))
    })
}
