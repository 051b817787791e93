//! Verdicts and findings from tallies whose truth is known.

use capone_engine::{PlayerCount, Seat, Stream};
use capone_reports::analysis::fairness::{self, Doubt, Fairness};
use capone_reports::analysis::{CellResult, NoContest};
use capone_reports::cell::Cell;
use capone_reports::measure::{Measure, Score, WIN};
use capone_reports::planted::{results, seat_wins};
use capone_reports::role::Role;
use capone_reports::stats::Estimate;
use capone_reports::tally::Tally;
use capone_reports::words;

fn judge_four(chances: [f64; 4], count: u64) -> (Fairness, Option<Doubt>, Option<Seat>) {
    let cells = [Cell::lineup(PlayerCount::FOUR, &["bot"])];
    let tallies = [seat_wins(&mut Stream::new(1), &chances, count)];
    let judgement = fairness::judge(&results(&cells, &tallies), 0.01).remove(0);
    (judgement.verdict, judgement.doubt, judgement.worst().map(|it| it.0))
}

#[test]
fn fairness_is_told_from_unfairness_and_from_too_few_games() {
    assert_eq!(judge_four([0.25; 4], 100_000).0, Fairness::Fair);
    assert_eq!(judge_four([0.25; 4], 500).0, Fairness::Undecided);
    assert_eq!(
        judge_four([0.26, 0.26, 0.22, 0.26], 100_000),
        (Fairness::Unfair, None, Some(Seat::ALL[2]))
    );
}

#[test]
fn over_one_percent_of_unfinished_games_leave_fairness_undecided() {
    let (verdict, reason, _) = judge_four([0.4, 0.2, 0.2, 0.18], 100_000);
    assert_eq!(verdict, Fairness::Undecided);
    assert!(matches!(reason, Some(Doubt::NoContest(NoContest::Unfinished(_)))), "{reason:?}");
    assert_eq!(judge_four([0.249; 4], 100_000).0, Fairness::Fair);
}

#[test]
fn the_intervals_of_all_seats_at_all_player_counts_hold_together() {
    let cells = PlayerCount::ALL.map(|players| Cell::lineup(players, &["bot"]));
    let alarms = (0..1000).filter(|&run| {
        let stream = &mut Stream::new(run);
        let tallies =
            [3, 4, 5, 6].map(|seats| seat_wins(stream, &vec![1.0 / seats as f64; seats], 1000));
        // With no tolerance, any interval that misses the truth shows as `unfair`.
        fairness::judge(&results(&cells, &tallies), 0.0)
            .iter()
            .any(|it| it.verdict == Fairness::Unfair)
    });
    let alarms = alarms.count();
    assert!((25..=65).contains(&alarms), "{alarms} in 1000");
}

#[test]
fn too_few_games_are_called_so_and_the_games_that_are_named_suffice() {
    let reason = judge_four([1.0, 0.0, 0.0, 0.0], 1).1.unwrap();
    assert_eq!(reason.to_string(), "the games are too few; `--games 47k` should do");
    assert_eq!(judge_four([0.25; 4], 47_000).0, Fairness::Fair);
    assert_eq!(
        judge_four([0.26, 0.247, 0.247, 0.246], 50_000).1,
        Some(Doubt::NearTolerance("seat"))
    );
}

#[test]
fn no_interval_reaches_past_the_highest_possible_rate() {
    let cell = Cell::lineup(PlayerCount::FOUR, &["weak", "strong"]);
    let (strong, mut tally) = (Measure::SideWins(1), Tally::default());
    for deal in 0..20 {
        let wins = if deal == 0 { 3 } else { 4 };
        tally.add(&[strong.to_string()].into(), &[Score { x: wins * WIN, y: 12 * WIN }], &[]);
    }
    let result = CellResult {
        cell: &cell,
        role: Role::Plain,
        tally: &tally,
        planned: 80,
        is_outplayed: false,
    };
    let rate = result.estimate(strong, 0.05).unwrap();
    assert_eq!(rate.high, 1.0 / 3.0);
    let shown = words::rate(rate, result.highest_rate(strong));
    assert!(shown.starts_with("32.9% (") && shown.ends_with(" to 33.3)"), "{shown}");
}

#[test]
fn an_end_of_an_interval_is_never_rounded_across_zero() {
    let interval = Estimate { value: -0.02, low: -0.037, high: -0.0003 };
    assert_eq!(words::points_range(interval), "-3.7 to -0.03");
}

#[test]
fn millions_of_games_read_as_millions() {
    let rounded = [1_140, 46_500, 999_999, 1_000_001, 12_300_000].map(words::round_games);
    assert_eq!(rounded, ["1200", "47k", "1M", "1.1M", "13M"]);
}
