//! From the bytes of a file to its text.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use flate2::bufread::GzDecoder;

use super::error::Fault;
use crate::limits::FILE_BYTES;

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

/// The text of a file in UTF-8, in UTF-16 with a byte order mark, or in Windows-1252, which
/// includes the Latin-1 of BurrTools' files.
pub fn decode_text(bytes: &[u8]) -> String {
    decode(bytes).into_owned()
}

pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A few accents say too little, so the detector is told to expect western Europe.
    detector.guess(Some(b"de"), Utf8Detection::Allow).decode(bytes).0
}

/// Undoes gzip, if it was used, and stops at the limit on file size.
pub(super) fn unpack(mut bytes: &[u8]) -> Result<Cow<'_, [u8]>, Fault> {
    let mut unpacked = Cow::Borrowed(bytes);
    if bytes.starts_with(GZIP_MAGIC) {
        let mut all = Vec::new();
        // Like zlib, join the members and ignore any padding after the last.
        while bytes.starts_with(GZIP_MAGIC) && all.len() <= FILE_BYTES {
            let room = (FILE_BYTES + 1 - all.len()) as u64;
            GzDecoder::new(&mut bytes).take(room).read_to_end(&mut all).map_err(|error| {
                let cut = error.kind() == ErrorKind::UnexpectedEof;
                let state = if cut { "cut off" } else { "damaged" };
                let good = all.len();
                Fault::whole(format!("the gzip data is {state} after {good} unpacked bytes"))
            })?;
        }
        unpacked = Cow::Owned(all);
    }
    if unpacked.len() > FILE_BYTES {
        let most = FILE_BYTES >> 20;
        return Err(Fault::whole(format!(
            "the file is too large; the limit is {most} MiB unpacked"
        )));
    }
    Ok(unpacked)
}

/// The lines of `text` with their numbers. They may end in LF, CRLF or CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r')))
}

/// Whether `line` opens or closes a block of code, as pasted from Markdown or Python.
pub(super) fn is_fence(line: &str) -> bool {
    let line = line.trim_start();
    matches!(line.as_bytes(), &[sign @ (b'`' | b'~' | b'"' | b'\''), b, c, ..] if [b, c] == [sign; 2])
        && line[3..].trim_start_matches(['`', '~']).trim().chars().all(char::is_alphanumeric)
}

/// `text` with empty lines in place of a code fence around it.
pub(super) fn unfenced(text: &str) -> Cow<'_, str> {
    if !lines(text.trim_start()).next().is_some_and(|(_, first)| is_fence(first)) {
        return text.into();
    }
    let all = lines(text).map(|(_, line)| if is_fence(line) { "" } else { line });
    Vec::from_iter(all).join("\n").into()
}
