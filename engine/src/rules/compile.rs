//! Turning settings into the tables that play reads.

use std::array::from_fn;

use super::keys::KeyFields;
use super::settings::ItemSettings;
use super::{ItemKind, Rules, Settings, Value, cards};
use crate::company::{Company, PartyTable};
use crate::order::Order;
use crate::{
    Business, Card, HouseRule, Member, Members, Money, NamedFamily, Pile, Seat, Site, Sites,
};

impl Rules {
    pub(super) fn compile(set: Settings, house_rules: Vec<HouseRule>) -> Self {
        let keys = KeyFields::new(|name| set.named(name));
        let member_values = Member::ALL.map(|member| set.money(&format!("family.{member}")));
        let members_value: [Money; 256] =
            from_fn(|bits| Members(bits as u8).iter().map(|one| member_values[one.index()]).sum());
        let value_of = |party: Members| members_value[usize::from(party.0)];
        let parties = PartyTable::up_to(keys.max_members);
        let best_party = Company::ALL.map(|company| {
            from_fn(|home| {
                let parties = parties.of(company, Members(home as u8)).iter().copied();
                parties.max_by_key(|&party| value_of(party)).unwrap_or_default()
            })
        });
        let card_values = Business::ALL.map(|one| set.money(&format!("illegal.card_value.{one}")));
        let card_value_at: [Money; 32] =
            from_fn(|index| card_values[Site::ALL[index % 30].business().index()]);
        let bodyguard_value = keys.bodyguard_value;
        let sites_of = Business::ALL.map(|business| sites(&set, business));
        let deck = cards::deck(&set, &sites_of);
        let bonus: Vec<Money> = set.typed("setup.seat_bonus");
        let income: Vec<Money> = set.typed("legal.income");
        let without: Vec<Members> = set.typed("setup.seat_without");
        let (players, turn_order) = (set.players(), keys.turn_order);
        let turns = keys.hand_size * u8::from(players);
        let for_seat = |key, seat: usize| set.typed::<Vec<u8>>(key).get(seat).copied().unwrap_or(0);
        let mut card_names = from_fn(|index| Card::at(index as u8).plain_name());
        for (card, name) in Card::OWN.into_iter().zip(set.names_of(ItemKind::Card)) {
            card_names[card.index()] = name;
        }
        let sites = sites_of.iter().fold(Sites::NONE, |all, &sites| all | sites);
        Self {
            players,
            start_cash: from_fn(|seat| {
                set.money("setup.start_cash") + bonus.get(seat).copied().unwrap_or_default()
            }),
            start_level: from_fn(|seat| for_seat("setup.seat_level", seat)),
            start_bodyguards: from_fn(|seat| {
                keys.bodyguards + for_seat("setup.seat_bodyguards", seat)
            }),
            left_out: from_fn(|seat| {
                set.typed::<Members>("family.without")
                    | without.get(seat).copied().unwrap_or_default()
            }),
            clockwise: Seat::ALL.map(|start| Order::new(start, players.rivals_of(start))),
            places: from_fn(|left| match left as u8 {
                left @ 1.. if left <= turns => turn_order.place_of_turn(turns - left, players),
                _ => 0,
            }),
            last_year: keys.after_years.unwrap_or(keys.max_years),
            actions: cards::actions(&set),
            card_names,
            members_value,
            parties,
            best_party,
            best_value: best_party.map(|by_home| by_home.map(value_of)),
            bodyguard_reciprocal: (1u64 << 40).div_ceil(bodyguard_value.thousands().into()),
            bodyguard_earnings: bodyguard_value * set.typed::<bool>("bodyguards.earn").into(),
            card_value_at,
            lowest_card_value: sites.iter().map(|site| card_value_at[site.index()]).min(),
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
            sites,
            legal_income: from_fn(|level| match level {
                0 => Money::ZERO,
                _ => income[level.min(income.len()) - 1],
            }),
            deck,
            pile: Pile::new(&deck),
            house_rules,
            named_families: set.each(ItemKind::Family).map(named_family).collect(),
            keys,
            settings: set,
        }
    }
}

fn named_family(own: &ItemSettings) -> NamedFamily {
    NamedFamily {
        name: own.item.name,
        cash: own.value("cash").get(),
        level: own.value("level").get(),
        bodyguards: own.value("bodyguards").get(),
        without: own.value("without").get(),
    }
}

fn sites(set: &Settings, business: Business) -> Sites {
    match set.named("illegal.closed") {
        Value::Businesses(closed) if closed.contains(&business) => Sites::NONE,
        _ => (0..set.count("illegal.sites_per_business")).map(|n| Site::of(business, n)).collect(),
    }
}
