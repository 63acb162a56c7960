//! Reads the values of options.

use std::str::FromStr;

use multiplane::glm::{DVec2, UVec2};

fn pair<T: FromStr>(text: &str, separators: &[char]) -> Option<[T; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

pub fn point(text: &str) -> Result<DVec2, &'static str> {
    let point = pair::<f64>(text, &[',']).filter(|point| point.iter().all(|at| at.abs() < 1e14));
    point.map(DVec2::from).ok_or("expected two numbers within ±1e14, such as 320,-12.5")
}

pub fn size(text: &str) -> Result<UVec2, &'static str> {
    let size = pair::<u32>(text, &['x', 'X']).filter(|size| !size.contains(&0));
    size.map(UVec2::from).ok_or("expected two whole numbers above 0, such as 1280x720")
}

pub fn zoom(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|zoom| (1e-6..=1e6).contains(zoom))
        .ok_or("expected a number from 0.000001 to 1000000")
}

pub fn number(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("expected a finite number")
}

/// A size, or one number for a square.
pub fn size_or_side(text: &str) -> Result<UVec2, &'static str> {
    let square = || size(&format!("{text}x{text}"));
    size(text).or_else(|_| square()).map_err(|_| "expected a size such as 320x180, or 256")
}
