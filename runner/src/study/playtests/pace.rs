//! The pace of the real table, in a sentence and as a figure for the next command.

use super::check::is_too_wide;
use super::comparison::Comparison;
use super::fit::Fit;
use super::sentences::lineups;
use super::timing::Timing;
use capone_reports::length::Pace;
use capone_reports::stats::Estimate;
use capone_reports::words;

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

/// What the timed games show of the table's pace. It is one table of people, so the games of all
/// rules count, each with the turns that its own rules have.
pub(super) struct TablePace {
    timing: Timing,
    assumed: Pace,
    /// The timed games whose years were not noted.
    without_years: u64,
    /// The fastest and the slowest pace in words, if it depends on which bot stands in for those years.
    split: Option<[String; 2]>,
}

impl TablePace {
    /// `None` if no game was timed.
    pub(super) fn of(all: &[Comparison<'_>], assumed: Pace) -> Option<Self> {
        let timed = all.iter().flat_map(|it| it.games).filter(|game| game.seconds.is_some());
        timed.clone().next()?;
        let without_years =
            timed.filter(|game| game.years.is_none() && game.turns.is_none()).count() as u64;
        let timing = Timing::pooled(all.iter().map(|it| (it.games, &it.fits[0].tables[..])));
        Some(Self {
            timing,
            assumed,
            without_years,
            split: split(all, assumed).filter(|_| without_years > 0),
        })
    }

    /// The pace to the second, if the games settle it.
    pub(super) fn settled(&self) -> Option<Pace> {
        let pace = self
            .timing
            .estimate()
            .filter(|it| self.split.is_none() && !is_too_wide(it.low, it.high))?;
        Some(Pace::from_seconds(pace.value.round()))
    }

    pub(super) fn in_words(&self, all: &[Comparison<'_>]) -> Option<String> {
        let Self { timing, assumed, without_years, .. } = *self;
        let value = timing.value()?;
        let judging = format!("judging by {}", words::counted(timing.games, "timed game"));
        let missing =
            format!("The years are missing for {}", words::counted(without_years, "timed game"));
        if let Some([least, most]) = &self.split {
            return Some(format!(
                "Your table's pace is not settled, {judging}. {missing}, and the ways of playing \
                 disagree on them: it is {least}, but {most}."
            ));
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
                [only] => lineups([&only.fits[0]]),
                _ => "the bots that fit best".to_owned(),
            };
            sentence += &format!(" {missing}, so the usual length among {bots} stands in.");
        }
        Some(sentence)
    }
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
        Some((Timing::pooled(parts.into_iter()).estimate()?, lineups([bot])))
    };
    let mut paces = Vec::from_iter(all.first()?.fits.iter().filter_map(among));
    paces.sort_by(|a, b| a.0.value.total_cmp(&b.0.value));
    let ends = [paces.first()?, paces.last()?];
    let [fastest, slowest] = ends.map(|(pace, _)| Relation::of(*pace, assumed));
    (fastest != slowest).then(|| {
        ends.map(|(pace, bot)| format!("{:.0} seconds a turn if you play like {bot}", pace.value))
    })
}
