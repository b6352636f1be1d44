//! Cancels searches at their deadlines, from one thread for any number of them.

use std::collections::BTreeMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::cancel::Cancel;
use crate::error::Error;

#[derive(Default)]
struct Agenda {
    /// By deadline and a serial number.
    due: BTreeMap<(Instant, u64), Cancel>,
    serial: u64,
    /// When the thread next looks of its own accord.
    wakes: Option<Instant>,
    closed: bool,
}

#[derive(Default)]
struct Shared {
    agenda: Mutex<Agenda>,
    changed: Condvar,
}

/// The thread that keeps the deadlines.
pub struct Alarms {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Alarms {
    /// Starts the thread, unless the system refuses it.
    pub fn start() -> Result<Self, Error> {
        let shared = Arc::<Shared>::default();
        let watched = Arc::clone(&shared);
        let thread = std::thread::Builder::new().spawn(move || watched.watch());
        let thread = thread.map_err(Error::threads)?;
        Ok(Self { shared, thread: Some(thread) })
    }

    /// Runs `work` with a switch of its own, which is thrown after `time` or with `cancel`.
    pub fn within<T>(&self, time: Duration, cancel: &Cancel, work: impl FnOnce(&Cancel) -> T) -> T {
        let switch = cancel.child();
        let Some(deadline) = Instant::now().checked_add(time) else { return work(&switch) };
        if time.is_zero() {
            switch.cancel();
        }
        let mut agenda = self.shared.lock();
        agenda.serial += 1;
        let key = (deadline, agenda.serial);
        agenda.due.insert(key, switch.clone());
        // Waking the thread for each of many short searches would cost more than they do.
        if agenda.wakes.is_none_or(|wakes| deadline < wakes) {
            agenda.wakes = Some(deadline);
            self.shared.changed.notify_one();
        }
        drop(agenda);
        let result = work(&switch);
        self.shared.lock().due.remove(&key);
        result
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Agenda> {
        self.agenda.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn watch(&self) {
        let mut agenda = self.lock();
        while !agenda.closed {
            let now = Instant::now();
            while let Some(entry) = agenda.due.first_entry().filter(|entry| entry.key().0 <= now) {
                entry.remove().cancel();
            }
            let first = agenda.due.keys().next().map(|key| key.0);
            agenda.wakes = agenda.wakes.filter(|&wakes| wakes > now).or(first);
            let sleep = agenda.wakes.map_or(Duration::from_secs(3600), |wakes| wakes - now);
            let woken = self.changed.wait_timeout(agenda, sleep);
            agenda = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

impl Drop for Alarms {
    fn drop(&mut self) {
        self.shared.lock().closed = true;
        self.shared.changed.notify_one();
        _ = self.thread.take().map(JoinHandle::join);
    }
}
