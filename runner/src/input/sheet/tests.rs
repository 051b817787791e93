use capone_engine::{PlayerCount, Seat};

use super::*;

const CLEAN: &str = "players,winner,years,minutes\n4,2,4,90\n5,1+3,3,72.5\n4,,5,\n";

fn games(text: &str) -> Vec<Playtest> {
    parse(text).unwrap_or_else(|why| panic!("{text}: {why:?}")).games
}

#[test]
fn a_clean_sheet_is_read_as_it_stands() {
    let game = |players, winners: &[usize], years, seconds| Playtest {
        players,
        winners: winners.iter().map(|seat| Seat::ALL[seat - 1]).collect(),
        years: Some(years),
        seconds,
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
    assert_eq!(faults[MOST_FAULTS..], ["and 3 more faults"]);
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
