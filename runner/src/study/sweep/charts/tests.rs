//! The charts of made-up grids.

use capone_engine::PlayerCount;
use capone_reports::cell::Cell;
use capone_reports::planted::results;
use capone_reports::tally::Tally;
use maud::Render;

use super::*;
use crate::input::vary;

/// The figure of a sweep over axes of these lengths, in which the game gets longer along each.
fn drawn(lengths: &[usize], is_grid: bool) -> String {
    let axis = |(&length, key): (&usize, &str)| {
        (key.to_owned(), (1..=length).map(|step| (step * 1000).to_string()).collect())
    };
    let axes =
        lengths.iter().zip(["invest.price", "family.don", "family.mama"]).map(axis).collect();
    let places = vary::grid(lengths.iter().copied()).into_iter().enumerate();
    let points = places.map(|(number, place)| (format!("variant {number}"), place));
    let grid = Grid { axes, points: points.collect() };
    let table = Cell::lineup(PlayerCount::FOUR, &["greedy"]);
    let cells =
        Vec::from_iter(grid.points.iter().map(|it| table.varied(&it.0, Default::default())));
    let tallies = vec![Tally::default(); cells.len()];
    let values =
        results(&cells, &tallies).into_iter().zip(&grid.points).map(|(played, (_, place))| {
            let change = Estimate::around(place.iter().sum::<usize>() as f64, 0.1);
            Value { played, value: change.map(|it| it + 3.0), change: Some(change) }
        });
    let (title, values) = (String::new(), values.collect());
    let subject = Subject { title, about: "", values, scale: Scale::Plain, tolerance: None };
    let [figure] = &subject.figures(&if is_grid { grid.clone() } else { Grid::default() })[..]
    else {
        panic!("there is not one figure");
    };
    figure.render().into_string().replace("<wbr>", "")
}

/// The values in the heat maps.
fn squares(figure: &str) -> Vec<&str> {
    figure.split("<td style").skip(1).map(|cell| cell.split(['>', '<']).nth(1).unwrap()).collect()
}

#[test]
fn a_sweep_is_drawn_by_the_shape_of_its_grid() {
    let curve = drawn(&[5], true);
    assert!(curve.contains("$5k") && curve.contains("stroke-width=\"2\""));

    let heat = drawn(&[2, 3, 2], true);
    assert_eq!(squares(&heat).join(" ").replace(".00", ""), "3 4 5 4 5 6 4 5 6 5 6 7");
    assert!(heat.contains("family.mama=1k") && heat.contains("family.mama=2k"));
    assert_eq!(squares(&drawn(&[20, 15, 3], true)).len(), 900, "every variant has a square");

    assert!(drawn(&[3], false).contains("variant 2"));
}

#[test]
fn a_figure_of_the_largest_sweep_stays_small_and_says_what_it_leaves_out() {
    for (figure, admission) in [
        (drawn(&[10_000], true), "60 of 10,000 values"),
        (drawn(&[100, 100], true), "only some of the values"),
        (drawn(&[10_000], false), "30 of 10,000 rows"),
    ] {
        assert!(figure.len() < 50_000 && figure.contains(admission), "{admission}");
    }
}
