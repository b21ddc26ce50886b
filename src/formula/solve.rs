//! Restates an equation for the weights so that it can be checked a row at a time.

use super::syntax::Expr;

/// Two sides that are equal if `left = right`, and need no inverse of a matrix and no search.
pub fn restated(left: &Expr, right: &Expr) -> [Expr; 2] {
    if let Expr::ArgMin(..) = right {
        // This expands to the cost's gradient at the new weights, which a minimum makes zero.
        return [Expr::Product(vec![Expr::Number(0.0), left.clone()]), right.clone()];
    }
    multiplied_through(left, right).unwrap_or_else(|| [left.clone(), right.clone()])
}

/// `x = a + (M)^-1 v` becomes `M (x − a) = v`.
fn multiplied_through(left: &Expr, right: &Expr) -> Option<[Expr; 2]> {
    let summands = right.summands();
    let (&(sign, last), others) = summands.split_last()?;
    let Expr::Product(factors) = last.bare() else { return None };
    let Expr::Power(matrix, -1) = factors[0].bare() else { return None };
    let mut moved = vec![(sign, left.clone())];
    moved.extend(others.iter().map(|&(own, term)| (-own * sign, term.clone())));
    let product = Expr::Product(vec![(**matrix).clone(), Expr::Terms(moved)]);
    Some([product, Expr::Product(factors[1..].into())])
}
