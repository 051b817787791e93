//! The tree of the searching seat's information sets, in an arena that is allocated once.
//!
//! A node is all that the seat would have seen by one of its later turns, so its statistics never
//! depend on cards that the seat could not know there. A node plays the heuristic's move until it
//! has been reached often enough to tell moves apart, and then widens.

use capone_engine::Move;

use super::candidates::Candidate;

/// The visits at which a node gets moves of its own.
const EXPANSION: u32 = 12;
/// The weight of exploration in the upper confidence bound.
const EXPLORATION: f64 = 0.1;
/// The moves that a node below the root can widen to.
pub(super) const WIDTH: usize = 6;
/// The most nodes in an arena. A search that fills it goes on without adding more.
const MOST_NODES: usize = 1 << 17;

/// Stands for everything seen since the root.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Trail(u64);

impl Trail {
    pub(super) const ROOT: Self = Self(1);

    /// The trail with one more thing seen.
    #[inline]
    pub(super) fn then(mut self, seen: impl std::hash::Hash) -> Self {
        seen.hash(&mut self);
        self
    }
}

// Trails are only ever compared, so how a platform feeds them changes no move.
impl std::hash::Hasher for Trail {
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

/// The results of the iterations that passed somewhere.
#[derive(Clone, Copy, Default)]
pub(super) struct Results {
    pub(super) visits: u32,
    total: f64,
}

impl Results {
    #[inline]
    pub(super) fn add(&mut self, worth: f32) {
        self.visits += 1;
        self.total += f64::from(worth);
    }

    pub(super) fn mean(&self) -> f64 {
        self.total / f64::from(self.visits.max(1))
    }
}

#[derive(Clone, Copy)]
struct Node {
    trail: Trail,
    results: Results,
    first_edge: u32,
    edges: u8,
}

#[derive(Clone, Copy)]
struct Edge {
    mv: Move,
    results: Results,
}

#[derive(Clone, Copy)]
pub(super) struct NodeId(u32);

#[derive(Clone, Copy)]
pub(super) struct EdgeId(u32);

pub(super) struct Tree {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// Finds nodes by their trail, with open addressing. It is never more than half full.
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

    /// The node at the end of `trail`, added if it is new and there is room.
    #[inline]
    pub(super) fn reach(&mut self, trail: Trail) -> Option<NodeId> {
        let mask = self.slots.len() - 1;
        let mut slot = trail.0 as usize & mask;
        while let Some(id) = self.slots[slot] {
            if self.nodes[id.0 as usize].trail == trail {
                return Some(id);
            }
            slot = (slot + 1) & mask;
        }
        if self.nodes.len() == self.slots.len() / 2 {
            return None;
        }
        self.slots[slot] = Some(NodeId(self.nodes.len() as u32));
        self.nodes.push(Node { trail, results: Results::default(), first_edge: 0, edges: 0 });
        self.slots[slot]
    }

    pub(super) fn is_new(&self, id: NodeId) -> bool {
        self.nodes[id.0 as usize].results.visits == 0
    }

    /// Whether the node has been reached often enough for [`Self::expand`], and there is room.
    pub(super) fn is_ripe(&self, id: NodeId) -> bool {
        self.nodes[id.0 as usize].results.visits == EXPANSION
            && self.edges.len() + WIDTH <= self.slots.len()
    }

    /// Gives a node its moves. The first is the heuristic's, and inherits the results so far.
    pub(super) fn expand(&mut self, id: NodeId, candidates: &[Candidate]) {
        let node = &mut self.nodes[id.0 as usize];
        (node.first_edge, node.edges) = (self.edges.len() as u32, candidates.len() as u8);
        let mut results = node.results;
        for &Candidate { mv, .. } in candidates {
            self.edges.push(Edge { mv, results: std::mem::take(&mut results) });
        }
    }

    /// The move to try at a node, unless it has none yet.
    #[inline]
    pub(super) fn select(&self, id: NodeId) -> Option<(EdgeId, Move)> {
        let node = &self.nodes[id.0 as usize];
        if node.edges == 0 {
            return None;
        }
        let visits = f64::from(node.results.visits);
        let open = 1 + (node.results.visits / EXPANSION).isqrt();
        let urge = EXPLORATION * libm::sqrt(libm::log(visits));
        let bound = |edge: u32| match self.edges[edge as usize].results {
            Results { visits: 0, .. } => f64::MAX,
            results => results.mean() + urge / libm::sqrt(results.visits.into()),
        };
        // Of equal bounds the last is taken, which in reverse is the better prior.
        let edges = (node.first_edge..node.first_edge + open.min(node.edges.into())).rev();
        let best = edges.max_by(|&a, &b| bound(a).total_cmp(&bound(b)))?;
        Some((EdgeId(best), self.edges[best as usize].mv))
    }

    #[inline]
    pub(super) fn record(&mut self, node: NodeId, edge: Option<EdgeId>, worth: f32) {
        self.nodes[node.0 as usize].results.add(worth);
        if let Some(edge) = edge {
            self.edges[edge.0 as usize].results.add(worth);
        }
    }
}
