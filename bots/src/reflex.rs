//! The quick built-in bots, as the game loop knows them.

/// A built-in bot that remembers nothing and is quick about it. The game loop calls it directly, which
/// saves the dynamic call, the check of the move, and most branches on the phase. Only debug builds
/// check its moves, so the tests must show that it makes legal ones under any rules.
// No other crate can name this type, so no other crate's bot can skip the check.
#[derive(Clone, Copy, Debug)]
pub enum Reflex {
    /// `random`, without `all_moves`.
    Random,
    /// `greedy`.
    Greedy,
    /// `heuristic`.
    Heuristic,
}
