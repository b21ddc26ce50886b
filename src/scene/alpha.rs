//! The prior's precisions: the diagonal of `A`. JSON has no infinity, so it is written "pruned".

use serde::de::{self, Deserialize, Deserializer, Unexpected, Visitor};
use serde::{Serialize, Serializer};
use std::fmt;
use std::rc::Rc;
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Tsify)]
#[tsify(type = "number | (number | \"pruned\")[]")]
pub enum Alpha {
    Shared(f64),
    /// One for each weight. Infinity prunes it.
    Each(Rc<Vec<f64>>),
}

impl Alpha {
    pub fn of(&self, weight: usize) -> f64 {
        match self {
            Self::Shared(alpha) => *alpha,
            Self::Each(alphas) => alphas[weight],
        }
    }

    pub fn is_active(&self, weight: usize) -> bool {
        self.of(weight).is_finite()
    }
}

struct Precision(f64);

impl Serialize for Precision {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.0.is_finite() { out.serialize_f64(self.0) } else { out.serialize_str("pruned") }
    }
}

impl Serialize for Alpha {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Shared(alpha) => out.serialize_f64(*alpha),
            Self::Each(alphas) => out.collect_seq(alphas.iter().map(|&a| Precision(a))),
        }
    }
}

/// Reads the whole field or, if `entry`, one element of its list.
#[derive(Clone, Copy)]
struct Reader {
    entry: bool,
}

impl<'de> Visitor<'de> for Reader {
    type Value = Alpha;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.entry {
            "a number or \"pruned\""
        } else {
            "a number, or one per weight"
        })
    }

    fn visit_f64<E>(self, alpha: f64) -> Result<Alpha, E> {
        Ok(Alpha::Shared(alpha))
    }

    fn visit_i64<E>(self, alpha: i64) -> Result<Alpha, E> {
        Ok(Alpha::Shared(alpha as f64))
    }

    fn visit_u64<E>(self, alpha: u64) -> Result<Alpha, E> {
        Ok(Alpha::Shared(alpha as f64))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Alpha, E> {
        match text {
            "pruned" if self.entry => Ok(Alpha::Shared(f64::INFINITY)),
            _ => Err(E::invalid_type(Unexpected::Str(text), &self)),
        }
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Alpha, A::Error> {
        if self.entry {
            return Err(de::Error::invalid_type(Unexpected::Seq, &self));
        }
        let mut alphas = vec![];
        while let Some(Precision(alpha)) = list.next_element()? {
            alphas.push(alpha);
        }
        Ok(Alpha::Each(alphas.into()))
    }
}

impl<'de> Deserialize<'de> for Precision {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Self(input.deserialize_any(Reader { entry: true })?.of(0)))
    }
}

impl<'de> Deserialize<'de> for Alpha {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Reader { entry: false })
    }
}
