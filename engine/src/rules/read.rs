//! Reading the value of a rule key as people write it.

use serde_json::Value as Json;

use super::amount::dollars;
use super::{Item, ItemKind, Key, Kind, Value, ValueError};
use crate::names::Named;
use crate::{Business, Member, Members, Money, PlayerCount, Rounds, Seat, UnknownName, names};

impl Key {
    /// Reads a value that the key's own declaration gives.
    pub(super) fn declared(&self, text: &str) -> Value {
        self.read(&text.into()).expect("a test reads every declared value")
    }

    /// Its standard value, except at the player count of [`Self::exception`].
    pub fn plain_standard(&self) -> Value {
        if self.standard.is_empty() { Value::Unset } else { self.declared(self.standard) }
    }

    /// The player count that has a standard value of its own, and that value.
    pub fn exception(&self) -> Option<(PlayerCount, Value)> {
        let (players, text) = self.exception?;
        Some((players.try_into().ok()?, self.declared(text)))
    }

    /// Its standard value at a player count.
    pub fn standard(&self, players: PlayerCount) -> Value {
        let exception = self.exception().filter(|(count, _)| *count == players);
        exception.map_or_else(|| self.plain_standard(), |(_, value)| value)
    }

    /// Whether `value` plays a game that the keys of the printed game alone cannot describe.
    pub fn is_lever_in_force(&self, value: &Value) -> bool {
        match value {
            _ if self.optional => self.item.is_some() || *value != self.plain_standard(),
            Value::Word(word) => !self.usual_words().contains(word),
            _ => false,
        }
    }

    /// Reads a value for this key, or says what is wrong and what would be right.
    pub fn read(&self, given: &Json) -> Result<Value, ValueError> {
        let unfit = || self.refusal(self.kind, given);
        match self.kind {
            Kind::Money { least } => self.read_money(given, least).map(Value::Money),
            Kind::Count { least, most } => {
                let percent = given.as_str().and_then(|text| text.trim_end().strip_suffix('%'));
                let percent = percent.filter(|_| self.name.ends_with("percent")).map(Json::from);
                let given = percent.as_ref().unwrap_or(given);
                read_count(given, least, most).map(Value::Count).ok_or_else(unfit)
            }
            // An empty section declares its item.
            Kind::Switch if given.as_object().is_some_and(|keys| keys.is_empty()) => {
                Ok(Value::Flag(true))
            }
            Kind::Flag | Kind::Switch => {
                let flag = given.as_bool().or_else(|| names::fold(given.as_str()?).parse().ok());
                flag.map(Value::Flag).ok_or_else(|| {
                    self.item.filter(|_| self.kind == Kind::Switch).map_or_else(unfit, nameless)
                })
            }
            Kind::Word(words) => {
                let word = names::find("value", given.as_str().ok_or_else(unfit)?, words);
                word.map(|word| Value::Word(word)).map_err(|error| self.unknown(error))
            }
            Kind::MoneyList { fewest, most } => {
                let entries = entries(given);
                if !(fewest..=most).contains(&entries.len()) {
                    let (key, wanted, entries) = (self.name, self.kind, entries.len());
                    return Err(ValueError::Length { key, wanted, entries });
                }
                let amounts = entries.iter().map(|entry| self.read_money(entry, 0));
                amounts.collect::<Result<_, _>>().map(Value::MoneyList)
            }
            Kind::Businesses => {
                let mut all: Vec<Business> = self.read_names(given)?;
                all.sort();
                Ok(Value::Businesses(all))
            }
            Kind::Members => Ok(Value::Members(self.read_members(given)?)),
            Kind::TieBreaks => self.read_names(given).map(Value::TieBreaks),
            Kind::MembersBySeat => {
                // Without the inner brackets, `don, mama` could be one seat's or two seats'.
                let is_list = |entry: &Json| {
                    entry.is_array() || entry.as_str().is_some_and(|text| text.starts_with('['))
                };
                let seats = entries(given);
                if seats.len() > Seat::ALL.len() || !seats.iter().all(is_list) {
                    return Err(unfit());
                }
                let seats = seats.iter().map(|seat| self.read_members(seat));
                seats.collect::<Result<_, _>>().map(Value::MembersBySeat)
            }
            Kind::CountsBySeat { most } => {
                let counts: Option<Vec<u8>> =
                    entries(given).iter().map(|entry| read_count(entry, 0, most)).collect();
                let fitting = counts.filter(|counts| counts.len() <= Seat::ALL.len());
                fitting.map(Value::CountsBySeat).ok_or_else(unfit)
            }
            Kind::Rounds => {
                let round = |entry: &Json| read_count(entry, 1, Rounds::LAST);
                let rounds: Option<Rounds> = entries(given).iter().map(round).collect();
                rounds.map(Value::Rounds).ok_or_else(unfit)
            }
            Kind::Only => {
                // A family may be called `1`, which a rules file reads as a number.
                let number = || given.as_u64().map(|number| number.to_string());
                let name = given.as_str().map(names::fold).or_else(number);
                name.filter(|name| names::is_designers_name(name))
                    .map(Value::Only)
                    .ok_or_else(unfit)
            }
        }
    }

    /// The names in a list, in their order, each only the first time that it comes.
    fn read_names<T>(&self, given: &Json) -> Result<Vec<T>, ValueError>
    where
        T: Named + PartialEq,
    {
        let mut all = Vec::new();
        for entry in entries(given) {
            let name = entry.as_str();
            let name = name.ok_or_else(|| self.refusal(self.kind, given))?;
            let one = name.parse().map_err(|error| self.unknown(error))?;
            if !all.contains(&one) {
                all.push(one);
            }
        }
        Ok(all)
    }

    fn read_members(&self, given: &Json) -> Result<Members, ValueError> {
        self.read_names::<Member>(given).map(Members::from_iter)
    }

    fn read_money(&self, given: &Json, least: u32) -> Result<Money, ValueError> {
        let amount = given.as_f64().or_else(|| dollars(given.as_str()?));
        let fits = |n: &f64| n % 1000.0 == 0.0 && (least.into()..=1e7).contains(n);
        if let Some(amount) = amount.filter(fits) {
            return Ok(Money::from_thousands((amount / 1000.0) as u32));
        }
        let wanted = Kind::Money { least };
        let advice = match amount {
            Some(amount) if amount > 0.0 && amount < 1000.0 => {
                "write a hundred thousand as 100000, 100_000 or \"100k\", since a bare 100.000 is \
                 the number 100 and in a list 100,000 is two values"
            }
            _ if given.to_string().trim_start_matches('"').starts_with('-')
                && self.item.is_some() =>
            {
                "to take money away, use a `cost`; a family pays one by a house rule with `only`"
            }
            Some(_) => return Err(self.refusal(wanted, given)),
            None if given.as_str().is_some_and(|text| text.trim().contains(' ')) => {
                "write an amount as 100000 or \"100k\", and separate those of a list by commas"
            }
            None => "write an amount as 100000, \"100k\" or \"$100,000\"",
        };
        Err(ValueError::Amount { key: self.name, wanted, given: names::excerpt(given), advice })
    }

    fn refusal(&self, wanted: Kind, given: &Json) -> ValueError {
        ValueError::Unfit { key: self.name, wanted, given: names::excerpt(given) }
    }

    fn unknown(&self, error: UnknownName) -> ValueError {
        ValueError::Name { key: self.name, error }
    }
}

/// The error for a value that stands where an item's name belongs, as in `house.when = "stake"`.
fn nameless(item: Item) -> ValueError {
    let of_every_family = Key::find(&format!("family.{}", item.name)).ok();
    let meant = of_every_family.filter(|_| item.kind == ItemKind::Family).map(|key| key.name);
    ValueError::Nameless { item, meant }
}

fn read_count(given: &Json, least: u8, most: u8) -> Option<u8> {
    let number = given.as_f64().or_else(|| Some(names::count(given.as_str()?)? as f64));
    let fits = |n: &f64| n.fract() == 0.0 && (least.into()..=most.into()).contains(n);
    number.filter(fits).map(|n| n as u8)
}

/// The entries of a list, which on a command line may lack its quotes or brackets.
fn entries(given: &Json) -> Vec<Json> {
    match given {
        Json::Array(entries) => entries.clone(),
        Json::String(text) => {
            let text = text.trim();
            let inner = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            let mut depth = 0;
            let separates = move |c: char| {
                depth += i32::from(c == '[') - i32::from(c == ']');
                c == ',' && depth == 0
            };
            let entries = inner.unwrap_or(text).trim().split_terminator(separates);
            entries.map(|entry| entry.trim().trim_matches(['"', '\'']).into()).collect()
        }
        one => vec![one.clone()],
    }
}
