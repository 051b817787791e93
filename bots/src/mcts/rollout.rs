//! A rollout: the heuristic plays the rest of a year for every seat.

use capone_engine::{Card, Feuds, Hand, Move, Phase, Position, Seat, State, Stream};
use fearless_simd::{Level, Simd};

use super::transpositions::{Line, Transpositions};
use crate::heuristic::{Families, Knowledge, Policy};
use crate::vectors::widely_vectorised;

/// The turns that earlier rollouts chose: by line, by the turns left and by the mover's hand.
pub(super) type KnownTurns = Transpositions<Move, 256>;

/// A game that a rollout plays. It starts as a copy of a redeal.
#[derive(Clone)]
pub(super) struct Rollout<'a> {
    pub(super) state: State<'a>,
    pub(super) feuds: Feuds,
    pub(super) families: Families,
    pub(super) stream: Stream,
    /// By seat.
    pub(super) policies: [&'a Policy; 6],
    /// The cards for the exchanges that are still to come.
    pub(super) stock: &'a [Card],
    /// What has happened since the root, unless no other rollout can share this one's turns.
    pub(super) line: Option<Line>,
}

impl Rollout<'_> {
    /// Makes the move `first` for the searching seat, and plays on to the year's end.
    pub(super) fn play(&mut self, first: Move, known: &mut KnownTurns) {
        let searcher = self.position().to_move();
        // The searcher draws from one end and its rivals from the other, so that how many cards it
        // takes does not change theirs.
        let mut stock = self.stock.iter().copied();
        self.play_any(first, &mut || stock.next());
        while self.position().phase() == Phase::Exchange {
            let mv = self.choose_any();
            // A rival may find the stock shorter after one exchange than after another.
            self.line = self.line.map(|line| line.then(mv));
            self.play_any(mv, &mut || stock.next_back());
        }
        if self.position().rules().has_house_rules() {
            self.play_turns_under_house_rules(searcher, known);
        } else {
            widely_vectorised!(Level::new(), simd => self.play_turns(simd, searcher, known));
        }
        while matches!(self.position().phase(), Phase::Bail | Phase::Rehire) {
            let mv = self.choose_any();
            self.play_any(mv, &mut || None);
        }
        while self.position().phase() == Phase::Invest {
            let mv = Policy::investment(self.position());
            self.state.play_trusted(mv, || unreachable!("an investment draws no card"));
        }
    }

    /// The turns are most of a search's time, so this loop has the heuristic and the engine inlined.
    #[inline(always)]
    fn play_turns(&mut self, simd: impl Simd, searcher: Seat, known: &mut KnownTurns) {
        while self.position().phase() == Phase::Play {
            let (position, hand) = (self.state.position(), self.hand());
            let (mover, bits) = (position.to_move(), self.stream.bits());
            let key = self.line.map(|line| line.key((position.turns_left(), hand)));
            let mv = key.and_then(|key| known.get(key)).unwrap_or_else(
                #[inline(always)]
                || {
                    let (policy, families) = (self.policies[mover.index()], &mut self.families);
                    let knows = Knowledge::of(hand, &self.feuds, bits);
                    let mv = policy.choose_in(simd, Phase::Play, families, position, &knows);
                    key.into_iter().for_each(|key| known.insert(key, mv));
                    mv
                },
            );
            self.follow(mv, searcher);
            self.families.note(mv, self.state.position());
            self.state.play_quickly(mv, |_| unreachable!("a turn draws no card"), &mut self.feuds);
        }
    }

    fn play_turns_under_house_rules(&mut self, searcher: Seat, known: &mut KnownTurns) {
        while self.position().phase() == Phase::Play {
            let key = self.line.map(|line| line.key((self.position().turns_left(), self.hand())));
            let bits = self.stream.bits();
            let mv = match key {
                Some(key) => known.get_or_insert_with(key, || self.choose_with(bits)),
                None => self.choose_with(bits),
            };
            self.follow(mv, searcher);
            self.play_any(mv, &mut || None);
        }
    }

    /// Extends the line by a turn that is about to be played. The rivals' turns add nothing, since they
    /// follow from the redeal and from what the table sees of the searcher's.
    #[inline(always)]
    fn follow(&mut self, mv: Move, searcher: Seat) {
        let position = self.state.position();
        if let Some(line) = &mut self.line
            && position.to_move() == searcher
        {
            *line = line.then(position.seen_of(mv));
        }
    }

    fn choose_any(&mut self) -> Move {
        let bits = self.stream.bits();
        self.choose_with(bits)
    }

    fn choose_with(&self, random_bits: u64) -> Move {
        let knows = Knowledge::of(self.hand(), &self.feuds, random_bits);
        self.policies[self.position().to_move().index()].choose(self.position(), &knows)
    }

    #[inline(never)]
    fn play_any(&mut self, mv: Move, stock: &mut dyn FnMut() -> Option<Card>) {
        self.families.note(mv, self.state.position());
        let draw = || stock().expect("an exchange is limited by the stock");
        self.state.play_trusted_before(&mut self.feuds, mv, draw);
    }

    #[inline(always)]
    fn position(&self) -> &Position<'_> {
        self.state.position()
    }

    /// That of the seat to move.
    #[inline(always)]
    fn hand(&self) -> Hand {
        self.state.hand(self.position().to_move())
    }
}

#[cfg(test)]
mod tests {
    use capone_engine::testing::random_rules_with_levers;
    use capone_engine::{Deal, Game, PublicMove};

    use super::*;
    use crate::heuristic::Style;

    #[test]
    fn shared_turns_change_no_rollout() {
        let (mut stream, mut known, mut root) =
            (Stream::new(9), KnownTurns::new(), Line::default());
        let mut compared = 0;
        for style in Style::ALL.into_iter().cycle().take(60) {
            let rules = random_rules_with_levers(&mut stream);
            let policy = Policy::new(&rules, style.weights());
            let mut game = Game::new(&rules, Deal::new(9, rules.players(), 0));
            while game.ending().is_none() && game.position().year() <= 2 {
                let (view, position) = (game.view(), game.position());
                let (state, stock) = view.redeal(&mut stream);
                let alone = Rollout {
                    state,
                    feuds: *view.feuds(),
                    families: Families::read_from(&policy, position),
                    stream: Stream::new(stream.bits()),
                    policies: [&policy; 6],
                    stock: stock.cards(),
                    line: None,
                };
                root = root.next_root();
                position.each_move(view.hand(), |first| {
                    if !matches!(position.seen_of(first), PublicMove::Open(_)) {
                        let [alone, sharing] = [None, Some(root)].map(|line| {
                            let mut rollout = Rollout { line, ..alone.clone() };
                            rollout.play(first, &mut known);
                            (*rollout.state.position(), rollout.feuds)
                        });
                        assert_eq!(alone, sharing, "{first:?} under {rules:?}");
                        compared += 1;
                    }
                });
                let mv = policy.choose(position, &Knowledge::whole(&view, stream.bits()));
                game.play(mv).unwrap();
            }
        }
        assert!(compared > 10_000, "{compared}");
    }
}
