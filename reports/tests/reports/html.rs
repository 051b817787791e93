//! `report.html` from made-up tables. `.ci/pages` looks at real ones in a browser.

use capone_engine::{PlayerCount, Rules};
use capone_reports::html::page;
use capone_reports::report::{Grid, Overview, Report};
use capone_reports::table::{CellName, Field, ResultTable};

fn cell(variant: &str, lineup: &str) -> CellName {
    CellName { variant: variant.into(), players: PlayerCount::FOUR, lineup: lineup.into() }
}

fn rate(value: f64) -> [Field; 3] {
    [value, value - 0.01, value + 0.01].map(Field::Rate)
}

fn seats(lineup: &str, rates: [f64; 4]) -> ResultTable {
    let mut table =
        ResultTable::new("seat_win_rates", "", "seat,win_rate,ci_low,ci_high,fair_share");
    for (value, seat) in rates.into_iter().zip(1u64..) {
        let fields = [&[seat.into()][..], &rate(value), &[Field::Rate(0.25)]].concat();
        table.push(&cell("base", lineup), fields);
    }
    table
}

/// A sweep over axes of these lengths, in which the game gets longer along each.
fn sweep(lengths: &[usize]) -> Report {
    let axis = |(&length, key): (&usize, &str)| {
        (key.to_owned(), (1..=length).map(|step| (step * 1000).to_string()).collect())
    };
    let axes =
        lengths.iter().zip(["invest.price", "family.don", "family.mama"]).map(axis).collect();
    let mut grid = Grid { axes, points: Vec::new() };
    let mut table =
        ResultTable::new("sweep", "", "metric,value,difference,diff_low,diff_high,significant");
    for number in 0..lengths.iter().product::<usize>() {
        let digit =
            |rest: &mut usize, length| Some(std::mem::replace(rest, *rest / length) % length);
        let place: Vec<usize> = lengths.iter().scan(number, digit).collect();
        let longer = place.iter().sum::<usize>() as f64;
        let numbers = [3.0 + longer, longer, longer - 0.1, longer + 0.1].map(Field::Number);
        let name = format!("variant {number}");
        table.push(
            &cell(&name, "greedy"),
            [&["mean_years".into()][..], &numbers, &[Field::Flag(true)]].concat(),
        );
        grid.points.push((name, place));
    }
    Report { kind: "sweep".into(), tables: vec![table], grid, ..Report::default() }
}

fn charts(page: &str) -> &str {
    let section = page.split_once("<section id=\"charts\">").map_or("", |parts| parts.1);
    section.split("</section>").next().unwrap()
}

fn texts(svg: &str) -> Vec<&str> {
    svg.split("</text>").filter_map(|before| Some(before.rsplit_once('>')?.1.trim())).collect()
}

/// The values in the heat maps.
fn squares(page: &str) -> Vec<&str> {
    let cells = charts(page).split("<td style").skip(1);
    cells.map(|cell| cell.split(['>', '<']).nth(1).unwrap()).collect()
}

#[test]
fn a_failure_and_the_way_back_to_the_batch_are_shown() {
    let report = Report {
        failure: Some("the bot crashed\n  in <module>".into()),
        batch_index: Some("../index.html".into()),
        ..Report::default()
    };
    let page = page(&report);
    assert!(
        page.contains("the bot crashed\n  in &lt;module&gt;")
            && page.contains("href=\"../index.html\"")
    );
    assert!(capone_reports::export::terminal::summary(&report).contains("in <module>"));
}

#[test]
fn findings_come_first_and_the_command_last() {
    let report = Report {
        findings: vec!["Seat 1 gains; try `--games 1M`.".into()],
        overviews: vec![Overview::new("At a glance", ["players"])],
        notes: vec!["Small print.".into()],
        tables: vec![seats("greedy", [0.3, 0.25, 0.25, 0.2])],
        rules: vec![Rules::standard(PlayerCount::FOUR).settings().clone()],
        command: "capone run --seed 5".into(),
        partial: true,
        ..Report::default()
    };
    let page = page(&report);
    let order = ["stopped early", ">--games 1M</code>", "At a glance", "<svg", "Small print"]
        .into_iter()
        .chain(["seat_win_rates.csv", "30.00%", "invest.goal", "capone run --seed 5"]);
    assert!(order.map(|part| page.find(part).expect(part)).is_sorted());
}

#[test]
fn a_seat_is_drawn_as_far_from_the_fair_line_as_its_win_rate() {
    let page =
        page(&Report { tables: vec![seats("a", [0.31, 0.25, 0.22, 0.22])], ..Report::default() });
    let panel = page.split_once("class=\"panel\"").unwrap().1;
    let heights = panel.split("cy=\"").skip(1).step_by(2);
    let heights: Vec<i32> =
        heights.map(|it| it.split('"').next().unwrap().parse().unwrap()).collect();
    let [first, fair, third, fourth] = heights[..] else { panic!("{heights:?}") };
    assert!(third == fourth && third > fair + 20 && (fair - first - 2 * (third - fair)).abs() <= 2);
}

#[test]
fn changed_and_assumed_values_are_marked() {
    let changes = [("players.3.invest.goal", "12"), ("actions.fbi.sentence", "2")];
    let rules =
        [PlayerCount::THREE, PlayerCount::SIX].map(|count| Rules::with(count, &changes).unwrap());
    let rules = rules.iter().map(|rules| rules.settings().clone()).collect();
    let page = page(&Report { rules, ..Report::default() });
    let row = |key| page.split("<tr").find(|row| row.contains(&format!(">{key}<"))).unwrap();
    assert!(row("invest.goal").contains("12 with 3 players; 10 with 6 players"));
    for (key, changed, assumed) in [
        ("invest.goal", true, false),
        ("actions.fbi.sentence", true, false),
        ("actions.reach", false, true),
        ("setup.hand_size", false, false),
    ] {
        assert_eq!(
            [">changed<", ">assumed<"].map(|tag| row(key).contains(tag)),
            [changed, assumed]
        );
    }
}

#[test]
fn a_users_text_stays_text() {
    let text = "`</text></svg><script>alert(1)</script>\"`";
    let mut report = sweep(&[2]);
    report.grid.axes[0] = (text.into(), vec![text.into(); 2]);
    report.tables.push(seats(text, [0.25; 4]));
    report
        .overviews
        .push(Overview { rows: vec![vec![text.into()]], ..Overview::new(text, [text]) });
    (report.findings, report.notes) = (vec![text.into()], vec![text.into()]);
    (report.kind, report.command) = (text.into(), text.into());
    let page = page(&report);
    assert!(!page.contains("<script") && charts(&page).contains("&lt;script&gt;alert(1)"));
}

#[test]
fn a_sweep_is_drawn_by_the_shape_of_its_grid() {
    let curve = page(&sweep(&[5]));
    assert!(
        texts(charts(&curve)).contains(&"$5k") && charts(&curve).contains("stroke-width=\"2\"")
    );

    let heat = page(&sweep(&[2, 3, 2]));
    assert_eq!(squares(&heat).join(" ").replace(".00", ""), "3 4 5 4 5 6 4 5 6 5 6 7");
    let maps = charts(&heat).replace("<wbr>", "");
    assert!(maps.contains("family.mama=1k") && maps.contains("family.mama=2k"));
    assert_eq!(squares(&page(&sweep(&[20, 15, 3]))).len(), 900, "every variant has a square");

    let named = page(&Report { grid: Grid::default(), ..sweep(&[3]) });
    assert!(texts(charts(&named)).contains(&"variant 2"));
}

#[test]
fn the_page_of_the_largest_sweep_stays_small_and_says_what_it_leaves_out() {
    let named = Report { grid: Grid::default(), ..sweep(&[10_000]) };
    for (report, admission) in [
        (sweep(&[10_000]), "60 of 10,000 values"),
        (sweep(&[100, 100]), "only some of the values"),
        (named, "30 of 10,000 variants"),
    ] {
        let page = page(&report);
        assert!(page.len() < 200_000 && page.contains("The first 200 of 10,000 rows"));
        assert!(charts(&page).contains(admission), "{admission}");
    }
}

#[test]
fn a_chart_without_values_is_left_out() {
    let names = "seat_win_rates bot_win_rates game_lengths balance metrics cards sweep ratings \
                 matchups compare wealth_by_year learning_curve";
    let columns = "metric,value,win_rate,share,rating,difference,deviation,seat,years,bot,card,\
                   hero,field,a,b,games,year,generation,fair_share,significant,winner_wealth,others_wealth";
    for fields in [None, Some(Field::Empty), Some(Field::Number(f64::NAN))] {
        let table = |name| {
            let mut table = ResultTable::new(name, "", columns);
            fields
                .iter()
                .for_each(|field| table.push(&cell("other", "a"), vec![field.clone(); 22]));
            table
        };
        let tables = names.split_whitespace().map(table).collect();
        assert_eq!(charts(&page(&Report { tables, ..Report::default() })), "");
    }
}

#[test]
fn a_seat_that_loses_is_as_unfair_as_one_that_gains() {
    let mut report = sweep(&[2, 1]);
    let mut balance = ResultTable::new("balance", "", "deviation,ci_low,ci_high");
    balance.push(&cell("variant 0", "greedy"), rate(0.042));
    balance.push(&cell("variant 1", "greedy"), rate(-0.042));
    report.tables.push(balance);
    let page = page(&report);
    assert_eq!(squares(&page).iter().filter(|text| **text == "4.2").count(), 2);
}

#[test]
fn a_bot_in_several_line_ups_has_no_one_win_rate() {
    let mut table = ResultTable::new("bot_win_rates", "", "bot,win_rate,ci_low,ci_high");
    for (lineup, drawn) in [("a + b", true), ("a + c", false)] {
        table.push(&cell("base", lineup), [&["a".into()][..], &rate(0.4)].concat());
        let page = page(&Report { tables: vec![table.clone()], ..Report::default() });
        assert_eq!(charts(&page).contains("Win rate by bot"), drawn);
    }
}

#[test]
#[should_panic(expected = "seat_win_rates.csv has no Column(\"rating\")")]
fn reading_a_column_that_a_table_lacks_is_not_silent() {
    let table = seats("a", [0.25; 4]);
    table.get(&table.rows[0], capone_reports::column::RATING);
}

#[test]
fn the_page_of_a_training_run_has_a_title_in_words() {
    let report = Report { kind: "train".into(), ..Report::default() };
    assert!(page(&report).contains("<h1>Training a bot</h1>"));
}
