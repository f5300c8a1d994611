//! The program as a call, for the Python wheel: one shared library there is both the engine of the
//! module and the `inlay` command. The program of a release is linked from the same build.

use std::ffi::{CStr, OsString, c_char, c_int};

/// Runs the program, and gives its exit status. The caller must end the process afterwards.
///
/// # Safety
/// `arguments` must point to `count` texts that end with a NUL. They don't include the program's name.
/// With null, they are those of the process.
#[unsafe(no_mangle)]
unsafe extern "C" fn inlay_program(count: usize, arguments: *const *const c_char) -> c_int {
    if arguments.is_null() {
        return c_int::from(!crate::succeeds(std::env::args_os().skip(1).collect()));
    }
    // SAFETY: the caller vouches for the pointers.
    let texts = (0..count).map(|index| unsafe { CStr::from_ptr(*arguments.add(index)) });
    c_int::from(!crate::succeeds(texts.map(os_text).collect()))
}

#[cfg(unix)]
fn os_text(text: &CStr) -> OsString {
    std::os::unix::ffi::OsStringExt::from_vec(text.to_bytes().to_vec())
}

#[cfg(not(unix))]
fn os_text(text: &CStr) -> OsString {
    text.to_string_lossy().into_owned().into()
}
