use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::csv::{CLEAN, games};
use crate::input::sheet::*;

/// The name of each tab, with its rows as CSV. A cell that begins with `@` is a time, in seconds.
type Tabs<'a> = &'a [(&'a str, &'a str)];

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn rows(csv: &str, tag: &str, cell: fn(&str) -> String) -> String {
    let row =
        |line: &str| format!("<{tag}>{}</{tag}>", String::from_iter(line.split(',').map(cell)));
    csv.lines().map(row).collect()
}

fn xlsx(tabs: Tabs<'_>) -> Vec<u8> {
    let cell = |text: &str| match text.strip_prefix('@') {
        Some(time) => format!("<c s='1'><v>{}</v></c>", time.parse::<f64>().unwrap() / 86_400.0),
        None if text.starts_with('<') => text.to_owned(),
        None if text.parse::<f64>().is_ok() => format!("<c><v>{text}</v></c>"),
        None => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let (mut listed, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    let link = |id: &str, kind: &str, target: &str| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!("<Relationship Id='{id}' Type='{kinds}/{kind}' Target='{target}'/>")
    };
    for (id, (name, csv)) in tabs.iter().enumerate() {
        listed += &format!("<sheet name='{name}' r:id='tab{id}'/>");
        links += &link(&format!("tab{id}"), "worksheet", &format!("worksheets/{id}.xml"));
        let text =
            format!("<worksheet><sheetData>{}</sheetData></worksheet>", rows(csv, "row", cell));
        parts.push((format!("xl/worksheets/{id}.xml"), text));
    }
    let root = link("book", "officeDocument", "xl/workbook.xml");
    let styles =
        "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='20'/></cellXfs></styleSheet>";
    let shared = [
        ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
        ("xl/workbook.xml", format!("<workbook><sheets>{listed}</sheets></workbook>")),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
        ("xl/styles.xml", styles.to_owned()),
    ];
    parts.extend(shared.map(|(name, text)| (name.to_owned(), text)));
    archive(&Vec::from_iter(parts.iter().map(|(name, text)| (&**name, &**text))))
}

fn ods(tabs: Tabs<'_>) -> Vec<u8> {
    let cell = |text: &str| match text.strip_prefix('@') {
        Some(time) => format!("<table:table-cell office:time-value='PT{time}S'/>"),
        None if text.is_empty() => "<table:table-cell/>".to_owned(),
        None if text.parse::<f64>().is_ok() => format!("<table:table-cell office:value='{text}'/>"),
        None => format!("<table:table-cell office:string-value='{text}'/>"),
    };
    let table = |(name, csv): &(&str, &str)| {
        let rows = rows(csv, "table:table-row", cell);
        // As LibreOffice ends a tab whose columns have a format.
        let rest = repeated(1_048_000, 1024, "");
        format!("<table:table table:name='{name}'>{rows}{rest}</table:table>")
    };
    ods_of(&String::from_iter(tabs.iter().map(table)))
}

fn repeated(rows: u32, columns: u32, value: &str) -> String {
    format!(
        "<table:table-row table:number-rows-repeated='{rows}'><table:table-cell {value} \
         table:number-columns-repeated='{columns}'/></table:table-row>"
    )
}

fn ods_of(tables: &str) -> Vec<u8> {
    archive(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &format!("<office:spreadsheet>{tables}</office:spreadsheet>")),
    ])
}

fn open(bytes: &[u8], tab: Option<&str>) -> Reading {
    parse(bytes, Path::new(""), Options { tab, ..Options::default() })
}

#[track_caller]
fn assert_refused(bytes: &[u8], tab: Option<&str>, why: &str) {
    let message = open(bytes, tab).unwrap_err().join("\n");
    assert!(message.contains(why), "{message}");
}

#[test]
fn a_workbook_has_the_games_of_its_csv_file() {
    let typed = "Our games\n\n,Spieler,Sieger,Jahre,Minuten\n,4,2,3.9999999999999996,@5400\n\
                 ,5,1+3,3,@4350\n,4,,5,\nTotal,4,,12,@9750";
    for book in [xlsx, ods] {
        for csv in [CLEAN, typed] {
            let sheet = open(&book(&[("Games", csv)]), None).unwrap();
            assert_eq!(sheet.versions[0].games, games(CLEAN));
        }
        let evening = book(&[("Games", "\n\nplayers,minutes\n4,60\n4,@74700")]);
        assert_refused(&evening, None, "row 5: `20:45:00` under `minutes`");
    }
}

#[test]
fn a_date_and_a_formula_without_a_result_are_refused() {
    let with = |cell: &str| xlsx(&[("Games", &format!("players,winner,years\n4,{cell},3"))]);
    assert_refused(&with("<c s='1'><v>46025</v></c>"), None, "`2026-01-03` under `winner`");
    assert_refused(&with("<c s='1'><v>1e300</v></c>"), None, "under `winner`");
    assert_refused(&with("<c><f>1+1</f><v/></c>"), None, "a formula without a result");
    let winners = |cell| open(&with(cell), None).unwrap().versions[0].games[0].winners.len();
    assert_eq!(winners("<c><f>1+1</f><v>2</v></c>"), 1);
    assert_eq!(winners("<c t='str'><f>T(1)</f><v></v></c>"), 0);
}

#[test]
fn the_tab_with_the_games_is_found_or_asked_for() {
    for book in [xlsx, ods] {
        let one = book(&[("Ideas", "more heirs"), ("Games", CLEAN), ("Blank", "players,years")]);
        let sheet = open(&one, None).unwrap();
        assert_eq!(sheet.versions[0].games, games(CLEAN));
        assert_eq!(sheet.warnings, ["the games are read from `Games`, not `Ideas` and `Blank`"]);

        let two = book(&[("March", CLEAN), ("April", "players,years\n7,3")]);
        assert_refused(
            &two,
            None,
            "`March` and `April` all look like games; choose one with `--tab",
        );
        assert_eq!(open(&two, Some("march")).unwrap().versions[0].games, games(CLEAN));
        assert_refused(&two, Some("April"), "tab `April`: row 2: `7` under `players`");
        assert_refused(&two, Some("May"), "names no tab; they are `March` and `April`");
    }
    assert_refused(CLEAN.as_bytes(), Some("Games"), "a CSV file has no tabs");
}

#[test]
fn a_workbook_that_unpacks_to_something_huge_is_refused() {
    assert_refused(&archive(&[("xl/workbook.xml", &" ".repeat(33 << 20))]), None, "over 32 MiB");
    let table = |rows: &str| ods_of(&format!("<table:table table:name='a'>{rows}</table:table>"));
    let (one, long) = ("office:value='1'", format!("office:string-value='{}'", "x".repeat(9999)));
    assert_refused(&table(&repeated(1_000_000, 90, one)), None, "over 2,000,000 cells");
    let far_corner = [repeated(1, 90, one), repeated(1_000_000, 1, ""), repeated(1, 1, one)];
    assert_refused(&table(&far_corner.concat()), None, "over 2,000,000 cells");
    assert_refused(&table(&repeated(1000, 1000, &long)), None, "over 32 MiB");
    let far_right = (1..200).map(|row| format!("<c r='XFD{row}'><v>1</v></c>\n"));
    assert_refused(&xlsx(&[("a", &String::from_iter(far_right))]), None, "over 2,000,000 cells");
}

#[test]
fn a_damaged_workbook_is_refused_or_read_whole() {
    for book in [xlsx, ods] {
        let whole = book(&[("Games", CLEAN)]);
        assert_refused(&whole[..whole.len() / 2], None, "cannot be opened as a workbook");
        for place in 4..whole.len() {
            let mut damaged = whole.clone();
            damaged[place] ^= 0x55;
            if let Ok(sheet) = open(&damaged, None) {
                assert_eq!(sheet.versions[0].games, games(CLEAN), "byte {place}");
            }
        }
    }
    assert_refused(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", None, "save it as .xlsx");
}
