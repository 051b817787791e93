//! What the adapted players add to a verdict: where they contradict the other bots, and how far they
//! differ among themselves.

use capone_engine::Seat;
use capone_reports::analysis::fairness::Judgement;
use capone_reports::report::{Overview, Report};
use capone_reports::stats::Estimate;
use capone_reports::table::CellName;
use capone_reports::words;

use super::Adaptation;

/// The tables of one variant and player count whose games were a contest.
struct Comparison<'a> {
    name: &'a CellName,
    learners: Vec<&'a Judgement<'a>>,
    others: Vec<&'a Judgement<'a>>,
}

/// The least and the most that some tables give one seat, in the figures and within their intervals.
#[derive(Clone, Copy)]
struct Span {
    least: f64,
    most: f64,
    low: f64,
    high: f64,
}

impl Span {
    fn of(tables: &[&Judgement<'_>], seat: Seat) -> Option<Self> {
        let deviations = tables.iter().filter_map(|it| it.deviations.get(seat.index()));
        let spans = deviations.map(|&(_, Estimate { value, low, high })| Self {
            least: value,
            most: value,
            low,
            high,
        });
        spans.reduce(|a, b| Self {
            least: a.least.min(b.least),
            most: a.most.max(b.most),
            low: a.low.min(b.low),
            high: a.high.max(b.high),
        })
    }

    /// How far the two are surely apart; below 0 if they may overlap.
    fn gap(self, other: Self) -> f64 {
        (self.low - other.high).max(other.low - self.high)
    }

    fn in_words(self) -> String {
        match (words::points(self.least), words::points(self.most)) {
            (least, most) if least == most => least,
            (least, most) => format!("{least} to {most}"),
        }
    }
}

impl Comparison<'_> {
    /// The seat about which all learners surely differ most from all other bots, if by more than
    /// the tolerance, with that gap.
    fn disagreement(&self, tolerance: f64) -> Option<(f64, String)> {
        let spans =
            |seat| Some((seat, Span::of(&self.learners, seat)?, Span::of(&self.others, seat)?));
        let seats = self.name.players.seats().filter_map(spans);
        let (seat, learners, others) =
            seats.max_by(|a, b| a.1.gap(a.2).total_cmp(&b.1.gap(b.2)))?;
        let under = match self.name.variant.as_str() {
            CellName::BASE => String::new(),
            variant => format!(" under {}", words::compact(variant)),
        };
        let sentence = format!(
            "With {} players{under}, seat {seat} is at {} points among the adapted, but at {} among {}.",
            self.name.players,
            learners.in_words(),
            others.in_words(),
            words::styles(self.others.iter().map(|it| it.played.name().lineup.as_str())),
        );
        (learners.gap(others) > tolerance).then_some((learners.gap(others), sentence))
    }

    /// How far two learners are surely apart about a seat; below 0 if all may agree.
    fn sure_spread(&self, seat: Seat) -> f64 {
        let spans = || self.learners.iter().filter_map(|&learner| Span::of(&[learner], seat));
        let gaps = spans().flat_map(|one| spans().map(move |other| one.gap(other)));
        gaps.fold(f64::MIN, f64::max)
    }

    /// The seat about which the learners differ most.
    fn widest_spread(&self) -> Option<(Seat, Span)> {
        let spans = self
            .name
            .players
            .seats()
            .filter_map(|seat| Some((seat, Span::of(&self.learners, seat)?)));
        spans.max_by(|a, b| (a.1.most - a.1.least).total_cmp(&(b.1.most - b.1.least)))
    }
}

/// Adds to a report that has its other findings. Without learners, it says that they can be had.
pub(in crate::study) fn describe(
    adaptation: Option<&Adaptation>,
    judgements: &[Judgement<'_>],
    tolerance: f64,
    report: &mut Report,
) {
    let Some(Adaptation { learners, train_games, .. }) = adaptation else {
        report.notes.push(
            "Players who have practised under these very rules can judge them differently. \
             `--learn` adds one."
                .to_owned(),
        );
        return;
    };
    if judgements.is_empty() {
        // The run stopped before the learners were trained and seated.
        return;
    }
    let ended = judgements.iter().filter(|it| it.played.no_contest().is_none());
    let groups = words::groups(ended, |it| (&it.played.name().variant, it.played.players()));
    let comparison = |(_, tables): (_, Vec<_>)| {
        let is_learner = |it: &&Judgement<'_>| learners.contains(&it.played.name().lineup);
        let (learners, others) = tables.iter().copied().partition(is_learner);
        Comparison { name: tables[0].played.name(), learners, others }
    };
    let comparisons: Vec<Comparison<'_>> = groups.into_iter().map(comparison).collect();

    let mut disagreements: Vec<_> =
        comparisons.iter().filter_map(|it| it.disagreement(tolerance)).collect();
    disagreements.sort_by(|a, b| b.0.total_cmp(&a.0));
    if !disagreements.is_empty() {
        let lead = "The players who adapted to the rules disagree with the other bots.";
        let largest = disagreements.into_iter().take(4).map(|(_, sentence)| sentence);
        report.findings.insert(0, format!("{lead} {}", Vec::from_iter(largest).join(" ")));
        report.headline = format!("{lead} {}", report.headline);
    }
    let trained =
        format!("from about {} under each set of rules", words::counted(*train_games, "game"));
    if learners.len() == 1 {
        report.notes.push(format!(
            "The adapted player learned {trained}. One learner is one opinion, and another may settle \
             on another way to play: `--learn 3` shows how far they differ."
        ));
    } else {
        report.notes.push(format!(
            "Each adapted player learned {trained}, by itself. Where they surely differ, that is part \
             of the uncertainty, and more `--games` do not reduce it."
        ));
        report.overviews.extend((!comparisons.is_empty()).then(|| spread(&comparisons)));
    }
}

fn spread(comparisons: &[Comparison<'_>]) -> Overview {
    let title =
        "The seat about which the adapted players differ most, in points from an even share";
    let mut overview =
        Overview::new(title, ["rules", "players", "seat", "lowest", "highest", "spread", "surely"]);
    for comparison in comparisons {
        if let Some((seat, Span { least, most, .. })) = comparison.widest_spread() {
            let surely = match comparison.sure_spread(seat) {
                gap if gap > 0.0 => format!("{} or more", words::margin(gap)),
                _ => "may be chance".to_owned(),
            };
            let (variant, players) =
                (words::compact(&comparison.name.variant), comparison.name.players.to_string());
            let [least, most, spread] =
                [words::points(least), words::points(most), words::margin(most - least)];
            overview.rows.push(vec![
                variant,
                players,
                seat.to_string(),
                least,
                most,
                spread,
                surely,
            ]);
        }
    }
    overview
}
