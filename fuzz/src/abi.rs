//! Calling the C interface as a C program would, with memory whose ends a sanitizer guards.

use std::alloc::{self, Layout};
use std::ffi::{CStr, CString, c_char, c_void};

use bytemuck::Zeroable;
use inlay::{INLAY_ALIGNMENT, INLAY_ERROR_INTERNAL, INLAY_OK};
use inlay::{InlayError, InlayHost, InlayStatus};

/// Aligned memory of an exact length.
pub struct Block {
    start: *mut u8,
    len: usize,
}

impl Block {
    pub fn filled(len: usize, byte: u8) -> Self {
        // SAFETY: the layout isn't empty, and the block is as long as what is written.
        unsafe {
            let start = alloc::alloc(Self::layout(len));
            assert!(!start.is_null());
            start.write_bytes(byte, len);
            Self { start, len }
        }
    }

    pub fn holding(bytes: &[u8]) -> Self {
        let block = Self::filled(bytes.len(), 0);
        block.write(0, bytes);
        block
    }

    pub fn write(&self, offset: usize, bytes: &[u8]) {
        assert!(offset + bytes.len() <= self.len);
        // SAFETY: the range is in the block, and no call is running.
        unsafe { self.start.add(offset).copy_from(bytes.as_ptr(), bytes.len()) };
    }

    pub fn bytes(&self) -> &[u8] {
        // SAFETY: every byte has been written.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }

    pub fn pointer<T>(&self) -> *mut T {
        self.start.cast()
    }

    pub fn len(&self) -> usize {
        self.len
    }

    fn layout(len: usize) -> Layout {
        Layout::from_size_align(len.max(1), INLAY_ALIGNMENT).unwrap()
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this layout.
        unsafe { alloc::dealloc(self.start, Self::layout(self.len)) };
    }
}

/// Makes a call, and checks that it met no bug and that a refusal names its cause.
pub fn checked(call: impl FnOnce(*mut InlayError) -> InlayStatus) -> InlayStatus {
    let mut error = InlayError::zeroed();
    let status = call(&raw mut error);
    assert_ne!(status, INLAY_ERROR_INTERNAL);
    if status < INLAY_OK {
        assert_eq!(error.status, status);
        assert!(!read_text(&error.message).is_empty());
    }
    status
}

/// The text in a field, which must be UTF-8 and end with a NUL.
pub fn read_text(field: &[c_char]) -> &str {
    CStr::from_bytes_until_nul(bytemuck::cast_slice(field)).unwrap().to_str().unwrap()
}

/// `bytes` up to their first NUL.
pub fn c_text(bytes: impl AsRef<[u8]>) -> CString {
    CString::new(bytes.as_ref().split(|&byte| byte == 0).next().unwrap()).unwrap()
}

/// A host whose clock ticks at each look, and which stops a search after so many polls.
pub struct Patience {
    pub polls: u32,
    pub now_ms: u64,
}

impl Patience {
    pub fn host(&mut self) -> InlayHost {
        unsafe extern "C" fn now_ms(context: *mut c_void) -> u64 {
            // SAFETY: the context is the `Patience`, which outlives the search.
            let patience = unsafe { &mut *context.cast::<Patience>() };
            patience.now_ms = patience.now_ms.wrapping_add(1);
            patience.now_ms
        }
        unsafe extern "C" fn poll(context: *mut c_void) -> i32 {
            // SAFETY: as above.
            let patience = unsafe { &mut *context.cast::<Patience>() };
            patience.polls = patience.polls.saturating_sub(1);
            (patience.polls == 0).into()
        }
        InlayHost {
            size: size_of::<InlayHost>() as u32,
            context: std::ptr::from_mut(self).cast(),
            now_ms: Some(now_ms),
            poll: Some(poll),
            ..Zeroable::zeroed()
        }
    }
}
