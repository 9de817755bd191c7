//! Long work on a thread of its own. The caller's thread lets go of the GIL and watches for Ctrl-C,
//! which Python notices only when it is asked to.

use astragal_engine::Control;
use pyo3::prelude::*;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{panic, thread, time::Duration};

/// How often the caller looks for a signal.
const GLANCE: Duration = Duration::from_millis(20);

/// More than a search needs, and than some of Python's threads have.
const STACK: usize = 16 << 20;

/// Runs `work`, which must end soon after `control` is stopped. What it tells of its progress is
/// given to `on_progress`, on the caller's thread.
///
/// # Errors
/// If a signal's handler or `on_progress` raises. The work has been stopped and has ended then.
pub fn run<T: Send, P: Send>(
    py: Python<'_>,
    control: &Control,
    work: impl FnOnce(&dyn Fn(P)) -> T + Send,
    on_progress: impl FnMut(P) -> PyResult<()>,
) -> PyResult<T> {
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        let work = move || work(&|progress| drop(sender.send(progress)));
        let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work)?;
        let watched = watch(py, receiver, on_progress).inspect_err(|_| control.stop());
        let result = py.detach(|| worker.join()).unwrap_or_else(|why| panic::resume_unwind(why));
        watched.map(|()| result)
    })
}

/// Passes progress on until the work ends, which drops the sender.
fn watch<P: Send>(
    py: Python<'_>,
    mut receiver: Receiver<P>,
    mut on_progress: impl FnMut(P) -> PyResult<()>,
) -> PyResult<()> {
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(GLANCE)) {
            Ok(progress) => on_progress(progress)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        py.check_signals()?;
    }
}
