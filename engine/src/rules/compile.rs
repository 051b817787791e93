//! Checking settings as a whole, and turning them into the tables that play reads.

use std::array::from_fn;

use super::{Rules, RulesError, Settings, StartPlayer, Value};
use crate::position::Company;
use crate::{Business, Card, CardCounts, CardKind, Member, Members, Money, Pile, Site, Sites};

impl Rules {
    /// Checks what no single key can: the refund against the price, and the deck against the deal.
    #[doc(hidden)]
    pub fn new(settings: Settings) -> Result<Self, RulesError> {
        let rules = Self::compile(settings);
        let players = rules.players;
        if rules.invest_refund > rules.invest_price {
            return Err(RulesError(format!(
                "with {players} players `invest.refund` ({}) is above `invest.price` ({}); lower the \
                 refund to the price or less",
                rules.invest_refund, rules.invest_price
            )));
        }
        if rules.deck.total() < rules.turns_a_year().into() {
            return Err(RulesError(format!(
                "with {players} players the deck has {} cards, but the deal needs {} ({} each); lower \
                 `setup.hand_size`, or add cards",
                rules.deck.total(),
                rules.turns_a_year(),
                rules.hand_size
            )));
        }
        Ok(rules)
    }

    pub(super) fn compile(set: Settings) -> Self {
        let member_values = Member::ALL.map(|member| set.money(&format!("family.{member}")));
        let members_value: [Money; 256] =
            from_fn(|bits| Members(bits as u8).iter().map(|one| member_values[one.index()]).sum());
        let value_of = |party: Members| members_value[usize::from(party.0)];
        let best_party = Company::ALL.map(|company| {
            from_fn(|home| {
                let parties = company.parties(Members(home as u8)).iter().copied();
                parties.max_by_key(|&party| value_of(party)).unwrap_or_default()
            })
        });
        let card_values = Business::ALL.map(|one| set.money(&format!("illegal.card_value.{one}")));
        let card_value_at = from_fn(|index| card_values[Site::ALL[index % 30].business().index()]);
        let bodyguard_value = set.money("bodyguards.value");
        let sites_of = Business::ALL.map(|business| sites(&set, business));
        let deck = deck(&set, &sites_of);
        let (bonus, income) = (set.amounts("setup.seat_bonus"), set.amounts("legal.income"));
        let start_player = set.named("setup.start_player").to_string().parse::<StartPlayer>();
        Self {
            players: set.players(),
            start_cash: from_fn(|seat| {
                set.money("setup.start_cash") + bonus.get(seat).copied().unwrap_or_default()
            }),
            hand_size: set.count("setup.hand_size"),
            max_exchange: set.count("setup.max_exchange"),
            start_player: start_player.expect("the key's words are the enum's names"),
            discard_face_up: set.flag("setup.discard_face_up"),
            max_years: set.count("setup.max_years"),
            members_value,
            best_party,
            best_value: best_party.map(|by_home| by_home.map(value_of)),
            bodyguards: set.count("bodyguards.count"),
            bodyguard_value,
            bodyguard_reciprocal: (1u64 << 40).div_ceil(bodyguard_value.thousands().into()),
            bodyguard_earnings: bodyguard_value * set.flag("bodyguards.earn").into(),
            rehire_price: set.money("bodyguards.rehire_price"),
            card_value_at,
            exact_bodyguards: card_value_at.map(|value: Money| {
                (1..=15).find(|&count| bodyguard_value * count == value).unwrap_or(u8::MAX)
            }),
            reaching: card_value_at.map(|least| {
                Members::ALL.iter().filter(|one| member_values[one.index()] >= least).collect()
            }),
            lowest: from_fn(|bits| {
                let (members, value) =
                    (Members(bits as u8).iter(), |one: Member| member_values[one.index()]);
                let lowest = members.clone().map(value).min();
                members.filter(|&one| Some(value(one)) == lowest).collect()
            }),
            sites_of,
            sites: sites_of.iter().fold(Sites::NONE, |all, &sites| all | sites),
            sites_per_business: set.count("illegal.sites_per_business"),
            takeover_margin: set.money("illegal.takeover_margin"),
            last_card_limit: set.flag("illegal.last_card_limit"),
            legal_income: from_fn(|level| match level {
                0 => Money::ZERO,
                _ => income[level.min(income.len()) - 1],
            }),
            invest_price: set.money("invest.price"),
            invest_refund: set.money("invest.refund"),
            goal: set.count("invest.goal"),
            reach_anywhere: set.is("actions.reach", "anywhere"),
            sentence: set.count("actions.fbi.sentence"),
            bail_per_block: set.money("actions.fbi.bail_per_block"),
            all_pay_protection: set.is("actions.protection.payers", "all"),
            protection_per_site: set.money("actions.protection.per_site"),
            protection_flat: set.money("actions.protection.flat"),
            takeover_sends_home: set.is("actions.takeover.victims", "home"),
            offer_clears_site: set.is("actions.offer.victims", "site"),
            deck,
            pile: Pile::new(&deck),
            settings: set,
        }
    }
}

fn sites(set: &Settings, business: Business) -> Sites {
    match set.named("illegal.closed") {
        Value::Businesses(closed) if closed.contains(&business) => Sites::NONE,
        _ => (0..set.count("illegal.sites_per_business")).map(|n| Site::of(business, n)).collect(),
    }
}

fn deck(set: &Settings, sites_of: &[Sites; 10]) -> CardCounts {
    let mut deck = CardCounts::default();
    for card in Card::ALL {
        deck[card] = match card.kind() {
            CardKind::Illegal(business) if sites_of[business.index()].is_empty() => 0,
            CardKind::Illegal(_) => set.count("illegal.cards_per_business"),
            CardKind::Legal if card.legal_number() > Some(set.count("legal.businesses")) => 0,
            CardKind::Legal => set.count("legal.cards_per_business"),
            _ => set.count(&format!("actions.{card}.cards")),
        };
    }
    deck
}
