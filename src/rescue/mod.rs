//! A city after an earthquake, simulated under the 2004 rules of RoboCup Rescue, and a team of ambulances, fire
//! brigades and police.
//!
//! A [`CityScene`] plays a disaster with a [`dispatch::Dispatcher`], and returns its [`Tally`] or a [`Recording`].
//!
//! ```
//! use ruleswarm::rescue::{CityScene, dispatch::Method};
//!
//! let scene = CityScene::open("harbour".as_ref(), None)?;
//! let tally = scene.play(1, &mut *Method::Damas.dispatcher(1));
//! assert!(tally.civilians_saved > 0);
//! # Ok::<(), ruleswarm::Error>(())
//! ```

mod cast;

pub(crate) mod disaster;
pub mod dispatch;
mod episode;

mod parameters;
pub(crate) mod recording;
mod scene;
mod settings;
pub(crate) mod team;
pub mod training;

pub use cast::Fleet;
#[doc(inline)]
pub use disaster::{PersonId, Tally};
#[cfg(test)]
pub(crate) use episode::Episode;
#[doc(inline)]
pub use recording::Recording;
pub(crate) use scene::BUILT_IN_CITIES;
pub use scene::CityScene;
pub use settings::{CastSettings, Difficulty, Placement, QuakeSettings, RescueSettings, Sight, TeamSettings};

#[doc(inline)]
pub use crate::city::{LayoutSettings, Style};
