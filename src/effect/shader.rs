use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Uniform;
use crate::base::file::read_file;
use crate::base::{Error, ErrorKind, Identity, Result};

/// A game's own fragment function, for [a layer](crate::Layer::set_shader) or as
/// [an effect](super::Effect::Shader), with the values of its uniforms.
///
/// The manual's `docs/shaders.md` says all that it may rely on. A renderer compiles it when it first
/// draws with it. Clones share that work, and have values of their own.
///
/// ```
/// use multiplane::effects::Shader;
///
/// let mut pulse = Shader::new(
///     "uniform float rate;
///      vec4 shade(Fragment f) { return f.color * (0.75 + 0.25 * sin(f.time * rate)); }",
/// );
/// pulse.set("rate", 6.0);
/// ```
#[derive(Clone, Debug)]
pub struct Shader {
    source: Arc<Source>,
    uniforms: Arc<BTreeMap<String, Uniform>>,
}

#[derive(Debug)]
struct Source {
    identity: Identity,
    text: String,
    file: Option<PathBuf>,
}

impl Shader {
    /// One whose GLSL defines `vec4 shade(Fragment f)`.
    pub fn new(source: &str) -> Self {
        Self::from_file(source, None)
    }

    /// Reads its GLSL from a file in UTF-8, which any error will name.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = read_file(path).map_err(|cause| Error::unreadable(path, cause))?;
        let source = str::from_utf8(&bytes).map_err(|_| {
            Error::new(ErrorKind::Malformed, "a shader must be saved as UTF-8").in_file(path, None)
        })?;
        Ok(Self::from_file(source, Some(path.to_owned())))
    }

    /// Gives a uniform a value. One that has none is 0 or transparent, and a name that the shader does
    /// not use is ignored.
    pub fn set(&mut self, name: &str, value: impl Into<Uniform>) {
        let uniforms = Arc::make_mut(&mut self.uniforms);
        match uniforms.get_mut(name) {
            Some(old) => *old = value.into(),
            None => _ = uniforms.insert(name.to_owned(), value.into()),
        }
    }

    /// The shader, with a uniform [set](Self::set).
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Uniform>) -> Self {
        self.set(name, value);
        self
    }

    /// That of its source.
    pub(crate) fn identity(&self) -> &Identity {
        &self.source.identity
    }

    pub(crate) fn text(&self) -> &str {
        &self.source.text
    }

    pub(crate) fn uniforms(&self) -> &BTreeMap<String, Uniform> {
        &self.uniforms
    }

    /// An error that keeps all of a driver's message.
    pub(crate) fn failure(&self, message: &str) -> Error {
        let cause = format!("the shader does not compile:\n{}", message.trim_end());
        let error = Error::in_full(ErrorKind::Shader, &cause);
        self.source.file.iter().fold(error, |error, file| error.in_file(file, None))
    }

    fn from_file(source: &str, file: Option<PathBuf>) -> Self {
        let text = source.trim_start_matches('\u{feff}').to_owned();
        let source = Arc::new(Source { identity: Identity::default(), text, file });
        Self { source, uniforms: Arc::default() }
    }
}
