//! The list of moves, its stages and the legality check say the same, under any rules.

use std::collections::HashMap;

use capone_engine::{
    Card, CardKind, Member, Members, Move, Phase, Picks, Seat, Site, Stake, Stream, Target, View,
};

use crate::hashing::QuickSet;
use crate::random::{each_decision, pick};
use crate::script::{Script, named};

fn all_members() -> impl Iterator<Item = Members> {
    (0..=u8::MAX).map(Members::from_bits)
}

/// Every move that can be written down, except that most stakes have just one card and site.
fn candidates(view: &View<'_>, stream: &mut Stream) -> Vec<Move> {
    let mut moves: Vec<Move> = (0..=u8::MAX)
        .flat_map(|n| [Move::Exchange(Picks::from_bits(n)), Move::Rehire(n), Move::Invest(n as i8)])
        .chain(all_members().map(Move::Bail))
        .chain(Card::every().flat_map(|card| [Move::Discard(card), Move::Legal(card)]))
        .collect();
    let mut targets = vec![Target::Implied];
    targets.extend(Site::ALL.map(Target::Site));
    for seat in Seat::ALL {
        targets.push(Target::Payer(seat));
        targets.extend(Member::ALL.map(|member| Target::Member(seat, member)));
    }
    let cards: Vec<Card> = view.hand().distinct().chain([pick(&Card::ALL, stream)]).collect();
    for &card in &cards {
        moves.extend(targets.iter().map(|&target| Move::Action { card, target }));
        let largest =
            |site| Move::Stake { card, site, stake: view.position().stakes(site).largest() };
        moves.extend(Site::ALL.map(largest));
    }
    let card = pick(&cards, stream);
    let fits = |site: &Site| match card.kind() {
        CardKind::Illegal(business) => site.business() == business,
        _ => view.position().held_sites().contains(*site),
    };
    for site in Site::ALL.into_iter().filter(fits).take(3) {
        let most = view.position().family(view.seat()).bodyguards_home();
        for members in all_members() {
            let stake =
                |bodyguards| Move::Stake { card, site, stake: Stake { members, bodyguards } };
            moves.extend((0..=most + 1).chain([u8::MAX]).map(stake));
        }
    }
    moves
}

#[test]
fn a_move_is_listed_if_and_only_if_it_passes_the_check() {
    let mut refusals = QuickSet::default();
    each_decision(1, 240, |game, stream| {
        let view = game.view();
        let rare = matches!(view.position().phase(), Phase::Bail | Phase::Rehire)
            || !view.position().shielded_sites().is_empty();
        if !(rare || view.position().turns_left() == 1 || stream.below(5) == 0) {
            return;
        }
        let list = view.legal_moves();
        let listed: QuickSet<Move> = list.iter().copied().collect();
        assert!(!list.is_empty() && listed.len() == list.len());
        for mv in candidates(&view, stream).into_iter().chain(list) {
            let checked = view.check(mv);
            assert_eq!(checked.is_ok(), listed.contains(&mv), "{mv:?} in {:?}", view.position());
            refusals.extend(checked.err().as_ref().map(std::mem::discriminant));
        }
    });
    assert_eq!(refusals.len(), 21, "the candidates meet every reason for a refusal");
}

#[test]
fn the_stages_agree_with_their_own_lists() {
    each_decision(2, 100, |game, stream| {
        let (position, hand) = (game.position(), game.view().hand());
        for card in hand.distinct().filter(|_| position.phase() == Phase::Play) {
            let targets = position.targets(card);
            let all: Vec<Target> = targets.iter().collect();
            assert_eq!((targets.len(), targets.is_empty()), (all.len(), all.is_empty()));
            assert_eq!(
                targets.sample(stream).is_some_and(|one| all.contains(&one)),
                !all.is_empty()
            );
            let sites = match card.kind() {
                CardKind::Illegal(business) => position.rules().sites_of(business),
                CardKind::Takeover => position.rival_sites(),
                _ => continue,
            };
            for site in sites.iter() {
                let stakes = position.stakes(site);
                let all: Vec<Stake> = stakes.iter().collect();
                let any = !all.is_empty();
                assert_eq!((targets.sites().contains(site), !stakes.is_empty()), (any, any));
                assert_eq!(stakes.sample(stream).is_some_and(|one| all.contains(&one)), any);
                assert_eq!(all.contains(&stakes.largest()), any);
                let value = |stake| position.rules().stake_value(stake);
                let range = stakes.minimum()..=value(stakes.largest());
                assert!(all.iter().all(|&stake| range.contains(&value(stake))));
            }
        }
    });
}

#[test]
fn stakes_and_targets_are_sampled_uniformly() {
    fn assert_uniform<T: std::hash::Hash + Eq>(kinds: usize, mut draw: impl FnMut() -> T) {
        let mut counts = HashMap::new();
        (0..kinds * 200).for_each(|_| *counts.entry(draw()).or_insert(0.0) += 1.0);
        let chi_square: f64 = counts.values().map(|n: &f64| (n - 200.0).powi(2) / 200.0).sum();
        assert_eq!(counts.len(), kinds);
        assert!(chi_square < kinds as f64 + 4.0 * (2.0 * kinds as f64).sqrt(), "{chi_square}");
    }
    let mut game = Script::new("actions.reach=anywhere", "bank");
    let position = game.play(1, "bank bank_1 don 8").position();
    let (stakes, targets) = (position.stakes(named("bank_1")), position.targets(Card::FBI));
    let stream = &mut Stream::new(3);
    assert_uniform(stakes.iter().count(), || stakes.sample(stream));
    assert_uniform(16, || targets.sample(stream));
}

#[test]
fn a_refused_move_changes_nothing() {
    each_decision(4, 20, |game, stream| {
        if stream.below(10) > 0 {
            return;
        }
        let (mut tried, mut state) = (game.clone(), *game.state());
        for mv in candidates(&game.view(), stream) {
            if let Err(why) = game.view().check(mv) {
                assert_eq!(tried.play(mv), Err(why));
                assert_eq!(state.play(mv, || panic!("a refused move draws no card")), Err(why));
            }
        }
        assert_eq!(format!("{tried:?}"), format!("{game:?}"));
        assert_eq!(format!("{state:?}"), format!("{:?}", game.state()));
    });
}
