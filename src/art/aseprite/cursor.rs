//! Reads little-endian values from a range of a file, with bounds checks.

use std::ops::Range;

use super::malformed;
use crate::base::Result;

pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    /// The range of `bytes` that is left to read.
    pub rest: Range<usize>,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, rest: 0..bytes.len() }
    }

    /// Takes the next bytes, as a cursor of their own.
    pub fn part(&mut self, length: usize) -> Result<Self> {
        if length > self.rest.len() {
            let at = self.rest.end;
            return Err(malformed(format_args!("it is cut off, or a size is wrong, at byte {at}")));
        }
        self.rest.start += length;
        Ok(Self { bytes: self.bytes, rest: self.rest.start - length..self.rest.start })
    }

    /// Takes a part that starts with its own length.
    pub fn sized_part(&mut self) -> Result<Self> {
        let length = self.u32()? as usize;
        self.part(length.saturating_sub(4))
    }

    pub fn skip(&mut self, length: usize) -> Result<()> {
        self.part(length).map(drop)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let start = self.part(N)?.rest.start;
        Ok(std::array::from_fn(|at| self.bytes[start + at]))
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Result<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn i32s<const N: usize>(&mut self) -> Result<[i64; N]> {
        let mut values = [0; N];
        for value in &mut values {
            *value = i32::from_le_bytes(self.array()?).into();
        }
        Ok(values)
    }

    pub fn string(&mut self) -> Result<String> {
        let length = self.u16()?.into();
        Ok(String::from_utf8_lossy(&self.bytes[self.part(length)?.rest]).into())
    }
}
