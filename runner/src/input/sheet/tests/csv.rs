use crate::input::sheet::playtest::Playtest;
use capone_engine::{PlayerCount, Seat};

use crate::input::sheet::games::MOST_GAMES;
use crate::input::sheet::*;

pub(super) const CLEAN: &str = "players,winner,years,minutes\n4,2,4,90\n5,1+3,3,72.5\n4,,5,\n";

/// Four games of about an hour, in rows 2 to 5. They have 14 years and 245 minutes in all.
const EVENINGS: &str = "game,players,winner,years,minutes,notes\n\
                        1,4,1,3,50,\n2,4,2,4,70,close\n3,4,4,3,55,\n4,4,3,4,70,\n";

fn parse_with(text: &str, columns: &[&str]) -> Reading {
    let columns = Vec::from_iter(columns.iter().map(|typed| Naming::parse(typed).unwrap()));
    let options = Options { columns: &columns, ..Options::default() };
    crate::input::sheet::parse(text.as_bytes(), Path::new(""), options)
}

fn parse(text: &str) -> Reading {
    parse_with(text, &[])
}

pub(super) fn games(text: &str) -> Vec<Playtest> {
    parse(text).unwrap_or_else(|why| panic!("{text}: {why:?}")).versions.remove(0).games
}

#[track_caller]
fn assert_refused(text: &str, parts: &[&str]) {
    let message = parse(text).expect_err(text).join("\n");
    assert!(parts.iter().all(|part| message.contains(part)), "{text}: {message}");
}

#[test]
fn a_clean_sheet_is_read_as_it_stands() {
    let game = |players, winners: &[usize], years, seconds| Playtest {
        winners: winners.iter().map(|seat| Seat::ALL[seat - 1]).collect(),
        years: Some(years),
        seconds,
        ..Playtest::of(players)
    };
    let expected = [
        game(PlayerCount::FOUR, &[2], 4, Some(5400)),
        game(PlayerCount::FIVE, &[1, 3], 3, Some(4350)),
        game(PlayerCount::FOUR, &[], 5, None),
    ];
    assert_eq!(games(CLEAN), expected);
}

#[test]
fn a_sheet_as_people_save_it_has_the_same_games() {
    for text in [
        "Players;Winner;Years;Minutes\n4;2;4;90\n5;1,3;3;72,5\n4;;5;\n",
        "PLAYERS\tWINNER\tYEARS\tMINUTES\n4\tSeat 2\t4\t1:30\n5\tseats 3 and 1\t3\t72:30\n4\t-\t5\n",
        "sep=;\nMy players, and who won;;;\n;;;\n\nminutes;years;winner;players\n\n\
         1:30:00;4,0;2,0;4\n;;;\n1:12:30;3 years;P1 & P3;5 players\nn/a;5;?;4p\n",
        "date,Player count,Winner (seat),years,mins,notes\n\
         1.3.,4,#2,4,90 min,\"close,\nand loud\"\n,5,\"1,3\",3,\"72,5\",fun, really\n,,,,,no game\n,4,,5",
        "players, winner, years, minutes\n4, \"2\", 4, 1h30\nSecond evening\n\
         players,winner,years,minutes\n5, 1/3, 3, ~72.5 min.\n4,,5,\n6,,,\nTotal,,12,162.5\n",
        "players;winner;years;minutes\n4;2nd;4;1,5 h\n5;1 3;3;72:30 min\n4;;5;;;\n",
    ] {
        assert_eq!(games(text), games(CLEAN), "{text}");
    }
}

#[test]
fn a_doubtful_cell_is_refused_with_its_row() {
    for (row, why) in [
        ("4,5,4,90", "`5` under `winner`"),
        ("4,Anna,4,90", "`Anna` under `winner`"),
        ("4,1.3,4,90", "under `winner`"),
        ("4,1-3,4,90", "under `winner`"),
        ("4,03. Jan,4,90", "under `winner`"),
        ("4,2+2,4,90", "under `winner`"),
        ("4,2,3.5,90", "`3.5` under `years`"),
        ("4,2,2026,90", "under `years`"),
        ("4,2,4,1.5", "from 5 minutes to 24 hours"),
        ("4,2,4,0.0625", "under `minutes`"),
        ("4,2,4,60-90", "under `minutes`"),
        ("4,2,4,1:75", "under `minutes`"),
        ("4,2,4,19:30", "a time of day"),
        ("7,2,4,90", "`7` under `players`"),
        (",2,4,90", "`players` is empty"),
        ("4;2;4;90", "under `players`"),
        ("4,2,4,72,5,good", "more cells than the header"),
        ("4,2,4,90,\"good\n4,1,4,60,bad", "a quote opens here"),
    ] {
        let text =
            format!("Title\n\nplayers,winner,years,minutes,notes\n4,1,4,60,\"a\nb\"\n\n{row}\n");
        let message = parse(&text).unwrap_err().remove(0);
        assert!(message.starts_with("row 6: ") && message.contains(why), "{row}: {message}");
    }
}

#[test]
fn the_first_bad_cells_are_named_together() {
    let text = format!("{CLEAN}4,Anna,3.5,90\n4,1,4,60\n{}", "7,1,4,60\n".repeat(11));
    let faults = parse(&text).unwrap_err();
    assert!(faults[0].starts_with("row 5: `Anna` under `winner`"), "{faults:?}");
    assert!(faults[1].starts_with("row 5: `3.5` under `years`"), "{faults:?}");
    assert!(faults[2].starts_with("row 7: `7` under `players`"), "{faults:?}");
    assert_eq!(faults[MOST_MESSAGES..], ["and 3 more faults"]);
}

#[test]
fn a_sheet_without_games_or_with_too_many_is_refused() {
    let long = format!("players,winner\n{}", "4,1\n".repeat(MOST_GAMES));
    assert_eq!(games(&long).len(), MOST_GAMES);
    for (text, why) in [
        ("", "no row names the columns"),
        ("players,notes\n4,fun", "no row names the columns"),
        ("players,winner\n4,\n", "no row below the header"),
        ("players,winner,Winner\n4,1,2\n", "two columns are named `winner`"),
        (&format!("{long}4,2\n"), "at most 10,000 games"),
    ] {
        assert!(parse(text).unwrap_err()[0].contains(why), "{why}");
    }
}

#[test]
fn what_is_left_out_is_named() {
    let sheet = parse("players,winer,years\n4,2,4\nSecond evening\n5,1,\n").unwrap();
    let [columns, rows] = &sheet.warnings[..] else { panic!("{sheet:?}") };
    assert!(columns.contains("`winner` or `minutes`") && columns.contains("`winer`"), "{columns}");
    assert!(rows.ends_with("rows 3 and 4"), "{rows}");
    assert!(parse(CLEAN).unwrap().warnings.is_empty());
}

#[test]
fn a_row_that_sums_up_the_games_is_left_out() {
    for row in [
        "Total,4,,14,245",
        "Total,4,,37,625",
        "TOTAL:,16,10,14,245",
        "Grand total (4 games),4,,14,4:05",
        "Total March,,,14,245",
        "Summe,4,,14,245",
        "Σ,4,,14,245",
        "Average,4,,4,61",
        "Ø,4,2.5,3.5,61.25",
        "Median,4,,4,60",
        ",4,,14,245,total so far",
    ] {
        let text = format!("{EVENINGS}{row}\n");
        assert_eq!(games(&text), games(EVENINGS), "{row}");
        assert!(parse(&text).unwrap().warnings[0].ends_with("row 6"), "{row}");
    }
}

#[test]
fn a_row_that_may_sum_up_the_games_is_refused() {
    for (row, why) in [
        (",4,,14,245", "the sums of the games above"),
        (",4,,4,61", "the averages of the games above"),
        ("Yhteensä,4,,14,", "the sums of the games above"),
        ("All,4,,37,625", "`37` under `years`: this game is far longer"),
        ("Max,4,4,4,70", "`Max` may mark a row that sums up"),
        ("Median,4,2,4,60", "`Median` may mark"),
    ] {
        assert_refused(&format!("{EVENINGS}{row}\n"), &["row 6: ", why]);
    }
    let german = "Spieler;Sieger;Jahre;Minuten\n4;1;3;70\n4;2;4;75\n4;4;5;80\n4;2,3;4;75\n";
    assert_refused(german, &["row 5: ", "the averages"]);
    let second_block = "Second evening\n5,4,1,3,50\n6,4,1,4,60\n,4,,7,110\n";
    assert_refused(&format!("{EVENINGS}{second_block}"), &["row 9: ", "the sums"]);
}

#[test]
fn a_game_may_have_such_words_in_its_notes() {
    for row in [
        "Max,4,2,3,60",
        "Max,4,,3,60 min",
        "5,4,,5,80,total chaos",
        "5,4,2,4,61,average",
        "Mean streak,4,1,3,50",
    ] {
        assert_eq!(games(&format!("{EVENINGS}{row}\n")).len(), 5, "{row}");
    }
    // The name is known from an earlier game, or the winner is not the highest seat.
    assert_eq!(games(&format!("{EVENINGS}Max,4,2,3,60\nMax,4,4,4,70\n")).len(), 6);
    assert_eq!(games(&format!("{EVENINGS}Max,4,1,4,70\n")).len(), 5);
    assert_refused(&format!("{EVENINGS}Max,7,2,3,60\n"), &["`7` under `players`"]);
}

#[test]
fn a_cell_that_the_separator_cuts_in_two_is_refused() {
    let header = "players,winner,years,minutes,notes\n";
    for others in
        ["", "4,1,3,50,\n4,2,4,70,close\n4,4,3,55,\n", "4,1,3,50,,\n4,2,4,70,,\n4,4,3,55,,\n"]
    {
        for (row, cell) in [
            ("5,1, 3,5,75,", "`1,3` may be one cell under `winner`"),
            ("5,1, 3,5,75", "`1,3` may be"),
            ("5,1,3,5,75,close", "`1,3` may be"),
            ("5,1,2,3,5,75,", "`1,2,3` may be"),
            ("5,1,3,5,,,", "`1,3,5` may be"),
            ("4,2,4,72,5,", "`72,5` may be one cell under `minutes`"),
        ] {
            assert_refused(&format!("{header}{row}\n{others}"), &["row 2: ", cell, "put quotes"]);
        }
    }
    assert_refused("players;winner;years\n5;1;3;\n", &["`1;3` may be"]);
    // Spare separators in every row, and numbers that have a column of their own, are no slips.
    assert_eq!(games("players,winner,years\n4,1,3,\n4,2,4,\n4,1,4,\n")[0].years, Some(3));
    assert_eq!(games("players,winner,years,minutes,score\n5,1,3,50,75\n")[0].seconds, Some(3000));
}

#[test]
fn a_last_number_without_a_unit_is_in_the_next_smaller_one() {
    for (cell, minutes) in [
        ("75m30", 75.5),
        ("75 min 30", 75.5),
        ("75'30", 75.5),
        ("75′30″", 75.5),
        ("75m 30s", 75.5),
        ("1h15m30", 75.5),
        ("1 Std. 15 Min.", 75.0),
        ("1h15", 75.0),
        ("1 hour, 5 minutes", 65.0),
        ("4500 s", 75.0),
        ("75'", 75.0),
        ("01:15:00", 75.0),
        ("1:15 h", 75.0),
    ] {
        let seconds = games(&format!("players;minutes\n4;{cell}\n"))[0].seconds;
        assert_eq!(seconds, Some((minutes * 60.0) as u32), "{cell}");
    }
    for cell in ["1h90", "75m300", "600s30", "1.5h30", "30m1h", "1h 1h", "75 30", "75 turns", "h"] {
        assert_refused(&format!("players;minutes\n4;{cell}\n"), &["row 2: ", "write a length"]);
    }
}

#[test]
fn hours_whose_decimals_may_be_minutes_are_refused() {
    for (heading, cell) in [("minutes", "1.30h"), ("minutes", "1,15 Std"), ("hours", "1.45")] {
        assert_refused(&format!("players;{heading}\n4;{cell}\n"), &["row 2: ", "may be minutes"]);
    }
    assert_eq!(games("players;hours\n4;1.25\n"), games("players;minutes\n4;75.00\n"));
}

#[test]
fn a_time_of_day_is_no_length() {
    for cell in ["20:45:00", "09:30:00", "20:45", "20h45", "20:45 h", "8:45 PM", "20:45 Uhr"] {
        assert_refused(&format!("players,minutes\n4,{cell}\n"), &["row 2: ", cell, "time of day"]);
    }
}

#[test]
fn a_length_far_from_the_others_counts_only_with_its_unit() {
    for (slip, meant) in [("4,750", "750 min"), ("4,7", "7 min"), (",1245", "1245 min")] {
        let advice = format!("write `{meant}` if it is right");
        assert_refused(&format!("{EVENINGS}5,4,1,{slip}\n"), &["row 6: ", &advice]);
        let sheet = parse(&format!("{EVENINGS}5,4,1,{slip} min\n")).unwrap();
        assert!(sheet.versions[0].games.len() == 5 && sheet.warnings[0].contains("but counts"));
    }
    assert_refused(&format!("{EVENINGS}5,4,1,44,\n"), &["write `44 years`"]);
    assert_eq!(games(&format!("{EVENINGS}5,4,1,44 years,\n"))[4].years, Some(44));
    // A game of many years takes long, and a slow evening is no slip.
    assert_eq!(games(&format!("{EVENINGS}5,6,1,12,420\n6,4,1,4,180\n")).len(), 6);
}

#[test]
fn usual_headings_are_known() {
    let rows = "\n4;2;4;90\n5;1+3;3;72,5\n4;;5;\n";
    for header in [
        "Spieler;Sieger;Jahre;Minuten",
        "Anzahl Spieler;Gewinner (Platz);Spieljahre;Dauer in Minuten",
        "Player count;Winning seat;Years played;Duration (minutes)",
        "# of players;Won by;Length (years);Play time [min]",
        "num_players;winner_seat;game_years;duration",
    ] {
        assert_eq!(games(&format!("{header}{rows}")), games(CLEAN), "{header}");
    }
    for (heading, cell) in [("Duration (h)", "1.5"), ("Hours", "1.5"), ("Time in seconds", "5400")]
    {
        assert_eq!(games(&format!("players,{heading}\n4,{cell}\n"))[0].seconds, Some(5400));
    }
    assert_eq!(games("players,years,Duration (turns)\n4,3,60\n")[0].seconds, None);
    assert_eq!(games("Spieler;Sieger;Jahre\n4 Spieler;Sitz 1 und 3;4 Jahre")[0].winners.len(), 2);
}

#[test]
fn any_other_heading_is_read_through_the_flag_that_the_message_names() {
    let text = "Spring\nSeats;Who won;Rounds;Clock\n4;2;4;90\n5;1+3;3;72,5\n4;;5;\n";
    assert_refused(text, &["row 2", "`Seats`, `Who won`", "`--column players=HEADER`"]);
    let flags = ["players=Seats", "Winner=who won", "years=Rounds", "minutes=Clock"];
    let sheet = parse_with(text, &flags).unwrap();
    assert!(sheet.versions[0].games == games(CLEAN) && sheet.warnings.is_empty());
    let warning = parse_with(text, &flags[..3]).unwrap().warnings.remove(0);
    assert!(warning.contains("`Clock`") && warning.contains("`--column minutes=HEADER`"));
    for flags in [&["players=Sets"][..], &["players=Seats", "years=Rounds", "minutes=Clok"]] {
        let fault = parse_with(text, flags).unwrap_err().remove(0);
        assert!(fault.starts_with("row 2: ") && fault.contains("names no heading"), "{fault}");
    }

    let names = "Players,Player count,years\nfour friends,4,3\n";
    assert_refused(names, &["under `Players`", "`Player count`", "`--column players=HEADER`"]);
    assert!(parse_with(names, &["players=Player count"]).is_ok());
    assert_refused("players,years,rules,version\n4,3,,\n", &["two columns are named `rules`"]);
}

#[test]
fn fun_is_a_rating_from_1_to_5() {
    let sheet = |rating: &str| format!("players,years,fun\n4,3,{rating}\n");
    let ratings: [(_, &[f64]); 6] =
        [("1", &[1.0]), ("5", &[5.0]), ("3.5", &[3.5]), ("4/5", &[4.0]), ("", &[]), ("-", &[])];
    for (rating, fun) in ratings {
        let unrated = games("players,years\n4,3\n").remove(0);
        assert_eq!(games(&sheet(rating)), [Playtest { fun: fun.to_vec(), ..unrated }]);
    }
    for rating in ["0", "6", "8/10", "yes"] {
        assert_refused(&sheet(rating), &["row 2: ", "under `fun`", "from 1 to 5", "--column fun="]);
    }
    assert!(parse_with(&sheet("yes"), &["fun="]).is_ok());
}
