//! A request as a run stores it: the study, and each argument that was given.

use serde::{Deserialize, Serialize};

/// The flags that change no result, and `games` and `seed`, which the experiment holds.
const NO_PART_OF_THE_QUESTION: [&str; 9] =
    ["out", "threads", "time-limit", "shard", "json", "quiet", "verbose", "games", "seed"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredRequest {
    pub(crate) study: String,
    /// In the order in which they were given.
    pub(crate) arguments: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Argument {
    /// The long name without its dashes. A positional argument has none.
    pub(crate) flag: Option<String>,
    /// A switch has none.
    pub(crate) value: Option<String>,
}

impl Argument {
    pub(crate) fn switch(name: &str) -> Self {
        Self { flag: Some(name.to_owned()), value: None }
    }

    pub(crate) fn flag(name: &str, value: impl ToString) -> Self {
        Self { value: Some(value.to_string()), ..Self::switch(name) }
    }

    fn is_among(&self, flags: &[&str]) -> bool {
        self.flag.as_deref().is_some_and(|flag| flags.contains(&flag))
    }

    fn words(&self) -> Vec<String> {
        match (&self.flag, &self.value) {
            (Some(flag), Some(value)) if value.starts_with('-') => {
                vec![format!("--{flag}={value}")]
            }
            (flag, value) => {
                flag.iter().map(|flag| format!("--{flag}")).chain(value.clone()).collect()
            }
        }
    }
}

impl StoredRequest {
    /// The migration for a run or a job that was stored with its command line alone. It takes a
    /// positional argument after a switch for that switch's value, which gives the same words.
    pub(crate) fn or_migrated_from(self, words: &[String]) -> Self {
        let Some((study, words)) = words.split_first().filter(|_| self.study.is_empty()) else {
            return self;
        };
        let mut arguments: Vec<Argument> = Vec::new();
        for word in words {
            match (word.strip_prefix("--"), arguments.last_mut()) {
                (Some(flag), _) => arguments.push(match flag.split_once('=') {
                    Some((flag, value)) => Argument::flag(flag, value),
                    None => Argument::switch(flag),
                }),
                (None, Some(Argument { value: value @ None, .. })) => *value = Some(word.clone()),
                (None, _) => arguments.push(Argument { flag: None, value: Some(word.clone()) }),
            }
        }
        Self { study: study.clone(), arguments }
    }

    pub(crate) fn was_given(&self, flag: &str) -> bool {
        self.arguments.iter().any(|it| it.is_among(&[flag]))
    }

    /// Each value that was given to this flag.
    pub(crate) fn values(&self, flag: &str) -> Vec<&str> {
        let given = self.arguments.iter().filter(|it| it.is_among(&[flag]));
        given.filter_map(|it| it.value.as_deref()).collect()
    }

    /// The words that give these flags again.
    pub(crate) fn flags(&self, flags: &[&str]) -> impl Iterator<Item = String> {
        self.arguments.iter().filter(|it| it.is_among(flags)).flat_map(Argument::words)
    }

    /// The words that ask the same question again, whatever the games, the seed and the folder.
    pub(crate) fn question(&self) -> impl Iterator<Item = String> {
        let deciding = self.arguments.iter().filter(|it| !it.is_among(&NO_PART_OF_THE_QUESTION));
        [self.study.clone()].into_iter().chain(deciding.flat_map(Argument::words))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_command_line_is_migrated_to_the_same_question() {
        let line = "playtests --records sheet.csv --set=a=1 --anchor -x --rules r.toml --games 5 --set b=2";
        let request = StoredRequest::default()
            .or_migrated_from(&Vec::from_iter(line.split(' ').map(String::from)));
        assert_eq!(request.values("set"), ["a=1", "b=2"]);
        assert_eq!(
            Vec::from_iter(request.question()).join(" "),
            "playtests --records sheet.csv --set a=1 --anchor=-x --rules r.toml --set b=2"
        );
    }
}
