//! Property tests: what is printed parses to the same value, and mutated text never panics.

use std::path::Path;

use crate::input::sheet::Playtest;
use capone_engine::{PlayerCount, Seat};

use super::csv::games;
use crate::input::sheet::minutes::{self, Unit};
use crate::input::sheet::{Options, cells, parse};
use capone_engine::fuzz::{self, Fuzzer};

/// At least one of a table's seats, in order.
fn some_seats(players: PlayerCount, fuzzer: &mut Fuzzer) -> Vec<Seat> {
    let bits = 1 + fuzzer.0.below((1 << players.get()) - 1);
    players.seats().filter(|seat| bits >> seat.index() & 1 == 1).collect()
}

fn joined(seats: &[Seat], separator: &str) -> String {
    Vec::from_iter(seats.iter().map(Seat::to_string)).join(separator)
}

#[test]
fn players_years_and_fun() {
    fuzz::check(2000, |fuzzer| {
        let players = fuzzer.pick(&PlayerCount::ALL);
        let cell = format!("{players}{}", fuzzer.pick(&["", ".0", ",0", "p", " spieler"]));
        assert_eq!(cells::players(&cell), Ok(players), "{cell}");
        let _ = cells::players(&fuzzer.mutated(&cell));

        let years = fuzzer.number(1, 200) as u8;
        let cell = format!("{years}{}", fuzzer.pick(&["", ".0", " years", "j"]));
        assert_eq!(cells::years(&cell), Ok(years), "{cell}");
        assert!(cells::years(&fuzzer.mutated(&cell)).iter().all(|it| (1..=200).contains(it)));

        let fun = fuzzer.number(10, 50) as f64 / 10.0;
        let cell = format!("{fun}{}", fuzzer.pick(&["", "/5"])).replace('.', ",");
        assert_eq!(cells::fun(&cell), Ok(fun), "{cell}");
        assert!(cells::fun(&fuzzer.mutated(&cell)).iter().all(|it| (1.0..=5.0).contains(it)));
    });
}

#[test]
fn winners() {
    fuzz::check(5000, |fuzzer| {
        let players = fuzzer.pick(&PlayerCount::ALL);
        let seats = some_seats(players, fuzzer);
        let list =
            joined(&seats, fuzzer.pick(&["+", ", ", ",", " ", " & ", "/", " and ", " und "]));
        let cell = format!("{}{list}", fuzzer.pick(&["", "p", "seats ", "sitz "]));
        assert_eq!(cells::winners(&cell, players), Ok(seats), "{cell}");
        if let Ok(seats) = cells::winners(&fuzzer.mutated(&cell), players) {
            assert!(!seats.is_empty() && seats.iter().all(|seat| seat.index() < players.get()));
        }
    });
}

#[test]
fn minutes() {
    fuzz::check(5000, |fuzzer| {
        // From five hours on, a clock's notation may be a time of day.
        let total = fuzzer.number(300, 5 * 3600 - 1) as u32;
        let (hours, minutes, seconds) = (total / 3600, total / 60 % 60, total % 60);
        let (cell, unit) = fuzzer.pick(&[
            (total.to_string(), Unit::Seconds),
            ((f64::from(total) / 60.0).to_string(), Unit::Minutes),
            (format!("~{} min", f64::from(total) / 60.0).replace('.', ","), Unit::Hours),
            (format!("{}m{seconds:02}", total / 60), Unit::Minutes),
            (format!("{}:{seconds:02} min", total / 60), Unit::Minutes),
            (format!("{hours}:{minutes:02}:{seconds:02}"), Unit::Minutes),
            (format!("{hours} h {minutes} min {seconds} s"), Unit::Minutes),
        ]);
        assert_eq!(minutes::seconds(&cell, unit), Ok(total), "{cell}");
        if let Ok(seconds) = minutes::seconds(&fuzzer.mutated(&cell), unit) {
            assert!((300..=86_400).contains(&seconds));
        }
    });
}

#[test]
fn whole_sheets() {
    fuzz::check(500, |fuzzer| {
        let game = |fuzzer: &mut Fuzzer| {
            let players = fuzzer.pick(&PlayerCount::ALL);
            let years = fuzzer.number(3, 6) as u8;
            let seconds = u32::from(years) * fuzzer.number(15, 20) as u32 * 60;
            let winners = vec![Seat::ALL[fuzzer.0.below(players.get() as u32) as usize]];
            Playtest {
                winners,
                years: Some(years),
                seconds: Some(seconds),
                ..Playtest::of(players)
            }
        };
        let played = [vec![game(fuzzer)], fuzzer.list(8, game)].concat();
        let mut text = "players,winner,years,minutes\n".to_owned();
        for Playtest { players, winners, years, seconds, .. } in &played {
            let (years, minutes) = (years.unwrap(), seconds.unwrap() / 60);
            text += &format!("{players},{},{years},{minutes}\n", joined(winners, "+"));
        }
        let text = text.replace(',', fuzzer.pick(&[",", ";", "\t", "|"]));
        assert_eq!(games(&text), played, "{text}");
        let _ = parse(fuzzer.mutated(&text).as_bytes(), Path::new(""), Options::default());
    });
}
