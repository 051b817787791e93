//! Splitting a command into words without a shell.

/// A command that ends inside a quotation.
#[derive(Debug, thiserror::Error)]
#[error("`{text}` opens a {quote} and never closes it")]
pub(crate) struct UnclosedQuote {
    text: String,
    quote: char,
}

/// Splits at white space outside single or double quotes.
///
/// A shell's rules would eat the backslashes of a Windows path, so a backslash is an ordinary
/// character. Only outside Windows, and only before a space or a quote, does it escape.
pub(crate) fn split(text: &str) -> Result<Vec<String>, UnclosedQuote> {
    let mut words = Vec::new();
    let (mut word, mut quote) = (None::<String>, None);
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        let escapable = |next: &char| match quote {
            None => matches!(next, ' ' | '"' | '\''),
            Some(open) => open == '"' && *next == '"',
        };
        match letter {
            '\\' if !cfg!(windows) => {
                word.get_or_insert_default().push(letters.next_if(escapable).unwrap_or('\\'));
            }
            _ if quote == Some(letter) => quote = None,
            '"' | '\'' if quote.is_none() => {
                quote = Some(letter);
                word.get_or_insert_default();
            }
            _ if quote.is_none() && letter.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    if let Some(quote) = quote {
        return Err(UnclosedQuote { text: text.to_owned(), quote });
    }
    words.extend(word);
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::split;
    use capone_engine::fuzz::{self, Fuzzer};

    #[test]
    fn quoted_words_split_into_themselves_and_mutated_ones_never_panic() {
        fuzz::check(5000, |fuzzer| {
            let words = fuzzer.list(4, Fuzzer::text);
            let quoted = words.iter().map(|word| format!("'{}'", word.replace('\'', r#"'"'"'"#)));
            let command = Vec::from_iter(quoted).join(fuzzer.pick(&[" ", " \t"]));
            assert_eq!(split(&command).unwrap(), words, "{command}");
            let _ = split(&fuzzer.mutated(&command));
        });
    }

    #[test]
    fn quotes_group_and_nothing_is_expanded() {
        let words = split(r#" python3  "my bots/it's.py" 'a "b"' --x="" "" $HOME #1 *;"#).unwrap();
        assert_eq!(
            words,
            ["python3", "my bots/it's.py", "a \"b\"", "--x=", "", "$HOME", "#1", "*;"]
        );
    }

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = split(r#""C:\Program Files\py.exe" \\host\bots\new.py"#).unwrap();
        assert_eq!(words, [r"C:\Program Files\py.exe", r"\\host\bots\new.py"]);
    }

    #[test]
    #[cfg(unix)]
    fn a_backslash_escapes_a_space() {
        assert_eq!(split(r"./my\ bot it\'s").unwrap(), ["./my bot", "it's"]);
    }

    #[test]
    fn an_open_quote_is_refused() {
        assert!(split("python3 \"bot.py").unwrap_err().to_string().contains("never closes"));
    }
}
