//! What happens in each round of cards, and whether the game rewards waiting.

use super::case::{Case, kinds_of_player, rough_range};
use super::positions::reward_for_moving_late;
use crate::column::tables;
use crate::measure::{CourseMeasure, Measure, TurnKind};
use crate::report::{Overview, Report};
use crate::stats::{ALPHA, Estimate};
use crate::table::{Field, ResultTable};
use crate::words;

/// Players wait if they stake in the first round less than this many times as often as in their
/// busiest. Without waiting the first round is the busiest, since all pieces are still at home.
const WAITING: f64 = 0.5;

/// The share of this kind of turn in each round that the rules have.
fn shares(case: &Case<'_>, kind: TurnKind) -> Vec<Estimate> {
    let share =
        |round| case.base.estimate(Measure::Course(CourseMeasure::Turns(round, kind)), ALPHA);
    CourseMeasure::ROUNDS.map_while(share).collect()
}

pub(super) fn table(cases: &[Case<'_>]) -> ResultTable {
    let mut table = ResultTable::new(
        tables::ROUNDS,
        "What the players do with their first, second and later cards of a year, as shares of \
         those turns, and the mean value of a stake.",
        "round,stake_share,legal_share,action_share,discard_share,mean_stake",
    );
    for case in cases {
        let value = |measure| case.base.value(Measure::Course(measure));
        for round in 1..=shares(case, TurnKind::Stake).len() as u8 {
            let shares = TurnKind::ALL.map(|(kind, _)| value(CourseMeasure::Turns(round, kind)));
            let shares = shares.map(|share| Field::from(share.map(Field::Rate)));
            let stake = value(CourseMeasure::Stake(round)).map(Field::Number);
            let fields = [Field::Count(round.into())].into_iter().chain(shares);
            table.push(case.base.name(), fields.chain([stake.into()]));
        }
    }
    table
}

/// The shares of turns that stake, in the first round and in the busiest.
fn first_and_busiest(case: &Case<'_>) -> Option<[Estimate; 2]> {
    let stakes = shares(case, TurnKind::Stake);
    Some([*stakes.first()?, *stakes.iter().max_by(|a, b| a.value.total_cmp(&b.value))?])
}

fn waits(case: &Case<'_>) -> bool {
    first_and_busiest(case).is_some_and(|[first, busiest]| first.high < WAITING * busiest.low)
}

/// The share of all cards that are discarded. Every round has equally many turns.
fn discarded(case: &Case<'_>) -> f64 {
    let rounds = shares(case, TurnKind::Discard);
    rounds.iter().map(|share| share.value).sum::<f64>() / rounds.len().max(1) as f64
}

pub(super) fn describe(report: &mut Report, cases: &[Case<'_>]) {
    report.overviews.push(overview(cases));
    let waiting: Vec<&Case<'_>> = cases.iter().filter(|case| waits(case)).collect();
    let mut sentences = vec!["What happens in each round of cards?".to_owned()];
    if waiting.is_empty() {
        let all: Vec<&Case<'_>> = cases.iter().collect();
        sentences.push(format!("Nobody is shown to hold back. {}", habits(&all)));
    } else {
        let mut counts = Vec::from_iter(waiting.iter().map(|case| case.players()));
        counts.dedup();
        let verdict = match cases.iter().all(|case| counts.contains(&case.players())) {
            true => "The game rewards waiting".to_owned(),
            false => format!("With {} players the game rewards waiting", words::list(&counts)),
        };
        let holds_out = |case: &&Case<'_>| counts.contains(&case.players()) && !waits(case);
        let verdict = match Vec::from_iter(cases.iter().filter(holds_out)) {
            others if others.is_empty() => verdict,
            others => {
                format!("{verdict} (though not at every table of {})", kinds_of_player(others))
            }
        };
        report.headline += &format!(" {verdict}.");
        sentences.push(format!("{verdict}, since an early stake can be outbid or hit."));
        sentences.push(habits(&waiting));
    }
    let rewards: Vec<f64> = cases.iter().filter_map(reward_for_moving_late).collect();
    if !rewards.is_empty() {
        let tables = match rewards.len() == cases.len() {
            true => String::new(),
            false => format!(" at {} of the {} tables", rewards.len(), cases.len()),
        };
        sentences.push(format!(
            "Moving late pays{tables}: in year 1 the best later place earns {} more than the first.",
            rough_range(rewards)
        ));
    }
    report.findings.push(sentences.join(" "));
}

fn habits(cases: &[&Case<'_>]) -> String {
    let stakes: Vec<[Estimate; 2]> = cases.iter().filter_map(|it| first_and_busiest(it)).collect();
    format!(
        "Among {}, {} of the first turns of a year make a stake, against {} in the busiest round, \
         and {} of all cards are discarded unused.",
        kinds_of_player(cases.iter().copied()),
        rough_range(stakes.iter().map(|[first, _]| first.value)),
        rough_range(stakes.iter().map(|[_, busiest]| busiest.value)),
        rough_range(cases.iter().map(|case| discarded(case))),
    )
}

fn overview(cases: &[Case<'_>]) -> Overview {
    let most = cases.iter().map(|it| shares(it, TurnKind::Stake).len()).max().unwrap_or_default();
    let rounds = (1..=most).map(|round| format!("round {round}"));
    let mut overview = Overview::new(
        "The share of turns that make a stake in each round of cards, and of cards that are \
         discarded. A range covers the different player counts",
        ["kind of player".to_owned()].into_iter().chain(rounds).chain(["discarded".to_owned()]),
    );
    for (kind, cases) in words::groups(cases, |case| case.kind()) {
        let stakes = Vec::from_iter(cases.iter().map(|case| shares(case, TurnKind::Stake)));
        let in_round =
            |index: usize| rough_range(stakes.iter().filter_map(|it| Some(it.get(index)?.value)));
        let discards = rough_range(cases.iter().map(|case| discarded(case)));
        let row = [kind].into_iter().chain((0..most).map(in_round)).chain([discards]);
        overview.rows.push(row.collect());
    }
    overview
}
