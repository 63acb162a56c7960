//! Unpacks cels and tilesets, and gives their pixels colours.

use std::io::{self, Read, Write};

use flate2::bufread::ZlibDecoder;

use super::{Data, Document, Palette, malformed};
use crate::base::Result;

impl Document {
    /// Unpacks a cel or a tileset. The buffer grows as bytes arrive, so a false length cannot cause
    /// a large allocation.
    pub(super) fn unpack(&self, data: &Data) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.unpack_to(data, &mut bytes).map(|()| bytes)
    }

    pub(super) fn unpack_to(&self, data: &Data, out: &mut impl Write) -> Result<()> {
        let packed = &self.bytes[data.range.clone()];
        let copied = if data.is_compressed {
            io::copy(&mut ZlibDecoder::new(packed).take(data.length), out)
        } else {
            io::copy(&mut packed.take(data.length), out)
        };
        match copied.map_err(|cause| malformed(format_args!("damaged zlib data: {cause}")))? {
            found if found == data.length => Ok(()),
            found => Err(malformed(format_args!(
                "expected {} bytes of pixels, but there are {found}",
                data.length
            ))),
        }
    }

    /// Converts a pixel of [`depth`](Self::depth) bytes to RGBA with straight alpha.
    #[inline]
    pub(super) fn color(&self, pixel: &[u8], palette: &Palette, is_background: bool) -> [u8; 4] {
        match *pixel {
            [r, g, b, a] => [r, g, b, a],
            [grey, a] => [grey, grey, grey, a],
            [index] if is_background || index != self.transparent_index => {
                palette[usize::from(index)]
            }
            _ => [0; 4],
        }
    }
}
