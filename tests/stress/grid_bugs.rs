//! The library's targeted cases and shrinker, set on every wrong grid solver in this process.

use std::io::Write;

use wallfall::grid::testing::{Case, Constraints, Domain, Mistake, Placement, Question};
use wallfall::grid::{Moves, Rules};

use crate::grid_solver::{BUGS, solve};

/// Bugs that no grid of 64 cells can show: they need a route of 256 cells, or the cells 1,10 and 11,0.
const NEED_LARGE_GRIDS: &[&str] = &["byte", "joined-digits"];

fn rules(problem: &str) -> Rules {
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

fn spell(problem: &str, Case { grid, .. }: &Case) -> String {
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

fn errs(problem: &str, bug: &str, case: &Case) -> bool {
    let input = spell(problem, case);
    solve(problem, bug, &input) != solve(problem, "none", &input)
}

/// Gives each bug with its domain, the targeted cases, and the number of the first that catches it.
fn each_catch(mut check: impl FnMut((&str, &str, &str), &Domain, &[Case], usize)) {
    for name in ["maze", "matrix", "estates"] {
        let domain = domain(name);
        let cases = domain.targeted();
        for &entry @ (problem, bug, _) in BUGS.iter().filter(|(problem, ..)| *problem == name) {
            let first = cases.iter().position(|case| errs(problem, bug, case)).expect(bug);
            check(entry, &domain, &cases, first);
        }
    }
}

#[test]
fn every_bug_is_caught_within_200_grids_and_shrunk_to_64_cells() {
    each_catch(|(problem, bug, _), domain, cases, first| {
        let shrunk = domain.shrink(cases[first].clone(), |case| errs(problem, bug, case));
        assert!(first < 200 && errs(problem, bug, &shrunk), "{bug}");
        let is_large = shrunk.grid.size().cells() > 64;
        assert_eq!(is_large, NEED_LARGE_GRIDS.contains(&bug), "{bug}: {shrunk:?}");
    });
}

#[test]
fn a_mistake_fits_every_answer_of_the_solver_that_makes_it_and_of_no_other() {
    each_catch(|(problem, bug, name), _, cases, _| {
        let question =
            if problem == "estates" { Question::RegionSizes } else { Question::Distance };
        let fits = |mistake: &Mistake, case| {
            let in_cells =
                |number| number + i64::from(question == Question::Distance && number >= 0);
            let lines =
                mistake.answer(case).into_iter().map(|number| format!("{}\n", in_cells(number)));
            lines.collect::<String>() == solve(problem, bug, &spell(problem, case))
        };
        let mut named = Mistake::all(&rules(problem), question);
        named.retain(|mistake| cases.iter().all(|case| fits(mistake, case)));
        let descriptions: Vec<_> = named.iter().map(Mistake::description).collect();
        assert_eq!(descriptions.len(), usize::from(!name.is_empty()), "{bug}: {descriptions:?}");
        assert!(
            descriptions.iter().all(|description| description.contains(name)),
            "{bug}: {descriptions:?}"
        );
    });
}

/// Prints the table in docs/testing.md.
#[test]
#[ignore = "a measurement"]
fn grids_to_first_failure_beside_random_testing() {
    const RANDOM: u64 = 20_000;
    each_catch(|(problem, bug, _), domain, cases, first| {
        let shrunk = domain.shrink(cases[first].clone(), |case| errs(problem, bug, case));
        let failures = (0..RANDOM).filter(|&index| errs(problem, bug, &domain.random(1, index)));
        let mean = failures.count() as u64;
        let mean = if mean == 0 {
            "not caught".into()
        } else {
            format!("{:.1}", RANDOM as f64 / mean as f64)
        };
        let (number, size) = (first + 1, shrunk.grid.size());
        writeln!(std::io::stderr(), "| {problem} {bug} | {number} | {size} | {mean} |").unwrap();
    });
}
