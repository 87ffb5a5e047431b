//! Huge pages for a library's own data.

use std::ffi::{c_int, c_void};

/// The usual size of a huge page. It is a multiple of every size of ordinary page.
const HUGE_PAGE: usize = 2 << 20;
/// The most memory to ask huge pages for. It bounds the waste if a library uses its data sparsely.
const MOST_BYTES: usize = 16 << 20;

/// Asks the kernel to use huge pages for the zeroed data (`.bss`) of the library that has this
/// address in it. A kernel that has none, or has them turned off, ignores the request.
pub(crate) fn prefer_huge_pages(address: usize) {
    unsafe extern "C" fn visit(
        info: *mut libc::dl_phdr_info,
        _: usize,
        address: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader keeps the record and its headers valid during this call.
        let (base, headers) = unsafe {
            let libc::dl_phdr_info { dlpi_addr, dlpi_phdr, dlpi_phnum, .. } = *info;
            (dlpi_addr, std::slice::from_raw_parts(dlpi_phdr, dlpi_phnum.into()))
        };
        // Each segment's start, the start of its zeroed part, and its end.
        let segments = headers.iter().filter(|it| it.p_type == libc::PT_LOAD).map(|it| {
            [0, it.p_filesz, it.p_memsz].map(|size| base.wrapping_add(it.p_vaddr + size) as usize)
        });
        if !segments.clone().any(|[start, _, end]| (start..end).contains(&(address as usize))) {
            return 0;
        }
        for [_, zeroed, end] in segments {
            let (start, end) = (zeroed.next_multiple_of(HUGE_PAGE), end - end % HUGE_PAGE);
            let length = end.saturating_sub(start).min(MOST_BYTES);
            if length > 0 {
                // SAFETY: this advice changes neither the memory's contents nor its permissions.
                unsafe { libc::madvise(start as *mut c_void, length, libc::MADV_HUGEPAGE) };
            }
        }
        1
    }

    // SAFETY: `visit` only compares the address, and never reads through it.
    unsafe { libc::dl_iterate_phdr(Some(visit), address as *mut c_void) };
}
