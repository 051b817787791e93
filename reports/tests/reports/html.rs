//! Pages and summaries of made-up reports. `.ci/pages` looks at real ones in a browser.

use capone_engine::{PlayerCount, Rules};
use capone_reports::chart::{Across, Figure, Mark, Reference, Scale, Span, Style};
use capone_reports::export::terminal::{self, SCREEN_LINES};
use capone_reports::html::page;
use capone_reports::report::{NextStep, Overview, Report};
use capone_reports::table::ResultTable;

fn seats(series: &str, rates: [f64; 4]) -> Figure {
    let marks = rates.into_iter().zip(1..).map(|(rate, seat)| {
        Mark::plain(f64::from(seat), rate).in_series(series).against(Reference::at(0.25))
    });
    let span = Span::AroundReference(Scale::Percent);
    Figure::new("Seats", "").plots(marks, Style::Dots, Across::Whole("seat"), span)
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
    assert!(terminal::summary(&report, "").contains("in <module>"));
}

#[test]
fn a_page_has_the_verdict_first_then_its_chart_and_the_command_last() {
    let report = Report {
        headline: "It is unfair.".into(),
        cautions: vec!["It stopped early.".into()],
        main_chart: Some(seats("greedy", [0.3, 0.25, 0.25, 0.2])),
        findings: vec!["Seat 1 gains; try `--games 1M`.".into()],
        overviews: vec![Overview::new("At a glance", ["players"])],
        notes: vec!["Small print.".into()],
        tables: vec![ResultTable::of("rates", "", [0.3]).rate("win_rate", |&it| Some(it)).table()],
        rules: vec![Rules::standard(PlayerCount::FOUR).settings().clone()],
        command: "capone run --seed 5".into(),
        ..Report::default()
    };
    let page = page(&report);
    let order = [
        "It is unfair",
        "stopped early",
        "<svg",
        ">--games 1M</code>",
        "At a glance",
        "Small print",
    ]
    .into_iter()
    .chain(["rates.csv", "30.00%", "invest.goal", "capone run --seed 5"]);
    assert!(order.map(|part| page.find(part).expect(part)).is_sorted());
}

#[test]
fn a_summary_fits_one_screen_however_much_was_found_and_a_verbose_one_has_it_all() {
    for (findings, rows, failure) in
        [(0, 500, 0), (500, 0, 0), (500, 500, 500), (9, 9, 9), (30, 3, 0)]
    {
        let report = Report {
            headline: "The verdict.".into(),
            failure: (failure > 0).then(|| "output\n".repeat(failure) + "the cause"),
            findings: vec![format!("{} end", "word ".repeat(30)); findings],
            main_table: Some(Overview {
                rows: vec![vec!["two\nlines".into()]; rows],
                ..Overview::new("Title", ["name"])
            }),
            next: Some(NextStep { purpose: "go on".into(), command: "capone resume".into() }),
            ..Report::default()
        };
        let short = terminal::summary(&report, "Files");
        assert!(short.lines().count() <= SCREEN_LINES, "{short}");
        assert!(short.starts_with("The verdict.") && short.ends_with("capone resume\n"), "{short}");
        assert_eq!(short.contains("the cause"), failure > 0);
        let verbose = terminal::verbose(&report, "Files");
        assert_eq!(
            [" end", "two", "output"].map(|it| verbose.matches(it).count()),
            [findings, rows, failure]
        );
    }
}

#[test]
fn a_seat_is_drawn_as_far_from_the_fair_line_as_its_win_rate() {
    let page =
        page(&Report { charts: vec![seats("a", [0.31, 0.25, 0.22, 0.22])], ..Report::default() });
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
    let row = Mark::plain(text.to_owned(), 1.0).in_panel(text);
    let page = page(&Report {
        headline: text.into(),
        main_chart: Some(Figure::new(text, text).forests([row], Scale::Plain, text)),
        charts: vec![seats(text, [0.25; 4])],
        overviews: vec![Overview { rows: vec![vec![text.into()]], ..Overview::new(text, [text]) }],
        tables: vec![ResultTable::of("names", text, [text]).column("name", |&it| it).table()],
        findings: vec![text.into()],
        notes: vec![text.into()],
        command: text.into(),
        ..Report::default()
    });
    assert!(!page.contains("<script") && page.contains("&lt;script&gt;alert(1)"));
}

#[test]
fn a_long_table_is_cut_and_says_so() {
    let table = ResultTable::of("numbers", "", 0..10_000u64).column("number", |&it| it).table();
    let page = page(&Report { tables: vec![table], ..Report::default() });
    assert!(page.len() < 50_000 && page.contains("The first 200 of 10,000 rows"));
}

#[test]
fn a_chart_without_values_is_left_out() {
    for (rate, figures) in [(f64::NAN, 0), (0.25, 2)] {
        let chart = seats("a", [rate; 4]);
        let page = page(&Report {
            main_chart: Some(chart.clone()),
            charts: vec![chart],
            ..Report::default()
        });
        assert_eq!(page.matches("<figure").count(), figures);
    }
}

#[test]
fn a_narrow_column_breaks_names_and_never_numbers() {
    let cells = vec!["invest.goal=12".into(), "seat 3 -5.9".into(), "up to $1,250,000".into()];
    let table = Overview { rows: vec![cells], ..Overview::new("", ["a", "b", "c"]) };
    let page = page(&Report { main_table: Some(table), ..Report::default() });
    for cell in ["invest.<wbr>goal=12", "seat 3 -5.9", "up to $1,250,000"] {
        assert!(page.contains(cell), "{cell}");
    }
}
