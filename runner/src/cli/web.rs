//! `capone web`.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::sync::Arc;

use capone_web::{GAMES, Options, PublicUrl, Refusal, STATE, Server};

use super::console;
use super::exit::Exit;
use super::signals::Signals;
use crate::browser::ForTheBrowser;
use crate::error::{Error, Result};
use crate::runtime::Runtime;
use crate::store::Folder;

/// Open a workbench in the browser: change the rules, measure them, and play with bots or friends
#[derive(clap::Args, Debug)]
#[command(
    after_help = "The first line of the output is the host's address. Keep it to yourself. Rules and bots are chosen on the page.\n\n\
    Example: capone web my-game --listen 0.0.0.0"
)]
pub(crate) struct Args {
    /// The folder of your rules files, in which games and results are kept too
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Listen at this port; 0 is any free one [default: the folder's last one, at first 19290]
    #[arg(long, value_name = "N", value_parser = port, allow_negative_numbers = true)]
    port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Listen at this IP address; 0.0.0.0 lets your home network in, without encryption
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = ip)]
    listen: IpAddr,
    /// Make links for the proxy or tunnel that offers the server at this address
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
}

fn port(text: &str) -> Result<u16, &'static str> {
    text.trim().parse().map_err(|_| "a port is a whole number from 0 to 65535")
}

fn ip(text: &str) -> Result<IpAddr, &'static str> {
    match text.trim().trim_start_matches('[').trim_end_matches(']') {
        name if name.eq_ignore_ascii_case("localhost") => Ok(Ipv4Addr::LOCALHOST.into()),
        number => number.parse().map_err(|_| {
            "write an IP address of this computer, or 0.0.0.0 for all of them; the port goes into --port"
        }),
    }
}

impl Args {
    pub(super) fn execute(self, runtime: &Runtime) -> Result<Exit> {
        let folder = runtime.path(&self.dir);
        if !folder.is_dir() {
            let advice = match folder.exists() {
                true => "name the folder that it is in, and choose the rules on the page",
                false => "make it first, or name another",
            };
            let why = format!("{} is no folder; {advice}", folder.display());
            return Err(Error::BadInput(why));
        }
        // Two servers would each go on with the same games.
        let _lock = Folder::lock(&folder.join(STATE))?;
        let (_signals, runtime) = Signals::listen(runtime);
        let options = Options {
            folder: folder.clone(),
            listen: self.listen,
            port: self.port,
            public_url: self.public_url,
        };
        let library = ForTheBrowser::new(&runtime, &folder);
        let server =
            Server::start(options, Arc::new(library)).map_err(|refusal| match refusal {
                Refusal::BadInput(why) => Error::BadInput(why),
                other => Error::failed(other),
            })?;

        console::print(format_args!("{}\n", server.host_link()))?;
        if server.local_host_link() != server.host_link() {
            console::tell(format_args!("On this computer: {}", server.local_host_link()));
        }
        console::tell(format_args!(
            "That page is the host's, so keep its address to yourself. Games are saved in {}.\n\
             Ctrl-C stops the server. Its games and links go on when you start it again.",
            folder.join(GAMES).display()
        ));
        if !self.no_open && open::that_detached(server.link_for_one_use()).is_err() {
            console::tell("No browser could be started, so open the address yourself.");
        }
        server.serve(&runtime.cancel);
        // A signal is the only way to end it, and leaves nothing unfinished.
        Ok(Exit::Done)
    }
}
