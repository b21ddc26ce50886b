//! Rewrites terms into equal ones that are quicker to add up, or that lose no digits.

use super::Misfit;
use super::Quantity::{self, *};
use super::notation::{OUTPUT, Range};
use super::syntax::Function;
use super::terms::{Atom, Index, Reading, Term};

/// The quantity that a term is a plain multiple of.
fn lone(term: &Term) -> Option<Reading> {
    match term.atoms[..] {
        [Atom::Value(reading)] if term.sums.is_empty() && term.brackets.is_empty() => Some(reading),
        _ => None,
    }
}

/// Recognises `1 − z`, `t − z`, `ln z` and the like, which the scene knows without cancellation.
pub fn shorten(terms: Vec<Term>) -> Vec<Term> {
    let short = match &terms[..] {
        [first, second] => short_difference(first, second),
        [only] if only.coefficient == 1.0 && only.sums.is_empty() && only.brackets.is_empty() => {
            short_logarithm(&only.atoms)
        }
        _ => None,
    };
    short.map_or(terms, |reading| vec![Term::of(Atom::Value(reading))])
}

fn short_difference(first: &Term, second: &Term) -> Option<Reading> {
    let reading = lone(second).filter(|reading| !reading.frozen)?;
    let is_one = *first == Term::number(1.0);
    let is_label = *first == Term::of(Atom::Value(Reading { quantity: T, ..reading }));
    let quantity = match (second.coefficient, reading.quantity) {
        (-1.0, Z) if is_one => NotZ,
        (-1.0, Z) if is_label => Delta,
        (-1.0, Logit) if is_label => Miss,
        (-1.0, T) if is_one => NotT,
        (-2.0, Y) if is_one => Bend,
        _ => return None,
    };
    Some(Reading { quantity, ..reading })
}

fn short_logarithm(atoms: &[Atom]) -> Option<Reading> {
    let [Atom::Call(Function::Ln, argument)] = atoms else { return None };
    let [term] = &argument[..] else { return None };
    let reading = lone(term).filter(|_| term.coefficient == 1.0)?;
    match reading.quantity {
        Z => Some(Reading { quantity: LnZ, ..reading }),
        NotZ => Some(Reading { quantity: LnNotZ, ..reading }),
        _ => None,
    }
}

/// Makes terms ready to evaluate. `differentiated` lists what slopes have been taken of so far.
pub fn finish(
    mut terms: Vec<Term>,
    differentiated: &mut Vec<Vec<Term>>,
) -> Result<Vec<Term>, Misfit> {
    simplify(&mut terms);
    number_sums(&mut terms, Index::FIRST_SUMMED)?;
    number_slopes(&mut terms, differentiated);
    Ok(terms)
}

fn simplify(terms: &mut Vec<Term>) {
    terms.retain(|term| term.coefficient != 0.0);
    for term in terms {
        sum_out_brackets(term);
        term.atoms.iter_mut().filter_map(Atom::inner_mut).for_each(simplify);
        sum_out_weights(term);
        join_slope_of_output(term);
        cancel_reciprocals(term);
    }
}

/// `Σ_j [i=j] f_j = f_i`, which keeps a diagonal matrix from costing a square.
fn sum_out_brackets(term: &mut Term) {
    for (index, range) in std::mem::take(&mut term.sums) {
        match term.brackets.iter().position(|&[a, b]| a != b && (a == index || b == index)) {
            Some(n) => {
                let [a, b] = term.brackets.remove(n);
                term.rename(index, if a == index { b } else { a });
            }
            None => term.sums.push((index, range)),
        }
    }
}

/// `wᵀφ` and `wᵀAw` run over thousands of weights, and the scene has them already.
fn sum_out_weights(term: &mut Term) {
    for (index, range) in std::mem::take(&mut term.sums) {
        let mut uses = 0;
        term.visit_indices(&mut |other| uses += usize::from(*other == index));
        let summed: Vec<Reading> =
            term.readings().filter(|reading| reading.indices[0] == index).copied().collect();
        let count = |quantity: Quantity| summed.iter().filter(|it| it.quantity == quantity).count();
        let point = summed.iter().find(|it| it.quantity == Phi).map(|phi| phi.point);
        let output = [Index::of(OUTPUT), Index::NONE];
        let whole = match (uses, point) {
            (2, Some(point)) if count(W) == 1 => Reading::new(Logit, point, output),
            (2, Some(point)) if count(NewW) == 1 => Reading::new(NewLogit, point, output),
            (3, None) if count(W) == 2 && count(Alpha) == 1 => {
                Reading::new(Penalty, Index::NONE, [Index::NONE; 2])
            }
            _ => {
                term.sums.push((index, range));
                continue;
            }
        };
        term.atoms.retain(|atom| !matches!(atom, Atom::Value(it) if summed.contains(it)));
        term.atoms.push(Atom::Value(whole));
    }
}

/// `z (1 − z)` is `ω`.
fn join_slope_of_output(term: &mut Term) {
    for n in (1..term.atoms.len()).rev() {
        if let [Atom::Value(z), Atom::Value(next)] = term.atoms[n - 1..=n]
            && z.quantity == Z
            && next == (Reading { quantity: NotZ, ..z })
        {
            term.atoms[n - 1] = Atom::Value(Reading { quantity: Omega, ..z });
            term.atoms.remove(n);
        }
    }
}

/// `B B⁻¹` must be 1 even where an output is so sure that `B` has rounded to zero.
fn cancel_reciprocals(term: &mut Term) {
    let mut n = 0;
    while n < term.atoms.len() {
        let Atom::Reciprocal(below) = &term.atoms[n] else {
            n += 1;
            continue;
        };
        if let [only] = &below[..]
            && *only == Term::number(only.coefficient)
        {
            term.coefficient /= only.coefficient;
            term.atoms.remove(n);
        } else if let Some(m) = term.atoms.iter().position(|it| *below == [Term::of(it.clone())]) {
            term.atoms.remove(n.max(m));
            term.atoms.remove(n.min(m));
            n = 0;
        } else {
            n += 1;
        }
    }
}

/// Gives the summed indices their places in the bindings, from `first` on.
fn number_sums(terms: &mut [Term], first: usize) -> Result<(), Misfit> {
    for term in terms {
        let mut next = first;
        for (index, range) in std::mem::take(&mut term.sums) {
            if range == Range::Points {
                let elsewhere = |it: &Reading| it.point != index && it.point != Index::NONE;
                if term.over_points || term.readings().any(elsewhere) {
                    return Err(Misfit::Sums);
                }
                term.over_points = true;
                term.rename(index, Index::NONE);
            } else if next < Index::COUNT {
                term.rename(index, Index(next));
                term.sums.push((Index(next), range));
                next += 1;
            } else {
                return Err(Misfit::Sums);
            }
        }
        for inner in term.atoms.iter_mut().filter_map(Atom::inner_mut) {
            number_sums(inner, next)?;
        }
    }
    Ok(())
}

fn number_slopes(terms: &mut [Term], differentiated: &mut Vec<Vec<Term>>) {
    for atom in terms.iter_mut().flat_map(|term| &mut term.atoms) {
        if let Atom::Slope(slope) = atom {
            let known = differentiated.iter().position(|other| *other == slope.of);
            slope.number = known.unwrap_or(differentiated.len());
            if known.is_none() {
                differentiated.push(slope.of.clone());
            }
            for term in &mut slope.of {
                term.visit_indices(&mut |index| {
                    if *index != Index::NONE && !slope.free.contains(index) {
                        slope.free.push(*index);
                    }
                });
            }
        } else if let Some(inner) = atom.inner_mut() {
            number_slopes(inner, differentiated);
        }
    }
}
