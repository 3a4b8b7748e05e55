//! The commands for grids of any size.

mod answers;
mod generate;
mod input;
mod many;
mod moving;
mod one;
mod pictures;
mod scenarios;
mod weights;
