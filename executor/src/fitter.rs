//! Fitting an epoch's oddsmaker on a worker thread, when a cell first needs it.

use capone_bots::Cancel;
use capone_reports::chances::{Handicaps, Oddsmaker, Sampler};

use crate::chunk::Chunk;
use crate::epoch::Epoch;
use crate::error::BotFailure;
use crate::instances::Instances;
use crate::oddsmakers::Slot;
use crate::plan::{Plan, PlannedCell};
use crate::scheduled::ScheduledDeal;

pub(crate) struct Fitter<'a> {
    pub(crate) plan: &'a Plan<'a>,
    pub(crate) cancel: &'a Cancel,
    pub(crate) instances: &'a mut Instances,
}

impl<'a> Fitter<'a> {
    /// Fits those of a chunk's oddsmakers that no other thread is at. Otherwise all threads would
    /// wait for the same cell's.
    pub(crate) fn share_the_work(&mut self, chunk: &Chunk, active: &[bool]) {
        let Some(epoch) = Epoch::of(chunk.steps.start) else { return };
        for cell in chunk.cells.clone().filter(|&cell| active[cell]) {
            let planned = &self.plan.cells()[cell];
            if let Some(mut slot) = planned.oddsmakers.as_ref().and_then(|it| it.free_slot(epoch)) {
                // A failure shows again at the first deal that needs this oddsmaker.
                let _ = self.oddsmaker_in(&mut slot, planned, epoch);
            }
        }
    }

    /// The oddsmaker for a deal, if its chances are followed.
    pub(crate) fn oddsmaker(
        &mut self,
        planned: &'a PlannedCell<'a>,
        deal: u64,
    ) -> Result<Option<Oddsmaker>, Box<BotFailure>> {
        let Some(oddsmakers) = &planned.oddsmakers else { return Ok(None) };
        let epoch = Epoch::of(deal * planned.cell.steps_a_deal()).filter(|it| it.follows(deal));
        epoch
            .map(|epoch| self.oddsmaker_in(&mut oddsmakers.slot(epoch), planned, epoch))
            .transpose()
    }

    /// An epoch's oddsmaker, which it fits unless `slot` has it.
    fn oddsmaker_in(
        &mut self,
        slot: &mut Slot,
        planned: &'a PlannedCell<'a>,
        epoch: Epoch,
    ) -> Result<Oddsmaker, Box<BotFailure>> {
        if let Some((_, oddsmaker)) = slot.filter(|it| it.0 == epoch) {
            return Ok(oddsmaker);
        }
        let (plan, cancel, mut sampler) = (self.plan, self.cancel, Sampler::default());
        for number in epoch.fitted_deals(planned.cell) {
            for game in ScheduledDeal::new(plan, planned, number).games(cancel) {
                sampler.handicaps = Handicaps::of_sides(game.sides());
                self.instances.play(&game, &mut sampler)?;
            }
        }
        Ok(slot.insert((epoch, Oddsmaker::fitted_to(&sampler.samples))).1)
    }
}
