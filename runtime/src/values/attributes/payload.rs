//! The bytes of a dense constant.

use std::ops::Deref;
use std::sync::Arc;

use super::Blob;
use super::bulk::BulkId;
use crate::values::intern::leak;

/// Up to this many bytes are interned with the attribute. Keeping them apart would cost as much.
const MOST_INTERNED: usize = 128;

/// The stored numbers of a dense constant. Each is little-endian, and padded with zeros to whole bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Payload<'a>(Place<'a>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Place<'a> {
    Interned(&'a [u8]),
    Bulk { id: BulkId, len: usize },
}

impl<'a> Payload<'a> {
    /// Calls `intern` with the payload that holds `bytes`.
    pub(super) fn with<R>(bytes: Vec<u8>, intern: impl FnOnce(Payload<'_>) -> R) -> R {
        let len = bytes.len();
        if len <= MOST_INTERNED {
            return intern(Payload(Place::Interned(&bytes)));
        }
        intern(Payload(Place::Bulk { id: BulkId::of_elements(bytes), len }))
    }

    /// The bytes.
    ///
    /// # Panics
    ///
    /// If they were [freed](super::Hold).
    pub fn read(self) -> impl Deref<Target = [u8]> + Clone + 'a {
        self.bytes()
    }

    pub(crate) fn bytes(self) -> Bytes<'a> {
        match self.0 {
            Place::Interned(bytes) => Bytes::Interned(bytes),
            Place::Bulk { id, .. } => Bytes::Bulk(id.read().expect("elements are there from the start")),
        }
    }

    pub(crate) fn len(self) -> usize {
        match self.0 {
            Place::Interned(bytes) => bytes.len(),
            Place::Bulk { len, .. } => len,
        }
    }

    pub(super) fn bulk_id(self) -> Option<BulkId> {
        match self.0 {
            Place::Interned(_) => None,
            Place::Bulk { id, .. } => Some(id),
        }
    }

    pub(super) fn leak(self) -> Payload<'static> {
        Payload(match self.0 {
            Place::Interned(bytes) => Place::Interned(leak(bytes)),
            Place::Bulk { id, len } => Place::Bulk { id, len },
        })
    }
}

/// The bytes of a [`Payload`], which stay for as long as they are being read.
#[derive(Clone)]
pub(crate) enum Bytes<'a> {
    Interned(&'a [u8]),
    Bulk(Arc<Blob>),
}

impl Bytes<'_> {
    /// Applies `read` to each run of `size` bytes.
    pub(super) fn map_chunks<T>(self, size: usize, read: impl Fn(&[u8]) -> T) -> impl ExactSizeIterator<Item = T> {
        (0..self.len() / size).map(move |index| read(&self[index * size..][..size]))
    }
}

impl Deref for Bytes<'_> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Interned(bytes) => bytes,
            Self::Bulk(blob) => &blob.bytes,
        }
    }
}
