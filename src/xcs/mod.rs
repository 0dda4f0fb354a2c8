//! XCS, the accuracy-based learning classifier system, for single-step problems whose rewards may be delayed.
//!
//! The algorithm follows Butz and Wilson, "An Algorithmic Description of XCS". Names in capitals, here and in the
//! source, are that paper's procedures. Its system and the rescue paper's variant are both values of [`XcsSettings`].
//!
//! | step | procedure | called by | source file |
//! |---|---|---|---|
//! | match | GENERATE MATCH SET | [`Xcs::predict`], [`Xcs::commit`] | `population/match_index.rs` |
//! | predict | GENERATE PREDICTION ARRAY | [`Xcs::predict`] | `prediction.rs` |
//! | cover | GENERATE COVERING CLASSIFIER | [`Xcs::commit`] | `covering.rs` |
//! | update | UPDATE SET, UPDATE FITNESS | [`Xcs::reward`] | `update.rs` |
//! | subsume | DO ACTION SET SUBSUMPTION | [`Xcs::reward`] | `subsumption.rs` |
//! | discover | RUN GA | [`Xcs::reward`] | `discovery.rs` |
//! | delete | DELETE FROM POPULATION | covering and discovery | `population/deletion.rs` |
//!
//! The caller selects the action, so it decides when to explore.
//!
//! ```
//! use rand::RngExt;
//! use ruleswarm::{Key, xcs::{Xcs, XcsSettings}};
//!
//! // Learn that the correct action is the first of three bits.
//! let (mut xcs, mut rng) = (Xcs::new(XcsSettings::default(), 3, 2), Key(1).rng());
//! for _ in 0..2000 {
//!     let (input, action) = (rng.random_range(0..8), rng.random_range(0..2));
//!     let ticket = xcs.commit(input, action, &mut rng);
//!     xcs.reward(ticket, if u128::from(action) == input & 1 { 1.0 } else { 0.0 }, &mut rng);
//! }
//! assert_eq!([0b110, 0b001].map(|input| xcs.predict(input, 0).best().unwrap().0), [0, 1]);
//! ```

mod classifier;
mod condition;
mod covering;
mod discovery;
mod multiplexer;
mod population;
mod prediction;
mod settings;
mod subsumption;
mod system;
mod update;

pub use classifier::Classifier;
pub use condition::{Condition, Input};
pub use multiplexer::{Multiplexer, MultiplexerResult};
pub use prediction::Predictions;
pub(crate) use settings::list_parameters;
pub use settings::{Covering, Crossover, GaTrigger, Mutation, Replacement, Selection, XcsSettings};
pub use system::{Ticket, Xcs};
