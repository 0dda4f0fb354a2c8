//! Typed indices into the tables of a city or a disaster.

/// Defines a `u32` newtype that indexes a `TiVec`. It is stored in files as its bare number.
macro_rules! define_id {
    ($(#[$attribute:meta])* $name:ident) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(transparent)]
        pub struct $name(u32);

        impl $name {
            /// The id with this `index`.
            ///
            /// # Panics
            /// If `index` exceeds `u32::MAX`.
            #[inline]
            pub const fn new(index: usize) -> Self {
                assert!(index <= u32::MAX as usize, "index exceeds u32::MAX");
                Self(index as u32)
            }

            /// The id whose [`Self::raw`] value is `raw`.
            #[inline]
            pub const fn from_raw(raw: u32) -> Self {
                Self(raw)
            }

            /// The index as a `usize`.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            /// The index as a `u32`.
            #[inline]
            pub const fn raw(self) -> u32 {
                self.0
            }
        }

        impl From<usize> for $name {
            #[inline]
            fn from(index: usize) -> Self {
                Self::new(index)
            }
        }

        impl From<$name> for usize {
            #[inline]
            fn from(id: $name) -> Self {
                id.index()
            }
        }

        impl PartialEq<usize> for $name {
            #[inline]
            fn eq(&self, index: &usize) -> bool {
                self.index() == *index
            }
        }

        impl PartialOrd<usize> for $name {
            #[inline]
            fn partial_cmp(&self, index: &usize) -> Option<std::cmp::Ordering> {
                self.index().partial_cmp(index)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}
pub(crate) use define_id;
