//! The library's targeted cases and shrinker, set on every wrong grid solver in this process.

use wallfall::grid::testing::{Mistake, Question};

use crate::common::wrong::grid_solver::solve;
use crate::common::wrong::grids::{each_catch, errs, rules, spell};

/// Bugs that no grid of 64 cells can show: they need a route of 256 cells, or the cells 1,10 and 11,0.
const NEED_LARGE_GRIDS: &[&str] = &["byte", "joined-digits"];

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
