//! Numbers as people write them and like to read them.

use std::time::Duration;

/// A width and a height.
pub(crate) type Size = (usize, usize);

/// A whole number, such as `1000000`, `1_000_000`, `1e6` or `2^20`.
pub(crate) fn count(text: &str) -> Result<u64, String> {
    let digits = |part: &str| {
        let part = part.replace('_', "");
        if part.is_empty() || !part.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err("expected a whole number from 0 up, such as 1000, 1e9 or 2^40".to_owned());
        }
        Ok(part.parse::<u64>().ok())
    };
    let (factor, base, exponent) = match (text.split_once(['e', 'E']), text.split_once('^')) {
        (Some((factor, exponent)), _) => (factor, "10", exponent),
        (_, Some((base, exponent))) => ("1", base, exponent),
        _ => (text, "1", "1"),
    };
    let (factor, base, exponent) = (digits(factor)?, digits(base)?, digits(exponent)?);
    let value = || factor?.checked_mul(base?.checked_pow(exponent?.try_into().ok()?)?);
    value().ok_or_else(|| format!("the largest number allowed is {}", u64::MAX))
}

/// As [`count`], but not 0.
pub(crate) fn positive(text: &str) -> Result<u64, String> {
    match count(text)? {
        0 => Err("expected 1 or more".to_owned()),
        count => Ok(count),
    }
}

/// A number of cells along one side.
pub(crate) fn length(text: &str) -> Result<usize, String> {
    usize::try_from(count(text)?).map_err(|_| format!("the longest side is {}", usize::MAX))
}

/// `WxH`, or one number for a square.
pub(crate) fn size(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let side = |side: &str| {
        length(side.trim()).map_err(|why| format!("a size is WIDTHxHEIGHT, as in 640x480: {why}"))
    };
    Ok((side(width)?, side(height)?))
}

/// `X,Y`, either of which may be negative.
pub(crate) fn position(text: &str) -> Result<(i64, i64), String> {
    let pair = || {
        let (x, y) = text.split_once(',')?;
        x.trim().parse().ok().zip(y.trim().parse().ok())
    };
    pair().ok_or_else(|| "expected a column and a row, as in 10,20".to_owned())
}

/// A size with a unit, such as `512M`, `1.5G` or `2 GiB`. Each unit is 1,024 times the last.
pub(crate) fn bytes(text: &str) -> Result<usize, String> {
    let text = text.to_ascii_uppercase();
    let in_units = |(unit, power)| {
        let (number, end) = text.split_once(unit)?;
        let number: f64 = number.trim().parse().ok()?;
        let size = number * 1024_f64.powi(power);
        let is_size = size >= 1.0 && size.is_finite() && ["", "B", "I", "IB"].contains(&end);
        is_size.then_some(size as usize)
    };
    let size = "KMGT".chars().zip(1..).find_map(in_units);
    size.ok_or_else(|| "expected a size above 0 with a unit, such as 512M or 8G".to_owned())
}

/// A time in seconds, which may have a fraction.
pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().map(Duration::try_from_secs_f64);
    (time.and_then(Result::ok)).ok_or_else(|| "expected seconds, such as 10 or 0.5".to_owned())
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1234567.0` as `1.23M`: three figures and a metric prefix.
pub(crate) fn metric(mut number: f64) -> String {
    for prefix in ["", "k", "M", "G", "T", "P", "E", "Z", "Y"] {
        match number {
            ..9.995 => return format!("{number:.2}{prefix}"),
            ..99.95 => return format!("{number:.1}{prefix}"),
            ..999.5 => return format!("{number:.0}{prefix}"),
            _ => number /= 1000.0,
        }
    }
    format!("{:.2e}", number * 1e27)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_have_several_spellings() {
        for text in ["1000000", "1_000_000", "1e6", "100E4", "10^6"] {
            assert_eq!(count(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(count("18446744073709551615"), Ok(u64::MAX));
    }

    #[test]
    fn what_is_not_a_count_is_told_from_what_is_too_large() {
        for text in ["", "-1", "1.5", "e", "1e", "2^", "1e-3", "ten", "1e2^3"] {
            assert!(count(text).unwrap_err().contains("whole number"), "{text}");
        }
        for text in ["18446744073709551616", "2^64", "2e19", "2^99999999999"] {
            assert!(count(text).unwrap_err().contains("largest"), "{text}");
        }
    }

    #[test]
    fn a_size_in_bytes_needs_a_unit() {
        for text in ["1536M", "1.5G", "1.5 GiB", "1536mb", "1572864k"] {
            assert_eq!(bytes(text), Ok(3 << 29), "{text}");
        }
        for text in [
            "", "4096", "G", "-1G", "0M", "nanG", "infG", "2X", "1MBBIB", "1e-9K",
        ] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn metric_numbers_keep_three_figures() {
        let written = [0.0, 12.34, 999.6, 1_234_567.0, 5e30].map(metric);
        assert_eq!(written, ["0.00", "12.3", "1.00k", "1.23M", "5.00e30"]);
    }
}
