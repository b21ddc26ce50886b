//! The two ways in which a text can fail to be a formula.

/// Text that cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("character {}: {problem}", at + 1)]
pub struct Unreadable {
    /// How many characters come before the place.
    pub at: usize,
    pub problem: Problem,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error("expected a number, a symbol or a bracket")]
    NoOperand,
    #[error("this is not a symbol of the source")]
    UnknownSymbol,
    #[error("expected “{0}”")]
    Expected(&'static str),
    #[error("expected an index letter")]
    NoIndex,
    #[error("this symbol does not take these indices")]
    WrongIndices,
    #[error("expected T or a whole power from −9 to 9")]
    BadPower,
    #[error("this does not continue the formula")]
    LeftOver,
    #[error("the formula is nested too deeply")]
    TooDeep,
}

/// A formula that can be read, but has no value.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Misfit {
    #[error("the shapes of its vectors and matrices do not match")]
    Shapes,
    #[error("it uses a symbol or a first derivative that no line defines")]
    Undefined,
    #[error("it inverts a matrix that is not diagonal")]
    Inverse,
    #[error("one of its terms has too many sums, or mixes two points")]
    Sums,
}
