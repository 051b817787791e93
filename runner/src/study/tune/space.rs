//! The weights that are tuned, as a unit cube.

use capone_bots::{BotSpec, Registry};
use capone_engine::names;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::error::{Error, Result};

/// One weight and its range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct WeightRange {
    pub(super) name: String,
    least: f64,
    most: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Space(pub(super) Vec<WeightRange>);

impl Space {
    /// The parameters of `bot` that take any number of a bounded range, less those named in `fixed`.
    pub(super) fn of(bot: &BotSpec, fixed: &[String], registry: &Registry) -> Result<Self> {
        let mut weights = registry.factory(&bot.name).map_err(Error::bad_input)?.parameters();
        weights.retain(|weight| {
            let width = weight.number_range().map_or(0.0, |range| range.end() - range.start());
            width.is_normal() && bot.params.has(weight.name())
        });
        if weights.is_empty() {
            return Err(Error::BadInput(format!(
                "--bot {}: it has no weights to tune; `heuristic` has, and `capone bots` lists them",
                bot.label
            )).about("--bot"));
        }
        let find = |name: &String| match names::find("weight", name, &weights) {
            Ok(weight) => Ok(weight.name()),
            Err(error) => Err(Error::BadInput(format!("--fix {name}: {error}")).about("--fix")),
        };
        let fixed = fixed.iter().map(find).collect::<Result<Vec<_>>>()?;
        let free = weights.iter().filter(|weight| !fixed.contains(&weight.name()));
        let axes = free.filter_map(|weight| {
            let (least, most) = weight.number_range()?.into_inner();
            Some(WeightRange { name: weight.name().to_owned(), least, most })
        });
        match axes.collect::<Vec<_>>() {
            axes if axes.is_empty() => {
                Err(Error::bad_input("--fix: leave at least one weight free").about("--fix"))
            }
            axes => Ok(Self(axes)),
        }
    }

    /// Where `bot` is.
    pub(super) fn point(&self, bot: &BotSpec) -> Vec<f64> {
        let share = |axis: &WeightRange| {
            (bot.params.number(&axis.name) - axis.least) / (axis.most - axis.least)
        };
        self.0.iter().map(share).collect()
    }

    /// The bot at `point`, which is like `start` in all else.
    pub(super) fn bot(
        &self,
        point: &[f64],
        start: &BotSpec,
        label: &str,
        registry: &Registry,
    ) -> Result<BotSpec> {
        let mut params = start.params.clone();
        for (WeightRange { name, least, most }, share) in self.0.iter().zip(point) {
            // No game could tell finer steps apart, and these keep bot.toml readable.
            let grid = libm::exp10(3.0 - libm::log10(most - least).round());
            let value = ((least + share * (most - least)) * grid).round() / grid;
            // Adding zero turns -0.0 into 0.0.
            params.set_number(name, value.clamp(*least, *most) + 0.0);
        }
        let given = params.iter().map(|(name, value)| (name.to_owned(), value.clone()));
        let given: Vec<_> = given.chain([("seed".to_owned(), Json::from(start.seed))]).collect();
        registry.resolve(&start.name, &given, label).map_err(|error| {
            Error::Failed(format!("`{}` refuses weights within their ranges: {error}", start.name))
        })
    }
}
