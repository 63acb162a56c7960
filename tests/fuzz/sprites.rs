//! Feeds the readers of Aseprite files, GIFs and packed sheets in JSON, XML and `.atlas` form,
//! and unpacks what they accept.
#![no_main]

use std::path::Path;

use multiplane::loading::Loader;

const ART: &[u8] = include_bytes!("../fixtures/sheets/hash.png");

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let read = |path: &Path| Ok(if path == Path::new("input") { input } else { ART }.to_vec());
    let sheet = match Loader::new().with_reader(read).open_sprites("input") {
        Ok(sheet) => sheet,
        Err(error) => return assert!(error.file().is_some() && error.to_string().len() <= 4096),
    };
    for frame in sheet.frames().iter().take(4) {
        // Large frames are within the limits, and would only slow the search.
        if frame.tile().size().product() <= 1 << 16 {
            assert_eq!(frame.tile().image().size(), frame.tile().size());
            for tile in sheet.slices(frame.tile()).filter_map(|(_, slice)| slice.tile()).take(4) {
                assert!(tile.size().min() > 0);
            }
        }
    }
});
