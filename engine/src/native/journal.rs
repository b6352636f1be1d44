//! An append-only file of records that survives a crash at any byte.
//!
//! The first line is [`MAGIC`] and a version, the second says which job the file belongs to, and
//! each further line is a record. All but the first are a CRC-32, a space and JSON. A record's CRC
//! continues the job's, so the record is valid in no other job's file.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::stage::StageFile;
use crate::store::contrast;
use crate::{Checkpoint, Error, Purpose, StageStore};

const MAGIC: &str = "quader checkpoint ";
const VERSION: &str = "1";
/// A written record survives the end of the process; only a power cut needs the slow sync.
const SYNC_EVERY: Duration = Duration::from_secs(5);
/// A longer record is taken to be damaged, so that no file can exhaust the memory.
const RECORD_BYTES: u64 = 1 << 30;
/// The limit for the first two lines.
const HEADER_BYTES: u64 = 1 << 12;

/// An open journal, which no other process can open.
pub(super) struct Journal {
    file: File,
    path: PathBuf,
    job_crc: u32,
    /// Where the last whole line ends.
    length: u64,
    synced: Instant,
}

impl Journal {
    /// Opens or creates the journal of `job`, and gives its records to `replay` in their order.
    ///
    /// Damaged records are left out, so each must make sense without the others. A file that is
    /// refused stays as it was.
    pub fn open(path: &Path, job: &Purpose, replay: &mut dyn FnMut(&str)) -> Result<Self, Error> {
        let file = open_locked(path).map_err(|cause| Error::of_checkpoint(path, cause))?;
        let (path, synced) = (path.to_owned(), Instant::now());
        let mut journal = Self { file, path, job_crc: 0, length: 0, synced };
        journal.read(job, replay)?;
        journal.cut_torn_line().map_err(|error| journal.unwritable(error))?;
        if journal.length == 0 {
            let facts: BTreeMap<_, _> = job.iter().cloned().collect();
            let (crc, line) = seal(0, &serde_json::json!(facts).to_string());
            journal.job_crc = crc;
            journal.write(&format!("{MAGIC}{VERSION}\n{line}"))?;
            journal.sync()?;
            // The new name must outlast a power cut too. Not every system can sync a folder.
            let folder = fs::canonicalize(&journal.path).map(|path| path.with_file_name("."));
            _ = folder.and_then(File::open).and_then(|folder| folder.sync_all());
        }
        Ok(journal)
    }

    fn read(&mut self, job: &Purpose, replay: &mut dyn FnMut(&str)) -> Result<(), Error> {
        let refuse = |cause: String| {
            Error::of_checkpoint(&self.path, format!("{cause}; it is left as it was"))
        };
        let (mut reader, mut position) = (BufReader::new(&self.file), 0);
        let mut next_line = |most| {
            let mut line = Vec::new();
            let read = reader.by_ref().take(most).read_until(b'\n', &mut line);
            position += read.map_err(|error| refuse(format!("cannot read it: {error}")))? as u64;
            Ok::<_, Error>((line, position))
        };
        let (first, _) = next_line(HEADER_BYTES)?;
        check_version(&first).map_err(refuse)?;
        let (header, end) = next_line(HEADER_BYTES)?;
        if !header.ends_with(b"\n") && next_line(1)?.0.is_empty() {
            // The run died while it made the file, before it did any work.
            return Ok(());
        }
        let (job_crc, facts) = unseal(0, &header)
            .and_then(|(crc, json)| Some((crc, serde_json::from_str(json).ok()?)))
            .ok_or_else(|| refuse("line 2 is damaged".into()))?;
        check_job(job, &facts).map_err(refuse)?;
        (self.job_crc, self.length) = (job_crc, end);
        loop {
            let (line, end) = next_line(RECORD_BYTES)?;
            if line.is_empty() {
                return Ok(());
            }
            if line.ends_with(b"\n") {
                unseal(job_crc, &line).into_iter().for_each(|(_, record)| replay(record));
                self.length = end;
            }
        }
    }

    fn write(&mut self, text: &str) -> Result<(), Error> {
        if let Err(error) = self.file.write_all(text.as_bytes()) {
            // If this fails too, the next run cuts the line.
            _ = self.cut_torn_line();
            return Err(self.unwritable(error));
        }
        self.length += text.len() as u64;
        Ok(())
    }

    fn cut_torn_line(&mut self) -> io::Result<()> {
        if self.file.metadata()?.len() > self.length {
            self.file.set_len(self.length)?;
        }
        self.file.seek(SeekFrom::Start(self.length)).map(drop)
    }

    fn unwritable(&self, error: io::Error) -> Error {
        let advice = "the work saved so far is kept, and the same command goes on from there";
        Error::of_checkpoint(&self.path, format!("cannot write it: {error}; {advice}"))
    }
}

impl Checkpoint for Journal {
    fn append(&mut self, record: &str) -> Result<(), Error> {
        self.write(&seal(self.job_crc, record).1)?;
        if self.synced.elapsed() < SYNC_EVERY { Ok(()) } else { self.sync() }
    }

    fn sync(&mut self) -> Result<(), Error> {
        self.file.sync_data().map_err(|error| self.unwritable(error))?;
        self.synced = Instant::now();
        Ok(())
    }

    fn stages(&self, work: &str) -> Option<Box<dyn StageStore>> {
        Some(Box::new(StageFile::beside(&self.path, work)))
    }
}

fn open_locked(path: &Path) -> Result<File, String> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err("not a regular file".into());
    }
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let file = file.map_err(|error| format!("cannot open it: {error}"))?;
    if is_taken(&file.try_lock()) { Err("another process is using it".into()) } else { Ok(file) }
}

/// Cluster file systems without locks each refuse in their own way: ENOSYS on Lustre, ENOLCK on
/// NFS, 524 on Cray DVS. Two writers there lose records, not exactness.
fn is_taken(lock: &Result<(), TryLockError>) -> bool {
    matches!(lock, Err(TryLockError::WouldBlock))
}

fn check_version(line: &[u8]) -> Result<(), String> {
    let line = String::from_utf8_lossy(line);
    match line.trim_start_matches('\u{feff}').strip_prefix(MAGIC).map(str::trim_end) {
        Some(VERSION) => Ok(()),
        _ if MAGIC.starts_with(&*line) => Ok(()),
        Some(version) if version.parse::<u32>().is_ok() => {
            Err(format!("its format has version {version}, and this quader reads {VERSION}"))
        }
        _ => Err(format!("not a checkpoint, which would start with \"{MAGIC}{VERSION}\"")),
    }
}

fn check_job(job: &Purpose, facts: &BTreeMap<String, String>) -> Result<(), String> {
    match job.iter().find(|(name, value)| facts.get(*name) != Some(value)) {
        Some((name, ours)) => {
            Err(format!("made {}", contrast(name, facts.get(*name).map_or("none", |it| it), ours)))
        }
        None if facts.len() > job.len() => Err("made with other options".into()),
        None => Ok(()),
    }
}

fn crc(start: u32, json: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(start);
    hasher.update(json);
    hasher.finalize()
}

fn seal(start: u32, json: &str) -> (u32, String) {
    let crc = crc(start, json.as_bytes());
    (crc, format!("{crc:08x} {json}\n"))
}

fn unseal(start: u32, line: &[u8]) -> Option<(u32, &str)> {
    let (stored, json) = str::from_utf8(line).ok()?.trim().split_once(' ')?;
    let crc = crc(start, json.as_bytes());
    (u32::from_str_radix(stored, 16) == Ok(crc)).then_some((crc, json))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Opens the journal of the job `name`, adds `more`, and returns the records that were there.
    fn extend(path: &Path, name: &str, more: &[u32]) -> Result<Vec<u32>, Error> {
        let mut found = Vec::new();
        let mut journal = Journal::open(path, &[("name", name.into())], &mut |record| {
            found.push(record.parse().unwrap())
        })?;
        more.iter().try_for_each(|record| journal.append(&record.to_string()))?;
        Ok(found)
    }

    #[test]
    fn a_file_cut_at_any_byte_keeps_its_whole_records() {
        let file = tempfile::NamedTempFile::new().unwrap();
        extend(file.path(), "a", &[10, 20, 30]).unwrap();
        let bytes = fs::read(&file).unwrap();
        for length in 0..=bytes.len() {
            fs::write(&file, &bytes[..length]).unwrap();
            let lines = bytes[..length].split(|&byte| byte == b'\n').count() - 1;
            let kept = &[10, 20, 30][..lines.saturating_sub(2)];
            assert_eq!(extend(file.path(), "a", &[40]).unwrap(), kept);
            assert_eq!(extend(file.path(), "a", &[]).unwrap(), [kept, &[40]].concat());
        }
    }

    #[test]
    fn a_file_system_without_locks_is_no_reason_to_refuse() {
        // ENOLCK, ENOSYS, EOPNOTSUPP and the kernel's own ENOTSUPP, as Linux numbers them.
        for code in [37, 38, 95, 524] {
            assert!(!is_taken(&Err(TryLockError::Error(io::Error::from_raw_os_error(code)))));
        }
        assert!(is_taken(&Err(TryLockError::WouldBlock)));
    }

    #[test]
    fn damaged_records_and_those_of_other_jobs_are_left_out() {
        let [ours, theirs] = [(); 2].map(|()| tempfile::NamedTempFile::new().unwrap());
        extend(ours.path(), "a", &[10, 20, 30]).unwrap();
        extend(theirs.path(), "b", &[40]).unwrap();
        let [text, foreign] = [&ours, &theirs].map(|file| fs::read_to_string(file).unwrap());
        fs::write(&ours, text.replace(" 20\n", " 21\n") + &foreign).unwrap();
        assert_eq!(extend(ours.path(), "a", &[]).unwrap(), [10, 30]);
    }
}
