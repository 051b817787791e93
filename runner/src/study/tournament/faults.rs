//! `--on-fault forfeit` in a tournament's report: who failed how often, and how long each bot thinks.

use capone_executor::conduct::{
    BotConduct, FAULTS_IN_A_ROW, MOST_LISTED_FAULTS, RECENT_APPEARANCES,
};
use capone_reports::analysis::CellResult;
use capone_reports::measure::WIN;
use capone_reports::table::ResultTable;
use capone_reports::words;

use super::ratings::Leaderboard;
use crate::store::Run;

/// What a tournament with forfeits knows of the bots of its pool.
pub(super) struct Faults<'a> {
    /// In the order of the pool.
    bots: Vec<BotFaults<'a>>,
}

struct BotFaults<'a> {
    label: &'a str,
    /// At the mixed tables, over all player counts.
    forfeits: u64,
    appearances: u64,
    /// It has none if it has not played in this run.
    conduct: Option<&'a BotConduct>,
}

impl<'a> Faults<'a> {
    /// The headings of the columns that [`Self::columns`] fills.
    pub(super) const COLUMNS: [&'static str; 2] = ["faults", "time a move"];

    /// None, unless a fault could cost a bot its game in this tournament or the one that it adds to.
    pub(super) fn of(run: &'a Run, boards: &'a [Leaderboard]) -> Option<Self> {
        let bot = |side: usize| {
            let (label, rated) =
                (&boards[0].bots[side].label, boards.iter().map(|it| &it.bots[side]));
            BotFaults {
                label,
                forfeits: rated.clone().map(|it| it.forfeits).sum(),
                appearances: rated.map(|it| it.appearances).sum(),
                conduct: run.checkpoint.progress.conduct.of(label),
            }
        };
        let bots = Vec::from_iter((0..boards.first()?.bots.len()).map(bot));
        let any_forfeit = bots.iter().any(|bot| bot.forfeits > 0);
        (run.experiment().has_forfeits() || any_forfeit).then_some(Self { bots })
    }

    /// What the leaderboard shows of the bot with this index in the pool.
    pub(super) fn columns(&self, side: usize) -> [String; 2] {
        let BotFaults { forfeits, conduct, .. } = self.bots[side];
        let time = conduct.and_then(|it| it.thinking.mean()).map(words::short_time);
        [words::count(forfeits), time.unwrap_or("-".to_owned())]
    }

    /// Who forfeited, and who is no longer started.
    pub(super) fn finding(&self) -> Option<String> {
        let is_dismissed =
            |bot: &&BotFaults<'_>| bot.conduct.is_some_and(|it| it.dismissed.is_some());
        let (dismissed, others): (Vec<_>, Vec<_>) = self.bots.iter().partition(is_dismissed);
        let dismissed = dismissed.iter().filter_map(|bot| {
            let BotConduct { faults, appearances, .. } = bot.conduct?;
            Some(format!("{} ({faults} faults in {appearances} games)", words::bot(bot.label)))
        });
        let faulty = others.iter().filter(|bot| bot.forfeits > 0).map(|bot| {
            let [forfeits, appearances] = [bot.forfeits, bot.appearances].map(words::count);
            format!("{} ({forfeits} of {appearances})", words::bot(bot.label))
        });
        let only_alone = others.iter().filter(|bot| bot.forfeits == 0);
        let only_alone = only_alone.filter(|bot| bot.conduct.is_some_and(|it| it.faults > 0));
        let groups = [
            ("Kept failing, and so forfeited all later games unplayed", words::some(dismissed, 6)),
            ("Lost games by a fault", words::some(faulty, 6)),
            ("Failed only in matchups", words::some(only_alone.map(|it| words::bot(it.label)), 6)),
        ];
        let named = groups.into_iter().filter(|(_, bots)| !bots.is_empty());
        let sentences = named.map(|(what, bots)| format!("{what}: {bots}. "));
        let text = Some(sentences.collect::<String>()).filter(|text| !text.is_empty());
        text.map(|text| text + "faults.csv says what went wrong.")
    }

    pub(super) fn note(&self) -> String {
        format!(
            "A fault loses the bot its game, and `greedy` plays the seat to the end; no bot gets that \
             stand-in's win. After {FAULTS_IN_A_ROW} faults in a row, or in half of its last \
             {RECENT_APPEARANCES} games, a bot is no longer started. `faults` counts all games that it \
             forfeited at the mixed tables, those later ones too. The time of a move is a mean, on \
             this machine."
        )
    }

    pub(super) fn table(&self) -> ResultTable {
        let about = format!(
            "What went wrong in each game that a bot forfeited, up to {MOST_LISTED_FAULTS} for each bot. \
             Once a bot is no longer started, its games are not listed."
        );
        let rows = self.bots.iter().flat_map(|bot| {
            bot.conduct.into_iter().flat_map(|it| &it.listed).map(|fault| (bot.label, fault))
        });
        ResultTable::of("faults", about, rows)
            .cell(|(_, fault)| &fault.cell)
            .column("bot", |&(label, _)| label)
            .column("game", |(_, fault)| fault.game)
            .column("kind", |(_, fault)| fault.kind.name())
            .column("message", |(_, fault)| {
                Vec::from_iter(fault.message.lines().map(str::trim)).join(" | ")
            })
            .table()
    }
}

/// Says so if stand-ins have won many of the games at the mixed tables.
pub(super) fn won_by_stand_ins(pools: &[CellResult<'_>]) -> Option<String> {
    let tables = pools.iter().flat_map(|pool| pool.tally.tables.values());
    let wins = tables.flat_map(|table| {
        (0..table.sides.len())
            .filter(|&place| table.forfeited.contains(place))
            .map(|place| table.wins[place])
    });
    let (won, games) =
        (wins.sum::<i128>() / i128::from(WIN), pools.iter().map(CellResult::games).sum::<u64>());
    (10 * won as u64 > games).then(|| {
        format!(
            "Stand-ins won {} of the {} games. Those rate nobody, and lower every win rate; a run \
             without the broken bots gives sharper ratings.",
            words::count(won as u64),
            words::count(games)
        )
    })
}
