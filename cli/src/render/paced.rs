//! A buffered writer that never holds anything back for long.

use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

const LONGEST_WAIT: Duration = Duration::from_millis(20);
/// What a pipe holds on Linux.
const BUFFER: usize = 64 << 10;

pub struct Paced<W: Write>(Arc<Mutex<Shared<W>>>);

struct Shared<W: Write> {
    out: BufWriter<W>,
    /// What went wrong in the background. The next call reports it.
    fault: Option<io::Error>,
}

impl<W: Write + Send + 'static> Paced<W> {
    pub fn new(out: W) -> io::Result<Self> {
        let out = BufWriter::with_capacity(BUFFER, out);
        let shared = Arc::new(Mutex::new(Shared { out, fault: None }));
        let watched = Arc::downgrade(&shared);
        thread::Builder::new().stack_size(64 << 10).spawn(move || {
            loop {
                thread::sleep(LONGEST_WAIT);
                let Some(shared) = watched.upgrade() else { return };
                let mut shared = lock(&shared);
                if shared.fault.is_none() {
                    shared.fault = shared.out.flush().err();
                }
            }
        })?;
        Ok(Self(shared))
    }
}

impl<W: Write> Write for Paced<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut shared = lock(&self.0);
        shared.fault.take().map_or_else(|| shared.out.write(bytes), Err)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut shared = lock(&self.0);
        shared.fault.take().map_or_else(|| shared.out.flush(), Err)
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn what_is_written_arrives_without_a_flush() {
        let (mut reader, writer) = io::pipe().unwrap();
        let mut out = Paced::new(writer).unwrap();
        out.write_all(b"one\n").unwrap();
        let mut line = [0; 4];
        reader.read_exact(&mut line).unwrap();
        assert_eq!(&line, b"one\n");
    }
}
