//! `--mixed`, and the ranking of a sweep's variants.

use crate::support::Scratch;

const SHORT: &str = "--bot random --bot greedy --set invest.goal=5 --set setup.hand_size=2";

#[test]
fn the_panel_shares_a_mixed_table_evenly_at_every_player_count() {
    let scratch = Scratch::new();
    let summary = scratch.verbose("balance --mixed --players 3,6 --games 60 --out out");
    assert!(summary.contains("Skill matters"), "{summary}");
    let rows = scratch.rows("out/bot_win_rates.csv");
    let mixed = rows.iter().filter(|row| row.text("lineup") == "mixed");
    let appearances: Vec<f64> = mixed.map(|row| row.number("appearances")).collect();
    assert_eq!(appearances, [[60.0 * 3.0 / 5.0; 5], [60.0 * 6.0 / 5.0; 5]].concat());
    assert_eq!(scratch.rows("out/balance.csv").len(), 12);
}

#[test]
fn a_mixed_table_shows_a_planted_head_start_and_rebalance_mends_it_there_too() {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "rebalance --mixed --players 3 {SHORT} --set setup.seat_bonus=[0,300k] \
         --vary setup.seat_bonus=[] --keep none --tolerance 15 --search-games 300 --games 600 --out out"
    ));
    let rows = scratch.rows("out/balance.csv");
    let mixed: Vec<_> = rows.iter().filter(|row| row.text("lineup") == "mixed").collect();
    assert_eq!([mixed[0].text("verdict"), mixed[0].text("worst_seat")], ["unfair", "2"]);
    assert_eq!([mixed[1].text("variant"), mixed[1].text("verdict")], ["rebalanced", "fair"]);
}

#[test]
fn a_sweep_ranks_its_variants_by_their_worst_seat_at_any_table() {
    let scratch = Scratch::new();
    scratch.write("one.toml", "[players.4]\nsetup.seat_bonus = [0, 300_000]\n");
    scratch.write("endless.toml", "setup.max_years = 1\n");
    let summary = scratch.output(&format!(
        "sweep --mixed --players 3,4 {SHORT} --variant endless.toml --variant one.toml \
         --games 300 --out out"
    ));
    assert!(summary.contains("The variants ranked by their worst seat"), "{summary}");
    let ranking = scratch.rows("out/ranking.csv");
    let order: Vec<_> = ranking.iter().map(|row| (row.text("rank"), row.text("variant"))).collect();
    assert_eq!(order, [("1", "base"), ("2", "one"), ("", "endless")]);
    assert_eq!([ranking[1].text("players"), ranking[1].text("worst_seat")], ["4", "2"]);

    let tables = scratch.rows("out/balance.csv");
    let tables: Vec<_> = tables.iter().filter(|row| row.text("variant") == "one").collect();
    let worst = tables.iter().map(|row| row.number("deviation").abs()).fold(0.0, f64::max);
    assert_eq!((tables.len(), ranking[1].number("worst_deviation")), (6, worst));
}

#[test]
fn a_mixed_table_needs_two_bots_and_its_own_name() {
    let scratch = Scratch::new();
    scratch.refuses("balance --mixed --bot greedy", &["--mixed", "2 to 32 bots"]);
    scratch.refuses("rebalance --mixed --bot greedy --bot random:label=mixed", &["label="]);
}
