//! The evidence for the chances of winning, as tables and in words.

use super::calibration::Calibration;
use super::result::CellResult;
use crate::table::ResultTable;
use crate::words;

/// The tables `calibration` and `sharpness`.
pub fn tables(cells: &[CellResult<'_>]) -> [ResultTable; 2] {
    let tested = cells.iter().filter(|it| it.cell.follows_chances);
    let tested = Vec::from_iter(tested.map(|it| (it, Calibration::of(it.tally))));
    let about = "How true each family's chance of winning was, in games that no fit had seen. Of the \
                 families whose chance lay in a range, `win_rate` should be near `mean_chance`.";
    let bins =
        tested.iter().flat_map(|(played, test)| test.bins.iter().map(move |bin| (played, bin)));
    let calibration = ResultTable::of("calibration", about, bins)
        .cell(|(played, _)| played.name())
        .rate("chance_from", |(_, bin)| Some(bin.range.0))
        .rate("chance_to", |(_, bin)| Some(bin.range.1))
        .column("positions", |(_, bin)| bin.positions)
        .rate("mean_chance", |(_, bin)| Some(bin.mean_chance))
        .rate("win_rate", |(_, bin)| Some(bin.win_rate))
        .table();
    let about = "How well those chances foretell the winner, beside a logit on wealth alone; a lower \
                 log loss is better. Where there is a `doubt`, the metrics that rest on them are empty.";
    let sharpness = ResultTable::of("sharpness", about, &tested)
        .cell(|(played, _)| played.name())
        .column("games", |(_, test)| test.games)
        .rate("mean_gap", |(_, test)| test.mean_gap())
        .number("log_loss", |(_, test)| test.log_loss)
        .number("wealth_log_loss", |(_, test)| test.wealth_log_loss)
        .column("doubt", |(played, _)| played.doubt_about_chances().map(|it| it.to_string()))
        .table();
    [calibration, sharpness]
}

/// At which of these tables the metrics that rest on the chances are empty, and why.
pub fn doubts(tables: &[CellResult<'_>]) -> Option<String> {
    let doubts = Vec::from_iter(tables.iter().filter_map(CellResult::doubt_about_chances));
    let (commonest, _) =
        words::groups(&doubts, |it| **it).into_iter().max_by_key(|it| it.1.len())?;
    let at = match doubts.len() {
        all if all == tables.len() => String::new(),
        some => format!(
            " at {} of {} tables",
            words::count(some as u64),
            words::count(tables.len() as u64)
        ),
    };
    let mostly = if doubts.iter().all(|&it| it == commonest) { "," } else { ", mostly" };
    Some(format!(
        "Hopeless turns, settled turns, comebacks and kingmakers are not given{at}{mostly} because {commonest}."
    ))
}

/// How good the chances were at those of these tables that use them.
pub fn note(tables: &[CellResult<'_>]) -> Option<String> {
    let trusted = tables.iter().filter(|it| it.doubt_about_chances().is_none());
    let tests = Vec::from_iter(trusted.map(|it| Calibration::of(it.tally)));
    let worst_gap = tests.iter().filter_map(Calibration::mean_gap).reduce(f64::max)?;
    let mean = |loss: fn(&Calibration) -> Option<f64>| {
        tests.iter().filter_map(loss).sum::<f64>() / tests.len() as f64
    };
    Some(format!(
        "Each family's chance of winning is judged from what all can see, by a fit to earlier games \
         of the same table. Where it is used, its mean gap from the outcomes of other games was at most {} points. Its \
         log loss was {:.2}, where wealth alone gives {:.2}.",
        words::gap(worst_gap),
        mean(|it| it.log_loss),
        mean(|it| it.wealth_log_loss)
    ))
}
