//! Each statistical method against simulated data whose truth is known.

use capone_engine::Stream;
use capone_reports::measure::{Score, WIN};
use capone_reports::stats::{
    ALPHA, Difference, Estimate, Ratings, clustered_rate, confidence_sequence, holm, mean, p_value,
    quantile, wilson,
};
use capone_reports::tally::{Moments, Tally};

const RUNS: usize = 2000;

/// The share of seeded runs in which something holds.
fn share(runs: usize, mut holds: impl FnMut(&mut Stream) -> bool) -> f64 {
    (0..runs).filter(|&run| holds(&mut Stream::new(run as u64))).count() as f64 / runs as f64
}

fn covers(estimate: Option<Estimate>, truth: f64) -> bool {
    estimate.is_some_and(|it| it.low <= truth && truth <= it.high)
}

#[track_caller]
fn assert_near_95(coverage: f64) {
    assert!((0.935..=0.97).contains(&coverage), "coverage {coverage}");
}

fn sums(deals: u64, mut deal: impl FnMut() -> Score) -> Moments {
    let mut sums = Moments::default();
    (0..deals).for_each(|_| sums.add(deal()));
    sums
}

/// Four games that hang together: the deal makes them all likely or all unlikely. The mean is `rate`.
fn lumpy_deal(stream: &mut Stream, rate: f64) -> Score {
    let chance = if stream.below(3) == 0 { 2.8 * rate } else { 0.1 * rate };
    Score { x: WIN * (0..4).filter(|_| stream.unit() < chance).count() as i64, y: 4 * WIN }
}

#[test]
fn wilson_gives_the_textbook_interval_and_covers() {
    let textbook = wilson(81.0 / 263.0, 263.0, ALPHA);
    assert!((textbook.low - 0.2553).abs() < 1e-4 && (textbook.high - 0.3662).abs() < 1e-4);
    assert_near_95(share(RUNS, |stream| {
        let wins = (0..500).filter(|_| stream.unit() < 0.2).count();
        covers(Some(wilson(wins as f64 / 500.0, 500.0, ALPHA)), 0.2)
    }));
}

#[test]
fn the_interval_of_a_mixed_table_covers_where_counting_games_would_not() {
    for (rate, deals) in [(0.25, 300), (0.25, 40), (0.03, 300)] {
        let deal_sums = |stream: &mut Stream| sums(deals, || lumpy_deal(stream, rate));
        assert_near_95(share(RUNS, |stream| {
            covers(clustered_rate(&deal_sums(stream), deals, ALPHA), rate)
        }));
    }
    let by_games = share(RUNS, |stream| {
        let rate = sums(300, || lumpy_deal(stream, 0.25)).ratio().unwrap();
        covers(Some(wilson(rate, 1200.0, ALPHA)), 0.25)
    });
    assert!(by_games < 0.85, "{by_games}");
}

#[test]
fn no_spread_still_gives_an_interval_with_width() {
    for x in [0, WIN, 4 * WIN] {
        let sums = sums(1000, || Score { x, y: 4 * WIN });
        let rate = clustered_rate(&sums, 1000, ALPHA).unwrap();
        assert!(rate.high - rate.low > 0.003, "{rate:?}");
        let mean = mean(&sums, 1000, ALPHA).unwrap();
        assert!(mean.high - mean.low > 0.003, "{mean:?}");
    }
}

#[test]
fn the_interval_of_a_mean_covers_with_a_varying_denominator() {
    assert_near_95(share(RUNS, |stream| {
        let sums = sums(400, || {
            let y = stream.below(5);
            Score { x: (0..y).map(|_| i64::from(stream.below(11))).sum(), y: y.into() }
        });
        covers(mean(&sums, 400, ALPHA), 5.0)
    }));
}

/// A variant whose games are the baseline's but for a little noise, and `shift` on average.
fn paired(stream: &mut Stream, shift: i64) -> (Moments, Moments) {
    let (mut variant, mut base) = (Moments::default(), Moments::default());
    for _ in 0..300 {
        let before = Score { x: stream.below(100).into(), y: 1 };
        let after = Score { x: before.x + shift + i64::from(stream.below(11)) - 5, y: 1 };
        base.add(before);
        variant.add(after);
        variant.pair(after, before);
    }
    (variant, base)
}

#[test]
fn paired_differences_cover_and_are_tighter_than_unpaired_ones() {
    assert_near_95(share(RUNS, |stream| {
        let (variant, base) = paired(stream, 2);
        covers(Difference::paired(&variant, &base, 300).map(|it| it.estimate(ALPHA)), 2.0)
    }));
    let (variant, base) = paired(&mut Stream::new(1), 2);
    let unpaired = Difference::independent((&variant, 300), (&base, 300)).unwrap();
    assert!(Difference::paired(&variant, &base, 300).unwrap().error * 10.0 < unpaired.error);
}

#[test]
fn holm_keeps_false_alarms_near_five_percent_over_many_comparisons() {
    let adjusted = holm(&[0.01, 0.04, 0.03, 0.005]);
    assert!(adjusted.iter().zip([0.03, 0.06, 0.06, 0.02]).all(|(a, b)| (a - b).abs() < 1e-12));
    let alarms = share(RUNS, |stream| {
        let comparisons = (0..12).map(|_| paired(stream, 0));
        let p: Vec<f64> =
            comparisons.map(|(a, b)| Difference::paired(&a, &b, 300).unwrap().p_value()).collect();
        holm(&p).into_iter().any(|p| p < ALPHA)
    });
    assert!((0.03..=0.065).contains(&alarms), "{alarms}");
}

#[test]
fn the_confidence_sequence_holds_at_every_look_at_once_and_still_closes_in() {
    // The second has a rare large value, which misleads a normal approximation.
    let even: fn(&mut Stream) -> f64 = |stream| f64::from(stream.below(5)) / 4.0 - 0.4;
    let lopsided: fn(&mut Stream) -> f64 = |stream| if stream.below(50) == 0 { -1.0 } else { 0.05 };
    for (draw, truth) in [(even, 0.1), (lopsided, 0.029)] {
        let ever_missed = share(200, |stream| {
            let (mut sum, mut squares, mut missed) = (0.0, 0.0, false);
            for count in 1..=4096u64 {
                let value = draw(stream);
                (sum, squares) = (sum + value, squares + value * value);
                if count % 256 == 0 || count.is_power_of_two() {
                    let interval = confidence_sequence(count, sum, squares, ALPHA);
                    missed |= !covers(Some(interval), truth);
                    assert!(count < 4096 || interval.margin() < 0.025, "{interval:?}");
                }
            }
            missed
        });
        assert!(ever_missed <= ALPHA, "{ever_missed}");
    }
}

/// Tables of three from a pool with these strengths. Half the deals repeat one game's winner.
fn luce_games(stream: &mut Stream, strengths: [f64; 4], deals: u64) -> Tally {
    let mut tally = Tally::default();
    tally.deals = deals;
    for deal in 0..deals as u32 {
        let table = tally.tables.entry(deal % 4).or_default();
        table.sides = (0..3).map(|place| (deal + place) as u8 % 4).collect();
        let at = |place: usize| strengths[usize::from(table.sides[place])];
        let (mut wins, mut winner, repeats) = ([0; 6], 0, stream.below(2) == 0);
        for game in 0..3 {
            if game == 0 || !repeats {
                let draw = stream.unit() * (at(0) + at(1) + at(2));
                winner = usize::from(draw >= at(0)) + usize::from(draw >= at(0) + at(1));
            }
            wins[winner] += WIN;
        }
        table.add(wins);
    }
    tally
}

#[test]
fn ratings_recover_known_strengths_and_their_intervals_cover() {
    let strengths = [4.0, 1.0, 1.0, 0.25];
    let truth = strengths.map(|it: f64| 400.0 * libm::log10(it));
    for side in [0, 1, 3] {
        assert_near_95(share(RUNS, |stream| {
            covers(
                Ratings::fit(4, &luce_games(stream, strengths, 400)).rating(side, ALPHA),
                truth[side],
            )
        }));
    }
    let alarms = share(RUNS, |stream| {
        Ratings::fit(4, &luce_games(stream, strengths, 400)).difference(1, 2).p_value() < ALPHA
    });
    assert!((0.03..=0.065).contains(&alarms), "{alarms}");
}

#[test]
fn a_bot_that_never_or_always_wins_gets_a_finite_rating() {
    let ratings = Ratings::fit(4, &luce_games(&mut Stream::new(1), [1e12, 1.0, 1.0, 0.0], 4000));
    let all = [0, 1, 2, 3].map(|side| ratings.rating(side, ALPHA).unwrap());
    assert!(all.iter().all(|it| it.low.is_finite() && it.high > it.low + 1.0), "{all:?}");
    assert!(all[0].value > all[1].value + 800.0 && all[1].value > all[3].value + 800.0, "{all:?}");
    assert!(all.iter().map(|it| it.value).sum::<f64>().abs() < 1e-6);
}

#[test]
fn quantiles_and_p_values_match_a_forty_digit_computation() {
    for (alpha, deals, z) in [
        (0.05, 2, 12.706204736175),
        (0.05, 11, 2.2281388519863),
        (1e-05, 5, 27.771647659367),
        (0.001, 300, 3.3233619481161),
        (0.05, 9999, 1.9602012873568),
        (0.05, 50000, 1.9599639845401),
        (1e-08, 50000, 5.7307288682363),
    ] {
        let to_ten_digits: f64 = format!("{z:.9e}").parse().unwrap();
        assert_eq!(quantile(alpha, deals), to_ten_digits, "{alpha} with {deals} deals");
        assert!((p_value(-z, deals) / alpha - 1.0).abs() < 1e-9, "{z} with {deals} deals");
    }
    assert!((p_value(1.0, 2) - 0.5).abs() < 1e-14, "with one degree of freedom it is Cauchy's");
    assert_eq!([0.0, f64::INFINITY].map(|z| p_value(z, 10)), [1.0, 0.0]);
    assert_eq!(p_value(2.0, 3), 0.1835034191, "it is 1 - 2 / √6, to ten digits");
    assert!(p_value(f64::NAN, 10).is_nan());
    assert_eq!([10, 50000].map(|deals| quantile(f64::INFINITY, deals)), [0.0; 2]);
}

#[test]
fn the_confidence_sequence_is_as_much_wider_as_the_documentation_says() {
    let page =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/statistics.md"));
    let page = page.unwrap().replace(" times as wide", "");
    for deviation in [0.3, 0.1, 0.03] {
        let ratios = [60.0, 300.0, 3000.0, 1e5].map(|deals: f64| {
            let sequence =
                confidence_sequence(deals as u64, 0.0, deals * deviation * deviation, ALPHA);
            format!("{:.1}", sequence.margin() / (1.96 * deviation / deals.sqrt()))
        });
        assert!(page.contains(&ratios.join(" | ")), "{deviation}: {ratios:?}");
    }
}
