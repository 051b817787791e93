//! `capone bots check`.

use capone_reports::export::terminal;
use capone_reports::words;
use serde_json::{Value as Json, json};

use crate::bot_check::{self, Trial};
use crate::cli::console;
use crate::cli::exit::Exit;
use crate::cli::signals::Signals;
use crate::error::Result;
use crate::input::numbers;
use crate::runtime::Runtime;
use crate::study::flags::GameFlags;

/// Try bots in a few games, list all that fail, and then exit with 3
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone bots check class/ \"exec:python3 my_bot.py\"")]
#[command(mut_arg("games", |games| games.help(
    "Play this many games among heuristic at each player count, and one among itself [default: 6]"
)))]
pub(super) struct Args {
    /// The bots; a folder stands for every bot file in it
    #[arg(required = true, value_name = "SPEC")]
    bots: Vec<String>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
    /// Try this many bots at once [default: as many as the process may use threads]
    #[arg(long, value_name = "N", value_parser = numbers::threads, allow_negative_numbers = true)]
    threads: Option<usize>,
    #[command(flatten)]
    games: GameFlags,
}

impl Args {
    pub(super) fn execute(self, runtime: &Runtime) -> Result<Exit> {
        let (signals, runtime) = Signals::listen(&runtime.limited(self.threads, None));
        let trials = bot_check::check(&self.bots, &self.games, &runtime);
        if let Some(signal) = signals.received() {
            return Ok(Exit::Interrupted(signal));
        }
        let trials = trials?;
        let failed = trials.iter().filter(|trial| trial.fault.is_some()).count();
        if self.json {
            console::print(format_args!("{:#}\n", trials.iter().map(to_json).collect::<Json>()))?;
        } else {
            // The failures come last, where they are still on the screen.
            let mut sorted = Vec::from_iter(&trials);
            sorted.sort_by_key(|trial| trial.fault.is_some());
            let list: String = sorted.into_iter().map(in_words).collect();
            let tried = words::counted(trials.len() as u64, "bot");
            console::print(format_args!("{list}\n{failed} of {tried} failed.\n"))?;
        }
        Ok(if failed > 0 { Exit::CheckFailed } else { Exit::Done })
    }
}

fn in_words(Trial { spec, games, thinking, fault }: &Trial) -> String {
    let spec = words::printable(spec);
    let Some(fault) = fault else {
        let [mean, longest] =
            [thinking.mean().unwrap_or_default(), thinking.longest].map(words::short_time);
        let games = words::counted(*games, "game");
        return format!("ok      {spec}: {games}, {mean} a move, {longest} at most\n");
    };
    // The lines after the first may be a traceback, whose marks must stay in their columns.
    let mut lines = fault.message.lines().map(words::printable);
    let first = terminal::wrapped(&lines.next().unwrap_or_default(), "        ");
    let rest: String = lines.map(|line| format!("      {line}\n")).collect();
    format!("FAILED  {spec} ({})\n{first}{rest}", fault.kind)
}

fn to_json(Trial { spec, games, thinking, fault }: &Trial) -> Json {
    json!({
        "bot": spec,
        "ok": fault.is_none(),
        "games": games,
        "seconds_a_move": thinking.mean().map(|time| time.as_secs_f64()),
        "kind": fault.as_ref().map(|it| it.kind),
        "message": fault.as_ref().map(|it| &it.message),
    })
}
