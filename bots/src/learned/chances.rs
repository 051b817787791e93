//! Each seat's chance of winning, by the critic and as far as one seat can know.

use capone_engine::owned::OwnedView;
use capone_engine::staged;

use super::features::{Habits, Observation, Privileged};
use super::network::Network;
use super::sampler::RuleTables;

/// The mean over so many redeals is steady to about half a percentage point.
const REDEALS: u64 = 64;

/// The chances by seat. The critic sees all hands, so it is shown only redeals of the hidden cards.
pub fn chances(network: &Network, tables: &RuleTables, view: &OwnedView) -> Vec<f64> {
    let players = view.rules().players();
    if view.position().ending().is_some() {
        return players.seats().map(|seat| staged::win_share(view.position(), seat)).collect();
    }
    let (habits, mut chances) = (habits_so_far(tables, view), vec![0.0; players.get()]);
    for seed in 0..REDEALS {
        let (guess, mut habits) = (view.redeal(seed), habits);
        let (game, movers_view) = (guess.get(), guess.get().view());
        let known = tables.appraise(&movers_view, &mut habits);
        let hands = Privileged::new(&known, |seat| game.state().hand(seat), players.all());
        let by_distance = network.critic(&Observation::new(&known), &hands).chances;
        for (seat, chance) in players.round_from(known.seat()).zip(by_distance) {
            chances[seat.index()] += f64::from(chance) / REDEALS as f64;
        }
    }
    chances
}

/// They follow from the public moves alone, so any redeal has the true ones.
fn habits_so_far(tables: &RuleTables, view: &OwnedView) -> Habits {
    let guess = view.redeal(0);
    let (mut again, mut habits) = (guess.rewound(), Habits::default());
    for (_, mv) in guess.moves() {
        habits.follow(&tables.scales, &again.get().view());
        again.play(mv).expect("it was legal the first time");
    }
    habits
}
