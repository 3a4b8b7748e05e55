//! The commands for grids of any size.

mod generate;
mod input;
mod many;
mod one;
mod scenarios;
