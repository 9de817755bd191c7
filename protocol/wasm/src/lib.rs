//! Binds a [`Worker`] to WebAssembly. `engine/worker.js` is the other half.
//!
//! Only numbers cross the boundary: text is a place in this module's memory and a length. So few
//! functions need no generator of bindings, and the site builds with nothing but Rust.

#![cfg(target_family = "wasm")]
#![allow(unsafe_code, reason = "naming an import or an export counts as unsafe; no code here is")]

mod planes;

use astragal::internals::{Shell, Worker};
use astragal_engine::{Control, Host};
use std::cell::RefCell;
use std::{panic, sync::Arc, time::Duration};

/// The bits of what `signals` returns.
const STOP: u32 = 1;
const PONDER_HIT: u32 = 2;

#[link(wasm_import_module = "shell")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn random_bits() -> u32;
    safe fn signals() -> u32;
    safe fn begin_search();
    safe fn say(text: *const u8, length: usize);
    safe fn reply(text: *const u8, length: usize);
    safe fn panicked(text: *const u8, length: usize);
}

struct JavaScript;

impl Host for JavaScript {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1e3)
    }

    fn entropy(&self) -> u64 {
        u64::from(random_bits()) << 32 | u64::from(random_bits())
    }

    fn poll(&self, control: &Control) {
        let signals = signals();
        if signals & STOP != 0 {
            control.stop();
        }
        if signals & PONDER_HIT != 0 {
            control.ponder_hit();
        }
    }

    fn wait(&self, control: &Control, released: &dyn Fn() -> bool) {
        while !released() {
            self.poll(control);
        }
    }
}

impl Shell for JavaScript {
    fn say(&self, lines: &str) {
        say(lines.as_ptr(), lines.len());
    }

    fn begin_search(&self) {
        begin_search();
    }
}

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static WORKER: RefCell<Worker> = {
        panic::set_hook(Box::new(|panic| {
            let text = panic.to_string();
            panicked(text.as_ptr(), text.len());
        }));
        RefCell::new(Worker::new(Arc::new(JavaScript)))
    };
}

/// Makes room for the next call: its JSON, and then its bytes.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        *inbox = vec![0; length];
        inbox.as_mut_ptr()
    })
}

/// Meets the call in the inbox, whose JSON is so long. If its bytes `are_planes`, they are a network
/// as the site stores one.
#[unsafe(no_mangle)]
pub extern "C" fn call(json_length: usize, are_planes: bool) {
    let mut json = INBOX.take();
    let bytes = json.split_off(json_length);
    let bytes = if are_planes { planes::join(&bytes) } else { bytes };
    let text = WORKER.with_borrow_mut(|worker| worker.call(&json, &bytes));
    reply(text.as_ptr(), text.len());
}
