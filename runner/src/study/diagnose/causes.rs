//! What causes the seat advantage, as a table and in words.

use capone_engine::Settings;
use capone_reports::analysis::NoContest;
use capone_reports::analysis::fairness::Judgement;
use capone_reports::report::Overview;
use capone_reports::rulebook;
use capone_reports::table::ResultTable;
use capone_reports::words;

use super::case::kinds_of_player;
use super::findings::{Answer, AtCount, DiagnoseFindings};
use super::inquiry::{Influence, Inquiry, Trial};
use super::suspect::Suspect;

/// A sentence names no more suspects of one kind than this. The overview has all.
const MOST_NAMED: usize = 3;

/// The rows of `causes.csv` and of its chart: what was changed, the table, and the share of the
/// advantage that went.
pub(super) fn rows<'i, 'a>(
    inquiry: &'i Inquiry<'a>,
) -> impl Iterator<Item = (String, &'i Judgement<'a>, Option<f64>)> {
    let trials = inquiry.trials.iter().map(|trial| {
        (format!("without {}", trial.suspect), &trial.judgement, trial.removed.map(|it| it.value))
    });
    [("no change".to_owned(), &inquiry.base, None)].into_iter().chain(trials)
}

pub(super) fn table(inquiries: &[Inquiry<'_>]) -> ResultTable {
    let about = "The seat that is furthest from an even share, under your rules and with each \
                 suspect switched off on the same deals. `share_removed` is the part of the \
                 advantage that goes with the suspect. It is 95% sure that all seats of a row lie \
                 within their ranges at once.";
    ResultTable::of("causes", about, inquiries.iter().flat_map(rows))
        .cell(|(_, table, _)| table.played.name())
        .column("change", |(change, ..)| change.clone())
        .column("worst_seat", |(_, table, _)| table.worst().map(|(seat, _)| seat))
        .rate_with_interval("deviation", |(_, table, _)| table.worst().map(|(_, it)| it))
        .rate("share_removed", |&(.., removed)| removed)
        .table()
}

impl DiagnoseFindings<'_> {
    /// The inquiries that the words are about, at the player counts that are unfair.
    pub(super) fn unfair(&self) -> Vec<&Inquiry<'_>> {
        self.counts.iter().map(|it| &it.focus).filter(|it| it.is_unfair()).collect()
    }

    /// A suspect in a sentence. A change of the user's is given in a rulebook's words.
    fn named(&self, suspect: &Suspect) -> String {
        let Suspect::Change(key) = suspect else { return suspect.to_string() };
        let standard = Vec::from_iter(self.rules.iter().map(|it| Settings::standard(it.players())));
        match &rulebook::sentences_about(key, &standard, &self.rules)[..] {
            [rule] => format!("your rule “{}”", rule.trim_end_matches('.')),
            _ => suspect.to_string(),
        }
    }

    /// The answer at one player count in a few words, to follow "With 4 players".
    pub(super) fn answer_in_words(&self, count: &AtCount<'_>) -> String {
        let tolerance = words::tolerance(self.design.tolerance);
        match count.answer {
            Answer::NoContest => format!(
                "{}{}; mend that first, since such games say nothing about the seats.",
                NoContest::reason(count.no_contests()).unwrap_or_default(),
                count.among(|it| it.base.played.no_contest().is_some())
            ),
            Answer::Fair => format!("every seat is within {tolerance} of an even share."),
            Answer::NotShown => {
                format!("no seat is shown to be more than {tolerance} from an even share.")
            }
            Answer::Cause(suspect) => {
                format!("the clearest cause of the seat advantage is {}.", self.named(suspect))
            }
            Answer::Unexplained => format!(
                "the seats are unequal{}, and no single rule is shown to be the cause.",
                count.among(|it| it.is_unfair())
            ),
        }
    }

    /// The size of the advantage at each player count, and all its causes.
    pub(super) fn causes_in_words(&self) -> Vec<String> {
        let mut opening = "What causes the seat advantage?".to_owned();
        if !self.unfair().is_empty() && self.rules.iter().all(seats_start_alike) {
            opening += " All seats start alike, so it must come from the order of play. The other \
                        rules make it larger or smaller.";
        }
        let mut findings = Vec::from_iter(self.counts.iter().map(|count| match count.answer {
            Answer::Cause(_) | Answer::Unexplained => count.finding(),
            Answer::NotShown => format!(
                "With {} players {} More `--games` may show one.",
                count.players,
                self.answer_in_words(count)
            ),
            _ => format!("With {} players {}", count.players, self.answer_in_words(count)),
        }));
        findings.iter_mut().take(1).for_each(|first| *first = format!("{opening} {first}"));
        findings
    }
}

/// Whether no rule gives one seat more cash, levels or pieces than another.
fn seats_start_alike(settings: &Settings) -> bool {
    settings.keys().all(|key| !key.name.starts_with("setup.seat_") || !settings.has_changed(key))
}

impl AtCount<'_> {
    /// Names the kinds of player for whom something holds, unless it holds for all.
    fn among(&self, holds: impl Fn(&Inquiry<'_>) -> bool) -> String {
        if self.all().all(&holds) {
            return String::new();
        }
        format!(", among {}", kinds_of_player(self.all().filter(|it| holds(it)).map(|it| &it.case)))
    }

    /// Says so if the clearest cause is shown only among some kinds of player.
    pub(super) fn limits_of_the_cause(&self) -> Option<String> {
        let Answer::Cause(suspect) = self.answer else { return None };
        let among = self.among(|it| it.has_cause(suspect));
        among.strip_prefix(", ").map(|among| format!("that cause is shown only {among}."))
    }

    fn finding(&self) -> String {
        let Some((seat, deviation)) = self.focus.base.worst() else { return String::new() };
        let players = self.players;
        let mut sentences = vec![format!(
            "With {players} players, among {}, seat {seat} wins {} {} games in 100 than an even share.",
            kinds_of_player([&self.focus.case]),
            words::gap(deviation.value),
            if deviation.value > 0.0 { "more" } else { "fewer" },
        )];
        sentences.push(self.causes_in_words());
        sentences.extend(self.counterweights_in_words());
        sentences.join(" ")
    }

    fn causes_in_words(&self) -> String {
        let causes = self.focus.with(Influence::Cause);
        let Some(((suspect, share), rest)) = causes.split_first() else {
            return "No suspect is shown to narrow that gap when it is switched off; more `--games` \
                    may find one."
                .to_owned();
        };
        let (value, least) = (words::whole_percent(share.value), words::whole_percent(share.low));
        let mut text =
            format!("Without {suspect}, about {value} of that gap is gone (at least {least})");
        let agreeing = self.others.iter().filter(|it| it.has_cause(suspect));
        let agreeing: Vec<_> = agreeing.map(|it| &it.case).collect();
        if !agreeing.is_empty() {
            text += &format!(", and the gap also narrows among {}", kinds_of_player(agreeing));
        }
        let differing = self.others.iter().filter(|it| it.refutes(suspect));
        let differing: Vec<_> = differing.map(|it| &it.case).collect();
        if !differing.is_empty() {
            text += &format!(
                ". Among {} the gap stays or grows without it",
                kinds_of_player(differing)
            );
        }
        if !rest.is_empty() {
            let rest = rest
                .iter()
                .map(|(it, share)| format!("{it} ({})", words::whole_percent(share.value)));
            text += &format!(". Part of it also goes with {}", words::some(rest, MOST_NAMED));
        }
        text + "."
    }

    fn counterweights_in_words(&self) -> Option<String> {
        let counterweights = self.focus.with(Influence::Counterweight);
        let changes = counterweights.iter().map(|(suspect, _)| match suspect {
            // A lot is itself an order, and "without the order" would make no sense of a wider gap.
            Suspect::Order => "with a start player drawn by lot".to_owned(),
            other => format!("without {other}"),
        });
        (!counterweights.is_empty())
            .then(|| format!("The gap would be wider {}.", words::some(changes, MOST_NAMED)))
    }
}

pub(super) fn overview(inquiries: &[&Inquiry<'_>]) -> Overview {
    let counts = inquiries.iter().map(|it| format!("{} players", it.case.players()));
    let mut overview = Overview::new(
        "The worst seat's gap from an even share, and what becomes of it without each suspect",
        [String::new()].into_iter().chain(counts),
    );
    let mut add = |name: String, text: &dyn Fn(&Inquiry<'_>) -> String| {
        overview.rows.push([name].into_iter().chain(inquiries.iter().map(|it| text(it))).collect());
    };
    add("kind of player".to_owned(), &|it| it.case.kind());
    add("as the rules are".to_owned(), &|it| it.base.worst_in_words());
    let suspects: Vec<(&Suspect, _)> =
        words::groups(inquiries.iter().flat_map(|it| &it.trials), |trial| trial.suspect);
    for (suspect, _) in suspects {
        add(format!("without {suspect}"), &|inquiry| {
            let trial = inquiry.trials.iter().find(|trial| trial.suspect == suspect);
            trial.map_or_else(String::new, influence_in_words)
        });
    }
    overview
}

fn influence_in_words(trial: &Trial<'_>) -> String {
    let share = words::whole_percent(trial.removed.map_or(0.0, |share| share.value.abs()));
    match trial.influence() {
        Influence::Cause => format!("{share} smaller"),
        Influence::Counterweight => format!("{share} larger"),
        Influence::Cleared => "the same".to_owned(),
        Influence::Unclear if trial.judgement.played.many_unfinished().is_some() => {
            "games stall".to_owned()
        }
        Influence::Unclear => "not clear".to_owned(),
    }
}
