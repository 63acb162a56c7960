//! What labels upload and allocate as they, the camera and the art around them change.

use multiplane::shapes::ShapesLayer;
use multiplane::text::Label;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;

#[test]
fn painting_a_tile_sends_no_label_again() {
    on_both(|gpu| {
        let stain = plain([32, 32], Color::TRANSPARENT);
        let mut scene = scene_of(cast([Character::new(stain.clone()).with_position([40.0; 2])]));
        let names = scene.add(ShapesLayer::new());
        for _ in 0..500 {
            scene[names].add(Label::new("01234567"));
        }
        gpu.draw(&scene, &gpu.camera());
        for at in 0..5 {
            stain.write_pixels([at, at], &painted([1, 1], |_, _| RED));
            let sent = gpu.draw(&scene, &gpu.camera()).uploaded_bytes();
            assert!(sent < 500 * 12 + 1024, "{sent}");
        }
    });
}
