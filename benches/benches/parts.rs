//! The parts of a game, timed one by one: `cargo bench --bench parts [-- FILTER]`.

mod common;

use std::hint::black_box;
use std::time::Duration;

use capone_engine::{Deal, Game, Move, Phase, PlayerCount, Rules, Stream};
use criterion::{Criterion, SamplingMode, Throughput};

use common::{SEED, SelfPlay};

/// Enough that the processor cannot learn the branches of one position by heart.
const TURNS: usize = 2000;

/// Turns from the first years of random games, each with a legal move.
fn turns(rules: &Rules) -> Vec<(Game<'_>, Move)> {
    let (mut turns, mut stream) = (Vec::new(), Stream::new(SEED));
    let mut games = (0..).map(|deal| Game::new(rules, Deal::new(SEED, rules.players(), deal)));
    while let Some(mut game) = games.next().filter(|_| turns.len() < TURNS) {
        while game.ending().is_none() && game.position().year() <= 3 {
            let moves = game.view().legal_moves();
            let mv = moves[stream.below(moves.len() as u32) as usize];
            if game.position().phase() == Phase::Play {
                turns.push((game.clone(), mv));
            }
            game.play(mv).expect("the move is from the list");
        }
    }
    turns
}

fn engine(criterion: &mut Criterion) {
    let rules = Rules::standard(PlayerCount::FOUR);
    let turns = turns(&rules);
    let mut stream = Stream::new(SEED);
    let mut group = criterion.benchmark_group("engine");
    macro_rules! bench {
        ($name:literal, |$game:ident, $mv:pat_param| $work:expr) => {
            group.bench_function($name, |bencher| {
                let mut turns = turns.iter().cycle();
                bencher.iter(|| turns.next().map(|&(ref $game, $mv)| $work));
            });
        };
    }
    bench!("copy a state", |game, _| *game.state());
    bench!("list every move", |game, _| {
        let mut count = 0;
        game.position().each_move(game.view().hand(), |mv| {
            black_box(mv);
            count += 1;
        });
        count
    });
    bench!("find the targets of a hand", |game, _| {
        game.view().hand().iter().map(|card| game.position().targets(card).len()).sum::<usize>()
    });
    bench!("check a move", |game, mv| game.view().check(mv));
    bench!("copy a state and apply a move", |game, mv| {
        let mut state = *game.state();
        state.play_trusted(mv, || unreachable!("a turn draws no card"));
        state
    });
    bench!("redeal", |game, _| game.view().redeal(&mut stream));
    group.finish();
}

fn games(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("game");
    group.sample_size(10).sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(1));
    for bot in ["random", "greedy", "heuristic", "learned", "mcts"] {
        for players in PlayerCount::ALL {
            let (mut table, mut deal) = (None, 0);
            group.bench_function(format!("{bot}/{players} players"), |bencher| {
                let table = table.get_or_insert_with(|| SelfPlay::new(bot, players));
                bencher.iter(|| {
                    deal += 1;
                    table.play(deal, None)
                });
            });
        }
    }
    group.finish();
}

/// One game again and again, so that its iterations are known.
fn search(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    let mut table = SelfPlay::new("mcts", PlayerCount::FOUR);
    let work = table.count(1);
    group.throughput(Throughput::Elements(work.iterations));
    group.bench_function("iterations", |bencher| {
        bencher.iter(|| assert_eq!(u64::from(table.play(0, None)), work.decisions));
    });
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(3))
        .configure_from_args();
    engine(&mut criterion);
    games(&mut criterion);
    search(&mut criterion);
    criterion.final_summary();
}
