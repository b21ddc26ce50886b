//! From syntax to the TeX that the page draws.

use super::Quantity;
use super::notation::{Meaning, Notation, OUTPUT, OutputIndex, Range};
use super::syntax::{Expr, Function, Name, Row};
use super::terms::Bindings;
use crate::objective::Objective;

pub struct Typesetter<'a> {
    notation: &'a Notation,
    /// With these, indices are printed as numbers, and nothing is marked or can be selected.
    entry: Option<(&'a Objective, &'a Bindings)>,
    in_matrix: bool,
    /// The letters of the sums that are open, which stand for no one number.
    summed: Vec<char>,
    tex: String,
    /// The glossary's entries for the symbols so far, in order of appearance.
    pub topics: Vec<&'static str>,
}

impl<'a> Typesetter<'a> {
    pub fn new(notation: &'a Notation) -> Self {
        let (summed, tex, topics) = Default::default();
        Self { notation, entry: None, in_matrix: false, summed, tex, topics }
    }

    pub fn for_entry(notation: &'a Notation, of: &'a Objective, bindings: &'a Bindings) -> Self {
        Self { entry: Some((of, bindings)), ..Self::new(notation) }
    }

    pub fn formula(&mut self, formula: &Expr) -> String {
        self.tex.reserve(96);
        self.write(formula);
        std::mem::take(&mut self.tex)
    }

    pub fn row(&mut self, row: &Row) -> String {
        for (n, members) in row.equations.iter().enumerate() {
            self.put(if n > 0 { r",\quad\allowbreak " } else { "" });
            for (m, member) in members.iter().enumerate() {
                self.put(if m > 0 || (n == 0 && row.continues) { "=" } else { "" });
                self.write(member);
            }
        }
        std::mem::take(&mut self.tex)
    }

    fn put(&mut self, tex: &str) {
        self.tex.push_str(tex);
    }

    fn between(&mut self, before: &str, inner: &Expr, after: &str) {
        self.put(before);
        self.write(inner);
        self.put(after);
    }

    fn write(&mut self, expr: &Expr) {
        match expr {
            Expr::Number(number) => self.put(&number.to_string()),
            Expr::Name(name) => self.name(name),
            Expr::Equal(letters) => self.equal(*letters),
            Expr::Terms(terms) => self.terms(terms),
            Expr::Product(factors) => self.product(factors),
            Expr::Brackets(open, inner) => self.brackets(*open, inner),
            Expr::Marked(inner) if self.entry.is_some() => self.write(inner),
            Expr::Marked(inner) => self.between(r"\htmlClass{changed}{", inner, "}"),
            Expr::Fraction(above, below) => {
                let small = matches!((&**above, &**below), (Expr::Number(_), Expr::Number(_)));
                self.between(if small { r"\tfrac{" } else { r"\frac{" }, unbracketed(above), "}");
                self.between("{", unbracketed(below), "}");
            }
            Expr::Power(base, power) => self.between("", base, &format!("^{{{power}}}")),
            Expr::Transpose(inner) => self.between("", inner, r"^{\top}"),
            Expr::Component(inner, letters) => {
                self.write(inner);
                self.component(letters);
            }
            Expr::Sum { letters, marked, body } => self.sum(letters, *marked, body),
            Expr::Call(Function::Ln, inner) => self.between(r"\ln ", inner, ""),
            Expr::Call(Function::Exp, inner) => self.between(r"\exp ", inner, ""),
            Expr::Call(Function::Sigmoid, inner) => self.between(r"\sigma ", inner, ""),
            Expr::Call(Function::SigmoidSlope, inner) => self.between(r"\sigma'", inner, ""),
            Expr::Mean(inner) => self.between("E", inner, ""),
            Expr::Gradient(inner) => self.between(r"\nabla ", inner, ""),
            Expr::Derivative { of, by, in_front } => self.derivative(of, by, *in_front),
            Expr::Fisher(weights) => {
                self.selectable(Some("F"), &|this| this.put("F"));
                for (before, weight) in ["(", ","].into_iter().zip(weights) {
                    self.put(before);
                    self.name(weight);
                }
                self.put(")");
            }
            Expr::ArgMin(variable, body) => {
                self.put(r"\arg\min_{");
                self.name(variable);
                self.between(r"}\;", body, "");
            }
            Expr::Corner(cells) => {
                self.in_matrix = true;
                let before = [r"\begin{pmatrix}", "&", r"\\[0.8em]", "&"];
                for (before, cell) in before.into_iter().zip(cells) {
                    self.between(before, cell, "");
                }
                self.put(r"\end{pmatrix}");
                self.in_matrix = false;
            }
        }
    }

    fn terms(&mut self, terms: &[(f64, Expr)]) {
        // An entry's equation has to fit on one line, so its signs are set close.
        let [minus, plus] = if self.entry.is_some() { ["{-}", "{+}"] } else { ["-", "+"] };
        for (n, (sign, term)) in terms.iter().enumerate() {
            let plus = if n > 0 { plus } else { "" };
            self.between(if *sign < 0.0 { minus } else { plus }, term, "");
        }
    }

    fn product(&mut self, factors: &[Expr]) {
        self.write(&factors[0]);
        for (before, factor) in factors.iter().zip(&factors[1..]) {
            let gap = match (before, factor) {
                // Two numbers side by side would read as one.
                (_, Expr::Number(_)) => r"\cdot ",
                (_, Expr::Sum { .. }) => " ",
                (Expr::Equal(_) | Expr::Call(..), _) => r"\,",
                _ => " ",
            };
            self.between(gap, factor, "");
        }
    }

    fn brackets(&mut self, open: char, inner: &Expr) {
        let size = if is_tall(inner) { r"\Big" } else { "" };
        let (open, close) = match open {
            '{' => (r"\{", r"\}"),
            '[' => ("[", "]"),
            _ => ("(", ")"),
        };
        self.put(size);
        self.between(open, inner, size);
        self.put(close);
    }

    fn sum(&mut self, letters: &[char], marked: bool, body: &Expr) {
        let (marked, outer) = (marked && self.entry.is_none(), self.summed.len());
        for &letter in letters {
            if self.is_printed(letter) {
                let opening = if marked { r"\htmlClass{changed}{\sum_{" } else { r"\sum_{" };
                self.put(if self.summed.len() > outer { "," } else { opening });
                self.tex.push(letter);
                self.summed.push(letter);
            }
        }
        if self.summed.len() > outer {
            self.put(if marked { "}}" } else { "}" });
        }
        self.write(body);
        self.summed.truncate(outer);
    }

    fn is_printed(&self, letter: char) -> bool {
        let has_several = match self.notation.output_index {
            OutputIndex::Always => return true,
            OutputIndex::IfNeeded => {
                self.entry.is_none_or(|(objective, _)| objective.outputs() > 1)
            }
            OutputIndex::Never => false,
        };
        has_several || self.notation.range(letter) != Some(Range::Outputs)
    }

    /// Writes out the derivative of a logit that a symbol is short for.
    fn slope_of_logit(&mut self, of: &[char], by: &[char]) {
        self.put(if by.len() > 1 { r"\frac{\partial^2 u" } else { r"\frac{\partial u" });
        self.subscripts(of, None);
        for (n, &letter) in by.iter().enumerate() {
            self.put(if n == 0 { r"}{\partial " } else { r"\,\partial " });
            if let Some((objective, bindings)) = self.entry {
                self.put(&objective.label(bindings.of(letter)));
            } else {
                self.put("w");
                self.subscripts(&[letter], None);
            }
        }
        self.put("}");
    }

    fn derivative(&mut self, of: &Expr, by: &[Name], in_front: bool) {
        self.put(if self.in_matrix { r"\dfrac{\partial" } else { r"\frac{\partial" });
        self.put(if by.len() > 1 { "^2 " } else { " " });
        if !in_front {
            self.write(of);
        }
        for (n, name) in by.iter().enumerate() {
            self.put(if n == 0 { r"}{\partial " } else { r"\,\partial " });
            self.name(name);
        }
        self.put("}");
        if in_front {
            self.write(of);
        }
    }

    fn selectable(&mut self, topic: Option<&'static str>, write: &dyn Fn(&mut Self)) {
        let Some(topic) = topic.filter(|_| self.entry.is_none()) else { return write(self) };
        if !self.topics.contains(&topic) {
            self.topics.push(topic);
        }
        for tex in [r"\htmlData{symbol=", topic, "}{"] {
            self.put(tex);
        }
        write(self);
        self.put("}");
    }

    fn equal(&mut self, letters: [char; 2]) {
        let [first, second] = letters.map(|letter| self.index(letter));
        // A source with one output has no such bracket, so it is shown only where it matters.
        if self.notation.one_output && self.entry.is_some() && first == second {
            return;
        }
        let of_outputs = self.notation.range(letters[0]) == Some(Range::Outputs);
        self.selectable(Some(if of_outputs { "outputs" } else { "bracket" }), &|this| {
            this.put("[");
            this.put_index(first);
            this.put("{=}");
            this.put_index(second);
            this.put("]");
        });
    }

    fn name(&mut self, Name { symbol, subscripts }: &Name) {
        let is_written_out = match symbol.meaning {
            Meaning::Value(Quantity::Jacobian) => self.entry.is_some(),
            meaning => meaning == Meaning::Value(Quantity::LogitBend),
        };
        if let Some((of, by)) = subscripts.split_at_checked(2).filter(|_| is_written_out) {
            return self.selectable(symbol.topic, &|this| this.slope_of_logit(of, by));
        }
        if let (Some((objective, bindings)), Some(&letter)) = (self.entry, subscripts.first()) {
            match symbol.meaning {
                Meaning::Value(Quantity::W) => {
                    return self.put(&objective.label(bindings.of(letter)));
                }
                Meaning::Value(Quantity::Alpha) => return self.put(symbol.tex),
                _ => {}
            }
        }
        let is_bold = self.entry.is_none() && subscripts.len() < symbol.indices.len();
        self.selectable(symbol.topic, &|this| {
            if is_bold {
                this.bold(symbol.tex);
            } else {
                this.put(symbol.tex);
            }
            match (symbol.meaning, symbol.indices) {
                (Meaning::Defined, _) => this.component(subscripts),
                (_, [Range::Points]) => this.subscripts(subscripts, this.hidden_output()),
                _ => this.subscripts(subscripts, None),
            }
        });
    }

    fn bold(&mut self, tex: &str) {
        // Upright bold has no Greek letters, and an accent belongs outside it.
        let (before, letter) = match tex.strip_prefix(r"\hat ") {
            Some(letter) => (r"\hat{\mathbf ", letter),
            None if tex.starts_with('\\') => (r"{\boldsymbol", tex),
            None => (r"{\mathbf ", tex),
        };
        for tex in [before, letter, "}"] {
            self.put(tex);
        }
    }

    /// The output's letter, if the source leaves it out but the scene has several.
    fn hidden_output(&self) -> Option<char> {
        let (objective, _) = self.entry?;
        (self.notation.one_output && objective.outputs() > 1).then_some(OUTPUT)
    }

    /// An entry of a matrix over the weights is named by those weights.
    fn component(&mut self, letters: &[char]) {
        match (self.entry, letters) {
            (Some((objective, bindings)), &[row, column]) => {
                let [row, column] =
                    [row, column].map(|letter| objective.label(bindings.of(letter)));
                for tex in ["(", &row, ",", &column, ")"] {
                    self.put(tex);
                }
            }
            _ => self.subscripts(letters, None),
        }
    }

    fn subscripts(&mut self, letters: &[char], last: Option<char>) {
        if letters.is_empty() {
            return;
        }
        let mut letters = letters.to_vec();
        letters.extend(last);
        letters.retain(|&letter| self.is_printed(letter));
        let crowded = letters.iter().any(|&it| matches!(self.index(it), Printed::Number(10..)));
        self.put("_{");
        for (n, &letter) in letters.iter().enumerate() {
            self.put(if crowded && n > 0 { "," } else { "" });
            self.put_index(self.index(letter));
        }
        self.put("}");
    }

    fn index(&self, letter: char) -> Printed {
        let Some((objective, bindings)) = self.entry else { return Printed::Letter(letter) };
        match self.notation.range(letter) {
            Some(Range::Points) => Printed::Letter(letter),
            _ if self.summed.contains(&letter) => Printed::Letter(letter),
            Some(Range::Weights) => Printed::Number(objective.weight(bindings.of(letter)).input),
            _ => Printed::Number(bindings.of(letter)),
        }
    }

    fn put_index(&mut self, index: Printed) {
        match index {
            Printed::Letter(letter) => self.tex.push(letter),
            Printed::Number(digit @ 0..10) => self.tex.push(char::from(b'0' + digit as u8)),
            Printed::Number(number) => self.put(&number.to_string()),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Printed {
    Letter(char),
    Number(usize),
}

/// A fraction's rule does the work of the brackets around its parts.
fn unbracketed(expr: &Expr) -> &Expr {
    if let Expr::Brackets(_, inner) = expr { inner } else { expr }
}

fn is_tall(expr: &Expr) -> bool {
    match expr.bare() {
        Expr::Sum { .. } | Expr::Derivative { .. } | Expr::Fraction(..) => true,
        Expr::Terms(terms) => terms.iter().any(|(_, term)| is_tall(term)),
        Expr::Product(factors) => factors.iter().any(is_tall),
        _ => false,
    }
}
