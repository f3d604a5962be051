//! The envelope around a blob's body: magic, version, length and checksum.

use alloc::vec::Vec;

use xxhash_rust::xxh3::xxh3_64;
use zerocopy::little_endian::{U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::{BlobError, VERSION};

const MAGIC: [u8; 4] = *b"ARBT";
pub(super) const SIZE: usize = size_of::<Header>();

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Header {
    magic: [u8; 4],
    version: U32,
    body_length: U64,
    body_hash: U64,
}

pub(super) fn seal(body: Vec<u8>) -> Vec<u8> {
    let header = Header {
        magic: MAGIC,
        version: VERSION.into(),
        body_length: (body.len() as u64).into(),
        body_hash: xxh3_64(&body).into(),
    };
    [header.as_bytes(), &body].concat()
}

/// The body and its hash.
pub(super) fn open(bytes: &[u8]) -> Result<(&[u8], u64), BlobError> {
    if !bytes.starts_with(&MAGIC) {
        return Err(BlobError::NotABlob);
    }
    let damaged = |offset, problem| Err(BlobError::Damaged { offset, problem });
    let Ok((header, body)) = Header::read_from_prefix(bytes) else {
        return damaged(bytes.len(), "it is cut short");
    };
    let (length, hash) = (header.body_length.get(), header.body_hash.get());
    match header.version.get() {
        0 => damaged(MAGIC.len(), "its version is 0"),
        version if version > VERSION => Err(BlobError::Newer(version)),
        _ if length > body.len() as u64 => damaged(bytes.len(), "it is cut short"),
        _ if length < body.len() as u64 => damaged(SIZE + length as usize, "it has extra bytes"),
        _ if hash != xxh3_64(body) => damaged(SIZE, "its checksum does not match what follows"),
        _ => Ok((body, hash)),
    }
}
