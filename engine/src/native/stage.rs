//! The file beside a checkpoint that holds the latest stage of a long job.
//!
//! A stage may take as much as the search's memory, so it is replaced and not appended. The file is
//! [`MAGIC`], then little-endian 64-bit words: a digest of the job, the kernel's words, and a digest
//! of all before. Losing it loses only the work within that job.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use quader_search::Stage;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::{Error, StageStore};

const MAGIC: &[u8; 16] = b"quader stage 1\n\0";
/// The least time from one stage to the next.
const PAUSE: Duration = Duration::from_secs(1);
/// The work between two stages lasts this many times as long as it takes to write one.
const WORK_PER_WRITE: u32 = 20;
/// What a disk is taken to write in a second.
const BYTES_PER_SECOND: f64 = 500e6;
/// A cancelled job is to end at once, so a larger stage is not written then.
const MOST_PARTING_BYTES: u64 = 32 << 20;

pub(crate) struct StageFile {
    path: PathBuf,
    /// The fingerprint of the work.
    plan: String,
    /// When the last stage was written, and how long that took.
    last: Mutex<(Instant, Duration)>,
}

impl StageFile {
    pub fn beside(checkpoint: &Path, plan: &str) -> Self {
        let last = Mutex::new((Instant::now(), Duration::ZERO));
        Self { path: with_ending(checkpoint, ".stage"), plan: plan.into(), last }
    }

    fn remove_if_stage(&self, ending: &str) {
        let path = with_ending(&self.path, ending);
        if is_stage(&path) {
            _ = fs::remove_file(path);
        }
    }

    fn header(&self, job: &[u32]) -> Vec<u8> {
        let digest = xxh3_64(format!("{} {job:?}", self.plan).as_bytes());
        [&MAGIC[..], &digest.to_le_bytes()].concat()
    }

    fn write(&self, job: &[u32], stage: &dyn Stage, is_urgent: bool) -> io::Result<()> {
        let new = with_ending(&self.path, ".new");
        if [&self.path, &new].iter().any(|path| path.exists() && !is_stage(path)) {
            return Err(io::Error::other("another file is in the way"));
        }
        let mut file = BufWriter::with_capacity(1 << 18, File::create(&new)?);
        let (mut digest, mut bytes) = (Xxh3::new(), self.header(job));
        let mut written = Ok(());
        stage.save(&mut |words| {
            bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
            digest.update(&bytes);
            if written.is_ok() {
                written = file.write_all(&bytes);
            }
            bytes.clear();
        });
        written?;
        file.write_all(&digest.digest().to_le_bytes())?;
        let file = file.into_inner()?;
        if !is_urgent {
            file.sync_data()?;
        }
        fs::rename(new, &self.path)
    }

    /// The kernel's words, if the file is whole and of this job.
    fn read(&self, job: &[u32]) -> Option<impl Iterator<Item = u64> + use<>> {
        let (mut file, header) = (BufReader::new(File::open(&self.path).ok()?), self.header(job));
        let length = file.get_ref().metadata().ok()?.len().checked_sub(8)?;
        let mut found = vec![0; header.len()];
        file.read_exact(&mut found).ok().filter(|()| found == header)?;
        let mut digest = Xxh3::new();
        file.rewind().and_then(|()| io::copy(&mut file.by_ref().take(length), &mut digest)).ok()?;
        (word(&mut file)? == digest.digest()).then_some(())?;
        file.seek(io::SeekFrom::Start(header.len() as u64)).ok()?;
        Some(std::iter::from_fn(move || word(&mut file)))
    }
}

impl StageStore for StageFile {
    fn remove(&self) {
        // A stale file is harmless, as it names its job.
        [".new", ""].into_iter().for_each(|ending| self.remove_if_stage(ending));
    }

    fn load(&self, job: &[u32]) -> Option<Box<dyn Iterator<Item = u64>>> {
        Some(Box::new(self.read(job)?))
    }

    fn offer(&self, job: &[u32], stage: &dyn Stage, halted: bool) -> Result<bool, Error> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let writing = Duration::from_secs_f64(stage.bytes() as f64 / BYTES_PER_SECOND).max(last.1);
        let is_due = if halted {
            stage.bytes() <= MOST_PARTING_BYTES
        } else {
            last.0.elapsed() >= PAUSE.max(writing * WORK_PER_WRITE)
        };
        if is_due {
            let start = Instant::now();
            let written =
                self.write(job, stage, halted).inspect_err(|_| self.remove_if_stage(".new"));
            written.map_err(|error| {
                Error::of_checkpoint(&self.path, format!("cannot write it: {error}"))
            })?;
            *last = (Instant::now(), start.elapsed());
        }
        Ok(is_due)
    }
}

fn word(from: &mut impl Read) -> Option<u64> {
    let mut bytes = [0; 8];
    from.read_exact(&mut bytes).ok().map(|()| u64::from_le_bytes(bytes))
}

/// Whether the file is a stage of any version, or the start of one.
fn is_stage(path: &Path) -> bool {
    let (name, mut start) = (&MAGIC[..b"quader stage ".len()], Vec::new());
    let read =
        File::open(path).and_then(|file| file.take(name.len() as u64).read_to_end(&mut start));
    read.is_ok() && name.starts_with(&start)
}

fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}
