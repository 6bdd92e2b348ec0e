//! Being told which files have changed, which is far quicker than asking each of them.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};
use rustix::io::Errno;

pub struct Watch(OwnedFd);

impl Watch {
    pub fn new() -> Option<Self> {
        inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok().map(Self)
    }

    /// Watches these too, and forgets all changes so far. `None` past the system's limit.
    pub fn start<'a>(self, mut folders: impl Iterator<Item = &'a Path>) -> Option<Self> {
        let changes = WatchFlags::ALL_EVENTS
            - (WatchFlags::ACCESS | WatchFlags::OPEN | WatchFlags::CLOSE_NOWRITE);
        let has_all = folders.all(|folder| inotify::add_watch(&self.0, folder, changes).is_ok());
        self.changed_names();
        has_all.then_some(self)
    }

    /// The names that changed in any of the folders. `None` if others may have changed too.
    pub fn changed_names(&self) -> Option<HashSet<OsString>> {
        let mut buffer = [MaybeUninit::uninit(); 4096];
        let mut events = inotify::Reader::new(&self.0, &mut buffer);
        let mut names = HashSet::new();
        let mut is_all = true;
        loop {
            let event = match events.next() {
                Ok(event) => event,
                Err(error) => return (is_all && error == Errno::AGAIN).then_some(names),
            };
            // Another folder may have taken the place of one that was moved or removed.
            let doubts = ReadFlags::QUEUE_OVERFLOW | ReadFlags::MOVE_SELF | ReadFlags::DELETE_SELF;
            is_all &= !event.events().intersects(doubts);
            names.extend(event.file_name().map(|name| OsStr::from_bytes(name.to_bytes()).into()));
        }
    }
}
