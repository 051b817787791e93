//! Says what the built-in bots and styles are, for a reader who has not met them.

use capone_bots::{BotSpec, Registry};
use capone_reports::words;

/// The parameters that say how hard a bot tries, or which release it is from, and not how it plays.
const NO_CHANGE_OF_MANNER: [&str; 2] = ["iterations", "revision"];

/// How a bot plays, as far as we can say.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::study) enum Manner {
    /// In these words, which follow its name.
    Known(&'static str),
    /// It is a built-in bot with other values for these parameters, so it may play in any way.
    Changed(Vec<String>),
    /// It is the user's own kind of bot.
    Unknown,
}

impl Manner {
    pub(in crate::study) fn of(bot: &BotSpec) -> Self {
        let style = bot.params.iter().find(|(name, _)| *name == "style").map(|(_, style)| style);
        let given = Vec::from_iter(style.map(|style| ("style".to_owned(), style.clone())));
        let stock = Registry::default().resolve(&bot.name, &given, &bot.label).ok();
        let Some((stock, manner)) =
            stock.zip(of_stock(&bot.name, style.and_then(|it| it.as_str())))
        else {
            return Self::Unknown;
        };
        let changed =
            bot.params.iter().filter(|&parameter| stock.params.iter().all(|it| it != parameter));
        let changed =
            changed.map(|(name, _)| name).filter(|name| !NO_CHANGE_OF_MANNER.contains(name));
        match Vec::from_iter(changed)[..] {
            [] => Self::Known(manner),
            ["model"] if bot.name == "learned" => Self::Known("a player with a network of its own"),
            ref names => Self::Changed(names.iter().map(|&name| name.to_owned()).collect()),
        }
    }
}

fn of_stock(kind: &str, style: Option<&str>) -> Option<&'static str> {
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

/// One sentence for each way of playing among these bots.
pub(crate) fn sentences<'a>(bots: impl IntoIterator<Item = &'a BotSpec>) -> Vec<String> {
    let groups = words::groups(bots, |bot| (&bot.name, Manner::of(bot))).into_iter();
    let sentences = groups.filter_map(|((kind, manner), bots)| {
        let names = words::some(bots.iter().map(|bot| words::bot(&bot.label)), 3);
        match manner {
            Manner::Known(manner) => Some(format!("{names}: {manner}.")),
            Manner::Changed(parameters) => {
                let parameters = words::some(parameters.iter().map(|name| format!("`{name}`")), 4);
                Some(format!("{names}: differs from the built-in `{kind}` in {parameters}."))
            }
            Manner::Unknown => None,
        }
    });
    sentences.collect()
}
