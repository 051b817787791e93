//! The figures of a report, chosen by the tables that it has. A figure without data is left out.

mod bots;
mod designers;
mod diagnosis;
mod figure;
mod games;
mod playtests;
mod row;
mod sweep;
mod unfinished;

pub(super) use figure::Figure;

use crate::report::Report;

/// Every figure that the report's tables allow, the most telling first.
pub(super) fn all(report: &Report) -> Vec<Figure> {
    let kinds = [
        playtests::seats,
        playtests::lengths,
        sweep::figures,
        diagnosis::causes,
        diagnosis::positions,
        diagnosis::rounds,
        diagnosis::mechanisms,
        bots::tuning_curve,
        bots::training_curve,
        bots::comparison,
        bots::ratings,
        bots::matchups,
        bots::win_rates,
        games::seats,
        designers::worst_seats,
        games::lengths,
        games::wealth,
        designers::metrics,
        designers::cards,
    ];
    kinds.iter().flat_map(|kind| kind(report)).filter(|figure| !figure.is_empty()).collect()
}
