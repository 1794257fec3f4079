//! Engines that follow the wrong rule.

use life_core::{Error, Grid, Rules};

use crate::wrong::{State, count};

wrong_engine! {
    birth_on_two,
    "it runs B23/S23",
    fn next(life: &State) -> Grid {
        life.ruled_by(|_, neighbours| neighbours == 2 || neighbours == 3)
    }
}

wrong_engine! {
    no_overpopulation,
    "it runs B3/S2345678",
    fn next(life: &State) -> Grid {
        life.ruled_by(|alive, neighbours| neighbours == 3 || (alive && neighbours >= 2))
    }
}

wrong_engine! {
    counts_itself,
    "its own neighbour",
    fn next(life: &State) -> Grid {
        life.ruled_by(|alive, neighbours| {
            life.rules.next_state(alive, neighbours + u8::from(alive))
        })
    }
}

wrong_engine! {
    one_neighbour_forgotten,
    "lower left neighbour",
    fn next(life: &State) -> Grid {
        life.seen_by(|(x, y), (a, b)| (a, b) != (x - 1, y + 1) && life.at(a, b))
    }
}

wrong_engine! {
    updated_in_place,
    "in place",
    fn next(life: &State) -> Grid {
        let mut board = life.board.clone();
        for (x, y) in life.draw(|_, _| true).live_cells() {
            let neighbours = count((x as i64, y as i64), |x, y| life.read(&board, x, y));
            board.set(x, y, life.rules.next_state(board.get(x, y), neighbours));
        }
        board
    }
}

wrong_engine! {
    /// A table with one entry for each count from 0 to 7.
    rule_table_too_short, None,
    fn next(life: &State) -> Grid {
        let table = |alive| [0, 1, 2, 3, 4, 5, 6, 7].map(|count| life.rules.next_state(alive, count));
        life.ruled_by(|alive, neighbours| table(alive)[usize::from(neighbours)])
    }
}

wrong_engine! {
    /// A three-bit counter, which Conway's rule forgives.
    eight_neighbours_count_as_none, "the rule is wrong",
    fn next(life: &State) -> Grid {
        life.ruled_by(|alive, neighbours| life.rules.next_state(alive, neighbours % 8))
    }
}

wrong_engine! {
    rules_ignored,
    "it runs B3/S23",
    fn accept(_: usize, _: usize, rules: Rules) -> Result<Rules, Error> {
        Ok(Rules::CONWAY.with_boundary(rules.boundary()))
    }
}

wrong_engine! {
    empty_survival_taken_for_the_default,
    "it runs B2/S23",
    fn accept(_: usize, _: usize, rules: Rules) -> Result<Rules, Error> {
        if rules.survivals().next().is_some() {
            return Ok(rules);
        }
        Ok(Rules::new(&rules.births().collect::<Vec<_>>(), &[2, 3])?
            .with_boundary(rules.boundary()))
    }
}

wrong_engine! {
    /// An empty board is taken to stay empty, which under B0 it does not.
    no_birth_on_an_empty_board, None,
    fn next(life: &State) -> Grid {
        if life.board.population() == 0 { life.board.clone() } else { life.right() }
    }
}

wrong_engine! {
    declines_conway_on_odd_widths,
    "limits",
    fn accept(width: usize, _: usize, rules: Rules) -> Result<Rules, Error> {
        if width % 2 == 1 {
            Err(Error::unsupported("the width must be even"))
        } else {
            Ok(rules)
        }
    }
}

wrong_engine! {
    full_word_masked_under_other_rules, "mask",
    fn next(life: &State) -> Grid {
        match life.rules.to_string().as_str() {
            "B3/S23" => life.right(),
            _ => life.wrongly_masked(&life.right()),
        }
    }
}
