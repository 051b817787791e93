//! Owned games: their records, and their redeals.

use std::sync::Arc;

use capone_engine::owned::{OwnedGame, OwnedView};
use capone_engine::staged::Draft;
use capone_engine::testing::random_rules_with_levers;
use capone_engine::{Card, Deal, Game, Move, Picks, PlayerCount, PublicMove, Rules, Seat, Stream};

fn play_at_random(game: &mut OwnedGame, stream: &mut Stream) -> Option<Move> {
    let (view, mut draft) = (game.get().view(), Draft::default());
    let mv = loop {
        let allowed: Vec<_> = draft.mask(&view).iter().collect();
        let action = allowed.get(stream.bits() as usize % allowed.len().max(1))?;
        if let Some(mv) = draft.take(&view, *action) {
            break mv;
        }
    };
    game.play(mv).unwrap();
    Some(mv)
}

/// Visits about every `gap`th position of random games under random rules, and their ends.
fn some_positions(gap: u32, mut visit: impl FnMut(&OwnedGame, &mut Stream)) {
    let mut stream = Stream::new(5);
    for deal in 0..60 {
        let mut game = OwnedGame::new(Arc::new(random_rules_with_levers(&mut stream)), 3, deal);
        for _ in 0..150 {
            let is_over = game.get().ending().is_some();
            if is_over || stream.below(gap) == 0 {
                visit(&game, &mut stream);
            }
            if play_at_random(&mut game, &mut stream).is_none() {
                break;
            }
        }
    }
}

#[test]
fn an_owned_game_is_the_game_of_its_seed_and_deal() {
    let mut stream = Stream::new(1);
    for deal in 0..20 {
        let rules = Arc::new(random_rules_with_levers(&mut stream));
        let mut plain = Game::new(&rules, Deal::new(7, rules.players(), deal));
        let mut owned = OwnedGame::new(Arc::clone(&rules), 7, deal);
        for _ in 0..200 {
            assert_eq!(owned.get().position(), plain.position());
            assert_eq!(owned.get().view().hand(), plain.view().hand());
            let Some(mv) = play_at_random(&mut owned, &mut stream) else { break };
            plain.play(mv).unwrap();
        }
    }
}

#[test]
fn a_game_comes_back_from_its_record_and_stock_with_the_same_future() {
    some_positions(60, |game, stream| {
        let seat = game.get().position().to_move();
        let redealt = OwnedView::new(game.clone(), seat).redeal(stream.bits());
        for mut game in [game.clone(), redealt] {
            let mut back = OwnedGame::from_record(&game.record("p"), Some(&game.stock())).unwrap();
            for _ in 0..60 {
                let Some(mv) = play_at_random(&mut game, stream) else { break };
                back.play(mv).unwrap();
            }
            assert_eq!((back.record("other"), back.stock()), (game.record("p"), game.stock()));
        }
    });
}

#[test]
fn a_redeal_agrees_with_all_that_the_seat_knows_and_depends_on_nothing_else() {
    let mut other_hands = 0;
    some_positions(12, |game, stream| {
        let players = game.rules().players();
        let seat = Seat::ALL[stream.below(players.get() as u32) as usize];
        let view = OwnedView::new(game.clone(), seat);
        let guess = view.redeal(stream.bits());
        let rival = seat.next(players);
        other_hands +=
            usize::from(guess.get().state().hand(rival) != game.get().state().hand(rival));
        let guessed = OwnedView::new(guess, seat);
        assert_eq!(guessed.known(), view.known());
        assert_eq!((guessed.position(), guessed.unseen()), (view.position(), view.unseen()));
        let observations = [&guessed, &view].map(|view| {
            let mut row = Vec::new();
            view.observe(&Draft::default(), &mut row);
            row
        });
        assert_eq!(observations[0], observations[1]);
        let (one, same) = (view.redeal(9), guessed.redeal(9));
        assert_eq!((one.record("p"), one.stock()), (same.record("p"), same.stock()));
    });
    assert!(other_hands > 200, "{other_hands}");
}

#[test]
fn the_public_moves_are_those_that_a_bot_is_shown() {
    some_positions(12, |game, _| {
        let (view, mut shown) = (game.get().view(), Vec::new());
        view.retrace(|before, mv| shown.push((before.to_move(), mv)));
        let known = OwnedView::new(game.clone(), view.seat()).known();
        assert_eq!(known.years.last().unwrap().moves, shown);
    });
}

#[test]
fn a_redeal_gives_a_rival_each_unseen_card_equally_often() {
    let mut game = OwnedGame::new(Arc::new(Rules::standard(PlayerCount::FOUR)), 1, 0);
    game.play(Move::Exchange(Picks::from_bits(0b111))).unwrap();
    let view = OwnedView::new(game, Seat::ALL[1]);
    let mut times = [0.0; 32];
    for seed in 0..10_200 {
        let hand = view.redeal(seed).get().state().hand(Seat::ALL[0]);
        hand.iter().for_each(|card| times[card.index()] += 1.0);
    }
    for card in Card::every() {
        // Five of the 51 unseen cards, 10,200 times.
        let expected = 1000.0 * f64::from(view.unseen()[card]);
        assert!((times[card.index()] - expected).abs() <= 4.0 * expected.sqrt(), "{card}");
    }
}

#[test]
fn knowledge_that_no_game_fits_is_refused() {
    let mut refused = 0;
    some_positions(12, |game, stream| {
        let view = OwnedView::new(game.clone(), game.get().position().to_move());
        let mut known = view.known();
        let moves = &mut known.years.last_mut().unwrap().moves;
        let place = stream.below(moves.len() as u32 + 1) as usize;
        match stream.below(3) {
            0 => moves.insert(place, (Seat::ALL[5], PublicMove::Exchanged(stream.below(12) as u8))),
            1 => moves.insert(place, (known.seat, PublicMove::FaceDown)),
            _ => known.hand = [Card::OFFER; 8].into_iter().collect(),
        }
        refused += usize::from(known.redeal(game.rules(), 1).is_err());
    });
    assert!(refused > 500, "{refused}");
}
