//! The memory that a stream's bytes are made in.
//!
//! A `write` into a pipe copies each byte, and holds the pipe's lock against the reader meanwhile.
//! Lending it the pages does neither. But a page that is lent must never change, so each is fresh,
//! and that pays only where they are huge.

use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::producer::Producer;
use crate::support::os::FreshPage;

/// A pipe that gets its bytes as lent pages, until there are no huge ones or the system refuses.
pub(super) struct LendingPipe<'a> {
    pipe: &'a File,
    is_lending: AtomicBool,
}

impl<'a> LendingPipe<'a> {
    pub(super) fn new(pipe: &'a File) -> Self {
        Self { pipe, is_lending: AtomicBool::new(true) }
    }

    /// A page with room for `len` bytes: `old` if it has that room, and else a new one.
    fn page(&self, old: Option<FreshPage>, len: usize) -> Option<FreshPage> {
        if !self.is_lending.load(Relaxed) {
            return None;
        }
        let page = old.filter(|page| page.unlent_len() >= len).or_else(FreshPage::new);
        if page.is_none() {
            self.is_lending.store(false, Relaxed);
        }
        page
    }
}

#[derive(Default)]
pub(super) struct Buffer {
    /// Where the bytes are, if they are to be lent.
    page: Option<FreshPage>,
    /// Where they are otherwise.
    reused: Vec<u8>,
    filled: usize,
}

impl Buffer {
    /// Adds the producer's next bytes until there are `len`. False if its run ends first.
    pub(super) fn fill(
        &mut self,
        producer: &mut Producer<'_>,
        len: usize,
        lending: Option<&LendingPipe<'_>>,
    ) -> bool {
        if self.filled == 0 {
            self.page = lending.and_then(|lending| lending.page(self.page.take(), len));
        }
        let room = match &mut self.page {
            Some(page) => page.unlent(),
            None if self.reused.len() < len => {
                self.reused = vec![0; len];
                &mut self.reused
            }
            None => &mut self.reused,
        };
        self.filled += producer.read(&mut room[self.filled..len]);
        self.filled == len
    }

    /// Empties the buffer into the pipe or else into `writer`, and returns how many bytes it held.
    pub(super) fn send(
        &mut self,
        writer: &mut dyn Write,
        lending: Option<&LendingPipe<'_>>,
    ) -> io::Result<usize> {
        let len = std::mem::take(&mut self.filled);
        let Some((page, lending)) = self.page.as_mut().zip(lending) else {
            return writer.write_all(&self.reused[..len]).map(|()| len);
        };
        let refused = len - page.lend(len, lending.pipe);
        if refused > 0 {
            // A write either works or says why not.
            lending.is_lending.store(false, Relaxed);
            writer.write_all(&page.unlent()[..refused])?;
        }
        Ok(len)
    }
}
