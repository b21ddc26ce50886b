//! A formula as it is written.

use super::notation::Symbol;

#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub symbol: &'static Symbol,
    pub subscripts: Vec<char>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Ln,
    Exp,
    Sigmoid,
    /// `σ′`.
    SigmoidSlope,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(f64),
    Name(Name),
    /// `[m=j]`.
    Equal([char; 2]),
    /// Each term with its sign, which is 1 or −1.
    Terms(Vec<(f64, Expr)>),
    Product(Vec<Expr>),
    /// With the opening bracket.
    Brackets(char, Box<Expr>),
    /// `<<…>>`: the part that is new in a line.
    Marked(Box<Expr>),
    Fraction(Box<Expr>, Box<Expr>),
    Power(Box<Expr>, i32),
    Transpose(Box<Expr>),
    /// `(A w)_i`.
    Component(Box<Expr>, Vec<char>),
    /// `<<sum_p>>` marks the sign alone.
    Sum {
        letters: Vec<char>,
        marked: bool,
        body: Box<Expr>,
    },
    Call(Function, Box<Expr>),
    /// `E(…)`, over labels drawn from the model. What is inside must be linear in the labels.
    Mean(Box<Expr>),
    Gradient(Box<Expr>),
    /// `d l / d b_kj`, `d^2 l / d a_ml d b_kj` or, in front, `d/d w_i …`.
    Derivative {
        of: Box<Expr>,
        by: Vec<Name>,
        in_front: bool,
    },
    /// `F(a_ml, b_kj)`.
    Fisher(Vec<Name>),
    ArgMin(Name, Box<Expr>),
    /// `[[a, b], [c, d]]`: the corner of a matrix over the weights.
    Corner(Vec<Expr>),
}

/// One printed row: equations, each a chain of members that are equal.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// Whether it starts with `=`, and so carries on the row above.
    pub continues: bool,
    pub equations: Vec<Vec<Expr>>,
}

impl Expr {
    /// Without the marks and brackets around it.
    pub fn bare(&self) -> &Self {
        match self {
            Self::Marked(inner) | Self::Brackets(_, inner) => inner.bare(),
            _ => self,
        }
    }

    /// The terms that it adds up, each with its sign.
    pub fn summands(&self) -> Vec<(f64, &Self)> {
        match self.bare() {
            Self::Terms(terms) => terms.iter().map(|(sign, term)| (*sign, term)).collect(),
            _ => vec![(1.0, self)],
        }
    }

    pub fn negated(self) -> Self {
        Self::Terms(vec![(-1.0, self)])
    }
}
