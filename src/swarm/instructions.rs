//! The SIMD instruction set that the kernel uses. It affects speed, never results.

use std::sync::OnceLock;

use fearless_simd::Level;

/// An upper limit on the instruction set. A CPU that lacks that set uses the widest one that it supports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InstructionSetLimit {
    /// No limit.
    #[default]
    Best,
    /// At most AVX2 (256 bits).
    Avx2,
    /// At most SSE4.2 (128 bits).
    Sse4,
    /// Portable scalar code.
    None,
}

static PROCESS_LIMIT: OnceLock<InstructionSetLimit> = OnceLock::new();

impl InstructionSetLimit {
    /// Applies this limit to every world that is created afterwards. Only the first call has an effect.
    pub(crate) fn set_process_limit(self) {
        PROCESS_LIMIT.get_or_init(|| self);
    }

    pub(super) fn get_process_limit() -> Self {
        PROCESS_LIMIT.get().copied().unwrap_or_default()
    }

    /// The widest level that this CPU supports within the limit.
    pub(super) fn to_simd_level(self) -> Level {
        let widest = Level::new();
        match self {
            Self::None => Level::fallback(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => widest.as_avx2().map_or(widest, Level::Avx2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse4 => widest.as_sse4_2().map_or(widest, Level::Sse4_2),
            _ => widest,
        }
    }
}
