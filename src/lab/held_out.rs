//! Points that are scored but never fitted.

use crate::error::{Expected, below, between};
use crate::linalg::descending;
use crate::random::{Random, Stream};
use crate::scene::{Point, State};
use crate::{Error, Result};
use std::rc::Rc;

impl State {
    /// Takes back the held-out points, and then sets aside a seeded `share` of all.
    /// Says whether the weights had to start again.
    pub(super) fn hold_out(&mut self, share: f64) -> Result<bool> {
        between("share", share, 0.0, 1.0)?;
        let fitted = self.points.len();
        let returning = std::mem::take(&mut self.held_out);
        self.replace_points(|_, _| true, &returning);
        // Ranking by a draw that is seeded by the point makes the split independent of the order.
        let lot = |p: &Point| {
            Random::new(self.seed ^ p.0.to_bits() ^ p.1.to_bits().rotate_left(31), Stream::Split)
                .uniform()
        };
        let mut held = vec![false; self.points.len()];
        let count = (share * held.len() as f64).round() as usize;
        descending(&self.points.iter().map(lot).collect::<Vec<_>>())
            .into_iter()
            .take(count)
            .for_each(|n| held[n] = true);
        self.held_out =
            Rc::new((0..held.len()).filter(|&n| held[n]).map(|n| self.points[n]).collect());
        self.replace_points(|n, _| !held[n], &[]);
        // Weights that were fitted to a point, or an α that was learnt from it, cannot be tested on it.
        let were_seen = held[..fitted].contains(&true);
        if were_seen {
            self.reshape()?;
        }
        Ok(were_seen)
    }

    /// Replaces the held-out points by those of another file, whose classes are matched by name.
    pub(super) fn set_held_out(&mut self, points: &[Point], names: &[String]) -> Result<()> {
        if names.is_empty() && !points.is_empty() && !self.is_curve() {
            return Err(Error::NoLabels);
        }
        let translate = |&Point(x1, x2, class): &Point| {
            if self.is_curve() {
                return Ok(Point(x1, x2, 0));
            }
            below("points (a class)", class, names.len())?;
            let number = |name: &String| name.parse::<f64>().ok();
            let same = |own: &String| {
                *own == names[class]
                    || number(own).is_some_and(|n| Some(n) == number(&names[class]))
            };
            match self.classes.iter().position(same) {
                Some(class) => Ok(Point(x1, x2, class)),
                None => Expected::KnownClass.refuse("classes", &names[class]),
            }
        };
        self.held_out = Rc::new(points.iter().map(translate).collect::<Result<_>>()?);
        Ok(())
    }
}
