//! The values of `--simd`, with their help text.

use clap::{ValueEnum, builder::PossibleValue};

use crate::swarm::InstructionSetLimit;

impl ValueEnum for InstructionSetLimit {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Best, Self::Avx2, Self::Sse4, Self::None]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Best => ("best", "The widest that this CPU has"),
            Self::Avx2 => ("avx2", "At most AVX2 (256 bits)"),
            Self::Sse4 => ("sse4", "At most SSE4.2 (128 bits)"),
            Self::None => ("none", "Portable code, written one lane at a time"),
        };
        Some(PossibleValue::new(name).help(help))
    }
}
