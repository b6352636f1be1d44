//! Exact lengths of time, as people write them.

use std::fmt;
use std::str::FromStr;

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedMul, CheckedSub};

/// Digits allowed on each side of a point or slash. Two such runs still fit a `u128`.
const MAX_DIGITS: usize = 18;

/// The names of each unit, with its seconds.
const UNITS: [(&[&str], u128); 3] = [
    (&["h", "hr", "hrs", "hour", "hours", "std", "stunde", "stunden"], 3600),
    (&["m", "min", "mins", "minute", "minutes", "minuten", "'", "′", "’"], 60),
    (
        &[
            "s", "sec", "secs", "second", "seconds", "sek", "sekunde", "sekunden", "\"", "''", "″",
            "”",
        ],
        1,
    ),
];
const FRACTIONS: [(char, &str); 5] =
    [('½', "1/2"), ('⅓', "1/3"), ('⅔', "2/3"), ('¼', "1/4"), ('¾', "3/4")];

/// An exact, non-negative number of minutes.
///
/// It is read from `4`, `2.5`, `2,5`, `7/2`, `1:30`, `90s` or `1m30s`, and shown as a decimal where one is exact.
///
/// ```
/// use quader_solvers_small::hourglass::Minutes;
///
/// assert_eq!("7/2".parse::<Minutes>()?.to_string(), "3.5");
/// assert_eq!("14/6".parse::<Minutes>()?.to_string(), "7/3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Minutes(Ratio<u128>);

/// Why a text is not a number of minutes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseMinutesError {
    /// It is neither a decimal nor a fraction.
    #[error("expected minutes such as 4, 2.5, 7/2, 1:30 or 90s, with spaces between glasses")]
    Malformed,
    /// It is below zero.
    #[error("a length of time cannot be negative")]
    Negative,
    /// It is a fraction over zero.
    #[error("the fraction divides by zero")]
    ZeroDenominator,
    /// It looks like `1,500`, which is 1500 to some people and 1.5 to others.
    #[error("the comma could mark thousands or decimals: leave it out, or write a point")]
    AmbiguousComma,
    /// It has more digits than can be handled exactly.
    #[error("at most {MAX_DIGITS} digits are allowed on each side of the point or slash")]
    TooManyDigits,
}

impl Minutes {
    pub(super) fn new(numerator: u128, denominator: u64) -> Self {
        Self(Ratio::new(numerator, denominator.into()))
    }

    /// Adds `number` units of so many seconds, if the result can be written with the digits allowed.
    fn plus(self, number: Self, seconds: u128) -> Result<Self, ParseMinutesError> {
        let sum =
            number.0.checked_mul(&Ratio::new(seconds, 60)).and_then(|m| m.checked_add(&self.0));
        let fits =
            |sum: &Ratio<u128>| *sum.numer().max(sum.denom()) < 10u128.pow(MAX_DIGITS as u32);
        sum.filter(fits).map(Self).ok_or(ParseMinutesError::TooManyDigits)
    }

    /// The time that has passed since `earlier`, unless that is later or too fine.
    pub fn since(self, earlier: Self) -> Option<Self> {
        self.0.checked_sub(&earlier.0).map(Self)
    }

    /// Such as `3:10`, if it is whole seconds.
    pub(super) fn as_clock(self) -> Option<String> {
        let seconds = self.0.checked_mul(&60.into()).filter(Ratio::is_integer)?.to_integer();
        Some(format!("{}:{:02}", seconds / 60, seconds % 60))
    }

    /// The numerator, in lowest terms.
    pub fn numerator(self) -> u128 {
        *self.0.numer()
    }

    /// The denominator, in lowest terms.
    pub fn denominator(self) -> u128 {
        *self.0.denom()
    }
}

impl From<u64> for Minutes {
    fn from(whole: u64) -> Self {
        Self::new(whole.into(), 1)
    }
}

impl FromStr for Minutes {
    type Err = ParseMinutesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let magnitude = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
        let minutes = if magnitude.contains(':') {
            parse_clock(magnitude)?
        } else {
            parse_with_units(magnitude)?
        };
        if text.starts_with(['-', '−']) && minutes.numerator() > 0 {
            return Err(ParseMinutesError::Negative);
        }
        Ok(minutes)
    }
}

/// `1:30` is minutes and seconds, and `1:02:30` starts with hours.
fn parse_clock(text: &str) -> Result<Minutes, ParseMinutesError> {
    let parts: Vec<_> = text.split(':').collect();
    let is_sixtieth = |part: &&str| {
        matches!(part.as_bytes(), [b'0'..=b'5', _] | [b'0'..=b'5', _, b'.' | b',', ..])
    };
    if parts.len() > UNITS.len() || !parts[1..].iter().all(is_sixtieth) {
        return Err(ParseMinutesError::Malformed);
    }
    let mut parts = parts.iter().rev().zip(UNITS.iter().rev());
    parts.try_fold(0.into(), |sum: Minutes, (part, unit)| sum.plus(parse_decimal(part)?, unit.1))
}

/// Numbers with ever smaller units. A last one without has the next smaller, as in `1m30`.
fn parse_with_units(mut text: &str) -> Result<Minutes, ParseMinutesError> {
    let is_unit = |c: char| c.is_alphabetic() || "'\"′″’”".contains(c);
    if !text.contains(is_unit) {
        return parse_number(text);
    }
    let (mut sum, mut units) = (Minutes::from(0), &UNITS[..]);
    while !text.is_empty() {
        let (number, rest) = text.split_at(text.find(is_unit).unwrap_or(text.len()));
        let (name, rest) = rest.split_at(rest.find(|c| !is_unit(c)).unwrap_or(rest.len()));
        let name = name.to_lowercase();
        let unit = units.iter().position(|(names, _)| name.is_empty() || names.contains(&&*name));
        let unit = unit.ok_or(ParseMinutesError::Malformed)?;
        sum = sum.plus(parse_number(number.trim())?, units[unit].1)?;
        (text, units) = (rest.trim_start(), &units[unit + 1..]);
    }
    Ok(sum)
}

fn parse_number(text: &str) -> Result<Minutes, ParseMinutesError> {
    if let Some((whole, fraction)) =
        FRACTIONS.iter().find_map(|(sign, fraction)| Some((text.strip_suffix(*sign)?, fraction)))
    {
        return Minutes::from(parse_digits(whole.trim())?).plus(fraction.parse()?, 60);
    }
    match text.split_once('/') {
        Some((numerator, denominator)) => parse_fraction(numerator, denominator),
        None => parse_decimal(text),
    }
}

fn parse_fraction(numerator: &str, denominator: &str) -> Result<Minutes, ParseMinutesError> {
    let (numerator, denominator) = (numerator.trim(), denominator.trim());
    if numerator.is_empty() || denominator.is_empty() {
        return Err(ParseMinutesError::Malformed);
    }
    match (parse_digits(numerator)?, parse_digits(denominator)?) {
        (_, 0) => Err(ParseMinutesError::ZeroDenominator),
        (numerator, denominator) => Ok(Minutes::new(numerator.into(), denominator)),
    }
}

fn parse_decimal(text: &str) -> Result<Minutes, ParseMinutesError> {
    let (whole, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
    if whole.is_empty() && decimals.is_empty() {
        return Err(ParseMinutesError::Malformed);
    }
    let significant = decimals.trim_end_matches('0');
    let (units, parts) = (parse_digits(whole)?, parse_digits(significant)?);
    if text.contains(',') && decimals.len() == 3 && (1..1000).contains(&units) {
        return Err(ParseMinutesError::AmbiguousComma);
    }
    if significant.len() > MAX_DIGITS {
        return Err(ParseMinutesError::TooManyDigits);
    }
    let denominator = 10u64.pow(significant.len() as u32);
    Ok(Minutes::new(u128::from(units) * u128::from(denominator) + u128::from(parts), denominator))
}

/// Reads a run of digits. An empty run is zero, as in `.5`.
fn parse_digits(digits: &str) -> Result<u64, ParseMinutesError> {
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ParseMinutesError::Malformed);
    }
    if digits.trim_start_matches('0').len() > MAX_DIGITS {
        return Err(ParseMinutesError::TooManyDigits);
    }
    Ok(digits.bytes().fold(0, |value, digit| value * 10 + u64::from(digit - b'0')))
}

impl fmt::Display for Minutes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (numerator, denominator) = (self.numerator(), self.denominator());
        let scale = 10u128.pow(MAX_DIGITS as u32);
        if !scale.is_multiple_of(denominator) {
            return f.pad(&format!("{numerator}/{denominator}"));
        }
        let parts = numerator % denominator * (scale / denominator);
        let decimal = format!("{}.{parts:0MAX_DIGITS$}", numerator / denominator);
        f.pad(decimal.trim_end_matches('0').trim_end_matches('.'))
    }
}
