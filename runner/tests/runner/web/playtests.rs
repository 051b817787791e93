//! Games become data. Bots stand in for the people here, so the truth is known.

use capone::bots::{Cancel, Context, Registry};
use capone_engine::record::{MoveTime, Mover, Record, Recorder, Sitter, Sitting, WrittenMove};
use capone_engine::{Deal, Game, PlayerCount, Rules, Shuffled, Stream};
use serde_json::json;

use crate::support::Scratch;

const QUICK: &str = "--bot greedy --games 200";
const TOOK_MS: u64 = 12_000;

/// A game of four in which the first `people` seats play like `spec`, but for a share of random moves.
fn game(spec: &str, noise: f64, people: usize, rules: &[(&str, &str)], number: u64) -> Record {
    let (rules, registry) = (Rules::with(PlayerCount::FOUR, rules).unwrap(), Registry::default());
    let sitter = |seat| Sitter {
        name: None,
        person: seat < people,
        bot: (seat >= people).then(|| "heuristic".to_owned()),
        fun: None,
    };
    let mut sitting = Sitting::new("2027-01-01T00:00:00Z".to_owned(), (0..4).map(sitter).collect());
    let mut recorder =
        Recorder(Record::blank(&rules, 1, "person".to_owned(), vec!["person".to_owned(); 4]));
    let (cancel, stream) = (Cancel::default(), &mut Stream::new(number));
    let mut bots = [spec, spec, spec, spec, "random:all_moves=true", "heuristic"].map(|spec| {
        let spec = registry.parse(spec).unwrap();
        let factory = registry.factory(&spec.name).unwrap();
        (
            factory.create(&spec.params).unwrap(),
            factory.prepare(&spec.params, &rules, &cancel).unwrap(),
        )
    });
    let mut game =
        Game::observed(&rules, Shuffled::new(Deal::new(5, rules.players(), number)), &mut recorder);
    while game.ending().is_none() {
        let seat = game.view().seat().index();
        let (mover, by) = match seat < people {
            true => {
                (if stream.unit() < noise { 4 } else { seat }, Mover::Person { took_ms: TOOK_MS })
            }
            false => (5, Mover::Bot),
        };
        let (bot, prepared) = &mut bots[mover];
        let mv = bot
            .choose(&game.view(), &mut Context::new(Stream::new(stream.bits()), prepared, &cancel))
            .unwrap();
        game.play_observed(mv, &mut recorder).unwrap();
        sitting.times.push(MoveTime { by, at_ms: 0 });
    }
    Record { variant: "standard".to_owned(), sitting: Some(sitting), ..recorder.0 }
}

fn store(scratch: &Scratch, folder: &str, games: impl IntoIterator<Item = Record>) {
    for (record, number) in games.into_iter().zip(10..) {
        scratch.write(
            &format!("{folder}/{number}/records.jsonl"),
            serde_json::to_string(&record).unwrap(),
        );
    }
}

#[test]
fn a_dozen_games_show_whose_moves_the_peoples_resemble() {
    let scratch = Scratch::new();
    let styles = ["balanced", "cautious", "aggressive", "vengeful"]
        .map(|it| format!("heuristic:style={it}"));
    for spec in styles.iter().map(String::as_str).chain(["learned", "greedy"]) {
        // One person's games put the right bot first, and those of four leave no other.
        for (people, most_named) in [(1, 3), (4, 1)] {
            store(&scratch, "games", (0..12).map(|deal| game(spec, 0.3, people, &[], deal)));
            let report = scratch.report(&format!("playtests games {QUICK}"));
            let named = report["verdict"]["resembles"].as_array().unwrap();
            assert!(named[0] == spec && named.len() <= most_named, "{spec}: {named:?}");
            let nearest = &report["tables"]["resemblance"][0];
            assert!(nearest["lineup"] == spec && nearest["playtests"] == 12, "{nearest}");
        }
    }
}

#[test]
fn one_game_names_no_bot() {
    let scratch = Scratch::new();
    store(&scratch, "games", [game("learned", 0.0, 1, &[], 0)]);
    scratch.ok(&format!("playtests games {QUICK}")).prints("do not yet show which bot");
}

#[test]
fn the_pace_is_the_peoples_own_and_games_with_bots_say_nothing_of_seats() {
    let scratch = Scratch::new();
    let mut games = Vec::from_iter((0..6).map(|deal| game("heuristic", 0.0, 1, &[], deal)));
    // An hour's break counts as five minutes.
    games[0].sitting.as_mut().unwrap().times[0].by = Mover::Person { took_ms: 3_600_000 };
    let own =
        games.iter().map(|it| it.moves().filter(|it| it.seat.number() == 1).count()).sum::<usize>();
    let turns = games.iter().map(|it| it.years.len() * 5).sum::<usize>();
    store(&scratch, "games", games);
    let report = scratch.report(&format!("playtests games {QUICK}"));
    assert_eq!(report["verdict"]["rules"], json!({"standard": "nothing_noted"}));
    let rows = report["tables"]["playtests"].as_array().unwrap();
    assert!(rows.len() == 1 && rows[0]["figure"] == "seconds_per_turn");
    let expected = ((own - 1) * 12 + 300) as f64 / turns as f64;
    assert!(
        (rows[0]["observed"].as_f64().unwrap() - expected).abs() < 0.01,
        "{expected} {}",
        rows[0]
    );
}

#[test]
fn games_are_sorted_by_their_rules_and_those_that_are_no_playtests_are_left_out() {
    let scratch = Scratch::new();
    scratch.write("mine.toml", "invest.goal = 7");
    let by = |name: &str, rules: &[(&str, &str)], fun: u8, deal| {
        let mut record = Record { variant: name.to_owned(), ..game("greedy", 0.0, 4, rules, deal) };
        record.sitting.as_mut().unwrap().seats[..2].iter_mut().for_each(|it| it.fun = Some(fun));
        record
    };
    let mut games = vec![
        by("standard", &[], 2, 0),
        by("standard", &[], 3, 1),
        by("mine", &[("invest.goal", "6")], 1, 2),
        by("mine", &[("invest.goal", "7")], 5, 3),
    ];
    let mut helped = by("standard", &[], 5, 4);
    helped.sitting.as_mut().unwrap().hints = 1;
    games.extend([helped, Record { sitting: None, ..by("standard", &[], 5, 5) }]);
    store(&scratch, "games", games);
    scratch.ok("run --games 4 --bot greedy --records --out results/bots");

    for folder in ["games", "."] {
        let ended =
            scratch.ok(&format!("playtests {folder} {QUICK} --out results/{}", folder.len()));
        ended.says("left out: 1 game with a hint or a move taken back and 1 game without people's times").prints("mine.toml");
    }
    assert_eq!(
        scratch.verdict("results/5")["fun"],
        json!({"standard": 2.5, "mine": 1.0, "mine (2)": 5.0})
    );
    scratch.assert_same_results("results/5", "results/1");
    let cells = scratch.rows("results/5/summary.csv");
    let years = Vec::from_iter(cells.iter().map(|it| it.number("mean_years")));
    assert!(years[1] < years[2] && years[2] < years[0], "{years:?}");

    scratch.refuses("playtests games/14", &["holds no playtest", "with a hint"]);
    scratch.refuses("playtests games --tab one", &["no columns or tabs"]);
    scratch.write(
        "games/10/records.jsonl",
        scratch.read("games/10/records.jsonl").replace("\"fun\":2", "\"fun\":9"),
    );
    scratch.refuses("playtests games/10", &["records.jsonl:1", "`fun` from 1 to 5"]);
    std::fs::remove_file(scratch.path("mine.toml")).unwrap();
    let rest = scratch
        .ok(&format!("playtests games {QUICK}"))
        .says("1 game with a damaged record")
        .says("records.jsonl:1");
    assert!(!rest.prints("Your folder of 3 games").stdout.contains("capone rebalance"));
}

#[test]
fn it_takes_five_whole_games_among_people_to_judge_seats_and_length() {
    let scratch = Scratch::new();
    for (games, verdict) in [(4, "nothing_noted"), (5, "fits")] {
        store(&scratch, "games", (0..games).map(|deal| game("greedy", 0.0, 4, &[], deal)));
        assert_eq!(
            scratch.report(&format!("playtests games {QUICK}"))["verdict"]["rules"]["standard"],
            verdict
        );
    }
}

#[test]
fn a_review_leaves_out_the_moves_of_a_bot_that_stood_in() {
    let scratch = Scratch::new();
    let mut record = game("random", 0.0, 1, &[], 0);
    record.bots[1..].fill("heuristic".to_owned());
    let first_year = record.years[0].moves.len();
    record.sitting.as_mut().unwrap().times[first_year..]
        .iter_mut()
        .for_each(|it| it.by = Mover::Bot);
    let discards = record.years[0]
        .moves
        .iter()
        .filter(|it| it.seat.number() == 1 && matches!(it.mv, WrittenMove::Discard { .. }));
    let share = discards.count() as f64 / 5.0;
    store(&scratch, "games", [record]);
    scratch.ok("review games --out review");
    let mistakes = scratch.rows("review/mistakes.csv");
    assert!(!mistakes.is_empty() && mistakes.iter().all(|it| it.number("year") == 1.0));
    let habits = scratch.rows("review/habits.csv");
    let own =
        habits.iter().find(|it| (it.text("bot"), it.text("habit")) == ("person", "discard_share"));
    assert_eq!(own.unwrap().number("value"), share);
}
