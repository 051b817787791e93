//! What `balance` finds: the verdict at each player count, and the seats on which the panel agrees.

use capone_engine::{PlayerCount, Seat};
use capone_reports::analysis::fairness::{self, Bias, Fairness, Judgement};
use capone_reports::words;
use serde::Serialize;

use super::design::BalanceDesign;
use crate::study::Played;
use crate::study::common::adaptation::Opinions;

pub(super) struct BalanceFindings<'a> {
    pub(super) design: &'a BalanceDesign,
    pub(super) played: &'a Played<'a>,
    /// The verdict on every table.
    pub(super) tables: Vec<Judgement<'a>>,
    /// Those whose bots can play the rules. Sentences rest on these alone.
    pub(super) competent: Vec<Judgement<'a>>,
    pub(super) counts: Vec<AtCount<'a>>,
    pub(super) learners: Opinions<'a>,
}

impl<'a> BalanceFindings<'a> {
    pub(super) fn new(design: &'a BalanceDesign, played: &'a Played<'a>) -> Self {
        let tables = fairness::judge(&played.main, design.tolerance);
        let competent = fairness::competent(&tables);
        let counts = words::groups(competent.iter().cloned(), |it| it.played.players());
        Self {
            counts: counts.into_iter().map(|(players, all)| AtCount::new(players, all)).collect(),
            learners: Opinions::new(design.adaptation.as_ref(), &competent, design.tolerance),
            design,
            played,
            tables,
            competent,
        }
    }

    pub(super) fn is_fair(&self) -> bool {
        self.counts.iter().all(|count| count.verdict == PanelVerdict::Fair)
    }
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

/// The findings at one player count.
#[derive(Serialize)]
pub(super) struct AtCount<'a> {
    pub(super) players: PlayerCount,
    pub(super) verdict: PanelVerdict,
    /// The seats that every kind of player finds favoured, and hurt.
    pub(super) favoured: Vec<Seat>,
    pub(super) hurt: Vec<Seat>,
    /// The seats that are favoured among some kinds of player and hurt among others.
    pub(super) split: Vec<Seat>,
    #[serde(skip)]
    pub(super) tables: Vec<Judgement<'a>>,
}

impl<'a> AtCount<'a> {
    fn new(players: PlayerCount, tables: Vec<Judgement<'a>>) -> Self {
        let with = |verdict| tables.iter().filter(|it| it.verdict == verdict).count();
        let verdict = match with(Fairness::Unfair) {
            0 if with(Fairness::Fair) == tables.len() => PanelVerdict::Fair,
            0 => PanelVerdict::Undecided,
            unfair if unfair == tables.len() => PanelVerdict::Unfair,
            _ => PanelVerdict::UnfairAmongSome,
        };
        let finding =
            |seat, bias| tables.iter().filter(|it| it.biased.contains(&(seat, bias))).count();
        let [favoured, hurt] = Bias::ALL.map(|bias| {
            players.seats().filter(|&seat| finding(seat, bias) == tables.len()).collect()
        });
        let is_split = |&seat: &Seat| Bias::ALL.into_iter().all(|bias| finding(seat, bias) > 0);
        Self {
            players,
            verdict,
            favoured,
            hurt,
            split: players.seats().filter(is_split).collect(),
            tables,
        }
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

        let AtCount { verdict, favoured, hurt, split, .. } =
            AtCount::new(PlayerCount::FOUR, tables);
        assert_eq!(verdict, PanelVerdict::Unfair);
        assert_eq!([&favoured[..], &hurt, &split], [&[], &Seat::ALL[1..2], &Seat::ALL[2..4]]);
    }
}
