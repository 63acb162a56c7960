use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Uniform;
use crate::base::file::read_file;
use crate::base::{Error, ErrorKind, Identity, Result};

/// A game's own GLSL fragment function, and the values of its uniforms. Use a shader [on a
/// layer](crate::Layer::set_shader) or as [an effect](super::Effect::Shader).
///
/// The manual's `docs/shaders.md` lists everything that the GLSL may rely on. A renderer compiles
/// the shader when it first needs it, so errors in the GLSL are reported then. Clones share the
/// compiled program, and each has its own uniform values.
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
    /// Creates a shader from GLSL source that defines `vec4 shade(Fragment f)`.
    pub fn new(source: &str) -> Self {
        Self::from_file(source, None)
    }

    /// Reads a shader's GLSL from a UTF-8 file. Compile errors will name that file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = read_file(path).map_err(|cause| Error::unreadable(path, cause))?;
        let source = str::from_utf8(&bytes).map_err(|_| {
            Error::new(ErrorKind::Malformed, "a shader must be saved as UTF-8").in_file(path, None)
        })?;
        Ok(Self::from_file(source, Some(path.to_owned())))
    }

    /// Sets the value of a uniform. A uniform that has not been set is 0, or transparent if it is a
    /// sampler. A name that the shader does not use is ignored.
    pub fn set(&mut self, name: &str, value: impl Into<Uniform>) {
        let uniforms = Arc::make_mut(&mut self.uniforms);
        match uniforms.get_mut(name) {
            Some(old) => *old = value.into(),
            None => _ = uniforms.insert(name.to_owned(), value.into()),
        }
    }

    /// Returns the shader with a uniform [set](Self::set).
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Uniform>) -> Self {
        self.set(name, value);
        self
    }

    /// The identity of the source, which clones share.
    pub(crate) fn identity(&self) -> &Identity {
        &self.source.identity
    }

    pub(crate) fn text(&self) -> &str {
        &self.source.text
    }

    pub(crate) fn uniforms(&self) -> &BTreeMap<String, Uniform> {
        &self.uniforms
    }

    /// Makes the error for a failed compile, with the driver's whole message.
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
