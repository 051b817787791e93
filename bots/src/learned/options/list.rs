//! Listing the options of whichever stage is next.

use fearless_simd::Level;

use super::parties::PartyTable;
use super::stage::{Options, PartialMove};
use super::{card, exchange, guess, stake, year_end};
use crate::learned::features::Appraisal;
use crate::vectors::vectorised;

impl PartialMove {
    /// Appends the stage's options to `options`. There is at least one.
    #[inline(never)]
    pub(crate) fn list(self, known: &Appraisal<'_>, parties: &PartyTable, options: &mut Options) {
        vectorised!(Level::new(), _simd => match self {
            Self::Exchange { place, picks } => exchange::list(known, place, picks, options),
            Self::Card => card::list(known, options),
            Self::Party { card, site } => stake::list_parties(known, parties, card, site, options),
            Self::Bodyguards { card, site, members } => {
                stake::list_bodyguards(known, card, site, members, options);
            }
            Self::Bail { undecided, freed } => {
                year_end::list_bail(known, undecided, freed, options)
            }
            Self::Rehire => year_end::list_rehiring(known, options),
            Self::Invest => year_end::list_investments(known, options),
            Self::Guess(rival) => guess::list(known, rival, options),
        })
    }
}
