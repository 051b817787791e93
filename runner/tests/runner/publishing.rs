//! The end of a designer's path, through the real binary: minutes and the brief.

use crate::support::Scratch;

/// Short games among cheap bots, with six turns in a year.
const SHORT: &str = "--bot random --set invest.goal=4 --set setup.hand_size=2";
const HEAD_START: &str = "--players 3 --set setup.seat_bonus=[0,300k]";
const SHEET: &str = "players,winner,years,minutes\n3,1,4,20\n3,2+3,5,25\n3,1,6,30\n4,,5,\n";

/// The command that a summary ends with, without the program's name.
fn next_command(summary: &str) -> &str {
    summary.lines().last().and_then(|line| line.strip_prefix("  capone ")).expect(summary)
}

/// The words that a reader of a brief sees.
fn brief_text(scratch: &Scratch, folder: &str) -> String {
    let page = scratch.read(&format!("{folder}/brief.html"));
    let tags_and_texts = page.split_once("<body").unwrap().1.split('<');
    let texts = tags_and_texts.map(|part| part.split_once('>').unwrap().1);
    texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// The headings of a brief, the title first.
fn headings(scratch: &Scratch, folder: &str) -> Vec<String> {
    let page = scratch.read(&format!("{folder}/brief.html"));
    let headings =
        page.split('<').filter_map(|it| it.strip_prefix("h1>").or(it.strip_prefix("h2>")));
    headings.map(str::to_owned).collect()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in: {text}");
    }
}

#[test]
fn minutes_are_those_of_the_games_at_the_assumed_pace() {
    let scratch = Scratch::new();
    let words = format!("{SHORT} --players 3 --games 200 --per-game");
    let summary = scratch.verbose(&format!("balance {words} --seconds-per-turn 37,5 --out slow"));
    assert_has(&summary, &["assuming 37.5 seconds a turn", "9 games in 10", "60 to 80 minutes"]);
    let mut turns = scratch.counts("slow/games.csv", "turns");
    turns.sort_unstable();
    let row = &scratch.rows("slow/summary.csv")[0];
    let mean = turns.iter().sum::<u64>() as f64 / 200.0;
    assert!((row.number("mean_minutes") - mean * 37.5 / 60.0).abs() < 1e-6, "{row:?}");
    assert_eq!(row.number("p90_minutes"), turns[179] as f64 * 37.5 / 60.0);
    let [mean, p90] = ["mean_minutes", "p90_minutes"].map(|it| row.number(it));
    assert_has(&summary, &[&format!("random players {mean:.0} ({p90:.0})")]);

    // The default is not stored, so that a run of an earlier release is the same run.
    scratch.ok(&format!("sweep {words} --vary invest.goal=5 --seconds-per-turn 45 --out usual"));
    assert!(!scratch.json("usual/run.json")["design"].to_string().contains("seconds"));
    assert_eq!(scratch.rows("usual/summary.csv")[1].number("seconds_per_turn"), 45.0);
    for seconds in ["0", "-5", "601", "nan", "slow"] {
        scratch.refuses(&format!("balance --seconds-per-turn {seconds}"), &["from 1 to 600"]);
    }
}

#[test]
fn balance_ends_with_the_command_that_its_verdict_calls_for() {
    let scratch = Scratch::new();
    let next = |words: &str| {
        let summary = scratch.ok(&format!("balance {SHORT} {words}")).stdout;
        next_command(&summary).to_owned()
    };
    assert_eq!(
        next(&format!("{HEAD_START} --games 500")),
        "diagnose --set invest.goal=4 --set setup.hand_size=2 --players 3 \
         --set \"setup.seat_bonus=[0,300k]\""
    );
    assert_eq!(
        next("--players 3 --games 500 --tolerance 20 --out 'a b'"),
        "report --brief \"a b\""
    );
    assert!(
        next("--players 3 --games 9 --tolerance 20 --out few").starts_with("resume few --games")
    );
}

#[test]
fn a_rebalance_leads_through_playtests_to_a_brief_in_plain_words() {
    let scratch = Scratch::new();
    let search =
        "--vary setup.seat_bonus=[0,300k],[0,0] --keep none --tolerance 9 --search-games 300";
    scratch.ok(&format!("rebalance {SHORT} {HEAD_START} {search} --games 600 --out edition"));
    scratch.write("sheet.csv", format!("{SHEET}3,2,4,20\n3,3,4,20\n"));
    let summary =
        scratch.ok("playtests sheet.csv --bot random --games 200 --rules edition/rules.toml");
    let next = next_command(&summary.stdout);
    assert_eq!(next, "report --brief edition --seconds-per-turn 50");
    scratch.ok(&format!("{next} --title '<b>Ours</b> & `yours`'")).prints("brief.html");

    let text = brief_text(&scratch, "edition");
    let title = "&lt;b&gt;Ours&lt;/b&gt; &amp; `yours`";
    // The head start was the draft's, so its end is no change to the printed game.
    assert_has(&text, &[title, "dealt 2 cards (it was 5)", "level 4 (it was 10)"]);
    let page = scratch.read("edition/brief.html");
    let rules = page.split("<ol class=\"rules").skip(1).map(|it| it.split("</ol>").next().unwrap());
    assert_eq!(rules.map(|list| list.matches("<li>").count()).sum::<usize>(), 2, "{text}");
    assert_has(
        &text,
        &["50 seconds a turn", "Computer players", "Assumed values", "9 games in 10"],
    );
    let verdicts = scratch.rows("edition/balance.csv");
    let gaps = ["printed", "rebalanced"].map(|variant| {
        let rows = verdicts
            .iter()
            .filter(|row| row.text("variant") == variant && row.text("lineup") == "random");
        rows.map(|row| row.number("deviation").abs() * 100.0).fold(0.0, f64::max)
    });
    assert_has(
        &text,
        &[&format!("seat is {:.1} wins", gaps[0]), &format!("seat is {:.1} away", gaps[1])],
    );

    let text = text.replace(title, "").to_lowercase();
    assert!(!text.contains(['_', '=', '`', '±']), "{text}");
    assert!(capone_engine::KEYS.iter().all(|key| !text.contains(key.name)), "{text}");
    let jargon = "heuristic random greedy learned mcts bot bots lineup variant baseline seed points \
                  tolerance interval confidence significant deviation mean median percentile sample";
    let words: Vec<&str> = text.split(|letter: char| !letter.is_alphabetic()).collect();
    for word in jargon.split_whitespace() {
        assert!(!words.contains(&word), "`{word}` in: {text}");
    }
}

#[test]
fn a_brief_says_when_the_wanted_length_is_missed_at_its_pace() {
    let scratch = Scratch::new();
    // These games take about 15 minutes at the assumed pace.
    let search =
        "--printable --learn 0 --vary setup.seat_bonus=[] --minutes 100..200 --search-games 200";
    scratch.ok(&format!("rebalance {SHORT} {HEAD_START} {search} --games 200 --out short"));
    scratch.ok("report short --brief");
    let missed = ["The wanted length is not reached", "The wanted 100 to 200 minutes are missed"];
    assert_has(&brief_text(&scratch, "short"), &missed);
    scratch.ok("report short --brief --seconds-per-turn 450");
    assert_has(&brief_text(&scratch, "short"), &["lasts the wanted 100 to 200 minutes"]);
}

#[test]
fn a_brief_claims_only_what_its_run_shows() {
    let scratch = Scratch::new();
    let brief = |folder: &str, words: &str| {
        scratch.ok(&format!("{words} {SHORT} --out {folder}"));
        scratch.ok(&format!("report {folder} --brief"));
        brief_text(&scratch, folder)
    };
    let unfair = brief("unfair", &format!("balance {HEAD_START} --games 500"));
    assert_has(&unfair, &["Where you sit changes", "It differs from the printed game"]);
    assert_eq!(
        headings(&scratch, "unfair")[..4],
        ["Is the game fair?", "The designer's draft", "The problem", "Seat by seat"]
    );
    assert_has(&brief("few", "balance --players 3 --games 10"), &["do not settle"]);

    let leader = "--vary setup.start_player=leader --tolerance 4 --games 4k";
    scratch.ok(&format!("sweep --players 5 --bot heuristic {leader} --out mended"));
    scratch.ok("report mended --brief");
    let mended = brief_text(&scratch, "mended");
    assert_has(&mended, &["One change to the rules makes the game fair", "Seat 5 wins as much as"]);

    let sweep = "sweep --players 3 --games 500 --vary";
    let worse = brief("worse", &format!("{sweep} setup.seat_bonus=[0,300k]"));
    assert_has(&worse, &["less fair", "cannot be recommended"]);
    let idle = brief("idle", &format!("{sweep} actions.fbi.sentence=2,4"));
    assert_has(&idle, &["It is not confirmed", "the fairest of 2"]);
    let endless = brief("endless", &format!("{sweep} setup.max_years=2"));
    assert_has(&endless, &["many games never end"]);
    brief("guesses", "sweep --players 3 --games 20 --assumptions");
    assert_eq!(headings(&scratch, "guesses")[0], "Is the game fair?");
}

#[test]
fn an_unfinished_run_gives_a_draft_and_other_kinds_a_message() {
    let scratch = Scratch::new();
    let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1");
    scratch.copy(&fixtures.join("stopped/rebalance"), "searching");
    scratch.refuses("report searching --brief", &["no results yet", "capone resume searching"]);
    scratch.copy(&fixtures.join("night/compare"), "duel");
    scratch.refuses("report duel --brief", &["`compare`", "`capone rebalance`"]);
    assert!(!scratch.has("duel/brief.html") && !scratch.has("searching/brief.html"));
    scratch.refuses("report duel --title Ours", &["--brief"]);
    scratch.refuses(&format!("report duel --brief --title {}", "x".repeat(121)), &["1 to 120"]);

    let sweep = format!("sweep {SHORT} {HEAD_START} --vary setup.seat_bonus=[0,0]");
    scratch.ok(&format!("{sweep} --games 500 --out cut"));
    scratch.ok("report cut --brief").prints("makes the game fairer with 3 players.");
    scratch.ok("report cut --brief --title 'Capone II'");
    assert!(scratch.read("cut/brief.html").contains("<title>Capone II</title>"));
    scratch.ok("resume cut --games 1e9 --time-limit 1ms");
    scratch.ok("report cut --brief").prints("Draft");
    let draft = brief_text(&scratch, "cut");
    assert_has(&draft, &["nothing here is confirmed", "The change that was tried"]);
    assert_eq!(scratch.verdict("cut")["outcome"], "partial");
}
