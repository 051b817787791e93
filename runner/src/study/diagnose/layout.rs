//! The cells of a diagnosis. Each kind of player gets, at each player count, one table that is
//! watched closely, one for each suspect, and one for each mechanism.

use std::num::NonZeroU32;

use super::case::Roles;
use capone_engine::{Mechanism, PlayerCount, Rules};
use capone_reports::cell::{Cell, Detail};
use capone_reports::words;

use super::variants::{self, Variant};
use crate::error::{Error, Result};
use crate::input::bots;
use crate::study::Planner;

/// A bot is slow if its games cost more than this many times those of the cheapest.
const SLOW: u64 = 6;

/// A slow bot plays one game for this many of the others'. Otherwise it would take nearly all the
/// time, and leave every figure vague.
const SLOW_STRIDE: Option<NonZeroU32> = NonZeroU32::new(12);

#[derive(Default)]
pub(super) struct Layout {
    pub(super) cells: Vec<Cell>,
    pub(super) roles: Roles,
    /// A sentence for each trial that cannot be made.
    pub(super) omissions: Vec<String>,
}

impl Layout {
    /// Lays out the cells for the bots with these labels, and adds their denied copies to the planner.
    pub(super) fn new(planner: &mut Planner<'_>, labels: &[String]) -> Result<Self> {
        let mut layout = Self::default();
        let strides = strides(planner, labels)?;
        let mut unplayable = Vec::new();
        for players in planner.counts.clone() {
            let rules = planner.rulebook.rules(players)?;
            let experiment = planner.experiment((), 0);
            let (variants, others): (Vec<Variant>, _) = variants::variants(&rules)
                .into_iter()
                .partition(|variant| experiment.rules(players, &variant.changes).is_ok());
            unplayable.extend(others.into_iter().map(|Variant { suspect, .. }| {
                (
                    players,
                    format!("the game cannot be played without {suspect}, so that was not tried."),
                )
            }));
            for (label, &stride) in labels.iter().zip(&strides) {
                let first = layout.cells.len();
                layout.add_variants(players, label, &variants);
                layout.add_denials(planner, &rules, label)?;
                layout.cells[first..].iter_mut().for_each(|cell| cell.stride = stride);
            }
        }
        layout.omissions = words::by_players(unplayable);
        let is_denied =
            |label: &&String| layout.cells.iter().any(|cell| cell.sides.get(1) == Some(label));
        let undenied: Vec<&String> = labels.iter().filter(|label| !is_denied(label)).collect();
        if !undenied.is_empty() {
            layout.omissions.push(format!(
                "No mechanism was tried for {}, which cannot be given `never=`.",
                words::list(undenied)
            ));
        }
        Ok(layout)
    }

    /// Adds the table under the user's rules, and the variants that are compared with it.
    fn add_variants(&mut self, players: PlayerCount, label: &str, variants: &[Variant]) {
        let (table, baseline) = (Cell::lineup(players, &[label]), Some(self.cells.len()));
        self.cells.push(Cell { detail: Detail::Course, ..table.clone() });
        for variant in variants {
            let name = variant.name();
            self.cells.push(Cell { baseline, ..table.varied(&name, variant.changes.clone()) });
            self.roles.suspects.insert(name, variant.suspect.clone());
        }
    }

    /// Adds a table for each mechanism and action card, at which one player must do without it.
    fn add_denials(&mut self, planner: &mut Planner<'_>, rules: &Rules, label: &str) -> Result<()> {
        let cards = rules.cards().filter(|card| card.is_action());
        let cards = cards.map(|card| Mechanism::name_for_card(rules.card_name(card)));
        for what in Mechanism::ALL.map(|it| it.to_string()).into_iter().chain(cards) {
            let denied_label = denied_label(label, &what);
            let bot = planner.bots.iter().find(|bot| bot.label == label);
            let bot = bot.ok_or_else(|| Error::failed(format!("the run has no bot `{label}`")))?;
            if let Some(denied) = planner.runtime.registry.denied(bot, &what, &denied_label) {
                bots::enlist(&mut planner.bots, denied)?;
                self.cells.push(Cell::alone(rules.players(), &denied_label, label));
                self.roles.denials.insert(denied_label, what);
            }
        }
        Ok(())
    }
}

pub(super) fn denied_label(label: &str, what: &str) -> String {
    format!("{label} without {what}")
}

/// The stride of each bot's cells.
fn strides(planner: &Planner<'_>, labels: &[String]) -> Result<Vec<Option<NonZeroU32>>> {
    let cost = |label: &String| planner.step_nanos(&[Cell::lineup(planner.counts[0], &[label])]);
    let costs = labels.iter().map(cost).collect::<Result<Vec<u64>>>()?;
    let cheapest = costs.iter().copied().min().unwrap_or_default();
    Ok(costs.into_iter().map(|cost| SLOW_STRIDE.filter(|_| cost > SLOW * cheapest)).collect())
}
