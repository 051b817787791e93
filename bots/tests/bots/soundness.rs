//! Legal moves under any rules, and no allocation.

use capone_bots::table::Table;
use capone_bots::{Cancel, Worth};
use capone_engine::testing::{self, with_random_levers};
use capone_engine::{Deal, PlayerCount, Position, Rules, Stream};

use crate::arena::{
    BUILT_IN, HOUSE_LEVERS, LEVERS, OTHER_OPTIONS, SEED, Side, Watch, four_players, play,
};

/// Random values for the printed game's keys, or else the standard ones, mostly with random levers.
fn random_rules(stream: &mut Stream) -> Rules {
    let base = testing::random_rules(stream);
    match stream.below(3) {
        0 => base,
        1 => with_random_levers(&base, stream),
        _ => with_random_levers(&Rules::standard(base.players()), stream),
    }
}

#[test]
fn the_quick_bots_move_legally_under_random_rules() {
    let specs =
        ["random", "random:all_moves=true", "greedy", "heuristic", "heuristic:style=vengeful"];
    let mut stream = Stream::new(1);
    for _ in 0..300 {
        let rules = random_rules(&mut stream);
        let mut sides = specs.map(|spec| Side::new(spec, &rules));
        for side in &mut sides {
            play(&rules, 0, side.players(), &mut ());
        }
        let mut benches = sides.each_mut().map(Side::players);
        let mixed =
            rules.players().seats().map(|_| benches[stream.below(5) as usize].next().unwrap());
        play(&rules, 1, mixed, &mut ());
    }
}

/// The game loop calls the quick bots directly, unless they are to explain their moves.
#[test]
fn watching_or_explaining_a_game_does_not_change_it() {
    let specs = ["random", "greedy", "heuristic", "heuristic:style=vengeful"];
    let mut stream = Stream::new(4);
    for number in 0..300 {
        let rules = random_rules(&mut stream);
        let mut sides = specs.map(|spec| Side::new(spec, &rules));
        let mixed = [(); 6].map(|()| stream.below(4) as usize);
        for table in [[0; 6], [1; 6], [2; 6], [3; 6], mixed] {
            let mut ends = Vec::new();
            for way in ["unwatched", "watched", "explained"] {
                let mut benches = sides.each_mut().map(Side::players);
                let players = table.map(|side| benches[side].next());
                let players = players.into_iter().flatten();
                let explaining = Table {
                    rules: &rules,
                    deal: Deal::new(SEED, rules.players(), number),
                    cancel: &Cancel::default(),
                    explanations: Some(&|_| {}),
                };
                let played = match way {
                    "unwatched" => play(&rules, number, players, &mut ()),
                    "watched" => {
                        play(&rules, number, players, &mut Watch(|_, _: &Position<'_>| {}))
                    }
                    _ => explaining.play(players, &mut ()).unwrap(),
                };
                ends.push((played.end, played.decisions));
            }
            assert!(ends.iter().all(|end| *end == ends[0]), "{table:?}: {ends:#?}");
        }
    }
}

#[test]
fn the_search_moves_legally_under_random_rules_and_among_strangers() {
    let mut stream = Stream::new(2);
    for number in 0..25 {
        let rules = random_rules(&mut stream);
        let mut search = Side::new("mcts:iterations=30", &rules);
        let mut others = Side::new(["random:all_moves=true", "heuristic"][number % 2], &rules);
        play(&rules, 0, search.players().take(1).chain(others.players()), &mut ());
    }
}

#[test]
fn every_alternative_is_legal_and_a_scoring_bot_takes_a_best_one() {
    let mut stream = Stream::new(3);
    let mut explained = 0;
    for _ in 0..200 {
        let rules = random_rules(&mut stream);
        let mut sides = ["greedy", "heuristic"].map(|spec| Side::new(spec, &rules));
        Side::new("random", &rules).each_decision(&rules, 0, |game| {
            for side in sides.iter_mut().filter(|_| game.position().year() < 6) {
                let (mv, alternatives) = side.explain(&game.view(), 1);
                let mut best = (f64::MIN, f64::MIN);
                for alternative in &alternatives {
                    assert_eq!(game.view().check(alternative.mv), Ok(()), "{rules:?}");
                    let Worth::Score(score) = alternative.worth else { panic!("no score") };
                    assert!(score.is_finite(), "{alternative:?} under {rules:?}");
                    best = (best.0.max(score), if alternative.mv == mv { score } else { best.1 });
                }
                assert!(
                    best.0 - best.1 <= 1e-5 * best.0.abs().max(1.0),
                    "{mv:?} of {alternatives:?} under {rules:?}"
                );
                explained += alternatives.len();
            }
        });
    }
    assert!(explained > 10_000);
}

#[test]
fn no_bot_allocates_once_it_is_warm() {
    let other = Rules::with(PlayerCount::SIX, OTHER_OPTIONS).unwrap();
    let [levers, house] =
        [LEVERS, HOUSE_LEVERS].map(|it| Rules::with(PlayerCount::FIVE, it).unwrap());
    for rules in [four_players(), other, levers, house] {
        for spec in BUILT_IN.into_iter().chain(["heuristic:style=vengeful", "mcts:iterations=300"])
        {
            let mut side = Side::new(spec, &rules);
            let games = if spec.starts_with("mcts") { 1 } else { 200 };
            // The test's own cancel flag is made with the first game.
            play(&rules, 0, Side::new("random", &rules).players(), &mut ());
            let counted = allocation_counter::measure(|| {
                (0..games).for_each(|number| _ = play(&rules, number, side.players(), &mut ()));
            });
            assert_eq!(counted.count_total, 0, "{spec}");
        }
    }
}
