//! Formats of text that declare their own columns.

use super::formats::other_format;
use super::{Grid, Row};
use crate::Result;
use crate::data::table::cell::is_number;

const MOST_FEATURES: usize = 256;

/// The names in the header of an ARFF or KEEL file. Other text has none.
pub fn arff_names(text: &str) -> Result<Vec<String>> {
    let names: Vec<String> = text.lines().filter_map(attribute).collect();
    if !names.is_empty() && text.lines().any(|line| line.starts_with('{')) {
        let command = "java weka.core.converters.CSVSaver -i file -o points.csv";
        return Err(other_format("sparse ARFF", Some(command)));
    }
    Ok(names)
}

fn attribute(line: &str) -> Option<String> {
    let (keyword, rest) = line.split_at_checked("@attribute".len())?;
    let rest = keyword.eq_ignore_ascii_case("@attribute").then(|| rest.trim())?;
    let quoted =
        ['\'', '"'].iter().find_map(|&quote| rest.strip_prefix(quote)?.split(quote).next());
    Some(quoted.or(rest.split([' ', '\t', '{']).next())?.into())
}

fn tokens(line: &str) -> std::str::SplitWhitespace<'_> {
    line.split('#').next().unwrap_or("").split_whitespace()
}

fn pair(token: &str) -> Option<(usize, &str)> {
    let (index, value) = token.split_once(':')?;
    Some((index.parse().ok().filter(|&index| index <= MOST_FEATURES)?, value))
}

/// A label and then `index:value` pairs, where a feature that is left out is 0.
pub fn libsvm(text: &str) -> Option<Grid> {
    let mut opening = text.lines().map(tokens).find(|line| line.clone().nth(1).is_some())?;
    // A time of day also has a colon, so every cell after the label must be a pair.
    if !is_number(opening.next()?) || !opening.all(|token| pair(token).is_some()) {
        return None;
    }
    let pairs = text.lines().flat_map(|line| tokens(line).skip(1)).filter_map(pair);
    let (first, last) =
        pairs.fold((1, 0), |(first, last), (index, _)| (index.min(first), index.max(last)));
    let features = last - first + 1;
    let row = |(line, number)| {
        let mut tokens = tokens(line);
        let mut cells = vec!["0"; 1 + features];
        cells[0] = tokens.next()?;
        let mut strays = vec![];
        for token in tokens {
            match pair(token) {
                Some((index, value)) => cells[index - first + 1] = value,
                None => strays.push(token),
            }
        }
        // A token that is no pair makes the row too long, so that it is refused by its line.
        Row::new(number, cells.into_iter().chain(strays))
    };
    let names = (1..=features).map(|feature| format!("x{feature}"));
    Some(Grid {
        rows: text.lines().zip(1..).filter_map(row).collect(),
        separator: Some(b' '),
        declared: std::iter::once("label".into()).chain(names).collect(),
        ..Grid::default()
    })
}
