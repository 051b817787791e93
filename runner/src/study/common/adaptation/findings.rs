//! What the adapted players add to a verdict: where they contradict the other bots, and how far they
//! differ among themselves.

use capone_engine::Seat;
use capone_reports::analysis::fairness::Judgement;
use capone_reports::cell::CellName;
use capone_reports::report::Overview;
use capone_reports::stats::Estimate;
use capone_reports::words;

use super::Adaptation;

/// The tables of one variant and player count whose games were a contest.
struct Comparison<'a> {
    name: &'a CellName,
    learners: Vec<Judgement<'a>>,
    others: Vec<Judgement<'a>>,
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
    fn of(tables: &[Judgement<'_>], seat: Seat) -> Option<Self> {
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
            words::kinds_of_player(self.others.iter().map(|it| it.played.name().lineup.as_str())),
        );
        (learners.gap(others) > tolerance).then_some((learners.gap(others), sentence))
    }

    /// How far two learners are surely apart about a seat; below 0 if all may agree.
    fn sure_spread(&self, seat: Seat) -> f64 {
        let spans = || self.learners.chunks(1).filter_map(|learner| Span::of(learner, seat));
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

/// What the adapted players of a run, if it has any, make of its rules.
pub(in crate::study) struct Opinions<'a> {
    adaptation: Option<&'a Adaptation>,
    comparisons: Vec<Comparison<'a>>,
    /// Where they contradict the other bots, the widest gap first.
    disagreements: Vec<String>,
}

const DISAGREEMENT: &str = "The players who adapted to the rules disagree with the other bots.";

impl<'a> Opinions<'a> {
    pub(in crate::study) fn new(
        adaptation: Option<&'a Adaptation>,
        judgements: &[Judgement<'a>],
        tolerance: f64,
    ) -> Self {
        let is_learner = |it: &Judgement<'_>| {
            adaptation.is_some_and(|all| all.learners.contains(&it.played.name().lineup))
        };
        let contests =
            judgements.iter().filter(|it| adaptation.is_some() && it.played.no_contest().is_none());
        let groups = words::groups(contests, |it| (&it.played.name().variant, it.played.players()));
        let comparisons = Vec::from_iter(groups.into_iter().map(|(_, tables)| {
            let name = tables[0].played.name();
            let (learners, others) = tables.into_iter().cloned().partition(is_learner);
            Comparison { name, learners, others }
        }));
        let mut disagreements =
            Vec::from_iter(comparisons.iter().filter_map(|it| it.disagreement(tolerance)));
        disagreements.sort_by(|a, b| b.0.total_cmp(&a.0));
        let disagreements = disagreements.into_iter().map(|(_, sentence)| sentence).collect();
        Self { adaptation, comparisons, disagreements }
    }

    /// A study's headline, with a warning if they disagree.
    pub(in crate::study) fn qualify(&self, headline: String) -> String {
        if self.disagreements.is_empty() { headline } else { format!("{headline} {DISAGREEMENT}") }
    }

    pub(in crate::study) fn finding(&self) -> Option<String> {
        let widest = &self.disagreements[..self.disagreements.len().min(4)];
        (!widest.is_empty()).then(|| format!("{DISAGREEMENT} {}", widest.join(" ")))
    }

    /// How far several of them differ among themselves.
    pub(in crate::study) fn overview(&self) -> Option<Overview> {
        let are_several = self.adaptation?.learners.len() > 1;
        (are_several && !self.comparisons.is_empty()).then(|| spread(&self.comparisons))
    }

    /// What they have learned from or, if there are none, that they can be had.
    pub(in crate::study) fn note(&self) -> String {
        let Some(Adaptation { learners, train_games, .. }) = self.adaptation else {
            return "Players who have practised under these very rules can judge them differently. \
                    `--learn` adds one.".to_owned();
        };
        let trained =
            format!("from about {} under each set of rules", words::counted(*train_games, "game"));
        match learners.len() {
            1 => format!(
                "The adapted player learned {trained}. One learner is one opinion, and another may \
                 settle on another way to play: `--learn 3` shows how far they differ."
            ),
            _ => format!(
                "Each adapted player learned {trained}, by itself. Where they surely differ, that is \
                 part of the uncertainty, and more `--games` do not reduce it."
            ),
        }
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
