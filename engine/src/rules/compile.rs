//! Turning settings into the tables that play reads.

use std::array::from_fn;

use super::{Rules, Settings, Value, cards};
use crate::company::Company;
use crate::order::Order;
use crate::{Business, Card, Member, Members, Money, Pile, Seat, Site, Sites, TurnOrder};

impl Rules {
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
        let card_value_at: [Money; 32] =
            from_fn(|index| card_values[Site::ALL[index % 30].business().index()]);
        let bodyguard_value = set.money("bodyguards.value");
        let sites_of = Business::ALL.map(|business| sites(&set, business));
        let deck = cards::deck(&set, &sites_of);
        let (bonus, income) = (set.amounts("setup.seat_bonus"), set.amounts("legal.income"));
        let (players, turn_order) =
            (set.players(), set.named("setup.turn_order").word::<TurnOrder>());
        let turns = set.count("setup.hand_size") * u8::from(players);
        let for_seat = |key, seat: usize| set.named(key).counts().get(seat).copied().unwrap_or(0);
        let mut card_names = from_fn(|index| Card::at(index as u8).plain_name());
        for (card, own) in Card::OWN.into_iter().zip(set.own_cards()) {
            card_names[card.index()] = own.name;
        }
        let after_years = Some(set.count("end.after_years")).filter(|&years| years > 0);
        let max_years = set.count("setup.max_years");
        let sites = sites_of.iter().fold(Sites::NONE, |all, &sites| all | sites);
        Self {
            players,
            start_cash: from_fn(|seat| {
                set.money("setup.start_cash") + bonus.get(seat).copied().unwrap_or_default()
            }),
            hand_size: set.count("setup.hand_size"),
            max_exchange: set.count("setup.max_exchange"),
            start_level: from_fn(|seat| for_seat("setup.seat_level", seat)),
            start_bodyguards: from_fn(|seat| {
                set.count("bodyguards.count") + for_seat("setup.seat_bodyguards", seat)
            }),
            left_out: from_fn(|seat| {
                let further = set.named("setup.seat_without").members_by_seat().get(seat);
                set.named("family.without").members() | further.copied().unwrap_or_default()
            }),
            start_player: set.named("setup.start_player").word(),
            turn_order,
            clockwise: Seat::ALL.map(|start| Order::new(start, players.rivals_of(start))),
            places: from_fn(|left| match left as u8 {
                left @ 1.. if left <= turns => turn_order.place_of_turn(turns - left, players),
                _ => 0,
            }),
            order_bonus: set.amounts("setup.order_bonus").to_vec(),
            after_years,
            last_year: after_years.unwrap_or(max_years),
            tie_breaks: set.named("end.tie_breaks").tie_breaks().to_vec(),
            max_steps: set.count("invest.max_steps"),
            grant: set.money("catch_up.grant"),
            tax: set.money("catch_up.tax"),
            actions: cards::actions(&set),
            card_names,
            discard_face_up: set.flag("setup.discard_face_up"),
            max_years,
            members_value,
            best_party,
            best_value: best_party.map(|by_home| by_home.map(value_of)),
            bodyguards: set.count("bodyguards.count"),
            bodyguard_value,
            bodyguard_reciprocal: (1u64 << 40).div_ceil(bodyguard_value.thousands().into()),
            bodyguard_earnings: bodyguard_value * set.flag("bodyguards.earn").into(),
            rehire_price: set.money("bodyguards.rehire_price"),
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
