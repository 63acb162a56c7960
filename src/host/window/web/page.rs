//! The page around a game: its canvas, its title and icon, and a status element that shows errors.
//!
//! A page may supply its own elements with the ids [`CANVAS_ID`] and [`STATUS_ID`], as
//! `examples/web/index.html` does. A missing element is added when it is needed.

use std::fmt::Display;
use std::sync::Once;

use web_sys::wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, Document, Element, HtmlCanvasElement, ImageData, console};

use crate::art::Image;

const CANVAS_ID: &str = "multiplane";
const STATUS_ID: &str = "multiplane-status";

const CANVAS_STYLE: &str =
    "position: fixed; inset: 0; width: 100%; height: 100%; outline: none; touch-action: none";
const STATUS_STYLE: &str = "position: fixed; inset: 0; padding: 2em; background: #000; color: #eee; \
    font: 18px sans-serif; white-space: pre-wrap";

pub(super) fn document() -> Option<Document> {
    web_sys::window()?.document()
}

pub(super) fn canvas() -> Option<HtmlCanvasElement> {
    find_or_add(CANVAS_ID, "canvas", CANVAS_STYLE)?.dyn_into().ok()
}

/// Marks the status element as started, and installs a hook that shows panics there.
pub(super) fn take_over() {
    if let Some(status) = status() {
        _ = status.set_attribute("data-started", "");
    }
    let earlier = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report_failure(panic);
        earlier(panic);
    }));
}

/// Logs a failure to the console. Only the first is shown on the page, since one panic leads to
/// others.
pub(super) fn report_failure(failure: &dyn Display) {
    static SHOWN: Once = Once::new();
    let text = format!("The game has stopped: {failure}");
    console::error_1(&text.as_str().into());
    SHOWN.call_once(|| say(&text));
}

pub(super) fn say(text: &str) {
    if let Some(status) = find_or_add(STATUS_ID, "div", STATUS_STYLE) {
        status.set_text_content(Some(text));
        _ = status.remove_attribute("hidden");
    }
}

pub(super) fn hide_status() {
    if let Some(status) = status() {
        _ = status.set_attribute("hidden", "");
    }
}

pub(super) fn set_title(title: &str) {
    if let Some(document) = document() {
        document.set_title(title);
    }
}

pub(super) fn set_icon(icon: &Image) -> Option<()> {
    let document = document()?;
    let canvas: HtmlCanvasElement = document.create_element("canvas").ok()?.unchecked_into();
    canvas.set_width(icon.size().x);
    canvas.set_height(icon.size().y);
    let pixels = ImageData::new_with_u8_clamped_array(Clamped(icon.rgba()), icon.size().x).ok()?;
    let painter: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    painter.put_image_data(&pixels, 0.0, 0.0).ok()?;

    let link = document.query_selector("link[rel=icon]").ok()?;
    let link = link.or_else(|| document.create_element("link").ok())?;
    link.set_attribute("rel", "icon").ok()?;
    link.set_attribute("href", &canvas.to_data_url().ok()?).ok()?;
    document.query_selector("head").ok()??.append_child(&link).ok().map(drop)
}

pub(super) fn add(tag: &str, style: &str) -> Option<Element> {
    let document = document()?;
    let element = document.create_element(tag).ok()?;
    element.set_attribute("style", style).ok()?;
    document.body()?.append_child(&element).ok()?;
    Some(element)
}

fn status() -> Option<Element> {
    document()?.get_element_by_id(STATUS_ID)
}

fn find_or_add(id: &str, tag: &str, style: &str) -> Option<Element> {
    document()?
        .get_element_by_id(id)
        .or_else(|| add(tag, style).inspect(|element| element.set_id(id)))
}
