//! The text that a card could carry.

use capone_engine::{Action, Aim, Card, CardKind, Fate, Money, Rules};

use crate::words;

/// What any card of these rules does, in whole sentences that speak to its player.
pub fn text_of_card(card: Card, rules: &Rules) -> String {
    match (card.kind(), rules.action(card)) {
        (CardKind::Illegal(business), _) => format!(
            "Stake pieces worth {} or more on a site of the {}.",
            rules.card_value(business),
            business.name().replace('_', " ")
        ),
        (CardKind::Takeover, _) => format!(
            "Stake on any site that a rival holds, as if you had that business's card.{}",
            if rules.takeover_sends_home() { " The beaten pieces go home unharmed." } else { "" }
        ),
        (CardKind::Protection, Some(action))
            if action.take + action.take_per_site == Money::ZERO =>
        {
            "Under these rules it collects nothing.".to_owned()
        }
        (_, Some(action)) => card_text(action, rules),
        (_, None) => {
            "From level 1 on, send a bodyguard from home to this business, unless it has been \
                      used this year. It pays at once, and he is safe there."
                .to_owned()
        }
    }
}

/// What an action card does, in whole sentences that speak to its player: `Pay the bank $20,000. Choose a
/// site that a rival holds. Its members go to jail, and its bodyguards to the park.`
pub(super) fn card_text(action: &Action, rules: &Rules) -> String {
    let some = |amount: Money| (amount > Money::ZERO).then_some(amount);
    let sentences = [
        some(action.cost).map(|cost| format!("Pay the bank {cost}.")),
        choice(action.aim, rules).map(|choice| format!("Choose {choice}.")),
        harm(action),
        action.send.map(|fate| sending(action.aim, fate)),
        action.shield.then(|| {
            "Until the year ends, no rival may attack that site or a member on it.".to_owned()
        }),
        some(action.gain).map(|gain| format!("Take {gain} from the bank.")),
    ];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

/// What the player chooses, if anything.
fn choice(aim: Aim, rules: &Rules) -> Option<&'static str> {
    Some(match aim {
        Aim::Rival => "a rival",
        Aim::RichestRival => "your richest rival, counting cash and investments",
        Aim::RivalMember if rules.reach_anywhere() => "a rival's member on a site or at home",
        Aim::RivalMember => "a rival's member on a site",
        Aim::RivalSite => "a site that a rival holds",
        Aim::OwnSite => "a site that you hold",
        Aim::OwnPrisoner => "one of your members in jail",
        Aim::OwnDead => "one of your members in the harbour",
        _ => return None,
    })
}

/// The money and the levels that the victims lose.
fn harm(action: &Action) -> Option<String> {
    let flat = (action.take > Money::ZERO).then(|| action.take.to_string());
    let per_site = (action.take_per_site > Money::ZERO)
        .then(|| format!("{} for each site that they hold", action.take_per_site));
    let amounts = Vec::from_iter(flat.into_iter().chain(per_site)).join(" plus ");
    let pays = action.collects().then(|| format!("pays you {amounts}, as far as their cash goes"));
    let loses = (action.demote > 0).then(|| {
        format!("loses {} without a refund", words::counted(action.demote.into(), "level"))
    });
    let harms =
        pays.into_iter().chain(loses).reduce(|pays, loses| format!("{pays}, and {loses}"))?;
    let victim = if action.aim == Aim::AllRivals { "Every rival" } else { "That rival" };
    Some(format!("{victim} {harms}."))
}

fn sending(aim: Aim, fate: Fate) -> String {
    let place = match fate {
        Fate::Home => "home",
        Fate::Away => "away until the year ends",
        Fate::Jail => "to jail",
        Fate::Harbour => "to the harbour",
    };
    match (aim, fate) {
        (Aim::OwnDead, _) => {
            "An heir takes that member's place: put the piece back in your home.".to_owned()
        }
        (Aim::OwnPrisoner, _) => "That member is free, and comes home without bail.".to_owned(),
        (Aim::OwnSite, _) => "Take all your pieces on it home, to be staked again.".to_owned(),
        (Aim::RivalSite, Fate::Home) => "All pieces on the site go home.".to_owned(),
        (Aim::RivalSite, _) => {
            format!("The members on the site go {place}, and its bodyguards to the park.")
        }
        _ => format!("That member goes {place}."),
    }
}
