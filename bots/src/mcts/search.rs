//! One decision's search.
//!
//! Only the final choice counts at the root, so it spends its iterations by sequential halving: all
//! moves still in the race are tried on the same redeals, and after each round the worse half is
//! dropped. The luck of the cards then cancels out of every comparison.

use capone_engine::{Card, Feuds, Hand, Move, Phase, State, Stream, View};

use super::Model;
use super::belief::Belief;
use super::candidates::{self, Candidate};
use super::styles::Styles;
use super::tree::{self, EdgeId, NodeId, Results, Trail, Tree};
use super::value;
use crate::heuristic::{Knowledge, Style};
use crate::{BotError, Context, Worth};

/// The root has this many moves, times the square root of the iterations.
const BREADTH: f32 = 1.5;
/// How many iterations' worth of evidence a prior of 1 stands for.
const PRIOR: f32 = 3.0;

/// A move at the root.
#[derive(Clone, Copy)]
struct Entrant {
    candidate: Candidate,
    /// Its place by prior, which settles equal results.
    rank: usize,
    results: Results,
}

impl Entrant {
    fn merit(&self, prior: f32) -> f64 {
        let lean = f64::from(prior * self.candidate.prior);
        self.results.mean() + lean / f64::from(self.results.visits.max(1))
    }
}

/// The searching bot, with all the memory that it will ever need.
pub(super) struct Search {
    iterations: u32,
    styles: Styles,
    belief: Belief,
    entrants: Vec<Entrant>,
    descent: Descent,
}

/// One guess at all that the seat cannot know.
struct World<'a> {
    state: State<'a>,
    stock: &'a [Card],
    feuds: &'a Feuds,
    /// By seat.
    styles: [Style; 6],
    /// For the heuristic's own chance.
    lots: Stream,
}

/// What an iteration works on.
struct Descent {
    tree: Tree,
    candidates: Vec<Candidate>,
    path: Vec<(NodeId, Option<EdgeId>)>,
}

impl Search {
    pub(super) fn new(iterations: u32, infers: bool) -> Self {
        Self {
            iterations,
            styles: Styles::new(),
            belief: Belief::new(infers),
            entrants: Vec::with_capacity(candidates::MOST),
            descent: Descent {
                tree: Tree::new(iterations),
                candidates: Vec::with_capacity(candidates::MOST),
                path: Vec::with_capacity(Hand::CAPACITY),
            },
        }
    }

    /// Forgets the rivals of the last game.
    pub(super) fn forget(&mut self) {
        self.styles = Styles::new();
    }

    pub(super) fn decide(
        &mut self,
        model: &Model,
        view: &View<'_>,
        context: &mut Context<'_>,
    ) -> Result<Move, BotError> {
        self.styles.observe(&model.policies, view, context.stream());
        self.enter(model, view, context.stream());
        if self.entrants.len() == 1 {
            return Ok(self.entrants[0].candidate.mv);
        }
        self.descent.tree.clear();
        let policy_of = |seat| model.policy(self.styles.likeliest(seat));
        self.belief.observe(policy_of, view, context.stream());
        if view.position().turns_left() <= 1 {
            // No hidden card can change the rest of the year, so one try tells all.
            self.race(model, view, self.entrants.len(), 1, context)?;
            self.rank(self.entrants.len(), 0.0);
        } else {
            let (mut racing, mut left) = (self.entrants.len(), self.iterations as usize);
            while racing > 1 && left >= racing {
                let rounds = racing.next_power_of_two().ilog2() as usize;
                let redeals = (left / rounds / racing).max(1);
                self.race(model, view, racing, redeals, context)?;
                self.rank(racing, PRIOR);
                left -= redeals * racing;
                racing = racing.div_ceil(2);
            }
        }
        for Entrant { candidate, results, .. } in &self.entrants {
            let worth = Worth::Searched { win_chance: results.mean(), visits: results.visits };
            context.explain(candidate.mv, worth);
        }
        Ok(self.entrants[0].candidate.mv)
    }

    /// Lists the root's moves: the more iterations, the more of them.
    fn enter(&mut self, model: &Model, view: &View<'_>, stream: &mut Stream) {
        let width = (BREADTH * libm::sqrtf(self.iterations as f32)) as usize + 1;
        let (list, knows) = (&mut self.descent.candidates, Knowledge::whole(view, 0));
        let width = width.min(candidates::MOST);
        candidates::list(model.own_policy(), view.position(), &knows, width, stream, list);
        let entrant = |(rank, &candidate)| Entrant { candidate, rank, results: Results::default() };
        self.entrants.clear();
        self.entrants.extend(list.iter().enumerate().map(entrant));
    }

    /// Tries the first `racing` moves on the same fresh redeals.
    fn race(
        &mut self,
        model: &Model,
        view: &View<'_>,
        racing: usize,
        redeals: usize,
        context: &mut Context<'_>,
    ) -> Result<(), BotError> {
        // Every racing move is tried on each redeal, so the more there are, the more a fresh one is worth.
        let sweeps = 2 + 2 * racing / 5;
        for _ in 0..redeals {
            if context.is_cancelled() {
                return Err(BotError::cancelled());
            }
            let stream = context.stream();
            let mut styles = [Style::Balanced; 6];
            for rival in view.rules().players().rivals_of(view.seat()) {
                styles[rival.index()] = self.styles.draw(rival, stream);
            }
            let world = World {
                state: self.belief.redeal(view, sweeps, stream),
                stock: self.belief.stock(),
                feuds: view.feuds(),
                styles,
                lots: Stream::new(stream.bits()),
            };
            for entrant in &mut self.entrants[..racing] {
                entrant.results.add(self.descent.iterate(model, &world, entrant.candidate.mv));
            }
        }
        Ok(())
    }

    fn rank(&mut self, racing: usize, prior: f32) {
        self.entrants[..racing].sort_unstable_by(|a, b| {
            b.merit(prior).total_cmp(&a.merit(prior)).then(a.rank.cmp(&b.rank))
        });
    }
}

impl Descent {
    /// Plays `first` and the rest of the year, and gives what that is worth to the seat to move.
    fn iterate(&mut self, model: &Model, world: &World<'_>, first: Move) -> f32 {
        let World { mut state, stock, styles, .. } = *world;
        let (mut feuds, mut lots) = (*world.feuds, world.lots.clone());
        let seat = state.position().to_move();
        let face_up = state.position().rules().discard_face_up();
        // The seat draws from one end and its rivals from the other, so that how many cards it takes
        // does not change theirs.
        let mut stock = stock.iter().copied();
        let mut trail = Some(Trail::ROOT);
        let mut mv = first;
        self.path.clear();
        loop {
            let own = state.position().to_move() == seat;
            trail = trail.map(|trail| match mv {
                Move::Exchange(picks) if !own => trail.then(picks.count()),
                Move::Discard(_) if !own && !face_up => trail.then(u8::MAX),
                _ => trail.then(mv),
            });
            state.play_trusted_before(&mut feuds, mv, || {
                let card = if own { stock.next() } else { stock.next_back() };
                card.expect("an exchange is limited by the stock")
            });
            let position = state.position();
            if matches!(position.phase(), Phase::Deal | Phase::Over) {
                break;
            }
            let hand = state.hand(position.to_move());
            let mut selected = None;
            if position.to_move() == seat && position.phase() == Phase::Play {
                trail = trail.map(|trail| trail.then(hand));
                let node = trail.and_then(|trail| self.tree.reach(trail));
                if let Some(node) = node {
                    if self.tree.is_ripe(node) {
                        let (list, lots) = (&mut self.candidates, &mut lots.clone());
                        let knows = Knowledge::of(hand, &feuds, 0);
                        candidates::list(
                            model.own_policy(),
                            position,
                            &knows,
                            tree::WIDTH,
                            lots,
                            list,
                        );
                        self.tree.expand(node, list);
                    }
                    selected = self.tree.select(node);
                    self.path.push((node, selected.map(|(edge, _)| edge)));
                }
                trail = trail.filter(|_| node.is_some_and(|node| !self.tree.is_new(node)));
            }
            let lots = lots.bits();
            mv = match selected {
                Some((_, mv)) => mv,
                None => model
                    .policy(styles[position.to_move().index()])
                    .choose(position, &Knowledge::of(hand, &feuds, lots)),
            };
        }
        let enemies = value::enemies(model.own_policy(), state.position(), &feuds, styles);
        let worth = model.valuation.worth(state.position(), enemies, seat);
        self.path.iter().for_each(|&(node, edge)| self.tree.record(node, edge, worth));
        worth
    }
}
