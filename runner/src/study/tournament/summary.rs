//! The findings of a tournament for a reader. The ratings give the verdict, and the matchups add to it.

use capone_reports::analysis::games;
use capone_reports::analysis::games_charts;
use capone_reports::cell::Seating;
use capone_reports::report::Report;
use capone_reports::role::Role;
use capone_reports::words;
use serde_json::{Value as Json, json};

use super::faults::{Faults, won_by_stand_ins};
use super::findings::TournamentFindings;
use super::ratings::{Lead, Leaderboard, NOTABLE_GAP};
use super::{charts, tables};
use crate::study::{Findings, RatedPool};

impl Findings for TournamentFindings<'_> {
    fn headline(&self) -> String {
        let leads = self.boards.iter().filter_map(|it| Some((it.pool.players, lead_in_words(it)?)));
        let leads = words::by_players(leads);
        if leads.is_empty() { "No game was played.".to_owned() } else { leads.join(" ") }
    }

    fn verdict(&self) -> Json {
        let verdict = |board: &Leaderboard| {
            let label = |side: usize| &board.bots[side].label;
            let strongest =
                if let Lead::Clear(side) = board.lead { Some(label(side)) } else { None };
            let order = Vec::from_iter(board.order.iter().map(|&(side, _)| label(side)));
            json!({"players": board.pool.players, "strongest": strongest, "order": order})
        };
        self.boards.iter().map(verdict).collect()
    }

    fn report(&self) -> Report {
        let (pools, alone) = (self.with_role(Role::Pool), self.with_role(Role::Matchup));
        let (rankings, ranked) = (self.rankings(), tables::by_strength(&self.boards));
        let faults = Faults::of(self.run, &self.boards);
        let findings = games::unfinished(&pools)
            .into_iter()
            .chain(faults.as_ref().and_then(Faults::finding))
            .chain(won_by_stand_ins(&pools))
            .chain(self.games_needed().filter(|_| self.run.is_done()))
            .chain(self.upsets_in_words())
            .chain(self.cycles());
        let matchups = (!alone.is_empty()).then(|| tables::matchups(&alone));
        Report {
            title: "A tournament of bots",
            findings: findings.chain(rankings).collect(),
            main_chart: Some(charts::ratings(&self.boards, &ranked, charts::MAIN_ROWS)),
            main_table: Some(tables::overview(&self.boards, &ranked, faults.as_ref())),
            overviews: pools.iter().zip(&self.boards).filter_map(tables::leaderboard).collect(),
            charts: (ranked.len() > charts::MAIN_ROWS)
                .then(|| charts::ratings(&self.boards, &ranked, usize::MAX))
                .into_iter()
                .chain([charts::matchups(&alone), games_charts::bots(&pools)])
                .chain(games_charts::seats(&pools, None))
                .chain(games_charts::lengths(&pools))
                .collect(),
            notes: faults.iter().map(Faults::note).chain(self.notes()).collect(),
            tables: [tables::ratings(&self.boards, self.design.anchor.as_deref())]
                .into_iter()
                .chain(matchups)
                .chain(faults.as_ref().map(Faults::table))
                .chain(games::tables(&pools, None))
                .collect(),
            ..Report::default()
        }
    }

    fn rated_pool(&self) -> RatedPool {
        let ratings = self.boards.iter().flat_map(|board| {
            let bots = board.bots.iter().filter(|bot| bot.caveat.is_none());
            bots.filter_map(|bot| Some((board.pool.clone(), bot.label.clone(), bot.rating?)))
        });
        let matchups = self.design.earlier.iter().filter(|(cell, _)| cell.seating != Seating::Pool);
        RatedPool {
            anchor: self.design.anchor.clone(),
            ratings: ratings.collect(),
            inherited_matchups: matchups.cloned().collect(),
        }
    }
}

/// It follows "With 4 players".
fn lead_in_words(board: &Leaderboard) -> Option<String> {
    let bot = |side: usize| words::bot(&board.bots[side].label);
    Some(match board.lead {
        Lead::NoGames => return None,
        Lead::NoGameFinished => "no game finished, so no bot can be rated.".to_owned(),
        Lead::TooFewGames(_) => "the finished games are too few to rate the bots.".to_owned(),
        Lead::Clear(leader) => format!("{} is the strongest.", bot(leader)),
        Lead::Open { leader, rival, .. } => {
            let [one, other] = [leader.min(rival), leader.max(rival)].map(bot);
            format!("the ratings do not show whether {one} or {other} is the strongest.")
        }
    })
}

impl TournamentFindings<'_> {
    fn games_needed(&self) -> Option<String> {
        let needed = self.boards.iter().filter_map(|board| match board.lead {
            Lead::TooFewGames(games) => Some((games, "should rate the bots".to_owned())),
            Lead::Open { games, .. } => {
                Some((games, format!("would show a gap of {NOTABLE_GAP} rating points")))
            }
            _ => None,
        });
        needed.max().map(|(games, gain)| format!("{} {gain}.", words::games_flag(games)))
    }

    /// The order that the matchups give, and how far to trust it.
    fn rankings(&self) -> Option<String> {
        let rankings = self.matchups.iter().filter_map(|matchups| {
            let tiers = matchups
                .tiers()
                .into_iter()
                .map(|tier| words::list(tier.into_iter().map(words::bot)));
            let tiers = Some(Vec::from_iter(tiers)).filter(|tiers| tiers.len() > 1)?;
            Some((matchups.players, format!("the matchups rank {}.", tiers.join(" > "))))
        });
        let rankings = Some(words::by_players(rankings)).filter(|all| !all.is_empty())?;
        Some(format!(
            "Go by the ratings. Use the matchups, in which one bot sits alone among copies of \
             another, only to order bots that the ratings do not tell apart. {}",
            rankings.join(" ")
        ))
    }

    fn upsets_in_words(&self) -> Option<String> {
        let upsets = self.upsets().into_iter().map(|(players, rated, winner)| {
            format!("{} beats {} with {players} players", words::bot(winner), words::bot(rated))
        });
        let upsets = Some(words::some(upsets, 3)).filter(|upsets| !upsets.is_empty())?;
        Some(format!(
            "Some matchups go against the ratings: {upsets}. That counts only for a table with \
             nothing but those two bots; for any other, trust the ratings."
        ))
    }

    fn cycles(&self) -> Vec<String> {
        words::by_players(self.matchups.iter().flat_map(|matchups| {
            matchups.cycles().into_iter().map(|cycle| {
                let bots = Vec::from_iter(cycle.iter().chain(&cycle[..1]).map(|it| words::bot(it)));
                let text = format!(
                    "there is a cycle, which no rating can show: {}.",
                    bots.join(" beats ")
                );
                (matchups.players, text)
            })
        }))
    }

    fn notes(&self) -> Vec<String> {
        let rated =
            self.boards.iter().flat_map(|board| &board.bots).filter(|it| it.rating.is_some());
        let widest = rated
            .clone()
            .filter(|bot| !bot.has_forfeited_most())
            .filter_map(|bot| Some(bot.rating?.margin()))
            .max_by(f64::total_cmp);
        let is_bounded = rated.clone().any(|bot| bot.caveat.is_some() && !bot.has_forfeited_most());
        let lacks_time = self.matchups.is_empty()
            && !self.run.manifest.request.was_given("no-matchups")
            && self.design.added_to.is_none();
        let notes = [
            self.design.anchor.as_ref().map(|label| {
                format!("The ratings are measured from `{label}`, whose rating is 0.")
            }),
            is_bounded.then(|| {
                "The rating of a bot that never or always won is only a limit: the true one may \
                 lie far beyond it."
                    .to_owned()
            }),
            widest.map(|widest| {
                format!(
                    "A rating 400 higher means ten times the chance to win at the same table. \
                     Chance may have moved a rating by up to {widest:.0}; four times the \
                     `--games` halves that."
                )
            }),
            lacks_time.then(|| {
                "The ratings took all the time that a tournament gets by default, so no bot played \
                 alone against each other. `--matchup-stride 10` adds such matchups."
                    .to_owned()
            }),
            self.design.added_to.as_ref().map(|folder| {
                format!(
                    "The tables include the games of the tournament in {folder}. games.csv has \
                     only the games that were added."
                )
            }),
        ];
        notes.into_iter().flatten().collect()
    }
}
