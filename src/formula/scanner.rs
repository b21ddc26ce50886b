//! Reads the words of a formula, however they are spelt: in ASCII, Unicode or TeX.

use super::{Problem, Unreadable};

/// Other spellings, and the plain one of each. Those that only lay TeX out are dropped.
const SPELLINGS: &str = r"\partial=d ∂=d \nabla=grad ∇=grad Σ=sum ∑=sum \top=T \mathsf= \mathrm=
    \mathbf= \boldsymbol= \bm= \left= \right= \Big= \big= \dfrac=frac \tfrac=frac \cdot=* \times=*
    ·=* ⋅=* ×=* −=- –=- ′=' ᵀ=^T ⊤=T ²=^2 ⁻¹=^-1 ½=(1/2) Φ=Phi φ=phi ϕ=phi \varphi=phi α=alpha δ=delta
    ν=nu ω=omega σ=sigma χ=chi β=beta Ω=Omega ₙ=_n \,= \;= \!= \=";

pub struct Scanner {
    /// The text in its plain spelling, which is ASCII wherever it can be read.
    plain: String,
    /// For each byte of `plain`, and for its end, the character of the text that it came from.
    origins: Vec<usize>,
    pub position: usize,
}

impl Scanner {
    pub fn new(text: &str) -> Self {
        let spellings: Vec<_> =
            SPELLINGS.split_ascii_whitespace().filter_map(|pair| pair.split_once('=')).collect();
        let (mut plain, mut origins) = (String::new(), vec![]);
        let (mut rest, mut read) = (text, 0);
        while let Some(first) = rest.chars().next() {
            let itself = &rest[..first.len_utf8()];
            let other = spellings.iter().find(|(spelling, _)| rest.starts_with(spelling));
            let (spelt, meant) = other.copied().unwrap_or((itself, itself));
            // A space keeps the n of `ν` or `\nu` from being taken for a subscript.
            plain.extend(other.map(|_| ' '));
            plain.push_str(meant);
            origins.resize(plain.len(), read);
            read += spelt.chars().count();
            rest = &rest[spelt.len()..];
        }
        origins.push(read);
        Self { plain, origins, position: 0 }
    }

    /// What is still to be read, from its first word.
    pub fn ahead(&self) -> &str {
        self.plain[self.position..].trim_start()
    }

    pub fn skip_spaces(&mut self) {
        self.position = self.plain.len() - self.ahead().len();
    }

    pub fn sees(&self, word: &str) -> bool {
        self.ahead().starts_with(word)
    }

    pub fn take(&mut self, word: &str) -> bool {
        let found = self.sees(word);
        if found {
            self.skip_spaces();
            self.position += word.len();
        }
        found
    }

    pub fn expect(&mut self, word: &'static str) -> Result<(), Unreadable> {
        if self.take(word) { Ok(()) } else { Err(self.error(Problem::Expected(word))) }
    }

    /// The characters that follow at once, for as long as they are accepted.
    pub fn take_run(&mut self, accept: &dyn Fn(char) -> bool) -> &str {
        let rest = &self.plain[self.position..];
        let run = &rest[..rest.find(|c| !accept(c)).unwrap_or(rest.len())];
        self.position += run.len();
        run
    }

    /// An error at the next word.
    pub fn error(&self, problem: Problem) -> Unreadable {
        Unreadable { at: self.origins[self.plain.len() - self.ahead().len()], problem }
    }
}
