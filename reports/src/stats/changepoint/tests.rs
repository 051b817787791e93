//! On simulated nights whose true course is known.

use capone_engine::Stream;

use super::*;

/// Sixty nights of a win rate, with the true rate and the deals of each night.
fn nights(seed: u64, truth: impl Fn(usize) -> (f64, u32)) -> Vec<Measurement> {
    let mut stream = Stream::new(seed);
    let night = |night: usize| {
        let (rate, deals) = truth(night);
        let value = (0..deals).filter(|_| stream.unit() < rate).count() as f64 / f64::from(deals);
        let variance = value * (1.0 - value) / f64::from(deals);
        Measurement { time: night as f64, value, variance, deals: deals.into() }
    };
    (0..60).map(night).collect()
}

fn shapes(series: &[Measurement]) -> Vec<Shape> {
    movements(series, 0.05).into_iter().map(|it| it.shape).collect()
}

#[test]
fn sixty_nights_of_noise_raise_an_alarm_in_at_most_one_trial_of_twenty() {
    // A usual rate, a rare event, and nights of very different lengths.
    let truths: [fn(usize) -> (f64, u32); 3] =
        [|_| (0.25, 200), |_| (0.002, 200), |night| (0.1, if night % 7 == 0 { 20 } else { 300 })];
    for truth in truths {
        let alarms = (0..400).filter(|&seed| !shapes(&nights(seed, truth)).is_empty()).count();
        assert!(alarms <= 20, "{alarms} alarms in 400 trials at {:?}", truth(0));
    }
}

#[test]
fn a_shift_and_a_single_bad_night_are_named() {
    let shift = nights(1, |night| (if night < 41 { 0.30 } else { 0.22 }, 2000));
    let [Movement { shape, from, to }] = &movements(&shift, 0.05)[..] else {
        panic!("{:?}", shapes(&shift))
    };
    assert!(*shape == Shape::Shift(41) && (from - 0.30).abs() < 0.01 && (to - 0.22).abs() < 0.01);
    let dip = nights(2, |night| (if night == 20 { 0.20 } else { 0.30 }, 2000));
    assert_eq!(shapes(&dip), [Shape::Shift(20), Shape::Shift(21)]);
}

#[test]
fn a_drift_that_no_two_neighbours_show_is_found() {
    let found = (0..20).filter(|&seed| {
        let series = nights(seed, |night| (0.30 - 0.001 * night as f64, 2000));
        series.windows(2).all(|two| movements(two, 0.05 / 60.0).is_empty())
            && shapes(&series) == [Shape::Drift(0..60)]
    });
    assert!(found.count() >= 17);
}

#[test]
fn a_figure_without_noise_moves_only_if_it_changes() {
    assert_eq!(shapes(&nights(1, |_| (1.0, 30))), []);
    assert_eq!(shapes(&nights(1, |night| (f64::from(night >= 9), 30))), [Shape::Shift(9)]);
    assert_eq!(shapes(&[]), []);
}

/// What a true rate does for some nights.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Leg {
    Rests,
    /// By so much, over [`NIGHTS_A_LEG`] nights.
    Drifts(f64),
    /// By so much, in one night.
    Steps(f64),
}

const NIGHTS_A_LEG: usize = 12;

/// The true rate of each night, and the movements in it.
fn course_of(legs: &[Leg]) -> (Vec<f64>, Vec<Movement>) {
    let (mut rates, mut truth) = (vec![0.5], Vec::new());
    for &leg in legs {
        let (start, from) = (rates.len() - 1, rates[rates.len() - 1]);
        let (by, nights, shape) = match leg {
            Leg::Rests => (0.0, NIGHTS_A_LEG, None),
            Leg::Drifts(by) => {
                (by, NIGHTS_A_LEG, Some(Shape::Drift(start..start + NIGHTS_A_LEG + 1)))
            }
            Leg::Steps(by) => (by, 1, Some(Shape::Shift(start + 1))),
        };
        rates.extend((1..=nights).map(|night| from + by * night as f64 / nights as f64));
        match (truth.last_mut(), shape) {
            (
                Some(Movement { shape: Shape::Drift(over), from: first, to }),
                Some(Shape::Drift(more)),
            ) if over.end == start + 1 && (*to > *first) == (by > 0.0) => {
                (over.end, *to) = (more.end, from + by);
            }
            (_, shape) => truth.extend(shape.map(|shape| Movement { shape, from, to: from + by })),
        }
    }
    (rates, truth)
}

/// Nights with these true rates, and the normal noise of so many deals.
fn measured(seed: u64, rates: &[f64], deals: f64) -> Vec<Measurement> {
    let mut stream = Stream::new(seed);
    let night = |(night, rate): (usize, &f64)| {
        let noise = (0..12).map(|_| stream.unit()).sum::<f64>() - 6.0;
        let value = rate + noise * (rate * (1.0 - rate) / deals).sqrt();
        Measurement { time: night as f64, value, variance: value * (1.0 - value) / deals, deals }
    };
    rates.iter().enumerate().map(night).collect()
}

/// A shift must have its very night. A drift's ends are lost in the noise by a few nights.
fn agree(found: &[Movement], truth: &[Movement], tolerance: f64) -> bool {
    let is_near = |(found, truth): (&Movement, &Movement)| {
        let has_its_nights = match (&found.shape, &truth.shape) {
            (Shape::Drift(a), Shape::Drift(b)) => {
                a.start.abs_diff(b.start).max(a.end.abs_diff(b.end)) <= 3
            }
            (one, other) => one == other,
        };
        has_its_nights
            && (found.from - truth.from).abs().max((found.to - truth.to).abs()) < tolerance
    };
    found.len() == truth.len() && found.iter().zip(truth).all(is_near)
}

#[test]
fn rises_falls_and_steps_are_told_apart_in_every_order() {
    let legs =
        [Leg::Rests, Leg::Drifts(0.1), Leg::Drifts(-0.1), Leg::Steps(0.08), Leg::Steps(-0.08)];
    let (mut all_right, mut trials) = (0, 0);
    for number in 0..625 {
        let order = [1, 5, 25, 125].map(|place| legs[number / place % 5]);
        // Three equal steps in a row are a drift.
        if order.windows(3).any(|it| matches!(it[0], Leg::Steps(_)) && it == [it[0]; 3]) {
            continue;
        }
        let (rates, truth) = course_of(&order);
        let found = |seed| movements(&measured(100 * number as u64 + seed, &rates, 10_000.0), 0.01);
        let right = (0..20).filter(|&seed| agree(&found(seed), &truth, 0.02)).count();
        assert!(right >= 15, "{right} of 20 for {order:?}, as {:?}", found(0));
        (all_right, trials) = (all_right + right, trials + 20);
    }
    assert!(100 * all_right >= 98 * trials, "{all_right} of {trials}");
}

#[test]
fn a_fall_after_sixteen_nights_of_progress_is_named_with_that_nights_levels() {
    for nights_since in [1, 2, 6] {
        let progress = (0..16).map(|night| 0.15 + 0.02 * f64::from(night));
        let rates = Vec::from_iter(progress.chain([0.31; 6].into_iter().take(nights_since)));
        let truth = [
            Movement { shape: Shape::Drift(0..16), from: 0.15, to: 0.45 },
            Movement { shape: Shape::Shift(16), from: 0.45, to: 0.31 },
        ];
        let found = |seed| movements(&measured(seed, &rates, 1000.0), 0.01);
        let right = (0..200).filter(|&seed| agree(&found(seed), &truth, 0.045)).count();
        assert!(right >= 195, "{right} of 200, {nights_since} nights after the fall");
    }
}

#[test]
fn a_smooth_course_is_seldom_told_as_a_shift() {
    let courses: [fn(f64) -> f64; 4] = [
        |part| 0.15 + 0.3 * part,
        |part| 0.45 - 0.3 * (1.0 - part) * (1.0 - part),
        |part| 0.15 + 0.3 * part * part * (3.0 - 2.0 * part),
        |part| 0.15 + 1.2 * part * (1.0 - part),
    ];
    for (number, course) in courses.into_iter().enumerate() {
        let rates = Vec::from_iter((0..40).map(|night| course(f64::from(night) / 39.0)));
        for deals in [100.0, 300.0, 1000.0, 10_000.0] {
            let found = |seed| movements(&measured(seed, &rates, deals), 0.01);
            let has_shift =
                |&seed: &u64| found(seed).iter().any(|it| matches!(it.shape, Shape::Shift(_)));
            let alarms = (0..200).filter(has_shift).count();
            // Where the noise is large, a bend can look like a step. A straight line must not.
            let most = if number == 0 { 2 } else { 20 };
            assert!(alarms <= most, "{alarms} of 200 for course {number} at {deals} deals");
        }
    }
}

#[test]
fn a_true_shift_brings_no_false_ones_with_it() {
    // The noise differs between the levels, and an event that is rare leaves many nights without any.
    for (before, after) in [(0.25, 0.45), (0.002, 0.2), (0.1, 0.0), (0.01, 0.99), (0.0, 0.02)] {
        let found =
            |seed| shapes(&nights(seed, |night| (if night < 30 { before } else { after }, 200)));
        let wrong = (0..200).filter(|&seed| !matches!(found(seed)[..], [Shape::Shift(_)])).count();
        assert!(wrong <= 10, "{wrong} of 200 from {before} to {after}");
    }
}

#[test]
fn a_course_without_noise_is_found_exactly_also_across_missing_nights() {
    let (rates, truth) =
        course_of(&[Leg::Drifts(0.1), Leg::Steps(-0.08), Leg::Rests, Leg::Drifts(-0.1)]);
    let exact =
        |(night, &value)| Measurement { time: night as f64, value, variance: 0.0, deals: 1e9 };
    let mut series = Vec::from_iter(rates.iter().enumerate().map(exact));
    assert!(agree(&movements(&series, 0.05), &truth, 1e-9));
    series.drain(3..9);
    assert_eq!(shapes(&series), [Shape::Drift(0..7), Shape::Shift(7), Shape::Drift(19..32)]);
}

#[test]
fn short_and_long_series_of_noise_raise_an_alarm_as_seldom() {
    for length in [2, 3, 5, 17, 365] {
        let is_alarm = |&seed: &u64| !shapes(&measured(seed, &vec![0.3; length], 500.0)).is_empty();
        let alarms = (0..1000).filter(is_alarm).count();
        assert!(alarms <= 50, "{alarms} alarms in 1,000 trials of {length} nights");
    }
}
