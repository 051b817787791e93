//! The findings of `balance` for a reader.

use capone_engine::{Key, PlayerCount, Seat};
use capone_reports::analysis::fairness::{self, Bias, Fairness, Judgement};
use capone_reports::analysis::{
    Contender, audition, chances, families, gameplay, games, games_charts, minutes, skill,
};
use capone_reports::brief::{Brief, Subject};
use capone_reports::measure::FamilyName;
use capone_reports::report::{NextStep, Overview, Report};
use capone_reports::words;
use serde_json::{Value as Json, json};

use super::design::BalanceDesign;
use super::findings::{AtCount, BalanceFindings, Panel, PanelVerdict};
use crate::error::Result;
use crate::shell::path_word;
use crate::study::common::brief;
use crate::study::common::next_step::{self, SAME_GAME};
use crate::study::{Findings, Played};

impl Findings for BalanceFindings<'_> {
    fn headline(&self) -> String {
        let seats = self.counts.iter().map(|it| (it.players, it.seats.verdict));
        let families =
            self.counts.iter().filter_map(|it| Some((it.players, it.families.as_ref()?.verdict)));
        let seats = format!("{} {}.", words::capitalised(self.seats_are()), by_count(seats));
        let verdict = match by_count(families) {
            families if families.is_empty() => seats,
            families => format!("The families are {families}. {seats}"),
        };
        self.learners.qualify(
            match fairness::no_contest_reason(self.competent.iter().map(|it| it.played)) {
                _ if self.counts.is_empty() => "No game was played.".to_owned(),
                Some(reason) => format!("At some tables {reason}. {verdict}"),
                None => verdict,
            },
        )
    }

    fn verdict(&self) -> Json {
        json!(self.counts)
    }

    fn check(&self) -> Option<bool> {
        self.design.require_fair.then(|| self.is_fair())
    }

    fn report(&self) -> Report {
        let Played { cells, main, .. } = self.played;
        let BalanceDesign { tolerance, seconds_per_turn: pace, .. } = *self.design;
        let judges = Vec::from_iter(self.competent.iter().map(|it| it.played));
        let cards = gameplay::card_findings(&judges);
        let warnings = self
            .learners
            .finding()
            .into_iter()
            .chain(audition::findings(cells))
            .chain(games::shared_wins(main));
        // The table on the first screen is about the families, if they are what is unfair.
        let by_family = (!self.family_tables.is_empty())
            .then(|| families::by_player_count(&self.competent_families));
        let mut main_tables = [Some(worst_seats(&self.tables)), by_family];
        if families::verdict(&self.competent_families) == Fairness::Unfair {
            main_tables.reverse();
        }
        let [main_table, second_table] = main_tables;
        Report {
            title: "Is the game fair?",
            findings: warnings
                .chain(cards.own)
                .chain(families::finding(&self.competent_families, tolerance))
                .chain(self.character.in_words())
                .chain(self.counts.iter().map(|count| count.in_words(self.seats_are())))
                .chain(chances::doubts(&judges))
                .collect(),
            main_chart: Some(fairness::chart(&self.competent, tolerance)),
            main_table,
            details: [skill::sentences(cells), cards.best].concat(),
            overviews: [
                second_table,
                self.character.overview(),
                families::overview(&self.family_tables),
                Some(seats_overview(&self.tables)),
                gameplay::overview(&judges),
                minutes::overview(main, pace),
                self.learners.overview(),
            ]
            .into_iter()
            .flatten()
            .collect(),
            charts: [self.character.chart(), families::chart(main, Some(tolerance))]
                .into_iter()
                .chain(games_charts::seats(main, Some(tolerance)))
                .chain(games_charts::lengths(main))
                .chain(gameplay::charts(&judges))
                .collect(),
            notes: vec![
                fairness::note(&self.tables, tolerance),
                chances::note(&judges).unwrap_or_default(),
                minutes::note(pace),
                self.learners.note(),
            ],
            tables: [fairness::table(&self.tables)]
                .into_iter()
                .chain(games::tables(main, Some(pace)))
                .chain(gameplay::tables(cells))
                .chain(audition::table(cells))
                .collect(),
            next: next_step::learn_first(self.played, self.design.adaptation.is_some())
                .or_else(|| Some(self.what_next())),
            tolerance: Some(tolerance),
            ..Report::default()
        }
    }

    fn brief(&self) -> Result<Option<Brief<'_>>> {
        let rules = Subject::Rules(self.played.edition(self.competent.clone())?);
        let terms = self.played.terms(self.design.tolerance, None);
        brief::of(self.played.run, rules, terms, self.design.seconds_per_turn)
    }
}

/// `fair with 3 players; unfair with 4 and 5 players`.
fn by_count(verdicts: impl Iterator<Item = (PlayerCount, PanelVerdict)>) -> String {
    let parts = words::groups(verdicts, |it| it.1).into_iter().map(|(verdict, counts)| {
        let verdict = match verdict {
            PanelVerdict::Fair => "fair",
            PanelVerdict::Undecided => "not shown to be fair or unfair",
            PanelVerdict::UnfairAmongSome => "unfair among some kinds of player",
            PanelVerdict::Unfair => "unfair",
        };
        format!("{verdict} with {} players", words::list(counts.iter().map(|it| it.0)))
    });
    Vec::from_iter(parts).join("; ")
}

impl BalanceFindings<'_> {
    /// How a verdict on the seats begins. Beside named families, they are not the whole game.
    fn seats_are(&self) -> &'static str {
        if self.family_tables.is_empty() { "the game is" } else { "the seats are" }
    }

    /// Where the families are unfair: a sweep of extra start cash for the weakest that has a name.
    fn help_the_weakest_family(&self) -> Option<NextStep> {
        let unfair = self.competent_families.iter().filter(|it| it.verdict == Fairness::Unfair);
        let all = unfair
            .flat_map(|table| table.deviations.iter().map(move |it| (table, it.0, it.1.value)));
        let behind = all.filter(|&(_, family, gain)| family != FamilyName::PLAIN && gain < 0.0);
        let (table, family, _) = behind.min_by(|a, b| a.2.total_cmp(&b.2))?;
        let run = self.played.run;
        let key = Key::find(&format!("families.{family}.cash")).ok()?;
        let rules = run.experiment().settings(table.played.players(), &Default::default()).ok()?;
        let cash = rules.get(key).to_json().as_u64()?;
        let values = format!("{key}={}..{}:25000", cash + 25_000, cash + 100_000);
        let purpose = format!("see how much start cash would make up for {}", family.in_words());
        Some(next_step::suggest(&purpose, &["sweep", "--vary", &values], run, &SAME_GAME))
    }

    /// An unfair game needs a diagnosis, an open verdict more games, and a fair game can be shown.
    fn what_next(&self) -> NextStep {
        let (run, judgements) = (self.played.run, &self.competent);
        let folder = path_word(&run.dir);
        let for_families = self.competent_families.iter().map(|it| it.games_needed);
        let needed = judgements
            .iter()
            .map(|it| it.games_needed)
            .chain(for_families)
            .max()
            .unwrap_or_default();
        let is_contest = judgements.iter().all(|it| it.played.no_contest().is_none());
        let is_unfair = judgements.iter().any(|it| it.verdict == Fairness::Unfair);
        if self.is_fair() {
            next_step::suggest(
                "print a page that says so",
                &["report", "--brief", &folder],
                run,
                &[],
            )
        } else if let Some(step) = self.help_the_weakest_family() {
            step
        } else if is_unfair {
            next_step::suggest("find out why it is unfair", &["diagnose"], run, &SAME_GAME)
        } else if families::verdict(&self.competent_families) == Fairness::Unfair {
            let words = ["rules", "check"];
            next_step::suggest("reread what each family has", &words, run, &SAME_GAME)
        } else if run.experiment().games < needed && is_contest {
            let words = ["resume", &folder, "--games", &words::round_games(needed)];
            next_step::suggest("play enough games for a verdict", &words, run, &[])
        } else {
            next_step::suggest("see what decides these games", &["diagnose"], run, &SAME_GAME)
        }
    }
}

impl AtCount<'_> {
    fn in_words(&self, seats_are: &str) -> String {
        let seats = &self.seats;
        let extremes = Bias::ALL.into_iter().filter_map(|bias| seats.extreme(bias));
        let splits = seats.split.iter().map(|&seat| seats.split_in_words(seat));
        let sentences = [verdicts(&seats.tables, seats_are)]
            .into_iter()
            .chain(extremes)
            .chain(seats.agreement());
        format!(
            "With {} players {}",
            self.players,
            Vec::from_iter(sentences.chain(splits)).join(" ")
        )
    }
}

impl Panel<'_, Seat> {
    /// The largest gain, or the largest loss, of any seat at any table.
    fn extreme(&self, bias: Bias) -> Option<String> {
        let (table, seat, deviation) = fairness::most_biased(&self.tables, bias)?;
        let verb = if bias == Bias::Favoured { "gains" } else { "loses" };
        let points = words::gap(deviation);
        Some(match self.tables.len() {
            1 => format!("Seat {seat} {verb} {points} points."),
            _ => format!(
                "Seat {seat} {verb} as much as {points} points, among {}.",
                lineups([table])
            ),
        })
    }

    fn agreement(&self) -> Option<String> {
        let effects = [("favours", &self.favoured), ("hurts", &self.hurt)].map(|(verb, seats)| {
            match seats[..] {
                [] => None,
                [seat] => Some(format!("{verb} seat {seat}")),
                _ => Some(format!("{verb} seats {}", words::list(seats))),
            }
        });
        let effects =
            effects.into_iter().flatten().reduce(|gain, loss| format!("{gain}, and {loss}"))?;
        (self.tables.len() > 1).then(|| format!("Among every kind of player the game {effects}."))
    }

    fn split_in_words(&self, seat: Seat) -> String {
        let [favoured, hurt] = Bias::ALL
            .map(|bias| lineups(self.tables.iter().filter(|it| it.biased.contains(&(seat, bias)))));
        format!(
            "Players split on seat {seat}, which is favoured among {favoured} and hurt among {hurt}."
        )
    }
}

fn lineups<'a>(tables: impl IntoIterator<Item = &'a Judgement<'a>>) -> String {
    words::kinds_of_player(tables.into_iter().map(|it| it.played.name().lineup.as_str()))
}

/// The verdicts at one player count, and why some are open.
fn verdicts(all: &[Judgement<'_>], seats_are: &str) -> String {
    let mut groups = words::groups(all, |it| it.verdict);
    // The reasons follow the last clause, and are those of the open verdict.
    groups.sort_by_key(|(verdict, _)| *verdict == Fairness::Undecided);
    let everywhere = match all.len() {
        1 => String::new(),
        kinds => format!(" among {} of player", words::all(kinds, "kind")),
    };
    let text = match &groups[..] {
        [(Fairness::Undecided, _)] => format!("it is not settled whether {seats_are} fair"),
        [(verdict, _)] => format!("{seats_are} {}{everywhere}", verdict.in_words()),
        _ => {
            let parts = groups.iter().map(|(verdict, those)| {
                let those = lineups(those.iter().copied());
                match verdict {
                    Fairness::Undecided => format!("it is not settled among {those}"),
                    _ => format!("{seats_are} {} among {those}", verdict.in_words()),
                }
            });
            parts.collect::<Vec<_>>().join("; ")
        }
    };
    let no_contest = fairness::no_contest_reason(all.iter().map(|it| it.played));
    let contests = all.iter().filter(|it| it.played.no_contest().is_none());
    let reasons =
        no_contest.into_iter().chain(contests.filter_map(|it| Some(it.doubt?.to_string())));
    match words::list(words::groups(reasons, String::clone).into_iter().map(|it| it.0)) {
        reasons if reasons.is_empty() => format!("{text}."),
        reasons => format!("{text} ({reasons})."),
    }
}

/// A row for each kind of player, and a column for each player count.
fn worst_seats(tables: &[Judgement<'_>]) -> Overview {
    let counts = words::groups(tables, |it| it.played.players());
    let counts = counts.iter().map(|(players, _)| format!("{players} players"));
    let mut overview = Overview::new(
        "The worst seat, and how many more (+) or fewer (-) games in 100 it wins than an even share",
        ["among".to_owned()].into_iter().chain(counts),
    );
    for (lineup, tables) in words::groups(tables, |it| &it.played.name().lineup) {
        let seats = tables.iter().map(|it| it.worst_and_verdict());
        overview.rows.push([words::kind(lineup)].into_iter().chain(seats).collect());
    }
    overview
}

fn seats_overview(judgements: &[Judgement<'_>]) -> Overview {
    let most = judgements.iter().map(|it| it.played.players().get()).max().unwrap_or_default();
    let title = "How many more (+) or fewer (-) games in 100 each seat wins than an even share";
    fairness::overview(title, judgements, &Seat::ALL[..most])
}
