//! Playing single games again, outside any run.

use capone_bots::{Alternative, Cancel};
use capone_engine::Observer;
use capone_engine::record::{Record, Recorder};

use crate::error::BotFailure;
use crate::forfeit::{self, Appearance};
use crate::instances::Instances;
use crate::plan::Plan;
use crate::scheduled::ScheduledDeal;

/// Plays single games again. It keeps its bots from one game to the next.
#[derive(Default)]
pub struct Replayer {
    instances: Instances,
    cancel: Cancel,
}

impl Replayer {
    /// A replayer whose games `cancel` can stop.
    pub fn stopped_by(cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..Self::default() }
    }

    /// Plays a game of the plan's first cell. The record holds what was played even if a bot fails.
    /// A cell with forfeits also gives the appearance of each bot that was started.
    pub fn play(
        &mut self,
        plan: &Plan<'_>,
        game: u64,
        explanations: Option<&dyn Fn(Alternative)>,
        observer: &mut impl Observer,
    ) -> (Record, Result<Vec<Appearance>, Box<BotFailure>>) {
        let planned = &plan.cells()[0];
        let each = planned.cell.games_a_deal();
        let deal = ScheduledDeal::new(plan, planned, game / each);
        let game = deal.game(game % each, &self.cancel).explained_to(explanations);
        self.instances.adopt(plan);
        let (mut recorder, mut appearances) = (Recorder(game.blank_record()), Vec::new());
        let observers = &mut (&mut recorder, observer);
        let played = if planned.cell.forfeits {
            forfeit::play(&game, &mut self.instances, observers, &mut appearances)
                .map(|(_, forfeited)| game.mark_stand_ins(forfeited, &mut recorder.0))
        } else {
            self.instances.play(&game, observers).map(drop)
        };
        (recorder.0, played.map(|()| appearances))
    }
}
