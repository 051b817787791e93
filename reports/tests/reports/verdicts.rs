//! Verdicts and findings from tallies whose truth is known.

use std::sync::Arc;

use capone_engine::{PlayerCount, Seat, Stream};
use capone_reports::analysis::duel::{self, DuelVerdict};
use capone_reports::analysis::fairness::{self, Fairness};
use capone_reports::analysis::seats;
use capone_reports::analysis::{CellResult, matchups};
use capone_reports::cell::Cell;
use capone_reports::measure::{Measure, Score, WIN};
use capone_reports::report::Report;
use capone_reports::role::Role;
use capone_reports::stats::Estimate;
use capone_reports::tally::Tally;
use capone_reports::words;

/// Games whose winning seat is drawn with these chances; the rest are unfinished.
fn games(stream: &mut Stream, chances: &[f64], count: u64) -> Tally {
    let seats = &Seat::ALL[..chances.len()];
    let names: Arc<[String]> =
        seats.iter().map(|&seat| Measure::SeatShare(seat).to_string()).collect();
    let (mut tally, mut scores) = (Tally::default(), Vec::new());
    for _ in 0..count {
        let mut draw = stream.unit();
        let winner = chances.iter().position(|chance| {
            draw -= chance;
            draw < 0.0
        });
        let y = WIN * i64::from(winner.is_some());
        scores.clear();
        scores.extend(
            (0..seats.len()).map(|seat| Score { x: y * i64::from(winner == Some(seat)), y }),
        );
        tally.add(&names, &scores, &[]);
        *tally.lengths.entry(3).or_default() += u64::from(winner.is_some());
    }
    tally
}

fn played<'a>(cells: &'a [Cell], tallies: &'a [Tally]) -> Vec<CellResult<'a>> {
    CellResult::all(cells, tallies, &(0..0))
}

fn judge_four(chances: [f64; 4], count: u64) -> (Fairness, Option<String>, Option<Seat>) {
    let cells = [Cell::lineup(PlayerCount::FOUR, &["bot"])];
    let tallies = [games(&mut Stream::new(1), &chances, count)];
    let judgement = fairness::judge(&played(&cells, &tallies), 0.01).remove(0);
    (judgement.verdict, judgement.reason.clone(), judgement.worst().map(|it| it.0))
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
    assert!(reason.unwrap().contains("unfinished"));
    assert_eq!(judge_four([0.249; 4], 100_000).0, Fairness::Fair);
}

#[test]
fn the_intervals_of_all_seats_at_all_player_counts_hold_together() {
    let cells = PlayerCount::ALL.map(|players| Cell::lineup(players, &["bot"]));
    let alarms = (0..1000).filter(|&run| {
        let stream = &mut Stream::new(run);
        let tallies =
            [3, 4, 5, 6].map(|seats| games(stream, &vec![1.0 / seats as f64; seats], 1000));
        // With no tolerance, any interval that misses the truth shows as `unfair`.
        fairness::judge(&played(&cells, &tallies), 0.0)
            .iter()
            .any(|it| it.verdict == Fairness::Unfair)
    });
    let alarms = alarms.count();
    assert!((25..=65).contains(&alarms), "{alarms} in 1000");
}

/// The matchups of three bots of which each wins `rates[hero][field]` alone.
fn matchups_of(rates: [[f64; 3]; 3], deals: u64, seed: u64) -> (Vec<Cell>, Vec<Tally>) {
    let (labels, stream) = (["rock", "paper", "scissors"], &mut Stream::new(seed));
    let names: Arc<[String]> = [Measure::SideWins(0).to_string()].into();
    let pairs = (0..9).map(|pair| (pair / 3, pair % 3)).filter(|(hero, field)| hero != field);
    pairs
        .map(|(hero, field)| {
            let mut tally = Tally::default();
            for _ in 0..deals {
                let wins = (0..4).filter(|_| stream.unit() < rates[hero][field]).count() as i64;
                tally.add(&names, &[Score { x: wins * WIN, y: 4 * WIN }], &[]);
            }
            (Cell::alone(PlayerCount::FOUR, labels[hero], labels[field]), tally)
        })
        .unzip()
}

fn matchup_findings(rates: [[f64; 3]; 3]) -> Vec<String> {
    let (cells, tallies) = matchups_of(rates, 1000, 1);
    let mut report = Report::default();
    matchups::add(&mut report, &played(&cells, &tallies));
    report.findings
}

#[test]
fn a_cycle_is_named_only_if_each_link_is_beyond_noise() {
    let cycle = matchup_findings([[0.0, 0.15, 0.35], [0.35, 0.0, 0.15], [0.15, 0.35, 0.0]]);
    assert_eq!(cycle.len(), 1);
    assert!(cycle[0].contains("paper beats rock beats scissors beats paper"), "{cycle:?}");
    let weak_link = matchup_findings([[0.0, 0.15, 0.255], [0.35, 0.0, 0.15], [0.245, 0.35, 0.0]]);
    let ladder = matchup_findings([[0.0, 0.35, 0.45], [0.15, 0.0, 0.35], [0.1, 0.15, 0.0]]);
    assert_eq!((weak_link, ladder), (vec![], vec![]));
}

fn rankings(rates: [[f64; 3]; 3], deals: u64, seed: u64) -> Vec<String> {
    let (cells, tallies) = matchups_of(rates, deals, seed);
    matchups::rankings(&played(&cells, &tallies))
}

#[test]
fn the_matchups_rank_as_far_as_they_can() {
    let ladder = rankings([[0.0, 0.35, 0.45], [0.15, 0.0, 0.35], [0.1, 0.15, 0.0]], 200, 1);
    assert_eq!(ladder, ["With 4 players the matchups rank rock > paper > scissors."]);
    let twins = rankings([[0.0, 0.25, 0.1], [0.25, 0.0, 0.1], [0.45, 0.45, 0.0]], 200, 1);
    assert_eq!(twins, ["With 4 players the matchups rank scissors > paper and rock."]);
    let cycle = rankings([[0.0, 0.15, 0.35], [0.35, 0.0, 0.15], [0.15, 0.35, 0.0]], 200, 1);
    assert_eq!(cycle, [""; 0]);
}

#[test]
fn equal_bots_are_ranked_apart_in_at_most_five_percent_of_runs() {
    let twins = [[0.0, 0.25, 0.05], [0.25, 0.0, 0.05], [0.7, 0.7, 0.0]];
    let tiers = |seed| rankings(twins, 50, seed).concat().matches('>').count() + 1;
    let alarms = (0..1000).filter(|&seed| tiers(seed) == 3).count();
    assert!((1..=50).contains(&alarms), "{alarms} in 1000");
}

fn findings_of(tallies: &[Tally]) -> String {
    let cells = ["calm", "wild"].map(|label| Cell::lineup(PlayerCount::FOUR, &[label]));
    let mut report = Report::default();
    seats::describe(&mut report, &fairness::judge(&played(&cells, tallies), 0.01));
    report.findings.concat()
}

#[test]
fn the_styles_agree_only_about_seats_that_each_of_them_shows_on_one_side() {
    let stream = &mut Stream::new(1);
    let text = findings_of(&[
        games(stream, &[0.28, 0.16, 0.22, 0.34], 10_000),
        games(stream, &[0.245, 0.2, 0.345, 0.21], 10_000),
    ]);
    assert!(
        text.contains("every kind of player the game hurts seat 2.") && !text.contains("favours"),
        "{text}"
    );
    assert!(
        text.contains("split on seat 3, which is favoured among wild and hurt among calm"),
        "{text}"
    );
    assert!(
        text.contains("split on seat 4, which is favoured among calm and hurt among wild"),
        "{text}"
    );
    // The largest gain is named although the styles disagree about its seat.
    assert!(
        text.contains("gains as much as 9.") && text.contains("Seat 2 loses as much"),
        "{text}"
    );
}

#[test]
fn too_few_games_are_called_so_and_the_games_that_are_named_suffice() {
    let reason = judge_four([1.0, 0.0, 0.0, 0.0], 1).1.unwrap();
    assert_eq!(reason, "the games are too few; `--games 47k` should do");
    assert_eq!(judge_four([0.25; 4], 47_000).0, Fairness::Fair);
    assert!(judge_four([0.26, 0.247, 0.247, 0.246], 50_000).1.unwrap().contains("too near"));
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

/// Runs the gate as `compare` does, on bots of which A wins `gap` more often than B's 30%.
/// Returns the verdict and the deals that it took.
fn run_gate(gap: f64, tolerance: f64, seed: u64) -> (DuelVerdict, u64) {
    let mut cells = ["a", "b"].map(|hero| Cell::alone(PlayerCount::THREE, hero, "field"));
    cells[1].baseline = Some(0);
    let names: Arc<[String]> = [Measure::HERO.to_string()].into();
    let (mut tallies, stream) = ([Tally::default(), Tally::default()], &mut Stream::new(seed));
    let mut look = 20;
    loop {
        let [a, b] = [0.3 + gap, 0.3].map(|rate| Score {
            x: WIN * (0..3).filter(|_| stream.unit() < rate).count() as i64,
            y: 3 * WIN,
        });
        tallies[0].add(&names, &[a], &[]);
        tallies[1].add(&names, &[b], &[a]);
        if tallies[0].deals == look {
            tallies.iter_mut().for_each(|tally| tally.lengths = [(3, 3 * look)].into());
            let verdict = duel::gate(&played(&cells, &tallies), tolerance)[0].verdict;
            if verdict != DuelVerdict::Undecided || look > 3000 {
                return (verdict, look);
            }
            look = (look + look / 10).next_multiple_of(20);
        }
    }
}

#[test]
fn the_gate_rarely_passes_a_bot_that_is_worse_by_just_over_the_tolerance() {
    let passes = (0..400).filter(|&seed| run_gate(-0.051, 0.05, seed).0 == DuelVerdict::NotWorse);
    let passes = passes.count();
    println!("{passes} of 400 passed");
    assert!(passes <= 20, "{passes} in 400");
}

#[test]
fn the_gate_passes_equal_and_better_bots_and_stops_early_on_a_wide_gap() {
    for seed in 0..20 {
        let [better, equal, worse] = [0.2, 0.0, -0.25].map(|gap| run_gate(gap, 0.05, seed));
        assert_eq!([better.0, equal.0], [DuelVerdict::NotWorse; 2]);
        assert_eq!(worse.0, DuelVerdict::Worse);
        assert!(better.1 <= 120 && worse.1 <= 120, "{better:?} {worse:?}");
    }
}

/// What `compare` says after 600 games in which only A wins `ahead` deals, and only B `behind`.
fn advice(ahead: u64, behind: u64) -> Report {
    let mut cells = ["a", "b"].map(|hero| Cell::alone(PlayerCount::THREE, hero, "field"));
    cells[1].baseline = Some(0);
    let names: Arc<[String]> = [Measure::HERO.to_string()].into();
    let mut tallies = [Tally::default(), Tally::default()];
    for deal in 0..200 {
        let [a, b] = [deal < ahead, (ahead..ahead + behind).contains(&deal)]
            .map(|has_won| Score { x: WIN * i64::from(has_won), y: 3 * WIN });
        tallies[0].add(&names, &[a], &[]);
        tallies[1].add(&names, &[b], &[a]);
    }
    tallies.iter_mut().for_each(|tally| tally.lengths = [(3, 600)].into());
    let mut report = Report::default();
    duel::add(&mut report, &duel::judge(&played(&cells, &tallies), 0.01), 0.01);
    report
}

#[test]
fn an_undecided_comparison_suggests_games_by_its_gap_and_at_most_ten_times_its_own() {
    let level = advice(80, 80);
    assert_eq!(level.headline, "With 3 players the games are too few to decide; try `--games 6k`.");
    assert!(level.notes.concat().contains("can need far more games"));
    let nearly_decided = advice(98, 62).headline;
    assert!(nearly_decided.ends_with("try `--games 3k`."), "{nearly_decided}");
    assert!(!advice(150, 10).notes.concat().contains("can need far more games"));
}

#[test]
fn millions_of_games_read_as_millions_but_keep_their_form_in_the_table() {
    let rounded = [1_140, 46_500, 999_999, 1_000_001, 12_300_000].map(words::round_games);
    assert_eq!(rounded, ["1200", "47k", "1M", "1.1M", "13M"]);

    let cells = [Cell::lineup(PlayerCount::FOUR, &["bot"])];
    let tallies = [games(&mut Stream::new(1), &[1.0, 0.0, 0.0, 0.0], 1)];
    let judgements = fairness::judge(&played(&cells, &tallies), 0.002);
    let reason = |games| format!("the games are too few; `--games {games}` should do");
    assert_eq!(judgements[0].reason, Some(reason("1.2M")));
    let mut report = Report::default();
    fairness::add_table(&mut report, &judgements, 0.002);
    assert_eq!(report.tables[0].rows[0].fields.last().unwrap().text(), Some(&*reason("1200k")));
}
