//! `capone rules`.

mod init;
mod show;

use std::path::{Path, PathBuf};

use capone_engine::{PlayerCount, Settings};
use capone_reports::export::terminal;
use capone_reports::kit::Kit;
use capone_reports::story::phrase;
use capone_reports::words;

use crate::cli::exit::Exit;
use crate::cli::{console, page_file};
use crate::error::{Error, Result};
use crate::input::numbers::{self, PlayerCounts};
use crate::input::paths::expand_home;
use crate::input::rules::Rulebook;
use crate::input::sheet;
use crate::study::flags::RuleFlags;

/// Show the rules in force, start a rules file, check one, or print a kit for playtesting
#[derive(clap::Args, Debug)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand, Debug)]
enum Action {
    /// List every rule value, with its source or the place that changed it
    #[command(after_help = "Example: capone rules show --rules mine.toml --players 6")]
    Show {
        /// Print the list as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        scope: Scope,
    },
    /// Write a rules file to edit, with every key explained and commented out
    #[command(after_help = "Example: capone rules init mine.toml")]
    Init {
        /// The file to write; none is ever overwritten
        #[arg(default_value = "rules.toml")]
        file: PathBuf,
    },
    /// Check rules files, and list what they change
    #[command(after_help = "Example: capone rules check mine.toml")]
    Check {
        /// The rules files; each is checked by itself, as if it were the last --rules file
        #[arg(value_name = "FILE", required_unless_present_any = ["rules", "set"])]
        files: Vec<PathBuf>,
        #[command(flatten)]
        scope: Scope,
    },
    /// Write a kit for playtesting: the changes, cards to cut out, family sheets and a form
    #[command(after_help = "Example: capone rules print mine.toml --out mine.html")]
    Print {
        /// The rules file
        file: PathBuf,
        /// Write this page; only an earlier one that you have not edited is replaced
        #[arg(long, value_name = "FILE.html", default_value = "kit.html")]
        out: PathBuf,
        /// Take these player counts: 4, 3,5 or 3-6
        #[arg(long, value_name = "COUNTS", default_value = "3-6", value_parser = numbers::players)]
        players: PlayerCounts,
    },
}

#[derive(clap::Args, Debug)]
struct Scope {
    /// Take these player counts: 4, 3,5 or 3-6
    #[arg(long, value_name = "COUNTS", default_value = "3-6", value_parser = numbers::players)]
    players: PlayerCounts,
    #[command(flatten)]
    flags: RuleFlags,
}

impl Args {
    pub(super) fn execute(self) -> Result<Exit> {
        match self.action {
            Action::Show { json, scope } => {
                let (book, rules) = scope.read(None)?;
                let show = if json { show::json } else { show::text };
                console::print(show(&book, &rules))?;
            }
            Action::Print { file, out, players } => {
                print_kit(&file, &expand_home(&out), &players.0)?
            }
            Action::Init { file } => init::write(&expand_home(&file))?,
            Action::Check { files, scope } if files.is_empty() => scope.check(None)?,
            Action::Check { files, scope } => {
                let faults = files.iter().filter_map(|file| scope.check(Some(file)).err());
                let faults: Vec<String> = faults.map(|fault| fault.to_string()).collect();
                if !faults.is_empty() {
                    return Err(Error::BadInput(faults.join("\nerror: ")));
                }
            }
        }
        Ok(Exit::Done)
    }
}

fn print_kit(file: &Path, out: &Path, counts: &[PlayerCount]) -> Result<()> {
    let book = Rulebook::read(&[file.to_owned()], &[])?;
    let rules = counts.iter().map(|&players| book.rules(players)).collect::<Result<Vec<_>>>()?;
    page_file::check("--out", "kit", out)?;
    book.warnings(counts).into_iter().for_each(console::warn);
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    page_file::write(out, &Kit { name: &name, rules: &rules, columns: &sheet::columns() }.page())
}

impl Scope {
    /// Reads `--rules`, then `file`, then `--set`, and checks the rules at each player count.
    fn read(&self, file: Option<&PathBuf>) -> Result<(Rulebook, Vec<Settings>)> {
        let files: Vec<PathBuf> = self.flags.rules.iter().chain(file).cloned().collect();
        let book = Rulebook::read(&files, &self.flags.set)?;
        let settings = |&players: &PlayerCount| Ok(book.rules(players)?.settings().clone());
        let rules = self.players.0.iter().map(settings).collect::<Result<_>>()?;
        book.warnings(&self.players.0).into_iter().for_each(console::warn);
        Ok((book, rules))
    }

    fn check(&self, file: Option<&PathBuf>) -> Result<()> {
        let (_, rules) = self.read(file)?;
        let changes = Settings::keys_of(&rules).into_iter().filter_map(|key| {
            let now = phrase::rule(&rules, |at| at.get(key).clone());
            let standard = phrase::rule(&rules, |at| key.standard(at.players()));
            let line = match key.item {
                Some(item) => format!("{key}: {now} (a new {})", item.kind.noun()),
                None => format!("{key}: {now} (standard: {standard})"),
            };
            rules.iter().any(|at| at.has_changed(key)).then(|| terminal::wrapped(&line, "- "))
        });
        let changes: Vec<String> = changes.collect();
        let name = file.map(|file| format!("{}: ", file.display())).unwrap_or_default();
        console::print(format_args!(
            "{name}valid for {} players, with {} changed\n{}{}",
            words::list(&self.players.0),
            words::counted(changes.len() as u64, "value"),
            changes.concat(),
            show::as_a_rulebook(&rules)
        ))
    }
}
