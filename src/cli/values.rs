//! Parsers for the values of flags.

use std::convert::Infallible;
use std::ffi::OsStr;
use std::marker::PhantomData;
use std::ops::{Bound, RangeInclusive};
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};
use tromino::judge::Dialect;

/// Parses as the library does, and knows the names for `--help` and for completions.
#[derive(Clone)]
pub struct Named<T> {
    names: fn() -> Vec<String>,
    value: PhantomData<T>,
}

impl<T> Named<T> {
    pub fn new(names: fn() -> Vec<String>) -> Self {
        Self { names, value: PhantomData }
    }
}

impl<T> TypedValueParser for Named<T>
where
    T: FromStr<Err = tromino::Error> + Clone + Send + Sync + 'static,
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        text: &OsStr,
    ) -> Result<T, clap::Error> {
        (T::from_str as fn(&str) -> _).parse_ref(command, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new((self.names)().into_iter().map(PossibleValue::new)))
    }
}

/// The [`Named`] parser for one of the library's enums.
macro_rules! named {
    ($type:ty) => {
        $crate::cli::values::Named::<$type>::new(|| {
            <$type>::names().iter().map(|&name| name.to_owned()).collect()
        })
    };
}

pub(super) use named;

pub fn dialects() -> Named<Dialect> {
    Named::new(|| Dialect::all().map(|dialect| dialect.name().to_owned()).collect())
}

pub fn k(text: &str) -> Result<u32, &'static str> {
    text.trim().parse().map_err(|_| "k is a whole number from 0 to 32")
}

pub fn variant(text: &str) -> Result<u64, &'static str> {
    text.trim().parse().map_err(|_| "a variant is a whole number from 0 to 18446744073709551615")
}

/// `5`, or `1-10` with both ends.
pub fn range<T: Ord, E: From<&'static str>>(
    text: &str,
    end: impl Fn(&str) -> Result<T, E>,
) -> Result<RangeInclusive<T>, E> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = end(first)?..=end(last)?;
    if range.is_empty() { Err("a range goes upward, such as 1-10".into()) } else { Ok(range) }
}

pub fn k_range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    range(text, k)
}

pub fn variant_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    range(text, variant)
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("a time-out is a number of seconds above 0, such as 2.5")
}

pub fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim().trim_end_matches('%').parse::<f64>().ok();
    percent
        .filter(|percent| percent.is_finite() && *percent >= 0.0)
        .ok_or("a percentage is a number from 0 up, such as 10")
}

pub fn separator(text: &str) -> Result<String, Infallible> {
    Ok(text.replace("\\t", "\t"))
}

pub type Span = (Bound<u64>, Bound<u64>);

pub fn span(text: &str) -> Result<Span, &'static str> {
    let bound = |text: &str, kind: fn(u64) -> Bound<u64>| match text.trim() {
        "" => Some(Bound::Unbounded),
        number => number.parse().ok().map(kind),
    };
    text.split_once("..")
        .and_then(|(start, end)| {
            Some((bound(start, Bound::Included)?, bound(end, Bound::Excluded)?))
        })
        .ok_or("a range is A..B, counted from 0 and without B, such as 0..16, 16.. or ..16")
}
