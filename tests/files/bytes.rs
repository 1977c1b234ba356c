//! Changes to the bytes of a saved world that still pass its checksum.

pub fn with_right_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Keeps the lasting state, and puts another version and something unreadable in place of the solver's memory.
pub fn as_of_another_release(mut bytes: Vec<u8>) -> Vec<u8> {
    let state_length = u32::from_le_bytes(bytes[12..16].try_into().unwrap());
    bytes.truncate(16 + state_length as usize);
    bytes.extend(b"99.0.0\0some other solver's memory, and a checksum");
    with_right_checksum(bytes)
}
