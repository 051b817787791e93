//! The bots that a table offers. A request can name no other, and so no command.

/// A built-in bot as a person chooses it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Rival {
    pub(crate) name: &'static str,
    /// From 1, the weakest, to 5.
    pub(crate) level: u8,
    pub(crate) about: &'static str,
    pub(crate) spec: &'static str,
}

const fn rival(name: &'static str, level: u8, about: &'static str, spec: &'static str) -> Rival {
    Rival { name, level, about, spec }
}

/// The weakest first.
pub(crate) static RIVALS: [Rival; 8] = [
    rival("Random", 1, "plays any card", "random"),
    rival("Greedy", 2, "takes the most money now", "greedy"),
    rival("Balanced", 3, "weighs the risks", "heuristic:style=balanced"),
    rival("Cautious", 3, "keeps out of trouble", "heuristic:style=cautious"),
    rival("Aggressive", 3, "outbids when it can", "heuristic:style=aggressive"),
    rival("Vengeful", 3, "hits back", "heuristic:style=vengeful"),
    rival("Learned", 4, "has practised for long", "learned"),
    rival("Master", 5, "also thinks ahead", "mcts:guide=learned"),
];

impl Rival {
    /// The one that gives hints.
    pub(crate) fn strongest() -> &'static Self {
        &RIVALS[RIVALS.len() - 1]
    }

    /// Whether a move takes it many milliseconds.
    pub(super) fn searches(&self) -> bool {
        self.spec.starts_with("mcts")
    }

    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        RIVALS.iter().find(|rival| rival.name == name)
    }

    pub(crate) fn with_spec(spec: &str) -> Option<&'static Self> {
        RIVALS.iter().find(|rival| rival.spec == spec)
    }
}
