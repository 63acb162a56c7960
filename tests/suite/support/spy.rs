//! Stands between a renderer and the driver, to count some calls and to run out of memory on
//! demand.

use std::cell::Cell;
use std::ffi::{CStr, c_void};

type Pointer = *const c_void;

thread_local! {
    /// An allocation of more bytes fails.
    pub static LARGEST_ALLOCATION: Cell<usize> = const { Cell::new(usize::MAX) };
    pub static REFUSALS: Cell<usize> = const { Cell::new(0) };
    /// The length of the last array texture that was asked for.
    pub static ATLAS_PAGES: Cell<usize> = const { Cell::new(0) };
    pub static BUFFER_COPIES: Cell<usize> = const { Cell::new(0) };
    pub static ERROR_QUERIES: Cell<usize> = const { Cell::new(0) };
    /// Whether a renderer that is made now finds no extensions.
    pub static HIDES_EXTENSIONS: Cell<bool> = const { Cell::new(false) };
    static IS_OUT_OF_MEMORY: Cell<bool> = const { Cell::new(false) };
}

fn grants(bytes: usize) -> bool {
    let is_granted = bytes <= LARGEST_ALLOCATION.get();
    if !is_granted {
        IS_OUT_OF_MEMORY.set(true);
        REFUSALS.set(REFUSALS.get() + 1);
    }
    is_granted
}

fn grants_pages(pages: usize, page_bytes: usize) -> bool {
    ATLAS_PAGES.set(pages);
    grants(pages * page_bytes)
}

fn count(counter: &'static std::thread::LocalKey<Cell<usize>>) -> bool {
    counter.set(counter.get() + 1);
    true
}

/// Each entry is a function, whether to pass a call on to the driver, and what to return if not.
macro_rules! stand_ins {
    ($($name:literal ($($argument:ident: $type:ty),*) -> $output:ty: if $passes:expr, else $otherwise:expr;)*) => {
        /// Returns a stand-in for a function of the driver's, or the function itself.
        pub fn intercept(name: &CStr, real: Pointer) -> Pointer {
            $(if name == $name {
                thread_local!(static REAL: Cell<Pointer> = const { Cell::new(std::ptr::null()) });
                extern "system" fn stand_in($($argument: $type),*) -> $output {
                    // SAFETY: this is the signature that OpenGL gives the function.
                    let real: extern "system" fn($($type),*) -> $output = unsafe { std::mem::transmute(REAL.get()) };
                    if $passes { real($($argument),*) } else { $otherwise }
                }
                REAL.set(real);
                return stand_in as Pointer;
            })*
            real
        }
    };
}

stand_ins! {
    c"glBufferData" (target: u32, size: isize, data: Pointer, usage: u32) -> ():
        if grants(size as usize), else ();
    c"glTexImage2D" (a: u32, b: i32, c: i32, width: i32, height: i32, d: i32, e: u32, f: u32, g: Pointer) -> ():
        if grants(4 * (width * height) as usize), else ();
    c"glTexImage3D" (a: u32, b: i32, c: i32, width: i32, height: i32, pages: i32, d: i32, e: u32, f: u32, g: Pointer) -> ():
        if grants_pages(pages as usize, 4 * (width * height) as usize), else ();
    c"glCopyBufferSubData" (from: u32, to: u32, a: isize, b: isize, size: isize) -> ():
        if count(&BUFFER_COPIES), else ();
    c"glGetStringi" (name: u32, index: u32) -> Pointer:
        if !HIDES_EXTENSIONS.get(), else c"GL_none".as_ptr().cast();
    c"glGetError" () -> u32:
        if count(&ERROR_QUERIES) && !IS_OUT_OF_MEMORY.take(), else glow::OUT_OF_MEMORY;
}
