//! Huge pages for a large buffer, which then takes one page fault where it would take 512.

#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use super::HUGE_PAGE;

/// For memory that is about to be filled. The system may ignore it.
pub(crate) fn prefer_huge_pages(room: &mut [MaybeUninit<u64>]) {
    let start = room.as_mut_ptr().cast::<u8>();
    let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
    let len = size_of_val(room).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if len > 0 {
        // SAFETY: the range lies within `room`, and this advice changes none of its contents.
        unsafe { libc::madvise(start.add(skipped).cast(), len, libc::MADV_HUGEPAGE) };
    }
}
