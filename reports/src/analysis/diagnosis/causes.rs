//! What causes the seat advantage, as a table and in words.

use capone_engine::Settings;

use super::Suspect;
use super::case::{Case, kinds_of_player, rough};
use super::effect::{Effect, Inquiry, Trial};
use crate::analysis::fairness::{self, Fairness, Judgement};
use crate::analysis::interval;
use crate::column::tables;
use crate::measure::Unit;
use crate::report::{Overview, Report};
use crate::stats::Estimate;
use crate::table::{Field, ResultTable};
use crate::words;

/// A sentence names no more suspects of one kind than this. The overview has all.
const MOST_NAMED: usize = 3;

pub(super) fn table(cases: &[Case<'_>], tolerance: f64) -> ResultTable {
    let mut table = ResultTable::new(
        tables::CAUSES,
        "The seat that is furthest from an even share, under your rules and with each suspect \
         switched off on the same deals. `share_removed` is the part of the advantage that goes \
         with the suspect. It is 95% sure that all seats of a row lie within their ranges at once.",
        "change,worst_seat,deviation,ci_low,ci_high,share_removed",
    );
    let mut add = |change: &str, judgement: &Judgement<'_>, removed: Option<Estimate>| {
        let worst = judgement.worst();
        let seat = worst.map(|(seat, _)| Field::Count(seat.number().into()));
        let deviation = interval(worst.map(|(_, deviation)| deviation), Unit::Rate);
        let removed = removed.map(|share| Field::Rate(share.value));
        let fields = [change.into(), seat.into()].into_iter().chain(deviation);
        table.push(judgement.played.name(), fields.chain([removed.into()]));
    };
    for Inquiry { base, trials, .. } in cases.iter().map(|case| Inquiry::new(case, tolerance)) {
        add("no change", &base, None);
        for Trial { suspect, judgement, removed } in trials {
            add(&format!("without {suspect}"), &judgement, removed);
        }
    }
    table
}

/// The inquiries at one player count.
struct AtCount<'a> {
    /// The one that the words are about: the largest sure advantage that has a known cause or, if
    /// none has, the largest of all.
    focus: Inquiry<'a>,
    others: Vec<Inquiry<'a>>,
}

/// Sets the headline, and adds a finding for each player count.
pub(super) fn describe(report: &mut Report, cases: &[Case<'_>], tolerance: f64) {
    let counts = words::groups(cases, |case| case.players()).into_iter();
    let counts = Vec::from_iter(counts.map(|(_, cases)| AtCount::new(&cases, tolerance)));
    let answers = counts.iter().map(|it| (it.focus.case.players(), it.answer(tolerance)));
    report.headline = words::by_players(answers).join(" ");
    let unfair: Vec<&Inquiry<'_>> =
        counts.iter().map(|it| &it.focus).filter(|it| it.is_unfair()).collect();
    let mut opening = "What causes the seat advantage?".to_owned();
    if !unfair.is_empty() {
        report.overviews.push(overview(&unfair));
        report.notes.push(
            "Without the order of play, each later year's start player is drawn by lot; seat 1 \
             still opens year 1. Without the tie-break, all who reach the goal share the win. \
             Suspects act together, so their shares do not add up to 100%."
                .to_owned(),
        );
        if report.rules.iter().all(seats_start_alike) {
            opening += " All seats start alike, so it must come from the order of play. The other \
                        rules make it larger or smaller.";
        }
    }
    let mut findings = Vec::from_iter(counts.iter().map(|count| count.finding(tolerance)));
    findings[0] = format!("{opening} {}", findings[0]);
    report.findings.extend(findings);
}

/// Whether no rule gives one seat more cash, levels or pieces than another.
fn seats_start_alike(settings: &Settings) -> bool {
    settings.keys().all(|key| !key.name.starts_with("setup.seat_") || !settings.has_changed(key))
}

impl<'a> AtCount<'a> {
    fn new(cases: &[&'a Case<'a>], tolerance: f64) -> Self {
        let mut others = Vec::from_iter(cases.iter().map(|case| Inquiry::new(case, tolerance)));
        let is_explained = |it: &Inquiry<'_>| it.is_unfair() && !it.with(Effect::Cause).is_empty();
        let focus = others.iter().enumerate().max_by(|(_, a), (_, b)| {
            let by_size = a.sure_advantage().total_cmp(&b.sure_advantage());
            is_explained(a).cmp(&is_explained(b)).then(by_size)
        });
        let place = focus.map_or(0, |(place, _)| place);
        Self { focus: others.remove(place), others }
    }

    fn all(&self) -> impl Iterator<Item = &Inquiry<'a>> {
        [&self.focus].into_iter().chain(&self.others)
    }

    fn is_fair(&self) -> bool {
        self.all().all(|it| it.base.verdict == Fairness::Fair)
    }

    /// Names the kinds of player for whom something holds, unless it holds for all.
    fn among(&self, holds: impl Fn(&Inquiry<'_>) -> bool) -> String {
        if self.all().all(&holds) {
            return String::new();
        }
        format!(", among {}", kinds_of_player(self.all().filter(|it| holds(it)).map(|it| it.case)))
    }

    /// The answer in a few words, to follow "With 4 players". Games that are no contest come first,
    /// since nothing else matters until they are.
    fn answer(&self, tolerance: f64) -> String {
        let tolerance = words::tolerance(tolerance);
        if let Some(reason) = fairness::no_contest_reason(self.all().map(|it| it.base.played)) {
            let among = self.among(|it| it.base.played.no_contest().is_some());
            format!(
                "{reason}{among}; mend that first, since such games say nothing about the seats."
            )
        } else if self.is_fair() {
            format!("every seat is within {tolerance} of an even share.")
        } else if !self.focus.is_unfair() {
            format!("no seat is shown to be more than {tolerance} from an even share.")
        } else if let Some((suspect, _)) = self.focus.with(Effect::Cause).first() {
            let among = self.among(|it| it.has_cause(suspect));
            format!("the clearest cause of the seat advantage is {suspect}{among}.")
        } else {
            let among = self.among(|it| it.is_unfair());
            format!("the seats are unequal{among}, and no single rule is shown to be the cause.")
        }
    }

    fn finding(&self, tolerance: f64) -> String {
        let Inquiry { case, base, .. } = &self.focus;
        let players = case.players();
        let Some((seat, deviation)) = base.worst().filter(|_| self.focus.is_unfair()) else {
            let is_contest = self.all().all(|it| it.base.played.no_contest().is_none());
            let why =
                if is_contest && !self.is_fair() { " More `--games` may show one." } else { "" };
            return format!("With {players} players {}{why}", self.answer(tolerance));
        };
        let mut sentences = vec![format!(
            "With {players} {}, seat {seat} wins {:.1} {} games in 100 than an even share.",
            kinds_of_player([*case]),
            deviation.value.abs() * 100.0,
            if deviation.value > 0.0 { "more" } else { "fewer" },
        )];
        sentences.push(self.causes_in_words());
        sentences.extend(self.counterweights_in_words());
        sentences.join(" ")
    }

    fn causes_in_words(&self) -> String {
        let causes = self.focus.with(Effect::Cause);
        let Some(((suspect, share), rest)) = causes.split_first() else {
            return "No suspect is shown to narrow that gap when it is switched off; more `--games` \
                    may find one."
                .to_owned();
        };
        let (value, least) = (rough(share.value), rough(share.low));
        let mut text =
            format!("Without {suspect}, about {value} of that gap is gone (at least {least})");
        let agreeing = self.others.iter().filter(|it| it.has_cause(suspect));
        let agreeing: Vec<_> = agreeing.map(|it| it.case).collect();
        if !agreeing.is_empty() {
            text += &format!(", and the gap also narrows among {}", kinds_of_player(agreeing));
        }
        let differing = self.others.iter().filter(|it| it.refutes(suspect));
        let differing: Vec<_> = differing.map(|it| it.case).collect();
        if !differing.is_empty() {
            text += &format!(
                ". Among {} the gap stays or grows without it",
                kinds_of_player(differing)
            );
        }
        if !rest.is_empty() {
            let rest = rest.iter().map(|(it, share)| format!("{it} ({})", rough(share.value)));
            text += &format!(". Part of it also goes with {}", words::some(rest, MOST_NAMED));
        }
        text + "."
    }

    fn counterweights_in_words(&self) -> Option<String> {
        let counterweights = self.focus.with(Effect::Counterweight);
        let changes = counterweights.iter().map(|(suspect, _)| match suspect {
            // A lot is itself an order, and "without the order" would make no sense of a wider gap.
            Suspect::Order => "with a start player drawn by lot".to_owned(),
            other => format!("without {other}"),
        });
        (!counterweights.is_empty())
            .then(|| format!("The gap would be wider {}.", words::some(changes, MOST_NAMED)))
    }
}

fn overview(inquiries: &[&Inquiry<'_>]) -> Overview {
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
            trial.map_or_else(String::new, effect_in_words)
        });
    }
    overview
}

fn effect_in_words(trial: &Trial<'_>) -> String {
    let share = rough(trial.removed.map_or(0.0, |share| share.value.abs()));
    match trial.effect() {
        Effect::Cause => format!("{share} smaller"),
        Effect::Counterweight => format!("{share} larger"),
        Effect::Cleared => "the same".to_owned(),
        Effect::Unclear if trial.judgement.played.many_unfinished().is_some() => {
            "games stall".to_owned()
        }
        Effect::Unclear => "not clear".to_owned(),
    }
}
