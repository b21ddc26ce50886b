//! The letters of one source: `y` is PRML's output but Kurita's hidden unit.

use super::Quantity;

/// What an index counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Range {
    Points,
    /// The active weights, by place.
    Weights,
    Inputs,
    /// The hidden units, with the constant unit 0.
    Units,
    Outputs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Value(Quantity),
    /// A matrix with this on its diagonal.
    Diagonal(Quantity),
    /// Whatever an equation that starts with the symbol says.
    Defined,
}

#[derive(Debug, PartialEq)]
pub struct Symbol {
    pub name: &'static str,
    pub tex: &'static str,
    /// With fewer subscripts than this, the symbol is a vector or a matrix.
    pub indices: &'static [Range],
    pub meaning: Meaning,
    /// The glossary's entry, if the symbol can be selected on the page.
    pub topic: Option<&'static str>,
}

impl Symbol {
    pub const fn new(
        name: &'static str,
        tex: &'static str,
        indices: &'static [Range],
        meaning: Meaning,
    ) -> Self {
        Self { name, tex, indices, meaning, topic: None }
    }

    pub const fn about(self, topic: &'static str) -> Self {
        Self { topic: Some(topic), ..self }
    }
}

/// When the index of an output is printed.
#[derive(Clone, Copy, PartialEq)]
pub enum OutputIndex {
    Always,
    /// An entry's equation leaves it out if the scene has one output.
    IfNeeded,
    Never,
}

#[derive(Clone, Copy)]
pub struct Notation {
    pub symbols: &'static [Symbol],
    /// The index letters, which lie between `i` and `s`, or are `1` and `2`.
    pub letters: &'static [(&'static str, Range)],
    /// Whether the source has one output, so that its formulas hold for each of ours in turn.
    pub one_output: bool,
    pub output_index: OutputIndex,
}

/// The letter of the output that a source with one output is applied to.
pub const OUTPUT: char = 'o';
/// The letter of the output that the row's weight feeds, where `OUTPUT` is the column's.
pub const ROW_OUTPUT: char = 'q';
/// The letters of the weights in an entry's row and column, whatever the source calls them.
pub const ENTRY: [char; 2] = ['r', 's'];

impl Notation {
    pub fn range(&self, letter: char) -> Option<Range> {
        if ENTRY.contains(&letter) {
            return Some(Range::Weights);
        }
        self.letters.iter().find(|(letters, _)| letters.contains(letter)).map(|&(_, range)| range)
    }

    pub fn all_symbols(&self) -> impl Iterator<Item = &'static Symbol> + use<> {
        self.symbols.iter().chain(SHARED)
    }
}

const SQUARE: &[Range] = &[Range::Weights, Range::Weights];

pub const LIKELIHOOD: Symbol = Symbol::new("l", "l", &[], Meaning::Defined);

/// The symbols that mean the same for every model.
const SHARED: &[Symbol] = &[
    LIKELIHOOD,
    Symbol::new("ln p", r"\ln p", &[], Meaning::Defined),
    Symbol::new("w", "w", &[Range::Weights], Meaning::Value(Quantity::W)).about("w"),
    Symbol::new("alpha", r"\alpha", &[Range::Weights], Meaning::Value(Quantity::Alpha)),
    Symbol::new("A", "A", SQUARE, Meaning::Diagonal(Quantity::Alpha)).about("A"),
    Symbol::new("F", "F", SQUARE, Meaning::Defined).about("F"),
    Symbol::new("F_unit", r"F_{\text{unit}}", SQUARE, Meaning::Defined),
    Symbol::new("F_emp", r"F_{\text{emp}}", SQUARE, Meaning::Defined),
    Symbol::new("R", "R", SQUARE, Meaning::Defined).about("R"),
];
