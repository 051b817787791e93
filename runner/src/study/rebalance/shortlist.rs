//! What a search found: its best editions, as they did in the finals. The run stores it.

use capone_bots::BotSpec;
use capone_engine::PlayerCount;
use capone_reports::analysis::statistic::Statistic;
use capone_reports::measure::metrics;
use capone_reports::stats::Estimate;
use capone_reports::table::ResultTable;
use serde::{Deserialize, Serialize};

use super::candidate::Candidate;
use super::design::RebalanceDesign;
use super::evidence::{Assessment, Breach};
use super::limits::YEARS;

/// The name of the variant that plays the first edition.
pub(super) const FIRST_VARIANT: &str = "rebalanced";

/// What an edition is offered for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Fairest,
    /// It loses the least of the user's game.
    Closest,
    /// It has the fewest changes.
    Simplest,
}

impl Kind {
    pub(super) const ALL: [Self; 3] = [Self::Fairest, Self::Closest, Self::Simplest];

    pub(super) fn name(self) -> &'static str {
        ["fairest", "closest", "simplest"][self as usize]
    }

    pub(super) fn file(self) -> &'static str {
        ["fairest.toml", "closest.toml", "simplest.toml"][self as usize]
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Shortlist {
    /// It is never empty, since the user's rules compete too. The first goes into `rules.toml`.
    pub(super) listed: Vec<Listed>,
    pub(super) obstacle: Option<Obstacle>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Listed {
    pub(super) candidate: Candidate,
    pub(super) kinds: Vec<Kind>,
    /// Whether it breaks a limit. It is then the nearest to keeping them all.
    pub(super) is_flawed: bool,
    /// There are none unless some game has ended.
    pub(super) figures: Option<Figures>,
    /// The player who adapted to it in the finals. The run's cells name it, if they need it.
    #[serde(skip)]
    pub(super) learner: Option<BotSpec>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Figures {
    /// How far the worst seat of any table is from an even share, and which table that is.
    pub(super) worst_seat: Estimate,
    pub(super) worst_players: PlayerCount,
    pub(super) worst_lineup: String,
    pub(super) mean_years: f64,
    pub(super) tiebreak_share: f64,
}

/// A fairer edition than the first, which a limit rules out.
#[derive(Serialize, Deserialize)]
pub(super) struct Obstacle {
    pub(super) candidate: Candidate,
    /// The player counts at which it was played, and its worst seat there.
    pub(super) counts: Vec<PlayerCount>,
    pub(super) worst_seat: f64,
    pub(super) breach: Breach,
}

impl Figures {
    pub(super) fn of(assessment: &Assessment) -> Option<Self> {
        let (worst_seat, standing, lineup) = assessment.worst_table()?;
        Some(Self {
            worst_seat,
            worst_players: standing.players,
            worst_lineup: lineup.to_owned(),
            mean_years: assessment.mean(YEARS)?,
            tiebreak_share: assessment.mean(Statistic::of(&metrics::TIEBREAKS))?,
        })
    }
}

impl Shortlist {
    /// The editions that are measured on fresh deals, each with the name of its variant.
    pub(super) fn offered(&self) -> impl Iterator<Item = (&'static str, &Listed)> {
        self.listed.iter().enumerate().filter_map(|(place, listed)| match place {
            0 => Some((FIRST_VARIANT, listed)),
            _ => Some((listed.kinds.first()?.name(), listed)),
        })
    }

    /// `candidates.csv`. `is_recommended` is the verdict of the fresh deals on the first edition.
    pub(super) fn table(
        shortlist: Option<&Self>,
        is_recommended: bool,
        design: &RebalanceDesign,
    ) -> ResultTable {
        struct Row<'a> {
            rank: u64,
            candidate: &'a Candidate,
            figures: &'a Figures,
            kind: Option<Kind>,
        }
        let listed = shortlist.iter().flat_map(|it| &it.listed);
        let with_kinds =
            listed.flat_map(|it| (0..it.kinds.len().max(1)).map(move |at| (it, it.kinds.get(at))));
        let rows = with_kinds.zip(1..).filter_map(|((listed, kind), rank)| {
            let (candidate, figures) = (&listed.candidate, listed.figures.as_ref()?);
            Some(Row { rank, candidate, figures, kind: kind.copied() })
        });
        let about = "The best editions, as they did in the search's finals. One that is of several kinds \
                     has a row for each. `worst_deviation` is how far the worst seat of any table is from \
                     an even share. Lengths and tie-breaks are means over the tables.";
        ResultTable::of("candidates", about, rows)
            .column("rank", |it| it.rank)
            .column("changes", |it| it.candidate.as_keys(design))
            .column("sentence", |it| it.candidate.sentences(design).join(" "))
            .rate_with_interval("worst_deviation", |it| Some(it.figures.worst_seat))
            .column("worst_players", |it| it.figures.worst_players)
            .column("worst_lineup", |it| it.figures.worst_lineup.clone())
            .number("mean_years", |it| Some(it.figures.mean_years))
            .rate("tiebreak_share", |it| Some(it.figures.tiebreak_share))
            .column("kind", |it| it.kind.map(Kind::name))
            .column("recommended", |it| is_recommended && it.rank == 1)
            .table()
    }
}
