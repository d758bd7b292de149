//! The few things that have no safe interface: a refused allocation, and ignored signals.

#![expect(unsafe_code, reason = "an allocator and a call of the C library")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

use crate::failure::Exit;

/// The system's allocator, but a refusal is an error message, where it would be an abort.
struct Reporting;

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

#[inline]
fn granted(memory: *mut u8, bytes: usize) -> *mut u8 {
    if memory.is_null() { out_of_memory(bytes) } else { memory }
}

#[cold]
fn out_of_memory(bytes: usize) -> ! {
    crate::temporary::discard();
    let _ = writeln!(io::stderr(), "error: out of memory: the system refused {bytes} bytes more");
    std::process::exit(Exit::BadInput as i32)
}

// SAFETY: each call goes to `System` unchanged, and its result comes back unchanged or never.
unsafe impl GlobalAlloc for Reporting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        granted(unsafe { System.realloc(memory, layout, bytes) }, bytes)
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

/// Whether whoever started this process, such as `nohup`, has it ignore the signal.
#[cfg(unix)]
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
