//! The whole game in a page, for somebody who has never played it. Every figure and every choice
//! comes from the rules in force.

use capone_engine::{Key, Money, Rules};

use super::wording;
use crate::words::{self, capitalised};

/// A heading, and the paragraphs under it.
pub struct Chapter {
    /// What it is about.
    pub heading: &'static str,
    /// Whole sentences.
    pub paragraphs: Vec<String>,
}

/// How to play by these rules. What a designer has added, such as a house rule, is not among it:
/// [`changes_to_standard`](super::changes_to_standard) has that.
pub fn chapters(rules: &Rules) -> Vec<Chapter> {
    let chapter = |heading, paragraphs: &[String]| Chapter {
        heading,
        paragraphs: Vec::from_iter(paragraphs.iter().map(|it| it.trim().to_owned())),
    };
    vec![
        chapter("The goal", &goal(rules)),
        chapter("A year", &year(rules)),
        chapter("Stakes", &stakes(rules)),
        chapter("The year's end", &years_end(rules)),
    ]
}

/// The rule that a key sets, as a sentence with a space after it.
fn said(name: &str, rules: &Rules) -> String {
    let key = Key::find(name).expect("the primer names only keys that exist");
    let rule = wording::rule(key, rules.settings().get(key)).expect("every key has a wording");
    format!("{}. ", capitalised(&rule))
}

/// The same, if the rule is in force.
fn said_if(is_in_force: bool, name: &str, rules: &Rules) -> String {
    if is_in_force { said(name, rules) } else { String::new() }
}

fn goal(rules: &Rules) -> [String; 2] {
    let at_the_goal = format!("a family has reached level {} at a year's end", rules.goal());
    let end = match rules.after_years() {
        Some(last) => format!("The game ends after year {last}, or sooner if {at_the_goal}."),
        None => format!("The game ends when {at_the_goal}."),
    };
    [
        format!(
            "You lead a mafia family. Put its members into illegal businesses, keep them alive until the \
             year ends, and invest what they earn. Each level of investment costs {}.",
            rules.invest_price()
        ),
        format!("{end} The highest level wins. {}", said("end.tie_breaks", rules)),
    ]
}

fn year(rules: &Rules) -> [String; 3] {
    let exchange = match rules.max_exchange() {
        0 => String::new(),
        most if most < rules.hand_size() => {
            format!(" Once, you may exchange up to {most} of them for new ones.")
        }
        _ => " Once, you may exchange any of them for new ones.".to_owned(),
    };
    [
        format!("You are dealt {}.{exchange}", words::counted(rules.hand_size().into(), "card")),
        "Then everybody plays one card a turn, until all hands are empty. You may always discard a card \
         instead of using it. "
            .to_owned()
            + &said("setup.discard_face_up", rules),
        said("setup.start_player", rules) + &said("setup.turn_order", rules),
    ]
}

fn stakes(rules: &Rules) -> [String; 4] {
    let last_card = match rules.last_card_limit() {
        true => {
            " The year's very last card allows only the smallest stake: exactly the card's value in \
             bodyguards, or else your cheapest member who reaches it."
        }
        false => "",
    };
    [
        "With the card of an illegal business you stake pieces from your home on one of its sites: any \
         mix of members and bodyguards that is worth at least the card's value. They stay there until \
         the year ends. A later card can add more."
            .to_owned(),
        format!(
            "You can take a rival's site by beating its value by {} or more. The beaten members go to \
             the harbour, which means that they are dead, and the beaten bodyguards go to the park.",
            rules.takeover_margin()
        ),
        "The Don shares a site with no other member, and the Mama with one at most. Bodyguards go with \
         anybody. "
            .to_owned()
            + &said_if(rules.max_members() < 8, "illegal.max_members", rules),
        format!("So an early stake risks being outbid, and a large one is safer.{last_card}"),
    ]
}

fn years_end(rules: &Rules) -> [String; 4] {
    let earners = match rules.bodyguard_earnings() {
        Money::ZERO => {
            "Each member on a site earns what he or she is worth, and bodyguards earn nothing."
        }
        _ => "Each piece on a site earns what it is worth.",
    };
    [
        format!(
            "{earners} Pieces that stayed at home earn nothing. Then the pieces on the sites go home. {}{}{}",
            said_if(rules.grant() > Money::ZERO, "catch_up.grant", rules),
            said_if(rules.tax() > Money::ZERO, "catch_up.tax", rules),
            said_if(!rules.heirs().is_empty(), "family.heirs", rules),
        ),
        format!(
            "A prisoner enters jail in block {}, moves down one block each year, and goes home from block 1. \
             You may free one sooner, for {} times the number of the block.",
            rules.sentence(),
            rules.bail_per_block()
        ),
        format!(
            "You may rehire bodyguards from the park for {} each. The others leave for good.",
            rules.rehire_price()
        ),
        format!(
            "Last, you buy levels, or sell them for {} each. {}",
            rules.invest_refund(),
            said_if(rules.max_steps() < rules.goal(), "invest.max_steps", rules)
        ),
    ]
}

/// What a legal business pays at each level, as a sentence.
pub fn legal_income(rules: &Rules) -> String {
    said("legal.income", rules).trim_end().to_owned()
}
