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

/// Raise this with any change that an older version would misread, and upgrade in [`decode`].
/// Add a migration too, even an empty one, so that the older version refuses the whole file.
const FORMAT: u32 = 1;

pub fn encode(value: &impl Serialize) -> Result<String> {
    let line = serde_json::to_string(&(FORMAT, value));
    Ok(line.map_err(|error| Error::Other(error.to_string()))? + "\n")
}

pub fn decode<T: DeserializeOwned>(line: &str) -> Result<T> {
    let format = line.strip_prefix('[').and_then(|rest| rest.split_once(',')?.0.parse().ok());
    match format {
        Some(FORMAT) => match serde_json::from_str::<(u32, T)>(line) {
            Ok((_, value)) => Ok(value),
            Err(error) => Err(Error::Unreadable(format!("bad data at byte {}", error.column()))),
        },
        Some(other) => Err(Error::Unreadable(format!("format {other} needs a newer version"))),
        None => Err(Error::Unreadable("it names no format".into())),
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
        Err(error) => Err(Error::Unreadable(error.to_string())),
    }
}

/// One document as a blob.
pub fn pack(value: &impl Serialize) -> Result<Vec<u8>> {
    compress(&encode(value)?, Compression::new(2))
}

pub fn unpack<T: DeserializeOwned>(blob: &[u8]) -> Result<T> {
    decode(&expand(blob)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_format_is_refused() {
        let error = decode::<u8>("[2,7]").unwrap_err();
        assert!(error.to_string().contains("format 2 needs a newer version"), "{error}");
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
