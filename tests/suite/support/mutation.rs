//! Damages files at random.

use fastrand::Rng;

pub fn mutate(random: &mut Rng, bytes: &mut Vec<u8>) {
    const NUMBERS: [&str; 12] = [
        "0",
        "-1",
        "1",
        "3",
        "0.5",
        "1e30",
        "nan",
        "",
        "65536",
        "2147483647",
        "-2147483648",
        "4294967295",
    ];
    let at = random.usize(..bytes.len());
    match random.u8(..8) {
        0 => bytes.truncate(at),
        1 => bytes[at] = random.u8(..),
        2 => _ = bytes.drain(at..bytes.len().min(at + random.usize(..40))),
        3 => _ = bytes.splice(at..at, bytes[random.usize(..=at)..at].to_vec()),
        _ => {
            // Numbers that follow a quote, a colon or a space, which leaves out most cells.
            let starts = (1..bytes.len())
                .filter(|&at| b"\": ".contains(&bytes[at - 1]) && bytes[at].is_ascii_digit());
            if let Some(start) = random.choice(starts.collect::<Vec<_>>()) {
                let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                bytes.splice(start..start + length, random.choice(NUMBERS).unwrap().bytes());
            }
        }
    }
}
