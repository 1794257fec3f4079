//! The period of a board that its owner runs.

use life_engines::{AnyEngine, Boundary, Generation, Grid, PeriodSearch, Rules};

use crate::engines;

/// A glider comes back to its place on this torus after 4 x 15 generations.
fn glider(name: &str) -> AnyEngine {
    let mut life =
        AnyEngine::empty(name, 15, 15, Rules::CONWAY.with_boundary(Boundary::Wrap)).unwrap();
    life.write_window(1, 1, &".O.\n..O\nOOO".parse().unwrap());
    life
}

fn period(life: &mut AnyEngine, search: &mut PeriodSearch, piece: u64) -> u64 {
    for _ in 0..100_000 {
        let until_stop = search.next_stop().map(|stop| stop - life.generation());
        life.advance(until_stop.unwrap_or(piece).min(piece));
        search.observe(life, life.generation()).unwrap();
        if let Some(period) = search.period() {
            return period;
        }
    }
    panic!("no period for {life:?} in pieces of {piece}");
}

#[test]
fn the_period_is_exact_on_every_engine_whatever_the_pieces() {
    for kind in engines() {
        for piece in [1, 7, 60, 64, 900] {
            let found = period(&mut glider(kind.name()), &mut PeriodSearch::new(), piece);
            assert_eq!(found, 60, "{kind} in pieces of {piece}");
        }
    }
}

#[test]
fn a_soup_has_the_period_that_remembering_every_board_finds() {
    for seed in 0..200 {
        let rules = Rules::CONWAY.with_boundary([Boundary::Dead, Boundary::Wrap][seed % 2]);
        let soup = Grid::soup(seed % 9, 7, seed as u64).unwrap();
        let mut boards = vec![soup.clone()];
        let expected = loop {
            let next = life_naive::step(boards.last().unwrap(), rules);
            match boards.iter().position(|board| *board == next) {
                Some(first) => break (boards.len() - first) as u64,
                None => boards.push(next),
            }
        };
        let mut life = AnyEngine::from_grid("bitpacked", &soup, rules).unwrap();
        let found = period(&mut life, &mut PeriodSearch::new(), 1 + seed as u64 % 13);
        assert_eq!(found, expected, "seed {seed}");
    }
}

#[test]
fn a_stop_that_is_passed_gives_no_wrong_period_and_can_be_made_up() {
    let (mut life, mut search) = (glider("bitpacked"), PeriodSearch::new());
    for _ in 0..20 {
        life.advance(600);
        search.observe(&life, life.generation()).unwrap();
    }
    assert_eq!(search.period(), None);
    assert_eq!(search.next_stop(), Some(life.generation() + 300));
    assert_eq!(period(&mut life, &mut search, 600), 60);
}

#[test]
fn a_pause_is_no_repeat_and_going_back_starts_again() {
    let (mut life, mut search) = (glider("naive"), PeriodSearch::new());
    for _ in 0..5 {
        search.observe(&life, 0).unwrap();
    }
    assert_eq!((search.period(), search.next_stop()), (None, None));
    assert_eq!(period(&mut life, &mut search, 1), 60);

    let mut empty = AnyEngine::empty("naive", 3, 3, Rules::CONWAY).unwrap();
    search.observe(&empty, 0).unwrap();
    assert_eq!(search.period(), None);
    assert_eq!(period(&mut empty, &mut search, 10), 1);
}
