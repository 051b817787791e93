//! A game's character: the race, the violence, the waiting, the hopeless turns and the skill.

use std::collections::HashMap;

use capone_engine::PlayerCount;

use super::games_charts::unfinished_warning;
use super::result::CellResult;
use super::skill;
use super::statistic::Statistic;
use crate::chart::{Across, BARS, Figure, Mark, Span, Style};
use crate::measure::Unit;
use crate::measure::metrics;
use crate::report::Overview;
use crate::role::Role;
use crate::stats::Estimate;
use crate::words;

/// One side of a game's character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    /// Games that are won by reaching the goal alone.
    Race,
    /// Killings in a game.
    Violence,
    /// Turns that are discards.
    Waiting,
    /// Turns of a family that has next to no chance.
    Hopeless,
    /// What the best player gains among beginners.
    Skill,
}

impl Trait {
    /// All of them, in the order in which they are told.
    pub const ALL: [Self; 5] =
        [Self::Race, Self::Violence, Self::Waiting, Self::Hopeless, Self::Skill];

    /// The statistic that measures it.
    pub fn statistic(self) -> Statistic {
        match self {
            Self::Race => Statistic::of(&metrics::OUTRIGHT),
            Self::Violence => Statistic::of(&metrics::KILLINGS),
            Self::Waiting => Statistic::of(&metrics::DISCARDS),
            Self::Hopeless => Statistic::of(&metrics::HOPELESS),
            Self::Skill => Statistic::SkillGain,
        }
    }

    /// The heading of a narrow column.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Race => "outright",
            Self::Violence => "killings",
            Self::Waiting => "discards",
            Self::Hopeless => "hopeless",
            Self::Skill => "skill",
        }
    }

    /// One of its values, rounded for a glance: `38%`, `14.2`, `+61`.
    pub fn in_short(self, value: f64) -> String {
        match (self, self.statistic().measure().unit()) {
            (Self::Skill, _) => words::signed(value * 100.0),
            (_, Unit::Rate) => words::whole_percent(value),
            _ => format!("{value:.1}"),
        }
    }
}

/// The best player's test of skill, by variant and player count.
#[derive(Clone, Debug)]
pub struct SkillTests<'a>(HashMap<(&'a str, PlayerCount), CellResult<'a>>);

impl<'a> SkillTests<'a> {
    /// Those among all the cells of a run.
    pub fn among(cells: &[CellResult<'a>]) -> Self {
        let tests = skill::with_best_only(cells).into_iter().filter(|it| it.role == Role::Skill);
        Self(tests.map(|it| ((it.name().variant.as_str(), it.players()), it)).collect())
    }
}

/// What one set of rules feels like, by the tables that were played under it.
#[derive(Clone, Debug, Default)]
pub struct Character<'a> {
    /// The main tables, and the tests of skill.
    cells: Vec<CellResult<'a>>,
}

impl<'a> Character<'a> {
    /// The character at some tables of one variant.
    pub fn new(tables: impl IntoIterator<Item = CellResult<'a>>, skill: &SkillTests<'a>) -> Self {
        let mut cells = Vec::from_iter(tables);
        let keys = words::groups(&cells, |it| (it.name().variant.as_str(), it.players()));
        let tests = Vec::from_iter(keys.iter().filter_map(|(key, _)| skill.0.get(key).copied()));
        cells.extend(tests);
        Self { cells }
    }

    pub(super) fn counts(&self) -> Vec<PlayerCount> {
        words::groups(&self.cells, |it| it.players()).into_iter().map(|it| it.0).collect()
    }

    fn measuring(&self, statistic: Statistic) -> impl Iterator<Item = &CellResult<'a>> {
        let is_of_skill = matches!(statistic, Statistic::SkillGain);
        self.cells.iter().filter(move |it| (it.role == Role::Skill) == is_of_skill)
    }

    /// The mean over the kinds of player at one player count, if at least half of them have it.
    pub fn at(&self, players: PlayerCount, statistic: Statistic) -> Option<Estimate> {
        let tables = Vec::from_iter(self.measuring(statistic).filter(|it| it.players() == players));
        let known = Vec::from_iter(tables.iter().filter_map(|it| statistic.estimate(it)));
        Estimate::mean(&known).filter(|_| 2 * known.len() >= tables.len())
    }

    /// The mean of those over the player counts, if all have one.
    pub fn overall(&self, statistic: Statistic) -> Option<Estimate> {
        let each = self.counts().into_iter().map(|players| self.at(players, statistic));
        Estimate::mean(&each.collect::<Option<Vec<_>>>()?)
    }

    /// A figure from its lowest to its highest over the player counts, if any has it.
    pub fn range(&self, statistic: Statistic, show: fn(f64) -> String) -> Option<String> {
        let each = self.counts().into_iter().filter_map(|players| self.at(players, statistic));
        let values = Vec::from_iter(each.map(|it| it.value));
        (!values.is_empty()).then(|| words::range(values.into_iter(), show))
    }

    /// The five traits in a paragraph. One that was not measured is left out.
    pub fn in_words(&self) -> Option<String> {
        let percent = |statistic| self.range(statistic, words::whole_percent);
        let of_trait = |one: Trait| {
            let statistic = one.statistic();
            Some(match one {
                Trait::Race => format!(
                    "The race: in {} of the games only one family reaches the goal.",
                    percent(statistic)?
                ),
                Trait::Violence => format!(
                    "The violence: {} killings in a game.",
                    self.range(statistic, |it| format!("{it:.0}"))?
                ),
                Trait::Waiting => format!(
                    "The waiting: {} of the turns are discards, and {} of a year's first cards are stakes.",
                    percent(statistic)?,
                    percent(Statistic::of(&metrics::FIRST_ROUND_STAKES))?
                ),
                Trait::Hopeless => format!(
                    "Hopeless turns: {} are played with next to no chance.",
                    percent(statistic)?
                ),
                Trait::Skill => format!(
                    "The skill: among beginners, the best player wins {} games in 100 beyond its share.",
                    self.range(statistic, |it| format!("{:.0}", (it * 100.0).round() + 0.0))?
                ),
            })
        };
        let sentences = Vec::from_iter(Trait::ALL.into_iter().filter_map(of_trait));
        let (counts, tables) =
            (self.counts().len(), self.measuring(Trait::Race.statistic()).count());
        let basis = match (tables > counts, counts > 1) {
            (true, true) => {
                " These are means over the kinds of player, and ranges over the player counts."
            }
            (true, false) => " These are means over the kinds of player.",
            (false, true) => " A range covers the player counts.",
            (false, false) => "",
        };
        (!sentences.is_empty()).then(|| sentences.join(" ") + basis)
    }

    /// The traits and the metrics that go with them, with a column for each player count.
    pub fn overview(&self) -> Option<Overview> {
        let (counts, mut tables) =
            (self.counts(), self.measuring(Trait::Race.statistic()).peekable());
        tables.peek()?;
        let among = words::kinds_of_player(tables.map(|it| it.name().lineup.as_str()));
        let header = counts.iter().map(|&players| {
            let tables =
                self.cells.iter().filter(|it| it.role.is_main() && it.players() == players);
            CellResult::marked_by_any(tables, format!("{players} players"))
        });
        let title = format!("What a game feels like, among {among}");
        let mut overview = Overview::new(title, [String::new()].into_iter().chain(header));
        let statistics =
            metrics::OF_CHARACTER.into_iter().chain(metrics::OF_CHANCES).map(Statistic::of);
        for statistic in statistics.chain([Statistic::SkillGain]) {
            let values = counts.iter().map(|&players| {
                self.at(players, statistic).map_or("-".into(), |it| statistic.in_words(it.value))
            });
            overview.rows.push([statistic.label()].into_iter().chain(values).collect());
        }
        Some(overview)
    }

    /// A small plot for each trait, by player count and kind of player.
    pub fn chart(&self) -> Figure {
        let caption = "A turn is hopeless if its family has less than a fifth of a fair chance. Skill is \
                       what the best player wins among beginners, beyond an even share.";
        let mut figure = Figure::new("The game's character", caption)
            .saying([BARS])
            .saying(unfinished_warning(&self.cells));
        for one in Trait::ALL {
            let statistic = one.statistic();
            let marks = self.measuring(statistic).filter_map(|played| {
                let series = if one == Trait::Skill {
                    "the best player".to_owned()
                } else {
                    played.kind_of_player()
                };
                let mark = Mark::new(played.players().get() as f64, statistic.estimate(played)?);
                Some(mark.in_panel(words::capitalised(&statistic.label())).in_series(series))
            });
            let span = Span::FromZero(statistic.measure().unit().into());
            figure = figure.plots(marks, Style::Lines, Across::Whole("players"), span);
        }
        figure
    }
}
