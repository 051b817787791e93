//! The kit for playtesting at a real table: the changed rules, cards to cut out, a sheet for each named
//! family, and a form for the results.

use capone_engine::{
    Card, ItemKind, Key, Member, NamedFamily, Only, PlayerCount, Rules, Settings, Value,
};
use maud::{Markup, html};

use crate::markup::document;
use crate::words::{self, capitalised};
use crate::{board, nouns, rulebook};

/// The style sheet of a [`card`].
pub const CARD_STYLE: &str = include_str!("card.css");

/// The rows of the form, which fill its sheet.
const GAMES_ON_THE_FORM: usize = 16;

/// What a kit is made from.
pub struct Kit<'a> {
    /// What the form's column `rules` calls these rules.
    pub name: &'a str,
    /// At each player count.
    pub rules: &'a [Rules],
    /// The headings of the form, as a playtest sheet has them.
    pub columns: &'a [&'a str],
}

/// A card at its real size. `note` stands at its foot.
pub fn card(card: Card, rules: &Rules, note: &str) -> Markup {
    let (name, text) =
        (capitalised(&nouns::card(card, rules)), rulebook::text_of_card(card, rules));
    html! {
        div.cut-out.wordy[text.len() + 3 * name.len() > 280] data-art=(board::art::of_card(card)) {
            h3 { (name) } p { (text) } small { (note) }
        }
    }
}

impl Kit<'_> {
    /// The kit as one HTML file, each part on sheets of A4 of its own.
    pub fn page(&self) -> String {
        let settings = Vec::from_iter(self.rules.iter().map(|it| it.settings().clone()));
        let changes = rulebook::changes_to_standard(&settings);
        let families = self
            .rules
            .iter()
            .flat_map(|rules| rules.named_families().iter().map(move |it| (it, rules)));
        let (cards, title) = (self.cards(), format!("Playtest kit: {}", self.name));
        let body = html! {
            section #changes {
                p.brand { "Capone" }
                h1 { (title) }
                p.small.on-screen { "Print this page on A4 at 100%, so that any cards come out at 63 by 88 mm." }
                @if changes.is_empty() { p { "These are the printed rules." } } @else {
                    p { "Play by the printed rules, with these changes:" }
                    ol { @for change in &changes { li { (change) } } }
                }
            }
            @if !cards.is_empty() {
                section #cards { h2 { "Cards to cut out" } div.cards { @for card in cards { (card) } } }
            }
            @for (_, each) in words::groups(families, |(family, _)| family.name) { (self.family_sheet(&each)) }
            (self.form())
        };
        let style = [&board::art::style(), CARD_STYLE, include_str!("kit.css")].concat();
        document(&title, &style, "", body)
    }

    /// Every copy that any player count needs, and that the box lacks. One that is not for all counts says for which.
    fn cards(&self) -> Vec<Markup> {
        let copies = self.rules.iter().flat_map(|rules| {
            let in_the_box = *Rules::standard(rules.players()).deck();
            let lacking = move |card| in_the_box[card]..rules.deck()[card];
            rules.cards().flat_map(move |card| lacking(card).map(move |copy| (card, rules, copy)))
        });
        let mut alike = words::groups(copies, |&(card, rules, copy)| {
            (rules.card_name(card), rulebook::text_of_card(card, rules), copy)
        });
        alike.sort_by(|a, b| a.0.cmp(&b.0));
        let draw = |(_, uses): (_, Vec<(Card, &Rules, u8)>)| {
            card(
                uses[0].0,
                uses[0].1,
                &self.only_with(uses.iter().map(|it| it.1.players()).collect()),
            )
        };
        alike.into_iter().map(draw).collect()
    }

    /// `With 5 and 6 players`, or nothing if these are all counts.
    fn only_with(&self, counts: Vec<PlayerCount>) -> String {
        if counts.len() == self.rules.len() {
            String::new()
        } else {
            format!("With {} players", words::list(counts))
        }
    }

    /// One family, under the rules of each player count that has it.
    fn family_sheet(&self, each: &[(&NamedFamily, &Rules)]) -> Markup {
        let name = each[0].0.name;
        let settings = Vec::from_iter(each.iter().map(|it| it.1.settings().clone()));
        let value =
            |at: &Settings, key: &str| at.get(Key::find(key).expect("the key exists")).clone();
        let own = |at: &Settings, field: &str| {
            value(at, &format!("{}.{name}.{field}", ItemKind::Family.section()))
        };
        let total = |key, field| {
            words::rule(&settings, |at| match (value(at, key), own(at, field)) {
                (Value::Money(usual), Value::Money(extra)) => Value::Money(usual + extra),
                (Value::Count(usual), Value::Count(extra)) => Value::Count(usual + extra),
                (usual, _) => usual,
            })
        };
        let lacks = |at: &Settings, member| {
            [value(at, "family.without"), own(at, "without")]
                .iter()
                .any(|it| matches!(it, Value::Members(all) if all.contains(member)))
        };
        let worth = |member: Member| {
            words::rule(&settings, |at| {
                if lacks(at, member) {
                    Value::Unset
                } else {
                    value(at, &format!("family.{member}"))
                }
            })
        };
        let powers = each.iter().flat_map(|(_, rules)| {
            let is_its_own = |only| matches!(only, Only::Family(id) if rules.named_families()[id.index()].name == name);
            rules.house_rules().iter().filter(move |rule| is_its_own(rule.only)).map(|rule| rule.name)
        });
        let standard = Vec::from_iter(settings.iter().map(|it| Settings::standard(it.players())));
        let powers = words::groups(powers, |rule| *rule).into_iter().flat_map(|(rule, _)| {
            rulebook::sentences_about(&format!("house.{rule}.when"), &standard, &settings)
        });
        html! {
            section.family-sheet {
                h2 { (capitalised(&nouns::family(name))) }
                p.small { (self.only_with(settings.iter().map(Settings::players).collect())) }
                @for power in powers { p { b { (power) } } }
                table {
                    tr { th { "Start cash" } td colspan="2" { (total("setup.start_cash", "cash")) } }
                    tr { th { "Start level" } td colspan="2" { (words::rule(&settings, |at| own(at, "level"))) } }
                    tr { th data-art="bodyguard" { "Bodyguards" } td colspan="2" { (total("bodyguards.count", "bodyguards")) } }
                    tr { th { "Member" } th { "Worth" } th { "Fate" } }
                    @for member in Member::ALL.into_iter().filter(|&it| !settings.iter().all(|at| lacks(at, it))) {
                        tr { th data-art=(member.name()) { (capitalised(&nouns::member(member))) } td { (worth(member)) } td {} }
                    }
                }
                p.small { "What the changed rules give to a seat, or take from it, comes on top." }
            }
        }
    }

    fn form(&self) -> Markup {
        html! {
            section #form {
                h2 { "Playtest form" }
                p.small {
                    "One game a row. The winner is a seat: seat 1 opens the first year, and the others follow \
                     clockwise. Write a shared win as 1+3, and the fun from 1 to 5. Then type the rows under the \
                     same headings into a spreadsheet beside the rules file, for "
                    code { "capone playtests" } "."
                }
                table {
                    tr { @for column in self.columns { th { (column) } } th { "notes" } }
                    @for _ in 0..GAMES_ON_THE_FORM {
                        tr { @for &column in self.columns { td { @if column == "rules" { (self.name) } } } td {} }
                    }
                }
            }
        }
    }
}
