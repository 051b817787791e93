//! The form of the rules. A part that is marked as a slot is drawn again as the designer types.

use capone_engine::{Item, ItemKind, Key, PlayerCount, Settings, Source, Value};
use capone_reports::rulebook::{self, labels};
use capone_reports::{kit, words};
use maud::{Markup, html};

use super::control;
use super::draft::{Draft, Entry, Group};
use super::outcome::Outcome;

/// Each kind of item, with its heading and what it is.
const ADDITIONS: [(ItemKind, &str, &str); 3] = [
    (ItemKind::Card, "Cards of your own", "An action card that is shuffled into the deck."),
    (
        ItemKind::HouseRule,
        "House rules",
        "When something happens to a family, the bank pays it or charges it.",
    ),
    (
        ItemKind::Family,
        "Named families",
        "Each game draws them by lot. A house rule that holds for one of them is its power.",
    ),
];

pub(super) struct Form<'a> {
    pub(super) draft: &'a Draft,
    pub(super) outcome: &'a Outcome,
}

impl Form<'_> {
    pub(super) fn chapters(&self) -> Markup {
        let printed = &self.draft.0[0];
        html! {
            @for (kind, heading, about) in ADDITIONS {
                section.sheet {
                    div.buttons.heading { h2 { (heading) } button id={ "add-" (kind.section()) } type="button" data-do={ "add/" (kind.section()) } { "Add a " (kind.noun()) } }
                    p.small { (about) }
                    @for group in self.draft.0.iter().filter(|it| it.kind == Some(kind)) { (self.item(group, kind)) }
                }
            }
            section.sheet {
                h2 { "The printed rules" }
                p.small { "A value that is marked as assumed is a guess, since no source gives it. If you own the box, correct it. The small menu beside a value gives one player count a value of its own." }
                @for (place, (heading, keys)) in labels::chapters().into_iter().enumerate() {
                    @let entries = || printed.entries.iter().filter(|it| keys.contains(&it.key));
                    @let changed = entries().filter(|it| self.is_changed(it)).count() as u64;
                    @let has_fault = entries().any(|it| self.fault(&printed.field(it.key, it.players)).is_some());
                    details.chapter id={ "chapter-" (place) } open[has_fault] {
                        summary {
                            (heading) " "
                            span id={ "changed-" (place) } data-slot {
                                @if changed > 0 { span.state { (changed) " changed" } }
                                @if has_fault { span.state.bad { "mistake" } }
                            }
                        }
                        @for &key in &keys { (self.row(printed, key)) }
                    }
                }
            }
        }
    }

    fn fault(&self, field: &str) -> Option<&String> {
        self.outcome.faults.get(field)
    }

    fn is_changed(&self, entry: &Entry) -> bool {
        entry.players.is_some() || self.outcome.changes.contains_key(entry.key.name)
    }

    fn item(&self, group: &Group, kind: ItemKind) -> Markup {
        let (id, name) = (&group.id, group.name_field());
        html! {
            div.item {
                input type="hidden" name="items" value=(id);
                input type="hidden" name={ (id) "/kind" } value=(kind.section());
                @if let Some(item) = group.opened_as { input type="hidden" name={ (id) "/opened" } value=(item.name); }
                div {
                    div.rule {
                        label for=(name) { "Name" }
                        input.item-name id=(name) name=(name) value=(group.name) maxlength="40" autocomplete="off";
                        button.quiet type="button" data-do={ "drop/" (id) } { "Remove" }
                        (self.remark(&name, html! {}))
                    }
                    @for key in kind.keys() { (self.row(group, key)) }
                }
                div.text id={ "text/" (id) } data-slot { (self.text(group.item().ok().flatten())) }
            }
        }
    }

    /// What an item would say in print.
    fn text(&self, item: Option<Item>) -> Markup {
        let Some((item, rules)) = item.zip(self.outcome.rules.as_ref()) else {
            return html! { p.small { "Its text shows when the rules have no mistake." } };
        };
        let card = rules.iter().find_map(|rules| Some((rules.card_named(item.name).ok()?, rules)));
        let settings = Vec::from_iter(rules.iter().map(|it| it.settings().clone()));
        let standard = PlayerCount::ALL.map(Settings::standard);
        match card.filter(|_| item.kind == ItemKind::Card) {
            Some((card, rules)) => kit::card(card, rules, ""),
            None => {
                html! { @for sentence in rulebook::sentences_about(item.keys()[0].name, &standard, &settings) { p { (sentence) } } }
            }
        }
    }

    /// A key's field for all player counts, and any for one.
    fn row(&self, group: &Group, key: &'static Key) -> Markup {
        let families = self.draft.0.iter().filter(|it| it.kind == Some(ItemKind::Family));
        let families =
            Vec::from_iter(families.filter_map(|it| Some((it.item().ok()??.name, it.handle()))));
        let entries = Vec::from_iter(group.entries.iter().filter(|it| it.key == key));
        let free = PlayerCount::ALL
            .into_iter()
            .filter(|&it| entries.iter().all(|entry| entry.players != Some(it)));
        let (label, is_printed) = (labels::label(key), group.kind.is_none());
        html! {
            @for entry in &entries {
                @let field = group.field(key, entry.players);
                div.rule.by-count[entry.players.is_some()] {
                    label for=(field) {
                        @match entry.players { Some(players) => { "With " (players) " players" } None => (label) }
                        @if entry.players.is_none() && key.source == Source::Assumed { " " span.state.assumed { "assumed" } }
                    }
                    (control::draw(&field, key, &entry.typed, &families))
                    @if entry.players.is_some() {
                        button.quiet type="button" data-do={ "join/" (field) } { "Remove" }
                    } @else {
                        select.quiet data-do aria-label={ (label) ": a value for one player count" } title="A value for one player count" {
                            option value="" { "3–6 players" }
                            @for players in free.clone() { option value={ "split/" (group.field(key, Some(players))) } { "Another value with " (players) " players" } }
                        }
                    }
                    (self.remark(&field, html! {
                        @if entry.players.is_none() {
                            @if is_printed && self.is_changed(entry) { span.state { "changed" } " It was: " (usual(key)) ". " }
                            (help(key))
                        }
                    }))
                }
            }
        }
    }

    /// What stands below a field: its fault, or else `otherwise`.
    fn remark(&self, field: &str, otherwise: Markup) -> Markup {
        html! {
            p.remark.small id={ "remark/" (field) } data-slot {
                @if let Some(why) = self.fault(field) { span.why role="alert" { (why) } } @else { (otherwise) }
            }
        }
    }
}

/// A key's standard value in words.
fn usual(key: &Key) -> String {
    match key.plain_standard() {
        choice @ (Value::Flag(_) | Value::Word(_)) => labels::choice(key, &choice),
        _ => words::rule(&PlayerCount::ALL.map(Settings::standard), |at| at.get(key).clone())
            .replace('_', " "),
    }
}

fn help(key: &Key) -> String {
    let exception = key.exception().map(|(players, value)| {
        format!(" The printed game has {value} with {players} players, but a change here holds for them too.")
    });
    labels::reworded(key.help.trim_end_matches('.')) + &exception.unwrap_or_default()
}
