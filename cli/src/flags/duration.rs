//! Lengths of time, as typed in flags.

use std::time::Duration;

/// Reads a time above zero, such as `90`, `0.5s`, `1m30s` or `2 hours`. A bare number is seconds.
pub fn parse(text: &str) -> Result<Duration, &'static str> {
    let time = read(text).filter(|time| !time.is_zero());
    time.ok_or("expected a time above 0, such as 30, 0.5s, 1m30s or 2h")
}

/// Like [`parse`], but zero is a time too.
pub fn read(text: &str) -> Option<Duration> {
    let text = text.trim().to_ascii_lowercase();
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        // The zero lets `.5s` through.
        Err(_) if text.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
            humantime::parse_duration(&format!("0{text}")).ok()
        }
        Err(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_read_as_people_type_them() {
        for text in [
            "90",
            "90s",
            "90 S",
            "1.5m",
            "1.5 min",
            "0.025h",
            "90000ms",
            "9e1",
            "1m30s",
            "1M 30S",
            "90 seconds",
            ".025h",
        ] {
            assert_eq!(parse(text), Ok(Duration::from_secs(90)), "{text}");
        }
        for text in ["", "s", "0", "-1", "1x", "nan", "inf", "1e30", "1,5", "1:30"] {
            assert!(parse(text).unwrap_err().contains("1m30s"), "{text}");
        }
    }
}
