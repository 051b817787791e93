//! Says what the built-in bots and styles are, for a reader who has not met them.

use crate::words;

/// What a bot of this kind and style does, to follow its name. `None` for a user's own kind of bot.
pub fn manner(kind: &str, style: Option<&str>) -> Option<&'static str> {
    Some(match (kind, style) {
        ("heuristic", Some("cautious")) => {
            "a good player who makes large stakes that are hard to outbid"
        }
        ("heuristic", Some("aggressive")) => {
            "a good player who outbids whenever possible and accepts risk"
        }
        ("heuristic", Some("vengeful")) => "a good player who hits back at whoever hit last",
        ("heuristic", _) => "a good all-round player who races for the goal and attacks the leader",
        ("greedy", _) => "a beginner who takes the most money now and never plans",
        ("random", _) => "a player who picks cards and targets by chance",
        ("mcts", _) => "a player who tries out possible futures before each move",
        ("learned", _) => "a player who has learned the game by playing it",
        _ => return None,
    })
}

/// One sentence for each way of playing among `bots`, which are given as label, kind and style.
pub fn sentences<'a>(
    bots: impl IntoIterator<Item = (&'a str, &'a str, Option<&'a str>)>,
) -> Vec<String> {
    let known =
        bots.into_iter().filter_map(|(label, kind, style)| Some((label, manner(kind, style)?)));
    let groups = words::groups(known, |(_, manner)| *manner).into_iter();
    groups
        .map(|(manner, bots)| {
            format!("{}: {manner}.", words::some(bots.iter().map(|bot| bot.0), 3))
        })
        .collect()
}
