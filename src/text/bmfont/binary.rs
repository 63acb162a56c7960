//! Reads the binary form of a BMFont, in version 3.

use super::description::{Char, Description, MAX_PAGES};

/// Reads the bytes that follow the file's signature. Returns `None` if they are cut off.
pub(super) fn read(mut bytes: &[u8]) -> Option<Description> {
    let mut font = Description::default();
    while let [kind, rest @ ..] = bytes {
        let block;
        (block, bytes) = rest.get(4..)?.split_at_checked(long(rest, 0)? as u32 as usize)?;
        match kind {
            1 => {
                font.size = short(block, 0)?;
                font.family = names(block.get(14..)?).concat();
            }
            2 => {
                font.line = Some([short(block, 0)?, short(block, 2)?]);
                font.page_size = [short(block, 4)?, short(block, 6)?];
                // The format's manual counts this bit from the other end than its program does.
                font.is_packed = block.get(10)? & 0x81 != 0;
            }
            3 => font.pages = (0..).zip(names(block)).collect(),
            4 => {
                for record in block.as_chunks::<20>().0 {
                    font.chars.push(Char {
                        id: long(record, 0)?,
                        corner: [short(record, 4)?, short(record, 6)?],
                        size: [short(record, 8)?, short(record, 10)?],
                        offset: [short(record, 12)?, short(record, 14)?],
                        advance: short(record, 16)?,
                        page: record[18].into(),
                        channels: record[19].into(),
                    });
                }
            }
            5 => {
                for record in block.as_chunks::<10>().0 {
                    let pair = [long(record, 0)? as u32, long(record, 4)? as u32];
                    font.kernings.push((pair, short(record, 8)?));
                }
            }
            _ => {}
        }
    }
    Some(font)
}

fn short<T: From<i16>>(bytes: &[u8], at: usize) -> Option<T> {
    Some(i16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

fn long(bytes: &[u8], at: usize) -> Option<i32> {
    Some(i32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// Splits bytes into zero-terminated strings.
fn names(bytes: &[u8]) -> Vec<String> {
    let names = bytes.split(|byte| *byte == 0).filter(|name| !name.is_empty());
    names.take(MAX_PAGES + 1).map(|name| String::from_utf8_lossy(name).into()).collect()
}
