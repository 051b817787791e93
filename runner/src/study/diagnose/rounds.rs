//! What happens in each round of cards, and whether the game rewards waiting.

use capone_reports::measure::{CourseMeasure, Measure, TurnKind};
use capone_reports::report::Overview;
use capone_reports::stats::{ALPHA, Estimate};
use capone_reports::table::ResultTable;
use capone_reports::words;

use super::case::{Case, kinds_of_player, rough_range};
use super::positions::{last_place_loses, reward_for_moving_late};

/// Players wait if they stake in the first round less than this many times as often as in their
/// busiest. Without waiting the first round is the busiest, since all pieces are still at home.
const WAITING: f64 = 0.5;

/// The share of this kind of turn in each round that the rules have.
pub(super) fn shares(case: &Case<'_>, kind: TurnKind) -> Vec<Estimate> {
    let share =
        |round| case.base.estimate(Measure::Course(CourseMeasure::Turns(round, kind)), ALPHA);
    CourseMeasure::ROUNDS.map_while(share).collect()
}

pub(super) fn table<'a>(cases: impl Iterator<Item = &'a Case<'a>>) -> ResultTable {
    let about = "What the players do with their first, second and later cards of a year, as \
                 shares of those turns, and the mean value of a stake.";
    let rounds =
        |case| (1..=shares(case, TurnKind::Stake).len() as u8).map(move |round| (case, round));
    let value = |case: &Case<'_>, measure| case.base.value(Measure::Course(measure));
    let share = |kind| {
        move |&(case, round): &(&Case<'_>, u8)| value(case, CourseMeasure::Turns(round, kind))
    };
    ResultTable::of("rounds", about, cases.flat_map(rounds))
        .cell(|(case, _)| case.base.name())
        .column("round", |&(_, round)| u64::from(round))
        .rate("stake_share", share(TurnKind::Stake))
        .rate("legal_share", share(TurnKind::Legal))
        .rate("action_share", share(TurnKind::Action))
        .rate("discard_share", share(TurnKind::Discard))
        .number("mean_stake", |&(case, round)| value(case, CourseMeasure::Stake(round)))
        .table()
}

/// The shares of turns that stake, in the first round and in the busiest.
fn first_and_busiest(case: &Case<'_>) -> Option<[Estimate; 2]> {
    let stakes = shares(case, TurnKind::Stake);
    Some([*stakes.first()?, *stakes.iter().max_by(|a, b| a.value.total_cmp(&b.value))?])
}

pub(super) fn waits(case: &Case<'_>) -> bool {
    first_and_busiest(case).is_some_and(|[first, busiest]| first.high < WAITING * busiest.low)
}

/// The share of all cards that are discarded. Every round has equally many turns.
fn discarded(case: &Case<'_>) -> f64 {
    let rounds = shares(case, TurnKind::Discard);
    rounds.iter().map(|share| share.value).sum::<f64>() / rounds.len().max(1) as f64
}

/// Where the game rewards waiting, without a full stop. `waiting` are those of `cases` that wait.
pub(super) fn verdict(cases: &[Case<'_>], waiting: &[Case<'_>]) -> Option<String> {
    let mut counts = Vec::from_iter(waiting.iter().map(Case::players));
    counts.dedup();
    let verdict = match cases.iter().all(|case| counts.contains(&case.players())) {
        true => "The game rewards waiting".to_owned(),
        false => format!("With {} players the game rewards waiting", words::list(&counts)),
    };
    (!counts.is_empty()).then_some(verdict)
}

pub(super) fn finding(cases: &[Case<'_>], waiting: &[Case<'_>]) -> String {
    let holds_out =
        |case: &&Case<'_>| waiting.iter().any(|it| it.players() == case.players()) && !waits(case);
    let exceptions = match kinds_of_player(cases.iter().filter(holds_out)) {
        others if others.is_empty() => others,
        others => format!(" (though not at every table of {others})"),
    };
    let answer = match verdict(cases, waiting) {
        Some(verdict) => format!(
            "{verdict}{exceptions}, since an early stake can be outbid or hit. {}",
            habits(waiting)
        ),
        None => format!("Nobody is shown to hold back. {}", habits(cases)),
    };
    format!("What happens in each round of cards? {answer}")
}

/// What a later place in the order earns, and where the very last place loses all the same.
pub(super) fn moving_late(cases: &[Case<'_>]) -> Option<String> {
    let rewards: Vec<f64> = cases.iter().filter_map(reward_for_moving_late).collect();
    let tables = match rewards.len() {
        0 => return None,
        all if all == cases.len() => String::new(),
        some => format!(" at {some} of the {} tables", cases.len()),
    };
    let mut losing =
        Vec::from_iter(cases.iter().filter(|it| last_place_loses(it)).map(Case::players));
    losing.dedup();
    let limit = match words::list(losing) {
        counts if counts.is_empty() => counts,
        counts => format!(
            " Moving last of all is another matter: with {counts} players, at some tables, that place \
             of the last year wins less than its share."
        ),
    };
    Some(format!(
        "Moving after the start player pays{tables}: in year 1 the best later place earns {} more than the first.{limit}",
        rough_range(rewards)
    ))
}

fn habits(cases: &[Case<'_>]) -> String {
    let stakes: Vec<[Estimate; 2]> = cases.iter().filter_map(first_and_busiest).collect();
    format!(
        "Among {}, {} of the first turns of a year make a stake, against {} in the busiest round, \
         and {} of all cards are discarded unused.",
        kinds_of_player(cases),
        rough_range(stakes.iter().map(|[first, _]| first.value)),
        rough_range(stakes.iter().map(|[_, busiest]| busiest.value)),
        rough_range(cases.iter().map(discarded)),
    )
}

pub(super) fn overview(cases: &[Case<'_>]) -> Overview {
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
