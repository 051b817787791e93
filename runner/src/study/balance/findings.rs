//! What `balance` finds: the verdict at each player count, and the seats and families on which the
//! panel agrees.

use capone_engine::{PlayerCount, Seat};
use capone_reports::analysis::Contender;
use capone_reports::analysis::character::{Character, SkillTests};
use capone_reports::analysis::fairness::{self, Bias, Fairness, Judgement};
use capone_reports::analysis::families::{self, FamilyJudgement};
use capone_reports::measure::FamilyName;
use capone_reports::words;
use serde::Serialize;

use super::design::BalanceDesign;
use crate::study::Played;
use crate::study::common::adaptation::Opinions;

pub(super) struct BalanceFindings<'a> {
    pub(super) design: &'a BalanceDesign,
    pub(super) played: &'a Played<'a>,
    /// The verdict on every table's seats.
    pub(super) tables: Vec<Judgement<'a>>,
    /// Those whose bots can play the rules. Sentences rest on these alone.
    pub(super) competent: Vec<Judgement<'a>>,
    /// The same two for the named families. They are empty if the rules have none.
    pub(super) family_tables: Vec<FamilyJudgement<'a>>,
    pub(super) competent_families: Vec<FamilyJudgement<'a>>,
    pub(super) counts: Vec<AtCount<'a>>,
    pub(super) character: Character<'a>,
    pub(super) learners: Opinions<'a>,
}

impl<'a> BalanceFindings<'a> {
    pub(super) fn new(design: &'a BalanceDesign, played: &'a Played<'a>) -> Self {
        let tables = fairness::judge(&played.main, design.tolerance);
        let competent = fairness::competent(&tables);
        let family_tables = families::judge(&played.main, design.tolerance);
        let competent_families = fairness::competent(&family_tables);
        let at_count = |(players, tables)| {
            let families = competent_families.iter().filter(|it| it.played.players() == players);
            let families = Some(Vec::from_iter(families.cloned())).filter(|all| !all.is_empty());
            AtCount { players, seats: Panel::new(tables), families: families.map(Panel::new) }
        };
        let counts = words::groups(competent.iter().cloned(), |it| it.played.players());
        Self {
            counts: counts.into_iter().map(at_count).collect(),
            character: Character::new(
                competent.iter().map(|it| it.played),
                &SkillTests::among(&played.cells),
            ),
            learners: Opinions::new(design.adaptation.as_ref(), &competent, design.tolerance),
            design,
            played,
            tables,
            competent,
            family_tables,
            competent_families,
        }
    }

    /// Whether the seats are fair at every player count, and the named families too.
    pub(super) fn is_fair(&self) -> bool {
        let is_fair = |count: &AtCount<'_>| count.seats.verdict == PanelVerdict::Fair;
        self.counts.iter().all(is_fair)
            && families::verdict(&self.competent_families) == Fairness::Fair
    }
}

/// The findings at one player count.
#[derive(Serialize)]
pub(super) struct AtCount<'a> {
    pub(super) players: PlayerCount,
    #[serde(flatten)]
    pub(super) seats: Panel<'a, Seat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) families: Option<Panel<'a, FamilyName>>,
}

/// What all kinds of player together show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum PanelVerdict {
    Fair,
    Undecided,
    UnfairAmongSome,
    Unfair,
}

/// What the panel finds of the seats at one player count, or of the families.
#[derive(Serialize)]
pub(super) struct Panel<'a, T> {
    pub(super) verdict: PanelVerdict,
    /// Those that every kind of player finds favoured, and hurt.
    pub(super) favoured: Vec<T>,
    pub(super) hurt: Vec<T>,
    /// Those that are favoured among some kinds of player and hurt among others.
    pub(super) split: Vec<T>,
    /// One for each kind of player, and never none.
    #[serde(skip)]
    pub(super) tables: Vec<Judgement<'a, T>>,
}

impl<'a, T: Contender> Panel<'a, T> {
    fn new(tables: Vec<Judgement<'a, T>>) -> Self {
        let with = |verdict| tables.iter().filter(|it| it.verdict == verdict).count();
        let verdict = match with(Fairness::Unfair) {
            0 if with(Fairness::Fair) == tables.len() => PanelVerdict::Fair,
            0 => PanelVerdict::Undecided,
            unfair if unfair == tables.len() => PanelVerdict::Unfair,
            _ => PanelVerdict::UnfairAmongSome,
        };
        let all = || T::all(&tables[0].played).into_iter();
        let finding =
            |who, bias| tables.iter().filter(|it| it.biased.contains(&(who, bias))).count();
        let [favoured, hurt] =
            Bias::ALL.map(|bias| all().filter(|&who| finding(who, bias) == tables.len()).collect());
        let is_split = |&who: &T| Bias::ALL.into_iter().all(|bias| finding(who, bias) > 0);
        Self { verdict, favoured, hurt, split: all().filter(is_split).collect(), tables }
    }
}

#[cfg(test)]
mod tests {
    use capone_engine::Stream;
    use capone_reports::cell::Cell;
    use capone_reports::planted;

    use super::*;

    #[test]
    fn the_panel_agrees_only_on_seats_that_each_kind_of_player_shows_outside_the_tolerance() {
        let stream = &mut Stream::new(1);
        let cells = ["calm", "wild"].map(|label| Cell::lineup(PlayerCount::FOUR, &[label]));
        // Seat 1 surely loses at both tables, but by less than the tolerance.
        let chances = [[0.243, 0.16, 0.22, 0.377], [0.243, 0.2, 0.347, 0.21]];
        let tallies = chances.map(|chances| planted::seat_wins(stream, &chances, 200_000));
        let tables = fairness::judge(&planted::results(&cells, &tallies), 0.01);
        assert!(tables.iter().all(|table| table.deviations[0].1.high < 0.0));

        let Panel { verdict, favoured, hurt, split, .. } = Panel::new(tables);
        assert_eq!(verdict, PanelVerdict::Unfair);
        assert_eq!([&favoured[..], &hurt, &split], [&[], &Seat::ALL[1..2], &Seat::ALL[2..4]]);
    }
}
