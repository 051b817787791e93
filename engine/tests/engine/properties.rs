//! What holds after every move of any game under any rules.

use capone_engine::testing::with_other_secrets;
use capone_engine::{
    Card, CardCounts, Deal, Event, Expense, Game, Income, Member, Members, Money, Move,
    NamedFamily, Observer, Phase, Position, PublicMove, Rules, Seat, Shuffled, Stream, View,
};

use crate::random::{each_decision, each_setup, random_move, recorded};
use crate::script::rules;

/// The books of a game, kept from its events and the rules' prices alone.
#[derive(Default)]
struct Books {
    cash: [Money; 6],
    levels: [i8; 6],
    bodyguards: [u8; 6],
    dead: [Members; 6],
    /// The members that each named family is without.
    lacking: [Members; 6],
    /// What each family's sites are due to pay.
    due: [Money; 6],
    hands: [CardCounts; 6],
    /// The cards that have left the stock this year.
    drawn: CardCounts,
}

impl Books {
    fn chose(&mut self, seat: Seat, mv: Move, position: &Position<'_>) {
        let (rules, family, at) = (position.rules(), position.family(seat), seat.index());
        let cost = match mv {
            Move::Bail(members) => {
                members.iter().map(|one| rules.bail_per_block() * family.block(one).unwrap()).sum()
            }
            Move::Rehire(count) => {
                self.bodyguards[at] -= family.bodyguards_parked() - count;
                rules.rehire_price() * count
            }
            Move::Invest(steps) => {
                self.levels[at] += steps;
                self.cash[at] += rules.invest_refund() * steps.min(0).unsigned_abs();
                rules.invest_price() * steps.max(0).unsigned_abs()
            }
            Move::Stake { stake, .. } => {
                assert!(stake.members.len() <= rules.max_members().into());
                Money::ZERO
            }
            Move::Action { card, .. } => {
                let action = rules.action(card).unwrap();
                self.cash[at] -= action.cost;
                self.cash[at] += action.gain;
                Money::ZERO
            }
            _ => Money::ZERO,
        };
        self.cash[at] -= cost;
        if let Some(card) = mv.card() {
            self.hands[at][card] -= 1;
        }
    }

    fn draw(&mut self, seat: Seat, cards: impl Iterator<Item = Card>) {
        for card in cards {
            self.hands[seat.index()][card] += 1;
            self.drawn[card] += 1;
        }
    }

    fn balance(&self, game: &Game<'_>) {
        let (position, rules) = (game.position(), game.position().rules());
        assert_eq!(position.audit(), Ok(()));
        assert_eq!(self.drawn.without(rules.deck()).total(), 0, "a card came twice");
        assert_eq!(self.drawn.total() + usize::from(position.stock()), rules.deck().total());
        for seat in rules.players().seats() {
            let (family, hand, at) = (position.family(seat), game.state().hand(seat), seat.index());
            assert_eq!(
                (family.cash(), family.level() as i8, family.bodyguards(), family.harbour()),
                (self.cash[at], self.levels[at], self.bodyguards[at], self.dead[at]),
            );
            assert_eq!(CardCounts::from_iter(hand.iter()), self.hands[at]);
            assert_eq!(hand.len(), usize::from(family.cards()));
            for member in Member::ALL {
                let holdings = rules.sites().iter().map(|site| position.holding(site));
                let sites = holdings.filter(|one| one.is_held_by(seat)).map(|one| one.members());
                let places = [
                    family.home(),
                    family.away(),
                    family.prisoners(),
                    family.harbour(),
                    rules.left_out(seat) | self.lacking[at],
                ];
                assert_eq!(sites.chain(places).filter(|place| place.contains(member)).count(), 1);
            }
        }
    }
}

impl Observer for Books {
    fn see(&mut self, event: Event, position: &Position<'_>) {
        let rules = position.rules();
        match event {
            Event::YearBegan => self.drawn = CardCounts::default(),
            Event::Dealt { seat, hand } => self.draw(seat, hand.iter()),
            Event::Exchanged { seat, gave, drew } => {
                gave.iter().for_each(|card| self.hands[seat.index()][card] -= 1);
                self.draw(seat, drew.iter());
            }
            Event::Chose { seat, mv } => self.chose(seat, mv, position),
            Event::Hit { victim, members, fate: capone_engine::Fate::Harbour, .. } => {
                self.dead[victim.index()] |= members;
            }
            Event::Replaced { seat, members } => {
                assert_eq!(members, self.dead[seat.index()] & rules.heirs());
                self.dead[seat.index()] -= members;
            }
            Event::YearEnded => {
                assert!(self.dead.iter().all(|&dead| (dead & rules.heirs()).is_empty()));
            }
            // `house_rules_at_random` checks the amounts of house rules.
            Event::Charged { seat, amount, reason: Expense::HouseRule(_) } => {
                self.cash[seat.index()] -= amount;
            }
            Event::Recalled { seat, members, .. } => self.dead[seat.index()] -= members,
            Event::Demoted { victim, levels, .. } => self.levels[victim.index()] -= levels as i8,
            Event::Charged { seat, amount, reason: Expense::Tax } => {
                assert_eq!(amount, rules.tax().min(self.cash[seat.index()]));
                self.cash[seat.index()] -= amount;
            }
            Event::PlayEnded => {
                for holding in position.held_sites().iter().map(|site| position.holding(site)) {
                    let members = holding.members().iter().map(|one| rules.member_value(one));
                    self.due[holding.owner().unwrap().index()] +=
                        members.sum::<Money>() + rules.bodyguard_earnings() * holding.bodyguards();
                }
            }
            Event::Paid { seat, amount, source } => {
                match source {
                    Income::Sites => {
                        assert_eq!(amount, std::mem::take(&mut self.due[seat.index()]))
                    }
                    Income::Protection(payer) => self.cash[payer.index()] -= amount,
                    Income::Legal => {
                        assert_eq!(amount, rules.legal_income(self.levels[seat.index()] as u8));
                    }
                    Income::OrderBonus => {
                        assert_eq!(amount, rules.order_bonus()[position.place_of(seat)])
                    }
                    Income::Grant => assert_eq!(amount, rules.grant()),
                    Income::HouseRule(_) => {}
                    // Booked with the move, at the rules' amounts.
                    Income::Sale | Income::Card => return,
                }
                self.cash[seat.index()] += amount;
            }
            _ => {}
        }
    }
}

#[test]
fn pieces_cards_and_money_are_accounted_for_after_every_move() {
    each_setup(5, 400, |rules, deal, stream| {
        let mut books = Books {
            cash: Seat::ALL.map(|seat| rules.start_cash(seat)),
            levels: Seat::ALL.map(|seat| rules.start_level(seat) as i8),
            bodyguards: Seat::ALL.map(|seat| rules.start_bodyguards(seat)),
            ..Books::default()
        };
        let cast = *Game::new(rules, deal).position();
        for seat in rules.players().seats() {
            let is_seated = |family: &&NamedFamily| family.name == cast.family_name(seat);
            if let Some(family) = rules.named_families().iter().find(is_seated) {
                books.cash[seat.index()] += family.cash;
                books.levels[seat.index()] += family.level as i8;
                books.bodyguards[seat.index()] += family.bodyguards;
                books.lacking[seat.index()] = family.without;
            }
        }
        let mut game = Game::observed(rules, Shuffled::new(deal), &mut books);
        while game.ending().is_none() {
            game.play_observed(random_move(&game.view(), stream), &mut books).unwrap();
            books.balance(&game);
        }
        assert!(game.position().year() <= rules.last_year());
    });
}

#[test]
fn retracing_gives_each_position_of_the_year_and_hides_what_was_face_down() {
    each_setup(6, 60, |rules, deal, stream| {
        let mut game = Game::new(rules, deal);
        let mut expected: Vec<(Position<'_>, PublicMove)> = Vec::new();
        while game.ending().is_none() && game.position().year() <= 4 {
            let mut seen = 0;
            expected.retain(|(position, _)| position.year() == game.position().year());
            game.view().retrace(|position, mv| {
                assert!((*position, mv) == expected[seen]);
                seen += 1;
            });
            assert_eq!(seen, expected.len());
            let mv = random_move(&game.view(), stream);
            let public = match mv {
                Move::Exchange(picks) => PublicMove::Exchanged(picks.count()),
                Move::Discard(_) if !rules.discard_face_up() => PublicMove::FaceDown,
                _ => PublicMove::Open(mv),
            };
            expected.push((*game.position(), public));
            game.play(mv).unwrap();
        }
    });
}

fn rivals_cards(state: &capone_engine::State<'_>, view: &View<'_>) -> Vec<Card> {
    let rivals = view.rules().players().rivals_of(view.seat());
    rivals.flat_map(|rival| state.hand(rival).iter()).collect()
}

#[test]
fn a_redeal_keeps_the_view_and_uses_exactly_the_unseen_cards() {
    each_decision(7, 100, |game, stream| {
        let view = game.view();
        let (mut state, rest) = view.redeal(stream);
        assert!(state.position() == view.position() && state.hand(view.seat()) == view.hand());
        let hidden = rivals_cards(&state, &view).into_iter().chain(rest.cards().iter().copied());
        assert_eq!(CardCounts::from_iter(hidden), view.unseen());
        let truth = CardCounts::from_iter(rivals_cards(game.state(), &view));
        assert_eq!(truth.without(&view.unseen()).total(), 0, "the true hands are possible");

        // A move does the same to a supposed state as to the game.
        let (mv, mut game) = (random_move(&view, stream), game.clone());
        state.play(mv, || Card::OFFER).unwrap();
        game.play(mv).unwrap();
        assert!(state.position().phase() == Phase::Deal || state.position() == game.position());
    });
}

#[test]
fn a_view_tells_nothing_of_hidden_cards() {
    let mut differed = 0;
    each_decision(8, 10, |game, stream| {
        let other = with_other_secrets(game, stream);
        assert_eq!(format!("{:?}", other.view()), format!("{:?}", game.view()));
        let view = game.view();
        differed +=
            u32::from(rivals_cards(other.state(), &view) != rivals_cards(game.state(), &view));
    });
    assert!(differed > 100);
}

#[test]
fn the_moves_change_no_shuffle() {
    each_setup(9, 40, |rules, deal, stream| {
        let [one, other] = [(); 2].map(|()| recorded(rules, deal, stream, |_| {}).years);
        assert!(one.iter().zip(&other).all(|(one, other)| one.hands == other.hands));
    });
}

#[test]
fn every_card_is_as_likely_in_every_seat_and_year() {
    let rules: Rules = rules(4, "setup.max_years=2");
    let (deals, mut counts) = (2000, [[[0.0f64; 27]; 4]; 2]);
    for number in 0..deals {
        let deal = Deal::new(1, rules.players(), number);
        let years = recorded(&rules, deal, &mut Stream::new(number), |_| {}).years;
        assert_ne!(years[0].hands, years[1].hands);
        for (year, counts) in years.iter().zip(&mut counts) {
            for (hand, counts) in year.hands.iter().zip(counts) {
                hand.iter().for_each(|name| counts[name.card(&rules).unwrap().index()] += 1.0);
            }
        }
    }
    for counts in counts.iter().flatten() {
        for card in Card::ALL {
            let expected = deals as f64 * 5.0 * f64::from(rules.deck()[card]) / 56.0;
            assert!((counts[card.index()] - expected).abs() <= 4.0 * expected.sqrt(), "{card}");
        }
    }
}

#[test]
fn the_turns_that_a_position_foretells_are_those_that_follow() {
    let mut foretold: Vec<Seat> = Vec::new();
    each_decision(13, 100, |game, _| match game.position().phase() {
        Phase::Exchange => foretold = game.position().turns().collect(),
        Phase::Play => {
            assert!(game.position().turns().eq(foretold.iter().copied()));
            assert_eq!(game.position().to_move(), foretold.remove(0));
        }
        _ => assert_eq!(foretold, []),
    });
}
