//! The control of each kind of key: how it shows a value, and how what was typed into it is read.

use capone_engine::names::text_of;
use capone_engine::{Business, Key, Kind, Member, Only, Rounds, Seat, TieBreak, Value, ValueError};
use capone_reports::rulebook::labels;
use capone_reports::{nouns, words};
use maud::{Markup, html};
use serde_json::Value as Json;

/// What a control holds for a value: one text, or one for each box or menu.
pub(super) fn typed(value: &Value) -> Vec<String> {
    match (value, value.to_json()) {
        (Value::Money(amount), _) => vec![amount.to_string()],
        (Value::MoneyList(all), _) if all.is_empty() => vec![String::new()],
        (Value::MoneyList(_), _) => vec![words::rule_value(value)],
        (Value::CountsBySeat(all), _) => {
            vec![Vec::from_iter(all.iter().map(u8::to_string)).join(", ")]
        }
        (Value::MembersBySeat(all), _) => all
            .iter()
            .zip(1..)
            .flat_map(|(members, seat)| members.iter().map(move |it| format!("{seat}:{it}")))
            .collect(),
        (Value::Unset, _) => vec![String::new()],
        (_, Json::Array(entries)) => entries.iter().map(text_of).collect(),
        (_, one) => vec![text_of(&one)],
    }
}

/// The value in a control, read as a rules file's would be.
pub(super) fn read(key: &Key, typed: &[String]) -> Result<Value, ValueError> {
    let chosen = || typed.iter().filter(|it| !it.is_empty()).map(String::as_str);
    key.read(&match key.kind {
        Kind::Members | Kind::Businesses | Kind::Rounds | Kind::TieBreaks => chosen().collect(),
        Kind::MembersBySeat => {
            let of_seat = |seat: Seat| {
                Json::from_iter(chosen().filter_map(|it| it.strip_prefix(&format!("{seat}:"))))
            };
            let mut seats = Vec::from(Seat::ALL.map(of_seat));
            while seats.pop_if(|last| last.as_array().is_some_and(Vec::is_empty)).is_some() {}
            seats.into()
        }
        // The form writes one amount as `$10,000`, so in a list only a comma with a space separates.
        Kind::MoneyList { .. } if chosen().any(|it| it.contains(", ") || it.contains('$')) => {
            chosen().flat_map(|it| it.split(", ").flat_map(|it| it.split(",$"))).collect()
        }
        _ => chosen().next().unwrap_or_default().into(),
    })
}

/// The control of a field. `families` has the name and the handle of each that a house rule can be for.
pub(super) fn draw(
    field: &str,
    key: &Key,
    typed: &[String],
    families: &[(&str, String)],
) -> Markup {
    let first = typed.first().map_or("", String::as_str);
    let is_on = |value: &str| typed.iter().any(|it| it == value);
    let boxes = |options: Vec<(String, String)>| {
        html! { @for (value, label) in options { label { input type="checkbox" name=(field) value=(value) checked[is_on(&value)]; (label) } } }
    };
    let members = |prefix: String| {
        Member::ALL.map(|it| (format!("{prefix}{it}"), nouns::member(it))).to_vec()
    };
    let menu = |values: Vec<Value>| {
        let sent = |value: String| {
            families
                .iter()
                .find(|it| it.0 == value && key.kind == Kind::Only)
                .map_or(value, |it| it.1.clone())
        };
        html! {
            select id=(field) name=(field) {
                @for value in values { option value=(sent(value.to_string())) selected[is_on(&value.to_string())] { (words::capitalised(&labels::choice(key, &value))) } }
            }
        }
    };
    // A list in which nothing is chosen would otherwise send nothing.
    let list = |content: Markup| html! { div.boxes id=(field) role="group" aria-label=(labels::label(key)) { input type="hidden" name=(field) value=""; (content) } };
    match key.kind {
        Kind::Count { least, most } => {
            html! { input id=(field) name=(field) type="number" min=(least) max=(most) value=(first); }
        }
        Kind::Flag | Kind::Switch => menu(vec![Value::Flag(true), Value::Flag(false)]),
        Kind::Word(all) => menu(all.iter().map(|word| Value::Word(word)).collect()),
        Kind::Only => {
            let names =
                Only::WORDS.into_iter().chain(families.iter().map(|it| it.0)).chain([first]);
            let names = words::groups(names, |name| *name)
                .into_iter()
                .map(|it| Value::Only(it.0.to_owned()));
            // It follows the families' names as they are typed.
            html! { div id={ "families/" (field) } data-slot { (menu(names.collect())) } }
        }
        Kind::Members => list(boxes(members(String::new()))),
        Kind::Businesses => list(boxes(
            Business::ALL.map(|it| (it.to_string(), it.name().replace('_', " "))).to_vec(),
        )),
        Kind::Rounds => {
            list(boxes((1..=Rounds::LAST).map(|it| (it.to_string(), it.to_string())).collect()))
        }
        Kind::MembersBySeat => list(
            html! { @for seat in Seat::ALL { div.boxes { b { "Seat " (seat) } (boxes(members(format!("{seat}:")))) } } },
        ),
        Kind::TieBreaks => {
            let chosen = Vec::from_iter(typed.iter().filter(|it| !it.is_empty()));
            list(html! {
                @for place in 0..(chosen.len() + 1).max(3) {
                    select name=(field) aria-label={ "Tie-break " (place + 1) } {
                        option value="" { "Then nothing" }
                        @for one in TieBreak::ALL {
                            option value=(one) selected[chosen.get(place).is_some_and(|it| *it == one.name())] { (words::capitalised(labels::tie_break(one))) }
                        }
                    }
                }
            })
        }
        Kind::Money { .. } => {
            html! { input id=(field) name=(field) value=(first) autocomplete="off"; }
        }
        Kind::MoneyList { .. } => {
            html! { input id=(field) name=(field) value=(first) placeholder="as 10k, 0, 5k" autocomplete="off"; }
        }
        Kind::CountsBySeat { .. } => {
            html! { input id=(field) name=(field) value=(first) placeholder="as 0, 2, 1" autocomplete="off"; }
        }
    }
}
