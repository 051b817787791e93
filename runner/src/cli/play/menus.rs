//! A decision in short stages: a card, then its target, then the pieces.

use capone_engine::{
    Card, CardKind, Illegal, Member, Members, Move, Phase, Picks, Site, Stake, Target, View,
};
use capone_reports::story::choice::{self, at_once};
use capone_reports::story::{Names, phrase};
use capone_reports::{nouns, words};

use super::prompt::{Answer, Leave, Prompt};

/// Up to this many stakes are offered as one list. With more, members and bodyguards are asked for.
const SHORT_LIST: usize = 6;

/// A legal move of the person's choosing.
pub(super) fn decide(view: &View<'_>, prompt: &mut Prompt<'_>) -> Answer<Move> {
    let phase = view.position().phase();
    if phase != Phase::Exchange {
        prompt.show_table()?;
    }
    loop {
        let answer = match phase {
            Phase::Exchange => exchange(view, prompt),
            Phase::Play => turn(view, prompt),
            Phase::Bail => bail(view, prompt),
            Phase::Rehire => rehire(view, prompt),
            _ => invest(view, prompt),
        };
        if !matches!(answer, Err(Leave::Back)) {
            return answer;
        }
    }
}

fn checked(view: &View<'_>, mv: Move) -> Result<Move, String> {
    view.check(mv).map(|()| mv).map_err(|why| why.explain(view.rules()))
}

fn exchange(view: &View<'_>, prompt: &mut Prompt<'_>) -> Answer<Move> {
    let cards: Vec<String> = view.hand().iter().map(|card| explained(view, card)).collect();
    prompt.some_of("Which cards do you exchange?", &cards, |places| {
        checked(view, Move::Exchange(places.iter().copied().fold(Picks::NONE, Picks::with)))
    })
}

/// A card's name, and what it does under the rules in force.
fn explained(view: &View<'_>, card: Card) -> String {
    let effect = choice::effect(view.position(), view.seat(), card);
    format!("{}: {effect}", phrase::card(card, view.rules()))
}

fn turn(view: &View<'_>, prompt: &mut Prompt<'_>) -> Answer<Move> {
    let position = view.position();
    let cards: Vec<Card> = view.hand().iter().collect();
    let option = |&card: &Card| {
        let idle = if position.targets(card).is_empty() { " (no use now)" } else { "" };
        format!("{}{idle}", explained(view, card))
    };
    let card = match cards[..] {
        [only] => only,
        _ => {
            let options: Vec<String> = cards.iter().map(option).collect();
            cards[prompt.one_of("Which card do you play?", &options)?]
        }
    };
    let targets: Vec<Target> = position.targets(card).iter().collect();
    if targets.is_empty() {
        return Ok(Move::Discard(card));
    }
    let mut options: Vec<String> = targets
        .iter()
        .map(|&target| choice::aimed(view, card, target, &Names::default()))
        .collect();
    options.push(format!("discard it{}", at_once(view, Move::Discard(card))));
    let last = if position.last_card_limit_applies() {
        " It is the year's last card, so only the smallest stake is allowed."
    } else {
        ""
    };
    let heading =
        format!("What do you do with the {} card?{last}", phrase::card(card, view.rules()));
    Ok(match (card.kind(), targets.get(prompt.one_of(&heading, &options)?)) {
        (_, None) => Move::Discard(card),
        (CardKind::Legal, _) => Move::Legal(card),
        (CardKind::Illegal(_) | CardKind::Takeover, Some(&Target::Site(site))) => {
            Move::Stake { card, site, stake: stake(view, card, site, prompt)? }
        }
        (_, Some(&target)) => Move::Action { card, target },
    })
}

fn stake(view: &View<'_>, card: Card, site: Site, prompt: &mut Prompt<'_>) -> Answer<Stake> {
    let (rules, stakes) = (view.rules(), view.position().stakes(site));
    let few: Vec<Stake> = stakes.iter().take(SHORT_LIST + 1).collect();
    if few.len() <= SHORT_LIST {
        let option = |&it: &Stake| {
            let payment = at_once(view, Move::Stake { card, site, stake: it });
            format!(
                "{} ({}){payment}",
                nouns::pieces(it.members, it.bodyguards),
                rules.stake_value(it)
            )
        };
        let options: Vec<String> = few.iter().map(option).collect();
        return Ok(few[prompt.one_of("Whom do you stake?", &options)?]);
    }
    let bodyguards = stakes.most_bodyguards();
    let fit = stakes.parties().iter().fold(Members::NONE, |all, &party| all | party);
    let option = |one| format!("{} ({})", nouns::member(one), rules.member_value(one));
    let most = match rules.max_members() {
        limit if usize::from(limit) < fit.len() => format!(" At most {limit} may go."),
        _ => String::new(),
    };
    let reward = match at_once(view, Move::Stake { card, site, stake: few[0] }) {
        payment if payment.is_empty() => payment,
        payment => format!(
            " You could stake {}{payment}.",
            nouns::pieces(few[0].members, few[0].bodyguards)
        ),
    };
    let heading = format!(
        "Which members do you stake?{most} You need at least {}, and can add {} worth {} each.{reward}",
        stakes.minimum(),
        words::counted(bodyguards.into(), "bodyguard"),
        rules.bodyguard_value()
    );
    let with_all =
        |members| view.check(Move::Stake { card, site, stake: Stake { members, bodyguards } });
    let members = match fit {
        Members::NONE => Members::NONE,
        _ => choose_members(prompt, &heading, fit, option, with_all)?,
    };
    let fewest = stakes.bodyguards_needed(members).unwrap_or(bodyguards);
    if fewest == bodyguards {
        return Ok(Stake { members, bodyguards });
    }
    let count = prompt.number("How many bodyguards", fewest.into()..=bodyguards.into())?;
    Ok(Stake { members, bodyguards: count as u8 })
}

fn choose_members(
    prompt: &mut Prompt<'_>,
    heading: &str,
    among: Members,
    option: impl Fn(Member) -> String,
    check: impl Fn(Members) -> Result<(), Illegal>,
) -> Answer<Members> {
    let all: Vec<Member> = among.iter().collect();
    prompt.some_of(heading, &Vec::from_iter(among.iter().map(option)), |places| {
        let members = places.iter().map(|&place| all[place]).collect();
        check(members).map(|()| members).map_err(|why| match why {
            Illegal::TooLow(..) => format!("even with every bodyguard {why}"),
            _ => why.to_string(),
        })
    })
}

fn bail(view: &View<'_>, prompt: &mut Prompt<'_>) -> Answer<Move> {
    let (position, family) = (view.position(), view.position().family(view.seat()));
    let option = |one| {
        let (block, bail) =
            (family.block(one).unwrap_or_default(), position.bail(Members::only(one)));
        format!("{}, in block {block}: {bail}", nouns::member(one))
    };
    let heading = format!("For whom do you pay bail? You have {}.", family.cash());
    let check = |members| view.check(Move::Bail(members));
    choose_members(prompt, &heading, family.prisoners(), option, check).map(Move::Bail)
}

fn rehire(view: &View<'_>, prompt: &mut Prompt<'_>) -> Answer<Move> {
    let parked = view.position().family(view.seat()).bodyguards_parked();
    prompt.say(format_args!(
        "\nYou have {} in the park. Each costs {} to keep, and the rest leave for good.",
        words::counted(parked.into(), "bodyguard"),
        view.rules().rehire_price()
    ))?;
    let count =
        prompt.number("How many do you rehire", 0..=view.position().rehire_limit().into())?;
    Ok(Move::Rehire(count as u8))
}

fn invest(view: &View<'_>, prompt: &mut Prompt<'_>) -> Answer<Move> {
    let (rules, family) = (view.rules(), view.position().family(view.seat()));
    prompt.say(format_args!(
        "\nYou have {} and level {}. A level costs {}; a number below 0 sells them for {} each.",
        family.cash(),
        family.level(),
        rules.invest_price(),
        rules.invest_refund()
    ))?;
    let (fewest, most) = view.position().investments().into_inner();
    let levels = prompt.number("How many levels do you buy", fewest.into()..=most.into())?;
    Ok(Move::Invest(levels as i8))
}
