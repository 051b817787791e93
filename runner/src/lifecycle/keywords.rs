//! Keywords as a command's flags. Both come from the one definition of the command line, so a new
//! flag is at once a key of a batch job and a keyword of a request.

use capone_engine::names;
use capone_engine::names::text_of;
use clap::{Arg, ArgAction, Command};
use serde_json::Value as Json;

use crate::error::{Error, Result};

fn name_of(argument: &Arg) -> String {
    names::fold(argument.get_long().unwrap_or(argument.get_id().as_str()))
}

/// The arguments that a command takes. One that it hides is there only to be refused with a reason.
pub(crate) fn arguments(command: &Command) -> impl Iterator<Item = &Arg> {
    command.get_arguments().filter(|argument| !argument.is_hide_set())
}

/// Their keywords.
pub(crate) fn names(command: &Command) -> Vec<String> {
    arguments(command).map(name_of).collect()
}

/// A keyword without what follows its first dot, as `set` for `set.invest.goal`.
pub(crate) fn stem(keyword: &str) -> &str {
    keyword.split('.').next().unwrap_or_default()
}

/// The command line that these keywords stand for, without the program's name.
pub(super) fn to_words(
    command: &Command,
    keywords: impl Iterator<Item = (String, Json)>,
) -> Result<Vec<String>> {
    let mut arguments = Vec::new();
    for (keyword, value) in keywords {
        let wrong = |why| Error::BadInput(why).about(&keyword);
        let name = names::find(&format!("{command} key"), stem(&keyword), names(command)).map_err(
            |error| wrong(format!("{error} (the keys are the flags of `capone {command}`)")),
        )?;
        let argument = command.get_arguments().find(|it| name_of(it) == name).expect("it is found");
        let position = command.get_positionals().position(|it| it.get_id() == argument.get_id());
        let words = words(argument, &names::fold(&keyword), &value).map_err(wrong)?;
        arguments.push((position.unwrap_or(usize::MAX), words));
    }
    // Arguments without a flag come first, in the order in which the command declares them.
    arguments.sort_by_key(|&(position, _)| position);
    Ok([command.to_string()].into_iter().chain(arguments.into_iter().flat_map(|it| it.1)).collect())
}

fn words(argument: &Arg, keyword: &str, value: &Json) -> Result<Vec<String>, String> {
    let Some(flag) = argument.get_long().map(|long| format!("--{long}")) else {
        return values(argument, keyword, value);
    };
    let on = names::fold(&text_of(value)).parse().ok().filter(|_| !keyword.contains('.'));
    // A flag whose value may be left out, such as `--learn`, can be switched on or off too.
    let may_stand_alone = argument.get_num_args().is_some_and(|values| values.min_values() == 0);
    if !argument.get_action().takes_values() || may_stand_alone && on.is_some() {
        let on: bool = on.ok_or_else(|| format!("`{}` is true or false", stem(keyword)))?;
        return Ok(Vec::from_iter(on.then_some(flag)));
    }
    let with_flag = |value: String| match value.starts_with('-') {
        true => vec![format!("{flag}={value}")],
        false => vec![flag.clone(), value],
    };
    Ok(values(argument, keyword, value)?.into_iter().flat_map(with_flag).collect())
}

/// What would be typed after the flag, each time that it is given.
fn values(argument: &Arg, keyword: &str, value: &Json) -> Result<Vec<String>, String> {
    let repeats = matches!(argument.get_action(), ArgAction::Append);
    // The comma of "$80,000" must not separate two values.
    let item = |item: &Json| match text_of(item) {
        text if text.contains(',') && !text.starts_with('[') => item.to_string(),
        text => text,
    };
    let joined = |value: &Json| match value {
        Json::Array(items) => items.iter().map(item).collect::<Vec<_>>().join(","),
        value => text_of(value),
    };
    // As text, `out: true` would name a folder `true`.
    let given = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let no_value = given.iter().find(|it| it.is_boolean() || it.is_null());
    if let Some(no_value) = no_value.filter(|_| !keyword.contains('.')) {
        return Err(format!(
            "`{keyword}` takes a value, not {no_value}; give one, or leave it out"
        ));
    }
    match (keyword.split_once('.'), value) {
        (Some(("set", rule)), value) => Ok(vec![format!("{rule}={}", text_of(value))]),
        (Some(("vary", rule)), value) => Ok(vec![format!("{rule}={}", joined(value))]),
        (None, Json::Array(items)) if repeats && !items.iter().any(Json::is_object) => {
            Ok(items.iter().map(text_of).collect())
        }
        (None, Json::Array(_)) if keyword == "players" => Ok(vec![joined(value)]),
        // Without the `.0` that JSON would give `1e6`.
        (None, Json::Number(number)) if number.is_f64() => {
            Ok(number.as_f64().iter().map(f64::to_string).collect())
        }
        (None, value) if !value.is_array() && !value.is_object() => Ok(vec![text_of(value)]),
        _ if repeats => Err(format!("`{}` takes text, or a list of texts", stem(keyword))),
        _ => Err(format!("`{}` takes one value", stem(keyword))),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::error::Error;
    use crate::lifecycle::Request;

    #[test]
    fn a_flag_that_takes_a_value_refuses_a_bool_and_null() {
        for (keyword, value) in [
            ("out", json!(true)),
            ("out", json!(false)),
            ("out", json!(null)),
            ("bot", json!(["greedy", true])),
        ] {
            let error = Request::from_keywords("run", [(keyword, value)]).unwrap_err();
            assert!(error.to_string().contains("takes a value, not"), "{error}");
            assert!(matches!(error, Error::BadArgument { name, .. } if name == keyword));
        }
    }

    #[test]
    fn a_switch_and_a_rule_take_a_bool() {
        let keywords = [("learn", true), ("records", true), ("set.setup.discard_face_up", true)];
        let request = Request::from_keywords("balance", keywords).unwrap();
        let typed = "balance --learn --records --set setup.discard_face_up=true";
        assert_eq!(request.words().join(" "), typed);
    }
}
