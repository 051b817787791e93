//! What a diagnosis finds.

use capone_engine::{PlayerCount, Settings};
use capone_reports::analysis::NoContest;
use capone_reports::analysis::fairness::Fairness;
use capone_reports::words;
use serde::Serialize;

use super::case::Case;
use super::design::DiagnoseDesign;
use super::inquiry::{Influence, Inquiry};
use super::mechanisms::MechanismWorth;
use super::positions::SeatByPlace;
use super::rounds;
use super::suspect::Suspect;
use crate::error::Result;
use crate::study::Played;

pub(super) struct DiagnoseFindings<'a> {
    pub(super) design: &'a DiagnoseDesign,
    pub(super) played: &'a Played<'a>,
    /// The user's rules at each player count.
    pub(super) rules: Vec<Settings>,
    /// One for each kind of player and player count. The tables and charts have them all.
    pub(super) inquiries: Vec<Inquiry<'a>>,
    /// The cases that have games, and a bot that can play them. All that follows rests on these.
    pub(super) heard: Vec<Case<'a>>,
    pub(super) counts: Vec<AtCount<'a>>,
    /// Those in which the players hold their stakes back.
    pub(super) waiting: Vec<Case<'a>>,
    pub(super) mechanisms: Vec<MechanismWorth<'a>>,
}

/// The inquiries at one player count, and what they show.
#[derive(Serialize)]
pub(super) struct AtCount<'a> {
    pub(super) players: PlayerCount,
    pub(super) answer: Answer<'a>,
    /// How the worst seat of `focus` follows from its place in the last year's order, if it does.
    pub(super) by_place: Option<SeatByPlace>,
    /// The one that the words are about: the largest sure advantage that has a known cause or, if
    /// none has, the largest of all.
    #[serde(skip)]
    pub(super) focus: Inquiry<'a>,
    #[serde(skip)]
    pub(super) others: Vec<Inquiry<'a>>,
}

/// Why the seats are unequal.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Answer<'a> {
    /// Some table's games pick no winner, and nothing else matters until they do.
    NoContest,
    /// They are not.
    Fair,
    /// They are not shown to be.
    NotShown,
    /// This suspect is the clearest cause.
    Cause(&'a Suspect),
    /// They are, but no single suspect is shown to be the cause.
    Unexplained,
}

impl<'a> DiagnoseFindings<'a> {
    pub(super) fn new(design: &'a DiagnoseDesign, played: &'a Played<'a>) -> Result<Self> {
        let rules = played.run.experiment().own_rules()?;
        let cases = design.roles.cases(&played.main).into_iter();
        let inquiries = Vec::from_iter(cases.map(|case| Inquiry::new(case, design.tolerance)));
        let heard =
            inquiries.iter().filter(|it| it.case.base.games() > 0 && !it.case.base.is_outplayed);
        let counts = words::groups(heard.clone().cloned(), |it| it.case.players()).into_iter();
        let counts = counts.map(|(players, all)| AtCount::new(players, all, &rules)).collect();
        let heard = Vec::from_iter(heard.map(|it| it.case.clone()));
        let waiting = heard.iter().filter(|case| rounds::waits(case)).cloned().collect();
        let mechanisms = MechanismWorth::all(&heard);
        Ok(Self { design, played, rules, inquiries, heard, counts, waiting, mechanisms })
    }
}

impl<'a> AtCount<'a> {
    fn new(players: PlayerCount, mut others: Vec<Inquiry<'a>>, rules: &[Settings]) -> Self {
        let is_contest = others.iter().all(|it| it.case.base.no_contest().is_none());
        let is_fair = others.iter().all(|it| it.base.verdict == Fairness::Fair);
        let is_explained =
            |it: &Inquiry<'_>| it.is_unfair() && !it.with(Influence::Cause).is_empty();
        let focus = others.iter().enumerate().max_by(|(_, a), (_, b)| {
            let by_size = a.sure_advantage().total_cmp(&b.sure_advantage());
            is_explained(a).cmp(&is_explained(b)).then(by_size)
        });
        let focus = others.remove(focus.map_or(0, |(place, _)| place));
        let answer = match focus.with(Influence::Cause).first() {
            _ if !is_contest => Answer::NoContest,
            _ if is_fair => Answer::Fair,
            _ if !focus.is_unfair() => Answer::NotShown,
            Some(&(suspect, _)) => Answer::Cause(suspect),
            None => Answer::Unexplained,
        };
        // A head start also makes its seat's place win, so a place explains nothing by itself.
        let is_by_order = focus.has_cause(&Suspect::Order);
        let settings = rules.iter().find(|it| it.players() == players).filter(|_| is_by_order);
        let by_place = settings.and_then(|it| SeatByPlace::of(&focus.case, &focus.base, it));
        Self { players, answer, by_place, focus, others }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Inquiry<'a>> {
        [&self.focus].into_iter().chain(&self.others)
    }

    pub(super) fn no_contests(&self) -> impl Iterator<Item = NoContest> {
        self.all().filter_map(|it| it.case.base.no_contest())
    }
}
