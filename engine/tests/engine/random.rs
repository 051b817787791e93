//! Random games for the property tests.

use capone_engine::record::{Record, Recorder};
use capone_engine::testing::{random_rules, with_random_levers};
use capone_engine::{Deal, Game, Move, Phase, Rules, Shuffled, Stream, View};

pub fn pick<T: Copy>(all: &[T], stream: &mut Stream) -> T {
    all[stream.below(all.len() as u32) as usize]
}

/// Any legal move can come up, but cards are mostly used and levels mostly bought, so that boards
/// fill and games end.
pub fn random_move(view: &View<'_>, stream: &mut Stream) -> Move {
    let mut moves = Vec::new();
    if view.position().phase() == Phase::Play {
        let card = pick(&Vec::from_iter(view.hand().iter()), stream);
        view.position().each_use(card, |mv| moves.push(mv));
        if moves.is_empty() || stream.below(8) == 0 {
            return Move::Discard(card);
        }
    } else {
        moves = view.legal_moves();
        assert!(!moves.is_empty(), "there is no legal move under {:?}", view.rules());
        if view.position().phase() == Phase::Invest && stream.below(4) > 0 {
            return moves[moves.len() - 1];
        }
    }
    pick(&moves, stream)
}

/// Hands `test` so many rule sets, each with a deal: a quarter standard, a quarter with random
/// values for the printed game's keys, and the rest with random levers and cards on top of either.
pub fn each_setup(seed: u64, count: u64, mut test: impl FnMut(&Rules, Deal, &mut Stream)) {
    let mut stream = Stream::new(seed);
    for number in 0..count {
        let mut rules = random_rules(&mut stream);
        if number % 2 == 0 {
            rules = Rules::standard(rules.players());
        }
        if number % 4 >= 2 {
            rules = with_random_levers(&rules, &mut stream);
        }
        test(&rules, Deal::new(seed, rules.players(), number), &mut stream);
    }
}

/// Hands `test` every decision of so many games, up to their sixth year.
pub fn each_decision(seed: u64, games: u64, mut test: impl FnMut(&Game<'_>, &mut Stream)) {
    each_setup(seed, games, |rules, deal, stream| {
        let mut game = Game::new(rules, deal);
        while game.ending().is_none() && game.position().year() <= 6 {
            test(&game, stream);
            game.play(random_move(&game.view(), stream)).unwrap();
        }
    });
}

/// A whole game's record. `watch` sees the game before each move.
pub fn recorded(
    rules: &Rules,
    deal: Deal,
    stream: &mut Stream,
    mut watch: impl FnMut(&Game<'_>),
) -> Record {
    let bots = vec!["random".to_owned(); rules.players().get()];
    let mut recorder = Recorder(Record::blank(rules, 1, "random".into(), bots));
    let mut game = Game::observed(rules, Shuffled::new(deal), &mut recorder);
    while game.ending().is_none() {
        watch(&game);
        game.play_observed(random_move(&game.view(), stream), &mut recorder).unwrap();
    }
    recorder.0
}
