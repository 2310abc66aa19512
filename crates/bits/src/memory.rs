//! Large shared arrays, and cache hints. This is the crate's only `unsafe` code.
#![allow(unsafe_code)]

use std::io;
use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

/// Zeroed, page-aligned words that threads share. A page costs nothing until it is first touched.
#[derive(Debug)]
pub struct AtomicWords(MmapRaw);

impl AtomicWords {
    /// Maps `len` words, on huge pages where the system has them.
    pub fn zeroed(len: usize) -> io::Result<Self> {
        let map = MmapMut::map_anon(len.saturating_mul(size_of::<AtomicU64>()))?;
        // Only advice: a kernel without huge pages refuses it, and the words work all the same.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map.into()))
    }
}

impl Deref for AtomicWords {
    type Target = [AtomicU64];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is private, page-aligned and writable, and lives as long as `self`. Every
        // bit pattern is a valid `AtomicU64`, and nothing reaches the mapping except through this slice.
        unsafe {
            std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<AtomicU64>())
        }
    }
}

/// Starts loading the cache line that holds `value`. It has no other effect.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn prefetch<T>(value: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address neither faults nor writes.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(value.cast());
    }
}
