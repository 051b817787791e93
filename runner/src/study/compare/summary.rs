//! The findings of `compare` for a reader.

use capone_reports::analysis::{CellResult, games};
use capone_reports::cell::CellName;
use capone_reports::chart::{Figure, Mark, Reference, Scale};
use capone_reports::measure::Measure;
use capone_reports::report::{Overview, Report};
use capone_reports::table::ResultTable;
use capone_reports::words;
use serde_json::{Value as Json, json};

use super::findings::{CompareFindings, Duel, DuelVerdict};
use crate::study::Findings;

impl Findings for CompareFindings<'_> {
    fn headline(&self) -> String {
        let [.., field] = self.labels().map(words::bot);
        let advice =
            format!("both hardly ever win against {field}; a weaker `--field` would show more.");
        let verdicts = self.duels.iter().map(|duel| (duel.a.players(), self.in_words(duel)));
        let outclassed = self.duels.iter().filter(|duel| duel.is_outclassed());
        words::by_players(verdicts.chain(outclassed.map(|duel| (duel.a.players(), advice.clone()))))
            .join(" ")
    }

    fn verdict(&self) -> Json {
        let verdict = |duel: &Duel<'_>| {
            json!({
                "players": duel.a.players(),
                "verdict": duel.verdict,
                "outclassed": duel.is_outclassed(),
            })
        };
        self.duels.iter().map(verdict).collect()
    }

    fn check(&self) -> Option<bool> {
        let wanted = self.required?;
        Some(self.duels.iter().all(|duel| duel.verdict == wanted) && !self.is_gate_blind())
    }

    fn report(&self) -> Report {
        let blind = self
            .is_gate_blind()
            .then_some("The check fails, since this field cannot tell the two apart.");
        let is_open = self.duels.iter().any(|duel| duel.verdict == DuelVerdict::Undecided);
        let patience = (is_open && !self.has_gate_failed()).then_some(
            "A close comparison can need far more games than are suggested. `--games` is only an \
             upper limit, so a high one wastes none.",
        );
        let advice = blind.into_iter().chain(patience).map(str::to_owned);
        Report {
            title: "Which bot is stronger?",
            findings: games::unfinished(self.cells).into_iter().chain(advice).collect(),
            main_chart: Some(self.chart()),
            main_table: Some(self.overview()),
            notes: vec![format!(
                "A gap of up to {} counts as none, where a point is one win in a hundred games. Each \
                 player count stops once its verdict is known, which can overstate the gap; the range \
                 allows for that.",
                words::tolerance(self.tolerance)
            )],
            tables: vec![self.table(), games::summary(self.cells, None)],
            tolerance: Some(self.tolerance),
            ..Report::default()
        }
    }
}

fn win_rate(played: &CellResult<'_>) -> Option<f64> {
    played.value(Measure::HERO)
}

impl CompareFindings<'_> {
    /// Those of A, B and the field.
    fn labels(&self) -> [&str; 3] {
        let Duel { a, b, .. } = &self.duels[0];
        [&a.cell.sides[0], &b.cell.sides[0], &a.cell.sides[1]]
    }

    /// A verdict, to follow "With 4 players".
    fn in_words(&self, duel: &Duel<'_>) -> String {
        let ([a, b, _], margin) = (self.labels().map(words::bot), words::tolerance(self.tolerance));
        match (duel.verdict, duel.games_to_decide(self.tolerance)) {
            (DuelVerdict::ABetter, _) => format!("{a} is better than {b}."),
            (DuelVerdict::BBetter, _) => format!("{b} is better than {a}."),
            (DuelVerdict::Equal, _) => format!("{a} and {b} are equal to within {margin}."),
            (DuelVerdict::NotWorse, _) => {
                format!("{a} is surely no more than {margin} behind {b}.")
            }
            (DuelVerdict::Worse, _) => format!("{a} is more than {margin} behind {b}."),
            _ if self.has_gate_failed() => {
                "the comparison stopped, since it had already failed.".to_owned()
            }
            (_, Some(games)) => {
                format!("the games are too few to decide; try {}.", words::games_flag(games))
            }
            _ if duel.difference.is_none() => "no game was played.".to_owned(),
            _ => "no game finished, so the bots cannot be compared.".to_owned(),
        }
    }

    fn table(&self) -> ResultTable {
        let about = "A's win rate minus B's, in the same seat on the same deals. It is 95% sure \
                     to lie between `ci_low` and `ci_high`, although the run stops as soon as it \
                     has a verdict.";
        let [a, b, field] = self.labels();
        let name = |duel: &Duel<'_>| CellName {
            lineup: format!("{a} + {b} + {field}"),
            ..duel.a.name().clone()
        };
        ResultTable::of("compare", about, self.duels.iter().map(|duel| (name(duel), duel)))
            .cell(|(name, _)| name)
            .column("a", |_| a)
            .column("b", |_| b)
            .column("field", |_| field)
            .column("games", |(_, duel)| duel.a.games())
            .rate("win_rate_a", |(_, duel)| win_rate(&duel.a))
            .rate("win_rate_b", |(_, duel)| win_rate(&duel.b))
            .rate_with_interval("difference", |(_, duel)| duel.difference)
            .column("verdict", |(_, duel)| duel.verdict.name())
            .table()
    }

    fn overview(&self) -> Overview {
        let [a, b, field] = self.labels().map(words::bot);
        let header = [
            "players",
            "games each",
            "A wins",
            "B wins",
            "A - B, points",
            "95% sure within",
            "verdict",
        ];
        let mut overview =
            Overview::new(format!("A = {a}, B = {b}, each alone against {field}"), header);
        for duel in &self.duels {
            let mut row = vec![duel.a.players().to_string(), words::count(duel.a.games())];
            row.extend([duel.a, duel.b].map(|it| win_rate(&it).map_or("-".into(), words::percent)));
            row.extend(duel.difference.map_or(["-".into(), "-".into()], |it| {
                [words::points(it.value), words::points_range(it)]
            }));
            row.push(duel.least_finished().marked(duel.verdict.in_words().to_owned()));
            overview.rows.push(row);
        }
        overview
    }

    fn chart(&self) -> Figure {
        let [a, b, _] = self.labels().map(words::bot);
        let band = Reference::around(0.0, Some(self.tolerance));
        let marks = self.duels.iter().filter_map(|duel| {
            Some(Mark::new(format!("{} players", duel.a.players()), duel.difference?).against(band))
        });
        let caption =
            format!("The win rate of {a} minus that of {b}: right of the line, {a} is ahead.");
        Figure::new("The difference between the two", caption)
            .saying([words::tolerance_band(self.tolerance)])
            .forests(marks, Scale::Points, "percentage points")
    }
}
