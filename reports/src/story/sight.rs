//! The table as text, for a person who is to move. All of it is public.

use capone_engine::{Family, Members, Position, Seat};

use super::names::Names;
use super::{levers, phrase};
use crate::export::terminal;
use crate::report::Overview;
use crate::{nouns, words};

/// The families and the held sites, as the person in seat `you` reads them.
pub fn table(position: &Position<'_>, you: Seat) -> String {
    let rules = position.rules();
    let name = |seat: Seat| if seat == you { format!("{seat} (you)") } else { seat.to_string() };
    let of_years = rules.after_years().map(|last| format!(" of {last}")).unwrap_or_default();
    let title = format!("Year {}{of_years}; the goal is level {}", position.year(), rules.goal());
    let mut families =
        Overview::new(title, ["seat", "level", "cash", "sites pay", "cards", "at home"]);
    let mut absent = String::new();
    for seat in rules.players().seats() {
        let family = position.family(seat);
        families.rows.push(vec![
            nouns::with_family(&name(seat), seat, position),
            family.level().to_string(),
            family.cash().to_string(),
            position.income(seat).to_string(),
            family.cards().to_string(),
            format!(
                "worth {}: {}, {}",
                rules.pieces_value(family.home(), family.bodyguards_home()),
                words::counted(family.home().len() as u64, "member"),
                words::counted(family.bodyguards_home().into(), "bodyguard")
            ),
        ]);
        absent.extend(
            absences(family).map(|list| terminal::wrapped(&list, &format!(" Seat {seat}: "))),
        );
    }
    let mut board = Overview::new("The board", ["site", "seat", "value", "pieces"]);
    for site in position.held_sites().iter() {
        let holding = position.holding(site);
        let shield = if position.shielded_sites().contains(site) { " (shield)" } else { "" };
        board.rows.push(vec![
            phrase::site(site) + shield,
            holding.owner().map(name).unwrap_or_default(),
            position.site_value(site).to_string(),
            phrase::pieces(holding.members(), holding.bodyguards()),
        ]);
    }
    let board = if board.rows.is_empty() {
        "Every site is empty.\n".to_owned()
    } else {
        terminal::overview(&board)
    };
    let order = levers::order(position, &Names::default())
        .map(|it| terminal::wrapped(&it, " "))
        .unwrap_or_default();
    format!("{}{absent}{order}{board}", terminal::overview(&families))
}

/// A family's pieces that are neither at home nor on a business, if there are any.
fn absences(family: &Family) -> Option<String> {
    let places = [
        (family.away(), 0, "away"),
        (family.prisoners(), 0, "in jail"),
        (family.harbour(), 0, "in the harbour"),
        (Members::NONE, family.bodyguards_parked(), "in the park"),
    ];
    let used = places
        .into_iter()
        .filter(|(members, bodyguards, _)| !members.is_empty() || *bodyguards > 0);
    let each = used.map(|(members, bodyguards, place)| {
        format!("{} {place}", phrase::pieces(members, bodyguards))
    });
    each.reduce(|all, one| format!("{all}; {one}"))
}
