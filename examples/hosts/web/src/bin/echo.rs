//! A game for `checks/games.py`, which tells in the page's title what it has been given. F1 starts or stops typing, F2
//! returns an error and F3 panics.

#[cfg(not(target_arch = "wasm32"))]
fn main() {}

#[cfg(target_arch = "wasm32")]
fn main() -> multiplane::Result<()> {
    use multiplane::*;

    let mut text = String::new();
    let mut is_typing = false;
    let mut zoom = 1.0;
    let mut taps = Vec::new();
    let mut blurs = 0;
    let set_up = |window: &mut Window| {
        window.set_icon(&Image::from_fn([4, 4], |_, _| Color::WHITE)?);
        Ok((Camera::new(window.viewport()), window.viewport().logical_size()))
    };
    Window::run("echo", [64, 64], set_up, move |(camera, first_size), window, input| {
        is_typing ^= input.was_pressed(Key::F1);
        window.set_text_caret(is_typing.then(|| Rect::new([20.0, 20.0], [21.0, 40.0])));
        if input.was_pressed(Key::F2) {
            "<b>".parse::<Color>()?;
        }
        assert!(!input.was_pressed(Key::F3), "F3 was pressed");

        input.edit_text(&mut text);
        zoom *= input.pinch().map_or(1.0, |pinch| pinch.zoom);
        let world = Scene::new().view_at(1.0, camera);
        taps.extend(input.clicks().iter().map(|(_, at)| world.from_screen(*at).to::<[f64; 2]>()));
        blurs +=
            input.events().iter().filter(|event| **event == input::Event::Focus(false)).count();
        let fields = [
            format!("\"first\": {:?}", first_size.as_slice()),
            format!("\"pixels\": {:?}", camera.viewport().size().as_slice()),
            format!("\"world\": {:?}", world.visible_rect().size().as_slice()),
            format!(
                "\"text\": {text:?}, \"composition\": {:?}, \"typing\": {is_typing}",
                input.composition()
            ),
            format!(
                "\"zoom\": {zoom:.2}, \"taps\": {taps:?}, \"fingers\": {}",
                input.touches().len()
            ),
            format!(
                "\"lost\": {}, \"blurs\": {blurs}, \"driver\": {:?}",
                window.contexts_lost(),
                window.driver().name
            ),
        ];
        window.set_title(&format!("{{{}}}", fields.join(", ")));
        Ok(())
    })
}
