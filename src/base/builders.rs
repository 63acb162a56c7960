/// Declares a builder for each of some public fields. `| method` converts the argument.
macro_rules! field_builders {
    ($($with:ident => $field:ident: $type:ty $(| $convert:ident)?;)*) => {$(
        #[doc = concat!("Returns `self` with [`", stringify!($field), "`](Self::", stringify!($field), ") set.")]
        #[must_use]
        pub fn $with(self, $field: $type) -> Self {
            Self { $field: $field$(.$convert())?.into(), ..self }
        }
    )*};
}

pub(crate) use field_builders;
