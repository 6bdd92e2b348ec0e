//! Which writer runs, and why.

use super::Destination;
use super::mapped::Mappers;
use crate::support::error::{Error, Result};
use crate::support::options::Writer;
use crate::support::os;

/// Below this size, one thread that writes is as quick as several that map.
const LEAST_MAPPED: u128 = 16 << 20;

/// Whether the bytes are sent to the disk as they are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sending {
    Later,
    AtOnce,
    /// With those of a batch's other files.
    AmongOthers,
}

/// The workers that map, or `None` for one ordered stream; and the reason, in words.
pub(super) fn choose_writer(
    asked: Writer,
    destination: &Destination,
    size: u128,
    sending: Sending,
    has_threads: impl Fn() -> bool,
) -> Result<(Option<Mappers>, &'static str)> {
    let is_own_file = destination.staged_for().is_some();
    Ok(match asked {
        Writer::Mmap if !is_own_file => return Err(cannot_map()),
        Writer::Mmap => (Some(Mappers::All), "it was asked for"),
        Writer::Buffered => (None, "it was asked for"),
        _ if !is_own_file => {
            (None, "a pipe, a device or a redirect may be shared, and takes only a stream")
        }
        _ if size < LEAST_MAPPED => (None, "under 16 MiB, mapping gains nothing"),
        _ if !os::maps_quickly(destination.file()) => {
            (None, "mapping is known to be quicker only on ext4")
        }
        _ if sending == Sending::AmongOthers => {
            (None, "the files of this batch keep the disk busy between them")
        }
        _ if sending == Sending::AtOnce => {
            (Some(Mappers::All), "the bytes must reach the disk, and mapping keeps it busier")
        }
        _ if !has_threads() => (None, "for one thread, writing costs less than page faults"),
        _ => (
            Some(Mappers::AllButOne),
            "writes to one file queue on its lock, so one thread writes and the others map",
        ),
    })
}

pub(super) fn cannot_map() -> Error {
    Error::setting(
        "the mmap writer needs the path of a regular file; the buffered writer takes any output",
    )
}
