//! The wrong grid solvers, called on the library's cases.

use wallfall::grid::testing::{Case, Constraints, Domain, Placement};
use wallfall::grid::{Moves, Rules};

use super::grid_solver::{BUGS, solve};

pub fn rules(problem: &str) -> Rules {
    Rules::new(if problem == "matrix" { Moves::eight() } else { Moves::four() })
}

/// With the sides of the problem's statement, as far as they are within the default.
fn domain(problem: &str) -> Domain {
    let (any, none) = (Constraints::new(rules(problem)), Placement::At(vec![]));
    let constraints = match problem {
        "maze" => any.solvable(true),
        "matrix" => any.sides(1..=24).square(true),
        _ => any.square(true).starts(none.clone()).goals(none),
    };
    constraints.build().unwrap()
}

pub fn spell(problem: &str, Case { grid, .. }: &Case) -> String {
    let (rows, columns) = (grid.rows(), grid.columns());
    let ones = grid.to_string().replace('.', "1").replace('#', "0");
    match problem {
        "maze" => format!("{rows} {columns}\n{ones}\n"),
        "matrix" => {
            grid.to_string().replace('.', "0").replace('#', "1").replace('\n', "],") + "]\n"
        }
        _ => format!("{rows}\n{ones}\n"),
    }
}

pub fn errs(problem: &str, bug: &str, case: &Case) -> bool {
    let input = spell(problem, case);
    solve(problem, bug, &input) != solve(problem, "none", &input)
}

/// Gives each bug with its domain, the targeted cases, and the number of the first that catches it.
pub fn each_catch(mut check: impl FnMut((&str, &str, &str), &Domain, &[Case], usize)) {
    for name in ["maze", "matrix", "estates"] {
        let domain = domain(name);
        let cases = domain.targeted();
        for &entry @ (problem, bug, _) in BUGS.iter().filter(|(problem, ..)| *problem == name) {
            let first = cases.iter().position(|case| errs(problem, bug, case)).expect(bug);
            check(entry, &domain, &cases, first);
        }
    }
}
