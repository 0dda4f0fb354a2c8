//! A setting that is one of a few named values.

/// One value of a [`ChoiceValue`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alternative {
    /// Its spelling in files and on the command line.
    pub name: &'static str,
    /// Its text in the window.
    pub label: &'static str,
}

/// An enum declared with `choice!`, accessed by the index of its variant.
pub(crate) trait ChoiceValue {
    /// Every variant, in the order of declaration.
    fn alternatives(&self) -> &'static [Alternative];
    /// The index of the current variant in [`Self::alternatives`].
    fn index(&self) -> usize;
    /// Changes to the variant at `index`.
    fn select_index(&mut self, index: usize);
}

/// Declares an enum that implements [`ChoiceValue`]. A variant is `Identifier = "Name"`, or
/// `Identifier = "Name" as "Label"` if the window shows another text.
///
/// The name is what files, `--set` and `Display` use, so renaming the identifier changes nothing for users.
macro_rules! choice {
    (
        $(#[$attribute:meta])*
        $enum_name:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $name:literal $(as $label:literal)?,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[derive(serde::Serialize, serde::Deserialize, strum::Display, strum::VariantArray)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the parameter's help explains the variants")]
        pub enum $enum_name {
            $($(#[$variant_attribute])* #[serde(rename = $name)] #[strum(to_string = $name)] $variant,)+
        }

        impl $crate::parameter::ChoiceValue for $enum_name {
            fn alternatives(&self) -> &'static [$crate::parameter::Alternative] {
                const ALTERNATIVES: &[$crate::parameter::Alternative] =
                    &[$($crate::parameter::Alternative::new($name)$(.with_label($label))?,)+];
                ALTERNATIVES
            }

            fn index(&self) -> usize {
                *self as usize
            }

            fn select_index(&mut self, index: usize) {
                *self = <Self as strum::VariantArray>::VARIANTS[index];
            }
        }
    };
}
pub(crate) use choice;

impl Alternative {
    /// An alternative labelled with its `name`, which must be alphanumeric to be an identifier in RON.
    pub(crate) const fn new(name: &'static str) -> Self {
        let mut remaining_bytes = name.as_bytes();
        while let [byte, rest @ ..] = remaining_bytes {
            assert!(byte.is_ascii_alphanumeric(), "a choice's name must be alphanumeric; write \"Name\" as \"Label\"");
            remaining_bytes = rest;
        }
        Self { name, label: name }
    }

    pub(crate) const fn with_label(self, label: &'static str) -> Self {
        Self { label, ..self }
    }
}

choice! {
    /// Whether a feature is enabled.
    Switch {
        On = "On",
        Off = "Off",
    }
}
