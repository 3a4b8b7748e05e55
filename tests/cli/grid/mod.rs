//! The commands for grids of any size.

mod generate;
mod input;
mod many;
mod moving;
mod one;
mod scenarios;
mod weights;
