//! The shortlist of a run of release 0.1.0 or 0.2.0. With `--printable` it stored the sums of each
//! edition's tables, and otherwise nothing but its cells.

use capone_engine::PlayerCount;
use capone_reports::analysis::fairness;
use capone_reports::cell::CellName;
use capone_reports::stats::{ALPHA, Estimate, normal_quantile};
use capone_reports::words;
use serde::Deserialize;

use super::candidate::{Amendment, Candidate};
use super::design::{Changes, RebalanceDesign};
use super::shortlist::{Figures, Listed, Shortlist};
use crate::store::Run;

#[derive(Deserialize)]
struct Edition {
    changes: Changes,
    tables: Vec<(CellName, Sums)>,
}

#[derive(Deserialize)]
struct Sums {
    finished: f64,
    /// Each seat's wins beyond an even share, and the variance of that.
    surplus: Vec<f64>,
    variance: f64,
    years: f64,
    tiebreaks: f64,
}

pub(super) fn shortlist(run: &Run, design: &RebalanceDesign) -> Option<Shortlist> {
    let listed = |amendments, figures| {
        let candidate = Candidate::new(amendments, design)?;
        Some(Listed { candidate, kinds: Vec::new(), is_flawed: false, figures, learner: None })
    };
    let listed = if design.printable.is_some() {
        let editions =
            Vec::<Edition>::deserialize(&run.checkpoint.search_findings["editions"]).ok()?;
        let all = editions.iter().map(|it| listed(amendments(None, &it.changes), figures(it)));
        all.collect::<Option<_>>()?
    } else {
        let changed = run.lineups().cells.iter().filter(|cell| cell.baseline.is_some());
        let counts = words::groups(changed, |cell| cell.name.players).into_iter();
        let all = counts.flat_map(|(players, cells)| amendments(Some(players), &cells[0].changes));
        vec![listed(all.collect(), None)?]
    };
    Some(Shortlist { listed, obstacle: None })
}

fn amendments(players: Option<PlayerCount>, changes: &Changes) -> Vec<Amendment> {
    changes.clone().into_iter().map(|(key, value)| Amendment { players, key, value }).collect()
}

fn figures(edition: &Edition) -> Option<Figures> {
    let seats: usize = edition.tables.iter().map(|(name, _)| name.players.get()).sum();
    let errors = normal_quantile(ALPHA / seats.max(1) as f64);
    let ended = Vec::from_iter(edition.tables.iter().filter(|(_, sums)| sums.finished > 0.0));
    let distances = ended.iter().flat_map(|(name, sums)| {
        let margin = errors * sums.variance.sqrt() / sums.finished;
        sums.surplus
            .iter()
            .map(move |it| (name, Estimate::around(it / sums.finished, margin).abs()))
    });
    let (worst, _) = distances.clone().max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
    let mean = |sum: fn(&Sums) -> f64| {
        ended.iter().map(|(_, sums)| sum(sums) / sums.finished).sum::<f64>() / ended.len() as f64
    };
    Some(Figures {
        worst_seat: fairness::largest(distances.map(|it| it.1))?,
        worst_players: worst.players,
        worst_lineup: worst.lineup.clone(),
        mean_years: mean(|it| it.years),
        tiebreak_share: mean(|it| it.tiebreaks),
    })
}
