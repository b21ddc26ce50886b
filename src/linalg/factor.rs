//! A factor of `G = XᵀX` that stays accurate where `G` itself has lost its small eigenvalues.
//!
//! Forming `G` squares the condition of `X`. A rough factor `L₁` still gives a basis in which the
//! rows `L₁⁻¹x` are far better conditioned, and their own Gram matrix has a factor `L₂`. Then
//! `G = L₁L₂(L₁L₂)ᵀ`, as accurately as by QR (shifted Cholesky QR; Fukaya and others, 2020).

use super::{Cholesky, Matrix, Panels, mirror_lower};

/// Past this condition of `G`, one Cholesky factor has fewer than five good digits.
const SOUND: f64 = 1e11;
/// Past this one, rounding `X` itself has changed the third digit.
const HOPELESS: f64 = 1e26;
/// This share of the diagonal is added to a matrix that has no factor as it is.
const NUDGE: f64 = 1e-11;
const MOST_STAGES: usize = 4;

/// `G = LLᵀ`, where `L` is the product of the stages.
pub struct Factor {
    stages: Vec<Cholesky>,
}

impl From<Cholesky> for Factor {
    fn from(only: Cholesky) -> Self {
        Self { stages: vec![only] }
    }
}

impl Factor {
    /// Whether this factor of a matrix with the given diagonal needs no refining.
    pub fn is_sound(&self, diagonal: &[f64]) -> bool {
        self.condition(diagonal) < SOUND
    }

    /// Factors positive definite `gram` from its rows, where one plain factor is not sound. `rows` gives
    /// them some at a time, as columns. `None` if f64 cannot tell the matrix from a singular one.
    pub async fn refined<Rows: Iterator<Item = Matrix>>(
        mut gram: Matrix,
        rows: impl Fn() -> Rows,
    ) -> Option<Self> {
        let (size, diagonal) = (gram.nrows(), gram.diagonal());
        let mut factor = Self { stages: vec![] };
        for _ in 1..MOST_STAGES {
            factor.stages.push(Cholesky::of_block(&gram, 0..size, |i| NUDGE * gram[(i, i)]).await?);
            gram.fill(0.0);
            for some in rows() {
                Panels::new(&factor.whiten(&some).await.transpose()).add_gram(&mut gram).await;
                crate::job::pause().await;
            }
            mirror_lower(&mut gram);
            let exact = Cholesky::new(&gram).await.map(Self::from);
            if let Some(last) = exact.filter(|last| last.is_sound(gram.diagonal().as_slice())) {
                factor.stages.extend(last.stages);
                return (factor.condition(diagonal.as_slice()) < HOPELESS).then_some(factor);
            }
        }
        None
    }

    /// An estimate of the condition of `G` once its diagonal is scaled to 1.
    fn condition(&self, diagonal: &[f64]) -> f64 {
        // Any vector without a pattern has a part along the flattest direction.
        let sign = |i: usize| {
            if (i + 1).wrapping_mul(0x9e37_79b9) & 0x4000_0000 == 0 { 1.0 } else { -1.3 }
        };
        let push: Vec<f64> = diagonal.iter().enumerate().map(|(i, d)| sign(i) * d.sqrt()).collect();
        self.forward(&push).iter().map(|x| x * x).sum()
    }

    /// `L⁻¹b`, padded.
    fn forward(&self, b: &[f64]) -> Vec<f64> {
        let mut x = self.stages[0].padded(b);
        for stage in &self.stages {
            stage.forward(&mut x);
        }
        x
    }

    /// Replaces `b` by `G⁻¹b`.
    pub fn solve(&self, b: &mut [f64]) {
        let mut x = self.forward(b);
        for stage in self.stages.iter().rev() {
            stage.backward(&mut x);
        }
        b.copy_from_slice(&x[..b.len()]);
    }

    /// `L⁻¹X`. The squared length of its column `j` is `x_jᵀG⁻¹x_j`.
    pub async fn whiten(&self, x: &Matrix) -> Matrix {
        let mut whitened = self.stages[0].whiten(x).await;
        for stage in &self.stages[1..] {
            whitened = stage.whiten(&whitened).await;
        }
        whitened
    }

    pub fn log_determinant(&self) -> f64 {
        self.stages.iter().map(Cholesky::log_determinant).sum()
    }
}
