//! The tree of the searching seat's information sets, in an arena that is allocated once.
//! Only revision 1 has one.
//!
//! A node is all that the seat would have seen by one of its later turns, so its statistics never
//! depend on cards that the seat could not know there. A node plays the heuristic's move until it
//! has been reached often enough to tell moves apart, and then widens.

use capone_engine::Move;

use super::guide::Candidate;
use super::visits::Visits;

/// The visits at which a node gets moves of its own.
const EXPANSION: u32 = 12;
/// The weight of exploration in the upper confidence bound.
const EXPLORATION: f64 = 0.1;
/// The moves that a node below the root can widen to.
pub(super) const WIDTH: usize = 6;
/// The most nodes in an arena. A search that fills it goes on without adding more.
const MOST_NODES: usize = 1 << 17;

/// A hash of everything that the seat has seen since the root, which identifies an information set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct InfoSetKey(u64);

impl InfoSetKey {
    pub(super) const ROOT: Self = Self(1);

    /// The key with one more thing seen.
    #[inline]
    pub(super) fn then(mut self, seen: impl std::hash::Hash) -> Self {
        seen.hash(&mut self);
        self
    }
}

// Keys are only ever compared, so it changes no move if `Hash` feeds other bytes on another platform.
impl std::hash::Hasher for InfoSetKey {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let mixed = (self.0 ^ u64::from_le_bytes(word)).wrapping_add(0x2545_f491_4f6c_dd1d);
            self.0 = mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Clone, Copy)]
struct Node {
    key: InfoSetKey,
    visits: Visits,
    first_edge: u32,
    edges: u8,
}

#[derive(Clone, Copy)]
struct Edge {
    mv: Move,
    visits: Visits,
}

#[derive(Clone, Copy)]
pub(super) struct NodeId(u32);

#[derive(Clone, Copy)]
pub(super) struct EdgeId(u32);

pub(super) struct Tree {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// Finds nodes by their key, with open addressing. It is never more than half full.
    slots: Vec<Option<NodeId>>,
}

impl Tree {
    /// An arena with room for a search of so many iterations, each of which adds one node at most.
    pub(super) fn new(iterations: u32) -> Self {
        let slots = (2 * (iterations as usize).min(MOST_NODES)).next_power_of_two();
        Self {
            nodes: Vec::with_capacity(slots / 2),
            edges: Vec::with_capacity(slots),
            slots: vec![None; slots],
        }
    }

    pub(super) fn clear(&mut self) {
        if !self.nodes.is_empty() {
            self.slots.fill(None);
        }
        self.nodes.clear();
        self.edges.clear();
    }

    /// The node at the end of `key`, added if it is new and there is room.
    #[inline]
    pub(super) fn reach(&mut self, key: InfoSetKey) -> Option<NodeId> {
        let mask = self.slots.len() - 1;
        let mut slot = key.0 as usize & mask;
        while let Some(id) = self.slots[slot] {
            if self.nodes[id.0 as usize].key == key {
                return Some(id);
            }
            slot = (slot + 1) & mask;
        }
        if self.nodes.len() == self.slots.len() / 2 {
            return None;
        }
        self.slots[slot] = Some(NodeId(self.nodes.len() as u32));
        self.nodes.push(Node { key, visits: Visits::default(), first_edge: 0, edges: 0 });
        self.slots[slot]
    }

    pub(super) fn is_new(&self, id: NodeId) -> bool {
        self.nodes[id.0 as usize].visits.count == 0
    }

    /// Whether the node has been reached often enough for [`Self::expand`], and there is room.
    pub(super) fn is_due_to_expand(&self, id: NodeId) -> bool {
        self.nodes[id.0 as usize].visits.count == EXPANSION
            && self.edges.len() + WIDTH <= self.slots.len()
    }

    /// Gives a node its moves. The first is the heuristic's, and inherits the results so far.
    pub(super) fn expand(&mut self, id: NodeId, candidates: &[Candidate]) {
        let node = &mut self.nodes[id.0 as usize];
        (node.first_edge, node.edges) = (self.edges.len() as u32, candidates.len() as u8);
        let mut visits = node.visits;
        for &Candidate { mv, .. } in candidates {
            self.edges.push(Edge { mv, visits: std::mem::take(&mut visits) });
        }
    }

    /// The move to try at a node, unless it has none yet.
    #[inline]
    pub(super) fn select(&self, id: NodeId) -> Option<(EdgeId, Move)> {
        let node = &self.nodes[id.0 as usize];
        if node.edges == 0 {
            return None;
        }
        let count = f64::from(node.visits.count);
        let open = 1 + (node.visits.count / EXPANSION).isqrt();
        let exploration = EXPLORATION * libm::sqrt(libm::log(count));
        let bound = |edge: u32| match self.edges[edge as usize].visits {
            Visits { count: 0, .. } => f64::MAX,
            visits => visits.mean() + exploration / libm::sqrt(visits.count.into()),
        };
        // Of equal bounds the last is taken, which in reverse is the better prior.
        let edges = (node.first_edge..node.first_edge + open.min(node.edges.into())).rev();
        let best = edges.max_by(|&a, &b| bound(a).total_cmp(&bound(b)))?;
        Some((EdgeId(best), self.edges[best as usize].mv))
    }

    #[inline]
    pub(super) fn record(&mut self, node: NodeId, edge: Option<EdgeId>, worth: f32) {
        self.nodes[node.0 as usize].visits.add(worth);
        if let Some(edge) = edge {
            self.edges[edge.0 as usize].visits.add(worth);
        }
    }
}
