//! Numbers and lists in sentences.

/// Such as "a, b and c".
pub fn joined(parts: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let parts = Vec::from_iter(parts);
    match parts.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => parts.concat(),
    }
}

/// "1 wait", "1,010 waits".
pub fn counted(count: impl ToString, noun: &str) -> String {
    let digits = count.to_string();
    let groups = Vec::from_iter(digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy));
    format!("{} {noun}{}", groups.join(","), if digits == "1" { "" } else { "s" })
}
