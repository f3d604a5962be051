//! What stands before a body: magic, version, length and checksum.

use super::tags::HEADER_SIZE;
use alloc::vec::Vec;

use xxhash_rust::xxh3::xxh3_64;
use zerocopy::little_endian::{U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::Damage;

const _: () = assert!(HEADER_SIZE == size_of::<Header>());

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Header {
    magic: [u8; 4],
    version: U32,
    body_length: U64,
    body_hash: U64,
}

/// One format, at the version that this release writes.
pub(crate) struct Envelope {
    pub magic: [u8; 4],
    pub version: u32,
}

/// A body, with what its header says of it.
pub(crate) struct Opened<'a> {
    pub version: u32,
    pub body: &'a [u8],
    pub hash: u64,
}

/// Why bytes hold no body.
pub(crate) enum Unopened {
    OtherFormat,
    Newer(u32),
    Damaged(Damage),
}

impl Envelope {
    pub fn seal(&self, body: &[u8]) -> Vec<u8> {
        let header = Header {
            magic: self.magic,
            version: self.version.into(),
            body_length: (body.len() as u64).into(),
            body_hash: xxh3_64(body).into(),
        };
        [header.as_bytes(), body].concat()
    }

    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<Opened<'a>, Unopened> {
        if !bytes.starts_with(&self.magic) {
            return Err(Unopened::OtherFormat);
        }
        let damaged = |offset, problem| Err(Unopened::Damaged(Damage { offset, problem }));
        let Ok((header, body)) = Header::read_from_prefix(bytes) else {
            return damaged(bytes.len(), "it is cut short");
        };
        let (length, hash) = (header.body_length.get(), header.body_hash.get());
        match header.version.get() {
            0 => damaged(self.magic.len(), "its version is 0"),
            version if version > self.version => Err(Unopened::Newer(version)),
            _ if length > body.len() as u64 => damaged(bytes.len(), "it is cut short"),
            _ if length < body.len() as u64 => {
                damaged(HEADER_SIZE + length as usize, "it has extra bytes")
            }
            _ if hash != xxh3_64(body) => {
                damaged(HEADER_SIZE, "its checksum does not match what follows")
            }
            version => Ok(Opened { version, body, hash }),
        }
    }
}
