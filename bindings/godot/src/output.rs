//! Errors and warnings, as Godot's output shows them.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ffi::CString;
use std::sync::atomic::AtomicUsize;

use godot::sys::interface_fn;

/// A mistake that is made for every agent of a large crowd must not fill the output.
const MOST_SAID: usize = 200;

/// How many errors scripts have had on the main thread.
pub static SCRIPT_ERRORS: AtomicUsize = AtomicUsize::new(0);

/// Prints with a file and a line of the project, in place of one of this library's.
pub fn print_at((file, line): (&str, u32), text: &str, is_error: bool) {
    let [file, text] =
        [file, text].map(|it| CString::new(it.replace('\0', "")).unwrap_or_default());
    let print = if is_error { interface_fn!(print_error) } else { interface_fn!(print_warning) };
    // SAFETY: each string ends in a zero, and outlives the call.
    unsafe { print(text.as_ptr(), c"Arbory".as_ptr(), file.as_ptr(), line as i32, 0) }
}

/// Says each thing once.
#[derive(Default)]
pub struct Output(RefCell<HashSet<String>>);

impl Output {
    pub fn say(&self, text: String, is_error: bool) {
        let mut said = self.0.borrow_mut();
        let is_new = said.len() < MOST_SAID && said.insert(text.clone());
        drop(said);
        if is_new {
            print_at(("Arbory", 0), &text, is_error);
        }
    }

    pub fn forget(&self) {
        self.0.borrow_mut().clear();
    }
}
