//! Which labels are one class, and the classes' names and order.

use super::cell::{any_number, is_unlabelled};
use crate::Result;
use crate::limits::Limit;
use crate::unicode::{composed, decomposed};
use std::collections::BTreeMap;

/// Labels with one key are one class. Keys give the order: numbers by value, and then words.
pub type ClassKey = (f64, String);

/// Two-letter labels that are words rather than codes.
const SHORT_WORDS: [&str; 5] = ["no", "ok", "ng", "ja", "si"];

/// These stand for the label above.
pub const DITTO_MARKS: [&str; 4] = ["〃", "同上", "″", "ditto"];

/// A missing label has none, nor has a ditto mark.
pub fn class_key(label: &str) -> Option<ClassKey> {
    let label =
        Some(label.trim()).filter(|label| !is_unlabelled(label) && !DITTO_MARKS.contains(label))?;
    Some(match any_number(label) {
        Some(value) => (value, String::new()),
        None => (f64::INFINITY, folded(label)),
    })
}

/// The same for every spelling of a word: in any case and width, composed or not.
fn folded(label: &str) -> String {
    let is_invisible =
        |c: char| c.is_control() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}');
    let letters: String =
        decomposed(label).chars().filter(|&c| c.is_whitespace() || !is_invisible(c)).collect();
    let word = letters.trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ");
    // Going by way of capitals joins ß with ss, and ς with σ. The capital İ leaves a dot behind.
    let small = word.to_uppercase().to_lowercase().replace("i\u{307}", "i");
    // An input method offers three circles that look alike.
    let small = small.replace(['〇', '◯'], "○");
    // Case counts in short codes, such as the genotypes AA, Aa and aa.
    let is_code = word.len() <= 2 && word.is_ascii() && !SHORT_WORDS.contains(&small.as_str());
    if is_code { word } else { small }
}

/// How often each cell occurs.
pub fn tally<'a>(cells: impl Iterator<Item = &'a str>) -> BTreeMap<&'a str, usize> {
    let mut uses = BTreeMap::new();
    for cell in cells {
        *uses.entry(cell).or_default() += 1;
    }
    uses
}

struct Class<'a> {
    key: Option<ClassKey>,
    /// The commonest spelling, or the earliest of those that are equally common.
    name: &'a str,
    uses: usize,
}

/// The classes' names in order, and each label's place among them.
pub fn classify(labels: &[&str]) -> Result<(Vec<String>, Vec<usize>)> {
    let uses = tally(labels.iter().copied());
    let mut classes: Vec<Class> = vec![];
    let mut class_of: BTreeMap<&str, usize> = BTreeMap::new();
    for &name in labels {
        if class_of.contains_key(name) {
            continue;
        }
        let spelling = Class { key: class_key(name), name, uses: uses[name] };
        let class = classes.iter().position(|class| class.key == spelling.key);
        class_of.insert(name, class.unwrap_or(classes.len()));
        match class {
            None => classes.push(spelling),
            Some(class) if spelling.uses > classes[class].uses => classes[class] = spelling,
            Some(_) => {}
        }
        Limit::Classes.check(classes.len())?;
    }
    let place = |class: &Class| classes.iter().filter(|other| other.key < class.key).count();
    let places: Vec<usize> = classes.iter().map(place).collect();
    let mut names = vec![String::new(); classes.len()];
    for (class, &place) in classes.iter().zip(&places) {
        // NumPy writes a class as 1.000000000000000000e+00.
        let value = any_number(class.name).filter(|_| class.name.contains("e+"));
        names[place] = value.map_or_else(|| composed(class.name), |value| value.to_string());
    }
    Ok((names, labels.iter().map(|label| places[class_of[label]]).collect()))
}
