//! The memory that a stream's bytes are made in.
//!
//! A `write` into a pipe copies each byte, and holds the pipe's lock against the reader meanwhile.
//! Lending it the pages does neither. But a page that is lent must never change, so each is fresh,
//! and that pays only where they are huge.

use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::reader::Reader;
use crate::support::os::FreshPage;

/// A pipe that is lent pages, until there are no huge ones or the system refuses.
pub(super) struct Borrower<'a> {
    pipe: &'a File,
    is_willing: AtomicBool,
}

impl<'a> Borrower<'a> {
    pub(super) fn new(pipe: &'a File) -> Self {
        Self { pipe, is_willing: AtomicBool::new(true) }
    }

    /// A page with room for `len` bytes, which is `old` if that has.
    fn page(&self, old: Option<FreshPage>, len: usize) -> Option<FreshPage> {
        if !self.is_willing.load(Relaxed) {
            return None;
        }
        let page = old.filter(|page| page.unlent_len() >= len).or_else(FreshPage::new);
        self.is_willing.fetch_and(page.is_some(), Relaxed);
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
    /// Adds the reader's next bytes until there are `len`. False if its run ends first.
    pub(super) fn fill(
        &mut self,
        reader: &mut Reader<'_>,
        len: usize,
        borrower: Option<&Borrower<'_>>,
    ) -> bool {
        if self.filled == 0 {
            self.page = borrower.and_then(|borrower| borrower.page(self.page.take(), len));
        }
        let room = match &mut self.page {
            Some(page) => page.unlent(),
            None if self.reused.len() < len => {
                self.reused = vec![0; len];
                &mut self.reused
            }
            None => &mut self.reused,
        };
        self.filled += reader.read(&mut room[self.filled..len]);
        self.filled == len
    }

    /// Empties the buffer into the pipe or else into `writer`, and returns how many bytes it held.
    pub(super) fn send(
        &mut self,
        writer: &mut dyn Write,
        borrower: Option<&Borrower<'_>>,
    ) -> io::Result<usize> {
        let len = std::mem::take(&mut self.filled);
        let Some((page, borrower)) = self.page.as_mut().zip(borrower) else {
            return writer.write_all(&self.reused[..len]).map(|()| len);
        };
        let refused = len - page.lend(len, borrower.pipe);
        if refused > 0 {
            // A write either works or says why not.
            borrower.is_willing.store(false, Relaxed);
            writer.write_all(&page.unlent()[..refused])?;
        }
        Ok(len)
    }
}
