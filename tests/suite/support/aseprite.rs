//! Writes Aseprite files, right or wrong.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

pub type Chunk = Vec<u8>;

/// Each frame lasts 100 ms more than the one before. Index 1 is the transparent one.
pub fn file(size: [u16; 2], bits: u16, flags: u16, frames: &[Vec<Chunk>]) -> Vec<u8> {
    let mut bytes =
        words(&[0xA5E0, frames.len() as u16, size[0], size[1], bits, flags, 0, 0, 0, 0, 0, 0, 1]);
    bytes.resize(124, 0);
    for (chunks, number) in frames.iter().zip(1u16..) {
        let head = words(&[0xF1FA, chunks.len() as u16, number.wrapping_mul(100), 0, 0, 0]);
        bytes.extend(sized([head, chunks.concat()].concat()));
    }
    sized(bytes)
}

/// `kind` is 0 for an image, 1 for a group and 2 for a tilemap.
pub fn layer(name: &str, [flags, kind, depth, mode, opacity]: [u16; 5]) -> Chunk {
    chunk(
        0x2004,
        &[words(&[flags, kind, depth, 0, 0, mode, opacity, 0]), string(name), longs(&[0])],
    )
}

pub fn plain_layer(name: &str) -> Chunk {
    layer(name, [1, 0, 0, 0, 255])
}

pub fn cel(layer: u16, corner: [i16; 2], z: i16, size: [u16; 2], pixels: &[u8]) -> Chunk {
    any_cel(layer, corner, [2, z as u16], &[words(&size), zlib(pixels)])
}

pub fn linked_cel(layer: u16, frame: u16) -> Chunk {
    any_cel(layer, [0, 0], [1, 0], &[words(&[frame])])
}

pub fn tilemap(layer: u16, size: [u16; 2], tiles: &[u32]) -> Chunk {
    let head = [
        words(&[size[0], size[1], 32]),
        longs(&[(1 << 29) - 1, 1 << 31, 1 << 30, 1 << 29]),
        vec![0; 10],
    ];
    any_cel(layer, [0, 0], [3, 0], &[head.concat(), zlib(&longs(tiles))])
}

pub fn tileset(count: u32, size: [u16; 2], pixels: &[u8]) -> Chunk {
    let packed = zlib(pixels);
    chunk(
        0x2023,
        &[
            longs(&[0, 2, count]),
            words(&size),
            vec![0; 16],
            string(""),
            longs(&[packed.len() as u32]),
            packed,
        ],
    )
}

pub fn palette(colors: &[[u8; 4]]) -> Chunk {
    let entries = colors.iter().flat_map(|color| [&[0, 0][..], color].concat()).collect();
    chunk(0x2019, &[longs(&[colors.len() as u32, 0, colors.len() as u32 - 1, 0, 0]), entries])
}

/// Each has its first and last frame, its direction and its repeats.
pub fn tags(tags: &[(&str, [u16; 4])]) -> Chunk {
    let tag = |&(name, [from, to, direction, repeat]): &(&str, [u16; 4])| {
        [words(&[from, to]), vec![direction as u8], words(&[repeat]), vec![0; 10], string(name)]
            .concat()
    };
    chunk(0x2018, &[words(&[tags.len() as u16, 0, 0, 0, 0]), tags.iter().flat_map(tag).collect()])
}

/// Each key has its frame, its bounds, its centre and its pivot.
pub fn slice(name: &str, keys: &[[u32; 11]]) -> Chunk {
    chunk(0x2022, &[longs(&[keys.len() as u32, 3, 0]), string(name), longs(keys.as_flattened())])
}

fn any_cel(layer: u16, [x, y]: [i16; 2], kind_and_z: [u16; 2], rest: &[Vec<u8>]) -> Chunk {
    chunk(
        0x2005,
        &[
            words(&[layer, x as u16, y as u16]),
            vec![255],
            words(&kind_and_z),
            vec![0; 5],
            rest.concat(),
        ],
    )
}

fn chunk(kind: u16, parts: &[Vec<u8>]) -> Chunk {
    sized([words(&[kind]), parts.concat()].concat())
}

fn sized(bytes: Vec<u8>) -> Vec<u8> {
    [longs(&[bytes.len() as u32 + 4]), bytes].concat()
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
