//! Finds the flags that give a sample's answer.

use std::collections::HashMap;

use clap::ValueEnum;
use wallfall::grid::{Diagonals, Moves, Question};

use super::statement::Statement;
use crate::grid::task::Print;
use crate::grid::wording::{Template, Wording};
use crate::io::report::quoted;
use crate::problem::normalized;

const MAX_SUGGESTIONS: usize = 3;
/// In bytes, of a text that is suggested.
const MAX_TEXT: usize = 40;
/// What statements say when there is a route, and when there is none.
const VERDICTS: [(&str, &str); 5] = [
    ("yes", "no"),
    ("true", "false"),
    ("possible", "impossible"),
    ("win", "lose"),
    ("success", "fail"),
];

/// Flags to give, and the statement that they make.
#[derive(Clone)]
struct Guess {
    flags: Vec<String>,
    statement: Statement,
}

/// The fewest changes to the flags that give the `wanted` output for `text`.
pub fn suggestions(statement: &Statement, text: &str, wanted: &str) -> Option<String> {
    let given = Guess { flags: Vec::new(), statement: statement.clone() };
    let (tokens, mut fitting) = (normalized(wanted), Vec::new());
    for asking in given.readings(text).iter().flat_map(Guess::questions) {
        let bare = Statement { wording: Wording::default(), ..asking.statement.clone() };
        let Ok(printed) = bare.output_like(text, "") else { continue };
        let fits = |guess: &Guess| {
            guess
                .statement
                .output_like(text, wanted)
                .is_ok_and(|output| normalized(output) == tokens)
        };
        fitting.extend(asking.wordings(&normalized(printed), &tokens).into_iter().filter(fits));
    }
    let least = fitting.iter().map(|guess| guess.flags.len()).min()?;
    let best = fitting.iter().filter(|guess| guess.flags.len() == least).take(MAX_SUGGESTIONS);
    Some(best.map(|guess| format!("`{}`", guess.flags.join(" "))).collect::<Vec<_>>().join(" or "))
}

impl Guess {
    fn with(&self, flags: &[(&str, &str)], change: impl FnOnce(&mut Statement)) -> Self {
        let mut guess = self.clone();
        let words = flags.iter().map(|(flag, value)| format!("--{flag} {}", quoted(value)));
        guess.flags.push(words.collect::<Vec<_>>().join(" "));
        change(&mut guess.statement);
        guess
    }

    /// As it is, and with each of the commonest characters as the only free one.
    fn readings(&self, text: &str) -> Vec<Self> {
        let mut counts = HashMap::new();
        for symbol in text.chars().filter(|&c| !c.is_whitespace() && !"[],\"'".contains(c)) {
            *counts.entry(symbol).or_insert(0) += 1;
        }
        let mut symbols: Vec<char> = counts.keys().copied().collect();
        symbols.sort_by_key(|symbol| (-counts[symbol], *symbol));
        let opened = symbols.into_iter().take(3).map(|symbol| {
            self.with(&[("open", &symbol.to_string())], |statement| {
                (statement.cells.open, statement.cells.wall) = (vec![symbol.into()], Vec::new());
            })
        });
        [self.clone()].into_iter().chain(opened).collect()
    }

    /// As it is, and with each of the usual moves and questions.
    fn questions(&self) -> Vec<Self> {
        let named = [("4", Moves::four()), ("8", Moves::eight()), ("knight", Moves::knight())];
        let mut guesses = vec![self.clone()];
        guesses.extend(named.map(|(name, moves)| {
            self.with(&[("moves", name)], |new| new.rules.moves = Some(moves))
        }));
        guesses.extend(Diagonals::ALL.map(|rule| {
            self.with(&[("diagonals", rule.name())], |new| new.rules.diagonals = Some(rule))
        }));
        let prints = [
            Print::Answer(Question::Distance),
            Print::Answer(Question::Regions),
            Print::Components,
            Print::Answer(Question::Distances),
            Print::Farthest,
            Print::Moves,
        ];
        let asked = guesses.iter().flat_map(|guess| {
            prints.map(|print| {
                let name = print.to_possible_value().expect("every value has a name");
                guess.with(&[("print", name.get_name())], |new| new.print = print)
            })
        });
        [guesses.clone(), asked.collect()].concat()
    }

    /// As it is, with each usual `--plus`, and with the words that the `wanted` answer seems to use.
    fn wordings(&self, printed: &str, wanted: &str) -> Vec<Self> {
        let mut counted = vec![self.clone()];
        counted.extend(
            [0, 1, -1].map(|plus| {
                self.with(&[("plus", &plus.to_string())], |new| new.wording.plus = plus)
            }),
        );
        // Any flags at all can be made to find no route, and to call that by the sample's answer.
        let finds_a_route = printed.split(' ').any(|number| number != "-1" && !number.is_empty());
        if !finds_a_route && !self.flags.is_empty() {
            return counted;
        }
        let mut guesses = counted.clone();
        for guess in &counted {
            match verdicts(wanted) {
                Some((yes, no)) => guesses.extend(guess.with_verdicts(&yes, &no)),
                None => guesses.extend(guess.with_none(printed, wanted)),
            }
        }
        guesses
    }

    fn with_verdicts(&self, yes: &str, no: &str) -> Vec<Self> {
        let tails = ["", " {distance}", " {distance} {moves}", " {moves}", " {distance} {route}"];
        let guess = |tail| {
            let answer = format!("{yes}{tail}");
            self.with(&[("answer", &answer), ("none", no)], |new| {
                new.wording.answer = Template::parse(&answer).ok();
                new.wording.none = Some(no.into());
            })
        };
        tails.map(guess).into()
    }

    fn with_none(&self, printed: &str, wanted: &str) -> Option<Self> {
        let none = match printed.split(' ').position(|number| number == "-1") {
            Some(_) if printed == "-1" => wanted,
            place => wanted.split(' ').nth(place?)?,
        };
        // These are answers to some other question.
        let is_count = none.parse::<u64>().is_ok_and(|count| count > 0) && printed == "-1";
        let is_list = none.contains(' ') && none.contains(char::is_numeric);
        (none.len() <= MAX_TEXT && !is_count && !is_list)
            .then(|| self.with(&[("none", none)], |new| new.wording.none = Some(none.into())))
    }
}

/// The words for a route and for none, in the case of the one that `wanted` begins with.
fn verdicts(wanted: &str) -> Option<(String, String)> {
    let first = wanted.split(' ').next()?;
    let is_first = |word: &str| first.eq_ignore_ascii_case(word);
    let (yes, no) = VERDICTS.into_iter().find(|(yes, no)| is_first(yes) || is_first(no))?;
    let is_word_or_verdict =
        |token: &str| token.eq_ignore_ascii_case(yes) || token.eq_ignore_ascii_case(no);
    // `no way` is a text of its own.
    if is_first(no) && !wanted.split(' ').nth(1).is_none_or(is_word_or_verdict) {
        return None;
    }
    let cased = |word: &str| match first.bytes().filter(u8::is_ascii_uppercase).count() {
        0 => word.to_owned(),
        1 => word[..1].to_uppercase() + &word[1..],
        _ => word.to_uppercase(),
    };
    Some((cased(yes), cased(no)))
}
