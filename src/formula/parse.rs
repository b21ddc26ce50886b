//! From text to syntax, by recursive descent.
//!
//! A product is a space or `*`. A subscript takes all the index letters that follow it. A sum, like
//! `grad` and `d/d w_i`, reaches to the next `+` or `-` outside brackets.

use super::notation::{Meaning, Notation, Symbol};
use super::scanner::Scanner;
use super::syntax::{Expr, Function, Name, Row};
use super::{Problem, Unreadable};

type Parsed<T = Expr> = Result<T, Unreadable>;

/// Deeper nesting than this is refused, before it can overflow the stack.
const DEEPEST: usize = 40;
const KEYWORDS: [&str; 9] = ["sum", "grad", "argmin", "frac", "sigma", "ln", "exp", "E", "d"];

pub fn formula(text: &str, notation: &Notation) -> Parsed {
    let mut parser = Parser { text: Scanner::new(text), notation, depth: 0 };
    let formula = parser.terms()?;
    parser.end()?;
    Ok(formula)
}

pub fn row(text: &str, notation: &Notation) -> Parsed<Row> {
    let mut parser = Parser { text: Scanner::new(text), notation, depth: 0 };
    let continues = parser.text.take("=");
    let mut equations = vec![parser.equation()?];
    while parser.text.take(",") {
        equations.push(parser.equation()?);
    }
    parser.end()?;
    Ok(Row { continues, equations })
}

struct Parser<'a> {
    text: Scanner,
    notation: &'a Notation,
    depth: usize,
}

impl Parser<'_> {
    fn end(&self) -> Parsed<()> {
        if self.text.ahead().is_empty() { Ok(()) } else { Err(self.text.error(Problem::LeftOver)) }
    }

    fn equation(&mut self) -> Parsed<Vec<Expr>> {
        let mut members = vec![self.terms()?];
        while self.text.take("=") {
            members.push(self.terms()?);
        }
        Ok(members)
    }

    fn sign(&mut self) -> Option<f64> {
        if self.text.take("-") { Some(-1.0) } else { self.text.take("+").then_some(1.0) }
    }

    fn terms(&mut self) -> Parsed {
        let mut terms = vec![(self.sign().unwrap_or(1.0), self.product()?)];
        while let Some(sign) = self.sign() {
            terms.push((sign, self.product()?));
        }
        Ok(if terms.len() == 1 && terms[0].0 > 0.0 {
            terms.remove(0).1
        } else {
            Expr::Terms(terms)
        })
    }

    fn product(&mut self) -> Parsed {
        let mut factors = vec![self.fraction()?];
        while self.text.take("*") || !self.product_ends() {
            factors.push(self.fraction()?);
        }
        Ok(if factors.len() == 1 { factors.remove(0) } else { Expr::Product(factors) })
    }

    fn product_ends(&self) -> bool {
        self.text.ahead().chars().next().is_none_or(|next| "+-=,/)]}>".contains(next))
    }

    fn fraction(&mut self) -> Parsed {
        let mut fraction = self.factor()?;
        let depth = self.depth;
        while self.take_division() {
            self.descend()?;
            fraction = Expr::Fraction(fraction.into(), self.factor()?.into());
        }
        self.depth = depth;
        Ok(fraction)
    }

    /// A stroke before `d` belongs to a derivative instead.
    fn take_division(&mut self) -> bool {
        let start = self.text.position;
        let divides = self.text.take("/") && self.keyword() != Some("d");
        if !divides {
            self.text.position = start;
        }
        divides
    }

    fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > DEEPEST { Err(self.text.error(Problem::TooDeep)) } else { Ok(()) }
    }

    /// An operand with its powers and subscripts.
    fn factor(&mut self) -> Parsed {
        let depth = self.depth;
        self.descend()?;
        let mut factor = self.operand()?;
        loop {
            if self.text.take("^") {
                factor = self.power(factor)?;
            } else if self.text.sees("_") {
                factor = Expr::Component(factor.into(), self.subscripts()?);
            } else {
                self.depth = depth;
                return Ok(factor);
            }
            self.descend()?;
        }
    }

    fn power(&mut self, base: Expr) -> Parsed {
        let closing = [("{", "}"), ("(", ")")].into_iter().find(|(open, _)| self.text.take(open));
        let power = if self.text.take("T") {
            Expr::Transpose(base.into())
        } else {
            let (error, sign) = (self.text.error(Problem::BadPower), self.sign().unwrap_or(1.0));
            match self.text.take_run(&|c| c.is_ascii_digit() || c == '.').as_bytes() {
                [digit @ b'0'..=b'9'] => {
                    Expr::Power(base.into(), sign as i32 * i32::from(digit - b'0'))
                }
                _ => return Err(error),
            }
        };
        if let Some((_, close)) = closing {
            self.text.expect(close)?;
        }
        Ok(power)
    }

    fn subscripts(&mut self) -> Parsed<Vec<char>> {
        self.text.expect("_")?;
        let (notation, braced) = (self.notation, self.text.take("{"));
        let error = self.text.error(Problem::NoIndex);
        let is_index = |c| notation.range(c).is_some();
        let run = self.text.take_run(&|c| is_index(c) || (braced && ", ".contains(c)));
        let letters: Vec<char> = run.chars().filter(|&c| is_index(c)).collect();
        if letters.is_empty() {
            return Err(error);
        }
        if braced {
            self.text.expect("}")?;
        }
        Ok(letters)
    }

    /// The longest symbol that comes next, so that `Aw` is two and `alpha` is one.
    fn symbol(&self) -> Option<&'static Symbol> {
        let seen = self.notation.all_symbols().filter(|symbol| self.text.sees(symbol.name));
        seen.max_by_key(|symbol| symbol.name.len())
    }

    /// The keyword that comes next, unless it is a symbol or the start of one, as in `sigma_pj`.
    fn keyword(&self) -> Option<&'static str> {
        let keyword = KEYWORDS.into_iter().find(|keyword| self.text.sees(keyword))?;
        let has_subscript = self.text.ahead()[keyword.len()..].starts_with('_');
        let length = self.symbol().map_or(0, |symbol| symbol.name.len());
        (length < keyword.len() || (length == keyword.len() && !has_subscript)).then_some(keyword)
    }

    fn name(&mut self) -> Parsed<Name> {
        let symbol = self.symbol().ok_or(self.text.error(Problem::UnknownSymbol))?;
        self.text.take(symbol.name);
        let error = self.text.error(Problem::WrongIndices);
        let subscripts = if self.text.sees("_") { self.subscripts()? } else { vec![] };
        let mut ranges = symbol.indices.iter().copied();
        let fits = subscripts.iter().all(|&letter| self.notation.range(letter) == ranges.next());
        if !fits && symbol.meaning != Meaning::Defined {
            return Err(error);
        }
        Ok(Name { symbol, subscripts })
    }

    fn operand(&mut self) -> Parsed {
        if let Some(keyword) = self.keyword() {
            self.text.take(keyword);
            return self.after_keyword(keyword);
        }
        if self.text.take("<<") {
            return self.marked();
        }
        if self.text.take("[[") {
            return self.corner();
        }
        if let Some(letters) = self.take_equal() {
            return Ok(Expr::Equal(letters));
        }
        if self.text.take("F(") {
            let row = self.name()?;
            self.text.expect(",")?;
            let column = self.name()?;
            self.text.expect(")")?;
            return Ok(Expr::Fisher(vec![row, column]));
        }
        match self.text.ahead().chars().next() {
            Some('(' | '[' | '{') => self.brackets(),
            Some('0'..='9' | '.') => self.number(),
            Some(letter) if letter.is_alphabetic() => Ok(Expr::Name(self.name()?)),
            _ => Err(self.text.error(Problem::NoOperand)),
        }
    }

    fn number(&mut self) -> Parsed {
        let error = self.text.error(Problem::NoOperand);
        self.text.skip_spaces();
        let digits = self.text.take_run(&|c| c.is_ascii_digit() || c == '.');
        digits.parse().map(Expr::Number).map_err(|_| error)
    }

    fn brackets(&mut self) -> Parsed {
        for (open, close) in [("(", ")"), ("[", "]"), ("{", "}")] {
            if self.text.take(open) {
                let inner = self.terms()?;
                self.text.expect(close)?;
                return Ok(Expr::Brackets(char::from(open.as_bytes()[0]), inner.into()));
            }
        }
        Err(self.text.error(Problem::Expected("(")))
    }

    fn take_letter(&mut self) -> Option<char> {
        let letter = self.text.ahead().chars().next()?;
        self.notation.range(letter)?;
        self.text.take(letter.encode_utf8(&mut [0; 4]));
        Some(letter)
    }

    /// `[m=j]`, or nothing if this is some other bracket.
    fn take_equal(&mut self) -> Option<[char; 2]> {
        let start = self.text.position;
        let mut read = || {
            let first = self.text.take("[").then(|| self.take_letter())??;
            let second =
                (self.text.take("=") || self.text.take("{=}")).then(|| self.take_letter())??;
            self.text.take("]").then_some([first, second])
        };
        let letters = read();
        if letters.is_none() {
            self.text.position = start;
        }
        letters
    }

    fn marked(&mut self) -> Parsed {
        let start = self.text.position;
        if self.text.take("sum") {
            let letters = self.subscripts()?;
            if self.text.take(">>") {
                return Ok(Expr::Sum { letters, marked: true, body: self.product()?.into() });
            }
            self.text.position = start;
        }
        // A mark prints no brackets, so it may hold only one term.
        let sign = self.sign();
        let term = self.product()?;
        self.text.expect(">>")?;
        Ok(Expr::Marked(if sign == Some(-1.0) { term.negated() } else { term }.into()))
    }

    fn corner(&mut self) -> Parsed {
        let mut cells = vec![];
        for after in [&[","][..], &["]", ",", "["], &[","], &["]]"]] {
            cells.push(self.terms()?);
            for word in after {
                self.text.expect(word)?;
            }
        }
        Ok(Expr::Corner(cells))
    }

    fn after_keyword(&mut self, keyword: &str) -> Parsed {
        Ok(match keyword {
            "sum" => {
                let letters = self.subscripts()?;
                Expr::Sum { letters, marked: false, body: self.product()?.into() }
            }
            "grad" => Expr::Gradient(self.product()?.into()),
            "argmin" => {
                self.text.expect("_")?;
                Expr::ArgMin(self.name()?, self.terms()?.into())
            }
            "frac" => Expr::Fraction(self.brackets()?.into(), self.brackets()?.into()),
            "sigma" if self.text.take("'") => {
                Expr::Call(Function::SigmoidSlope, self.brackets()?.into())
            }
            "sigma" => Expr::Call(Function::Sigmoid, self.brackets()?.into()),
            "ln" => Expr::Call(Function::Ln, self.factor()?.into()),
            "exp" => Expr::Call(Function::Exp, self.factor()?.into()),
            "E" => Expr::Mean(self.brackets()?.into()),
            _ => self.derivative()?,
        })
    }

    fn derivative(&mut self) -> Parsed {
        let order = if self.text.take("^2") { 2 } else { 1 };
        let above = if self.text.sees("/") { None } else { Some(self.product()?) };
        self.text.expect("/")?;
        let mut by = vec![];
        for _ in 0..order {
            self.text.expect("d")?;
            by.push(self.name()?);
        }
        let in_front = above.is_none();
        let of = match above {
            Some(above) => above,
            None => self.product()?,
        };
        Ok(Expr::Derivative { of: of.into(), by, in_front })
    }
}
