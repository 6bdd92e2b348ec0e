//! `vmsplice`, which puts pages in a pipe without copying them.
//!
//! The reader may pass them on to other pipes, so there is no telling when the last of it is read.
//! A byte that is lent is therefore never stored to again: its page is unmapped, not reused.

#![allow(unsafe_code)]

use std::fs::File;
use std::ops::Range;

use memmap2::{Advice, MmapMut};
use rustix::fs::{OFlags, fcntl_getfl};
use rustix::io::Errno;
use rustix::pipe::{IoSliceRaw, SpliceFlags, vmsplice};

use super::{HUGE_PAGE, await_room};

/// A huge page that is lent from its front.
pub(crate) struct FreshPage {
    mapping: MmapMut,
    unlent: Range<usize>,
}

impl FreshPage {
    /// `None` if the system has no huge page to give.
    pub(crate) fn new() -> Option<Self> {
        // Where plain pages are larger, huge ones are far larger.
        let plain_page = Some(rustix::param::page_size()).filter(|&size| size == 4096)?;
        let mut mapping = MmapMut::map_anon(2 * HUGE_PAGE).ok()?;
        let start = mapping.as_ptr().align_offset(HUGE_PAGE);
        mapping.advise_range(Advice::HugePage, start, HUGE_PAGE).ok()?;
        // Touching one end brings in the other only if the page is huge.
        mapping.advise_range(Advice::PopulateWrite, start, plain_page).ok()?;
        let last = &mut mapping[start + HUGE_PAGE - plain_page..];
        let mut is_resident = 0;
        // SAFETY: `last` starts a mapped page, for which the call stores one byte.
        let status = unsafe { libc::mincore(last.as_mut_ptr().cast(), 1, &mut is_resident) };
        (status == 0 && is_resident & 1 == 1)
            .then_some(Self { mapping, unlent: start..start + HUGE_PAGE })
    }

    pub(crate) fn unlent_len(&self) -> usize {
        self.unlent.len()
    }

    pub(crate) fn unlent(&mut self) -> &mut [u8] {
        &mut self.mapping[self.unlent.clone()]
    }

    /// Lends the next `len` bytes. Returns how many the pipe took, which is fewer after any error.
    pub(crate) fn lend(&mut self, len: usize, pipe: &File) -> usize {
        // On a pipe's reading end the same call would read.
        if !fcntl_getfl(pipe).is_ok_and(|flags| flags.intersects(OFlags::WRONLY | OFlags::RDWR)) {
            return 0;
        }
        let mut lent = 0;
        while lent < len {
            let bytes = IoSliceRaw::from_slice(&self.unlent()[..len - lent]);
            // SAFETY: the descriptor is open for writing, so the call only reads the bytes.
            match unsafe { vmsplice(pipe, &[bytes], SpliceFlags::empty()) } {
                Ok(more @ 1..) => {
                    lent += more;
                    self.unlent.start += more;
                }
                Err(Errno::INTR) => {}
                Err(Errno::AGAIN) if await_room(pipe).is_ok() => {}
                _ => break,
            }
        }
        lent
    }
}
