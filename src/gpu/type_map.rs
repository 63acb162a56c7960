use std::any::{Any, TypeId};

/// A map with one value of each type. It lets each kind of layer keep its own state in a renderer
/// that knows no kinds.
#[derive(Default)]
pub(crate) struct TypeMap(Vec<(TypeId, Box<dyn Any + Send>)>);

impl TypeMap {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn get_or_default<T: Any + Default + Send>(&mut self) -> &mut T {
        let found = self.0.iter().position(|(kind, _)| *kind == TypeId::of::<T>());
        let index = found.unwrap_or_else(|| self.add::<T>());
        self.0[index].1.downcast_mut().expect("it was found by its type")
    }

    /// Returns the new value's index.
    #[cold]
    fn add<T: Any + Default + Send>(&mut self) -> usize {
        self.0.push((TypeId::of::<T>(), Box::new(T::default())));
        self.0.len() - 1
    }
}
