//! `--vary` and `--fix`, and the levers that they leave.

use capone_engine::{Change, PlayerCount, names};

use super::{Lever, SEAT_BONUS, defaults, printable};
use crate::error::{Error, Result};
use crate::input::vary;
use crate::study::Planner;

#[derive(clap::Args, Debug)]
pub(crate) struct LeverFlags {
    /// Let the search change only this rule, within these values, as KEY=V1,V2 or KEY=FROM..TO:STEP;
    /// repeatable [default: start cash by seat unless --printable, the order of play, stakes, heirs, the
    /// end, catching up, the offers and some house rules]
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// Take this key out of the search, or all keys of a section such as "house"; repeatable
    #[arg(long, value_name = "KEY")]
    fix: Vec<String>,
}

impl LeverFlags {
    /// `exceptions` are those of a printable edition, if that is what is searched for.
    pub(crate) fn read(
        &self,
        exceptions: Option<usize>,
        length_matters: bool,
        planner: &Planner<'_>,
    ) -> Result<Vec<Lever>> {
        let varied = self.varied(exceptions, length_matters, planner);
        let mut levers = varied.map_err(|error| error.about("--vary"))?;
        let refusal = |why: String| Error::BadInput(format!("--fix{why}")).about("--fix");
        let all = levers.clone();
        for typed in &self.fix {
            let place = names::excerpt(typed);
            let fixed =
                Fixed::read(typed, &all).map_err(|why| refusal(format!(" {place}: {why}")))?;
            let is_all_of_it =
                |lever: &&Lever| fixed.covers(lever) && lever.players == fixed.players;
            if let Some(lever) = all.iter().find(is_all_of_it).filter(|_| !self.vary.is_empty()) {
                let why =
                    format!(" {place}: --vary asks to change `{}`; drop one of the two", lever.key);
                return Err(refusal(why));
            }
            levers = fixed.taken_out_of(&levers, &planner.counts);
        }
        if levers.is_empty() {
            return Err(refusal(": that leaves the search no rule to change".to_owned()));
        }
        Ok(levers)
    }

    fn varied(
        &self,
        exceptions: Option<usize>,
        length_matters: bool,
        planner: &Planner<'_>,
    ) -> Result<Vec<Lever>> {
        if self.vary.is_empty() {
            let own = PlayerCount::ALL.map(|players| planner.rulebook.settings(players));
            return defaults::levers(&own, exceptions.is_some(), length_matters);
        }
        let spelt_out = |flag: &String| match names::fold(flag) == SEAT_BONUS {
            true => defaults::ANY_SEAT_BONUS.to_owned(),
            false => flag.clone(),
        };
        let flags = Vec::from_iter(self.vary.iter().map(spelt_out));
        let mut axes = vary::read_all(&flags, &planner.counts)?;
        if let Some(exceptions) = exceptions {
            printable::narrow(&mut axes, exceptions, planner.runtime)?;
        }
        Ok(axes.iter().map(Lever::of).collect())
    }
}

/// One `--fix`: a key or a section, at one player count or at all.
struct Fixed {
    players: Option<PlayerCount>,
    name: String,
}

impl Fixed {
    fn read(typed: &str, levers: &[Lever]) -> Result<Self, String> {
        let section = Self { players: None, name: names::fold(typed) };
        if levers.iter().any(|lever| section.covers(lever)) {
            return Ok(section);
        } else if typed.contains('=') {
            return Err("write the key alone. To give it another value, add --set".to_owned());
        }
        let (players, key) = Change::find(typed).map_err(|error| error.to_string())?;
        Ok(Self { players, name: key.to_string() })
    }

    /// Whether it is about the lever's key. One key of a house rule fixes a lever for the whole rule.
    fn covers(&self, lever: &Lever) -> bool {
        let lies_in =
            |inner: &str, outer: &str| format!("{inner}.").starts_with(&format!("{outer}."));
        lies_in(&lever.key, &self.name)
            || lever.values[0].is_object() && lies_in(&self.name, &lever.key)
    }

    /// The levers that are left. A key that is fixed at one player count stays a lever of each other.
    fn taken_out_of(&self, levers: &[Lever], counts: &[PlayerCount]) -> Vec<Lever> {
        let others = counts.iter().filter(|&&it| self.players.is_some_and(|fixed| fixed != it));
        let of_others = others.flat_map(|&players| {
            let covered = Lever::at(levers, Some(players)).filter(|lever| self.covers(lever));
            covered.map(move |lever| Lever { players: Some(players), ..lever.clone() })
        });
        levers.iter().filter(|lever| !self.covers(lever)).cloned().chain(of_others).collect()
    }
}
