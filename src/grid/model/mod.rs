//! The nouns of a search: what is searched ([`Query`]), how ([`Rules`]), and for what
//! ([`Question`]). Nothing here knows an engine.

/// An enum whose variants have names, as the command and Python spell them.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        pub enum $type:ident { $($(#[$variant_attribute:meta])* $variant:ident = $name:literal,)* }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $type {
            $($(#[$variant_attribute])* $variant,)*
        }

        impl $type {
            /// Every variant, in order.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            #[doc = concat!("What it prints as:", $(" `", $name, "`",)* ".")]
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

mod answers;
mod cells;
pub(crate) mod clock;
mod ends;
mod error;
mod grids;
mod motion;
mod moves;
mod point;
mod query;
mod question;
mod routes;
mod rules;
mod size;
pub(crate) mod tiling;
mod weights;

pub use answers::{AnswerType, Answers};
pub use cells::Grid;
pub use ends::Ends;
pub use error::{CellFault, RulesError, SizeError};
pub use grids::Grids;
pub(crate) use grids::{Encoding, zeros_as_bits};
pub use motion::{Layer, Motion, Playback, Timing, Wrap};
pub(crate) use motion::{Source, WallMotion};
pub use moves::{Moves, OneWayError, ParseMovesError};
pub use point::{ParsePointError, Point};
pub use query::Query;
pub use question::Question;
pub use routes::Routes;
pub use rules::{Cost, Diagonals, Rules, RulesBuilder};
pub use size::Size;
pub use weights::Weights;
