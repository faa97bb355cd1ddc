//! The stored form of every document: a line of JSON, `[format, value]`.
//!
//! Each line names its own format, so lines that different versions wrote can share a blob.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Error, Result};

/// Raise this with any change that an older version would misread, and convert the older formats
/// in [`decode`]. Older versions then refuse the whole database: see [`super::compatibility`].
///
/// Format 2 only adds fields and variants to format 1, so both are read alike.
pub const FORMAT: u32 = 2;

pub fn encode(value: &impl Serialize) -> Result<String> {
    let line = serde_json::to_string(&(FORMAT, value));
    Ok(line.map_err(|error| Error::Other(error.to_string()))? + "\n")
}

/// Decodes a line that has no checksum. If it does not fit `T`, it counts as damaged.
pub fn decode<T: DeserializeOwned>(line: &str) -> Result<T> {
    parse(line, Error::Damaged)
}

/// Decodes a line from [`expand`]. Its checksum shows that it is as it was written, so if it does
/// not fit `T`, it has something that this version lacks, such as an edition or an event.
pub fn decode_verified<T: DeserializeOwned>(line: &str) -> Result<T> {
    parse(line, Error::NewerDocument)
}

fn parse<T: DeserializeOwned>(line: &str, mismatch: fn(String) -> Error) -> Result<T> {
    let format = line.strip_prefix('[').and_then(|rest| rest.split_once(',')?.0.parse().ok());
    match format {
        Some(1..=FORMAT) => match serde_json::from_str::<(u32, T)>(line) {
            Ok((_, value)) => Ok(value),
            Err(error) => Err(mismatch(format!("unknown data at byte {}", error.column()))),
        },
        Some(format) if format > FORMAT => {
            Err(Error::NewerDocument(format!("it has format {format}")))
        }
        _ => Err(Error::Damaged("it names no format".into())),
    }
}

pub fn compress(lines: &str, level: Compression) -> Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), level);
    encoder.write_all(lines.as_bytes())?;
    Ok(encoder.finish()?)
}

/// zlib's checksum makes this fail on a damaged blob that would still have been JSON.
pub fn expand(blob: &[u8]) -> Result<String> {
    let mut lines = String::new();
    match ZlibDecoder::new(blob).read_to_string(&mut lines) {
        Ok(_) => Ok(lines),
        Err(error) => Err(Error::Damaged(error.to_string())),
    }
}

/// One document as a blob.
pub fn pack(value: &impl Serialize) -> Result<Vec<u8>> {
    compress(&encode(value)?, Compression::new(2))
}

pub fn unpack<T: DeserializeOwned>(blob: &[u8]) -> Result<T> {
    decode_verified(&expand(blob)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_format_is_newer_and_not_damaged() {
        let outcome = decode::<u8>(&format!("[{},7]", FORMAT + 1));
        assert!(matches!(outcome, Err(Error::NewerDocument(_))), "{outcome:?}");
    }

    #[test]
    fn an_intact_blob_with_an_unknown_edition_is_newer_and_not_damaged() {
        let blob = pack(&serde_json::json!({ "edition": 500 })).unwrap();
        assert!(matches!(unpack::<crate::rules::Rules>(&blob), Err(Error::NewerDocument(_))));
    }

    #[test]
    fn an_error_never_quotes_the_document() {
        let error = decode::<u8>(r#"[1,"fireball"]"#).unwrap_err();
        assert!(!error.to_string().contains("fireball"), "{error}");
    }

    #[test]
    fn no_damaged_byte_yields_another_value() {
        let blob = pack(&[12_345, 67_890]).unwrap();
        for index in 0..blob.len() {
            let mut damaged = blob.clone();
            damaged[index] ^= 0x10;
            if let Ok(value) = unpack::<[u32; 2]>(&damaged) {
                assert_eq!(value, [12_345, 67_890]);
            }
        }
    }
}
