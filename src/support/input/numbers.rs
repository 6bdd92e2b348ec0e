//! Whole numbers, however they are spelt.

use crate::support::error::{Error, Result};
use crate::support::quoting::quote;

/// `12`, `+12`, `012` or, as spreadsheets and NumPy write it, `12.0` and `1.200e+01`.
///
/// Every digit must be written out, because `1.2E+04` may have been rounded.
pub(crate) fn whole_number(token: &str) -> Option<u64> {
    if let Ok(number) = token.parse() {
        return Some(number);
    }
    let (mantissa, exponent) = token.split_once(['e', 'E']).unwrap_or((token, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // Without its sign, `1e0` is as likely a hexadecimal label.
    let has_sign = mantissa == token || exponent.starts_with('+');
    let (shifted, rest) = fraction.split_at_checked(exponent.parse().ok()?)?;
    let is_whole = !whole.is_empty() && rest.bytes().all(|digit| digit == b'0');
    if !has_sign || !is_whole || mantissa.ends_with('.') {
        return None;
    }
    format!("{whole}{shifted}").parse().ok()
}

/// Why `token` is no [`whole_number`].
pub(crate) fn describe_bad_number(token: &str) -> String {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let problem = match token.strip_prefix('-') {
        Some(digits) if is_digits(digits) => "is negative",
        None if is_digits(token) => "is too large",
        None if token.contains("E+") && token.parse::<f64>().is_ok() => "may have been rounded",
        _ => "is not a whole number",
    };
    format!("{} {problem}", quote(token))
}

/// The number of the first row and column.
pub(crate) fn checked_base(base: u64) -> Result<u64> {
    if base > 1 {
        return Err(Error::setting(format!("rows and columns count from 0 or 1, not from {base}")));
    }
    Ok(base)
}
