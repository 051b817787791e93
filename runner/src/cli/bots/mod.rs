//! `capone bots`.

mod check;

use capone_bots::{Factory, Parameter, Registry};
use capone_engine::names::text_of;
use capone_reports::export::terminal;
use serde_json::{Value as Json, json};

use crate::cli::console;
use crate::cli::exit::Exit;
use crate::error::{Error, Result};
use crate::runtime::Runtime;

/// List the bots and their parameters, or check that some can play
#[derive(clap::Args, Debug)]
#[command(
    after_help = "Example: capone bots heuristic",
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true
)]
pub(crate) struct Args {
    /// The one bot to list [default: all]
    name: Option<String>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand, Debug)]
enum Command {
    Check(check::Args),
}

const SPECS: &str = "A bot is given as name, as name:key=value,key=value, as a FILE.toml that holds \
                     the same, or as \"exec:COMMAND\".";

/// A parameter's default, if it has one, and the parameter.
type Listed = (Option<Json>, Parameter);

impl Args {
    pub(super) fn execute(self, runtime: &Runtime) -> Result<Exit> {
        if let Some(Command::Check(args)) = self.command {
            return args.execute(runtime);
        }
        let registry = &runtime.registry;
        let factories: Vec<&dyn Factory> = match &self.name {
            Some(name) => vec![registry.factory(name).map_err(Error::bad_input)?],
            None => registry.factories().collect(),
        };
        let common = Registry::common_parameters().map(|it| (it.default_value().cloned(), it));
        if self.json {
            let bots = factories.iter().map(|&factory| to_json(factory, &common, registry));
            console::print(format_args!("{:#}\n", bots.collect::<Json>()))?;
        } else {
            let bots = factories
                .iter()
                .map(|&it| section(it.name(), it.about(), &parameters(it, registry)));
            let blocks: Vec<String> = bots.chain([section("Every bot", SPECS, &common)]).collect();
            console::print(blocks.join("\n"))?;
        }
        Ok(Exit::Done)
    }
}

fn to_json(factory: &dyn Factory, common: &[Listed], registry: &Registry) -> Json {
    let takes = |(_, it): &&Listed| !factory.is_outside() || it.name() != "never";
    let all = parameters(factory, registry).into_iter().chain(common.iter().filter(takes).cloned());
    let all = all.map(|(default, it)| {
        json!({"name": it.name(), "default": default, "values": it.values(), "help": it.help()})
    });
    json!({"name": factory.name(), "about": factory.about(), "parameters": all.collect::<Json>()})
}

/// A bot's own parameters. A default that its factory fills in is listed too.
fn parameters(factory: &dyn Factory, registry: &Registry) -> Vec<Listed> {
    let settled = registry.parse(factory.name()).map(|bot| bot.params).unwrap_or_default();
    let default = |parameter: &Parameter| {
        let filled_in =
            settled.iter().find(|(name, _)| *name == parameter.name()).map(|(_, value)| value);
        filled_in.or(parameter.default_value()).cloned()
    };
    factory.parameters().into_iter().map(|parameter| (default(&parameter), parameter)).collect()
}

fn section(name: &str, about: &str, parameters: &[Listed]) -> String {
    let setting = |(default, it): &Listed| match default {
        Some(value) => format!("{it}={}", text_of(value)),
        None => it.to_string(),
    };
    let width = parameters.iter().map(|it| setting(it).len()).max().unwrap_or_default();
    let lines = parameters.iter().map(|entry| {
        let help = format!("{} Takes {}.", entry.1.help(), entry.1.values());
        terminal::wrapped(&help, &format!("  {:width$}  ", setting(entry)))
    });
    format!("{name}\n{}{}", terminal::wrapped(about, "  "), lines.collect::<String>())
}
