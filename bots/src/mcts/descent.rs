//! One iteration's way down the tree, alongside its rollout.

use capone_engine::{Hand, Move, Rules};

use super::guide::Candidate;
use super::tree::{self, EdgeId, InfoSetKey, NodeId, Tree};

pub(super) struct Descent {
    tree: Tree,
    /// All that the seat has seen since the root, until the rollout leaves the tree.
    seen: Option<InfoSetKey>,
    path: Vec<(NodeId, Option<EdgeId>)>,
    candidates: Vec<Candidate>,
}

impl Descent {
    pub(super) fn new(iterations: u32) -> Self {
        Self {
            tree: Tree::new(iterations),
            seen: None,
            path: Vec::with_capacity(Hand::CAPACITY),
            candidates: Vec::with_capacity(tree::WIDTH),
        }
    }

    /// Empties the tree for a new decision.
    pub(super) fn clear(&mut self) {
        self.tree.clear();
    }

    /// Starts an iteration at the root.
    pub(super) fn begin(&mut self) {
        self.seen = Some(InfoSetKey::ROOT);
        self.path.clear();
    }

    /// Follows a move, as far as the searching seat can see it. `own` says whether it made the move.
    #[inline]
    pub(super) fn see(&mut self, mv: Move, own: bool, rules: &Rules) {
        self.seen = self.seen.map(|seen| match mv {
            Move::Exchange(picks) if !own => seen.then(picks.count()),
            Move::Discard(_) if !own && !rules.discard_face_up() => seen.then(u8::MAX),
            _ => seen.then(mv),
        });
    }

    /// The tree's move for a turn of the searching seat, if it has one. `list` fills a list with so
    /// many candidates, should the node be expanded.
    #[inline]
    pub(super) fn select(
        &mut self,
        hand: Hand,
        list: impl FnOnce(usize, &mut Vec<Candidate>),
    ) -> Option<Move> {
        let seen = self.seen.take()?.then(hand);
        let node = self.tree.reach(seen)?;
        if self.tree.is_due_to_expand(node) {
            list(tree::WIDTH, &mut self.candidates);
            self.tree.expand(node, &self.candidates);
        }
        let selected = self.tree.select(node);
        self.path.push((node, selected.map(|(edge, _)| edge)));
        // An iteration adds one node at most.
        self.seen = (!self.tree.is_new(node)).then_some(seen);
        selected.map(|(_, mv)| mv)
    }

    /// Adds the iteration's result to every node and edge that it passed.
    pub(super) fn back_up(&mut self, worth: f32) {
        self.path.iter().for_each(|&(node, edge)| self.tree.record(node, edge, worth));
    }
}
