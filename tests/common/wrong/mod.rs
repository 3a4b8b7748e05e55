//! Solvers with known bugs, for the tools that test solvers to catch.

pub mod board_solver;
pub mod boards;
pub mod grid_solver;
pub mod grids;
pub mod level_solver;
