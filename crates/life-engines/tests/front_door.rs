//! `GameOfLife`, `AnyEngine` and the list, under whichever features are on.

use std::collections::HashSet;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use life_core::{Outcome, settle};
use life_engines::{
    AnyEngine, Boundary, Engine, EngineKind, Error, ErrorKind, GameOfLife, Generation, Grid, Rules,
};
use life_naive::Naive;

fn high_life_torus() -> Rules {
    let rules: Rules = "B36/S23".parse().unwrap();
    rules.with_boundary(Boundary::Wrap)
}

fn soup() -> Grid {
    Grid::soup(70, 9, 1).unwrap()
}

/// Calls every method of the trait, and returns all that they said.
fn tour(mut life: impl Generation) -> String {
    life.set(69, 8, true);
    life.set(0, 0, false);
    life.next_gen();
    life.write_window(-2, 3, &Grid::soup(9, 9, 2).unwrap());
    life.advance(5);
    let mut window = Grid::new(20, 4).unwrap();
    life.read_window(60, -1, &mut window);
    let row: Vec<bool> = (0..life.width())
        .map(|x| life.get(x, life.height() - 1))
        .collect();
    let summary = (life.population(), life.bounding_box(), life.status());
    format!("{summary:?} {row:?} {window:?} {:?}", life.to_grid())
}

fn reference_tour(board: &Grid, rules: Rules) -> String {
    tour(Naive::from_grid(board, rules).unwrap())
}

#[test]
fn a_game_is_made_from_vectors_arrays_or_slices() {
    let rows = [[false, true, false]; 3];
    let games = [
        GameOfLife::new(vec![vec![false, true, false]; 3]),
        GameOfLife::new(rows),
        GameOfLife::new(&rows[..]),
        GameOfLife::new([&rows[0][..]; 3]),
    ];
    for mut game in games.map(Result::unwrap) {
        assert_eq!(game.board(), rows);
        game.next_gen();
        assert_eq!(game.board(), [[false; 3], [true; 3], [false; 3]]);
    }
}

#[test]
fn a_game_keeps_its_shape_however_thin() {
    let (o, x) = (false, true);
    for (before, after) in [
        (vec![], vec![]),
        (vec![vec![]; 2], vec![vec![]; 2]),
        (vec![vec![x]], vec![vec![o]]),
        (vec![vec![x, x, x]], vec![vec![o, x, o]]),
        (vec![vec![x]; 3], vec![vec![o], vec![x], vec![o]]),
    ] {
        let mut game = GameOfLife::new(before).unwrap();
        game.next_gen();
        assert_eq!(game.board(), after);
    }
}

#[test]
fn a_game_refuses_ragged_rows_by_number() {
    let error = GameOfLife::new(vec![vec![true; 2], vec![true]]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidBoard);
    assert!(error.to_string().contains("row 1"), "{error}");
}

#[test]
fn a_game_is_an_engine_for_any_rules() {
    let (rules, blank) = (high_life_torus(), Grid::new(70, 9).unwrap());
    let loaded = GameOfLife::from_grid(&soup(), rules).unwrap();
    assert_eq!(loaded.rules(), rules);
    assert_eq!(tour(loaded), reference_tour(&soup(), rules));
    let empty = GameOfLife::empty(70, 9, rules).unwrap();
    assert_eq!(tour(empty), reference_tour(&blank, rules));
}

#[test]
fn the_list_starts_with_the_reference_and_its_names_parse() {
    let all = EngineKind::all();
    assert_eq!(
        format!("{0:?} {0:>6}", all[0]),
        "EngineKind(\"naive\")  naive"
    );
    for (index, &kind) in all.iter().enumerate() {
        let parsed: EngineKind = kind.name().parse().unwrap();
        assert_eq!(all.iter().position(|&other| other == parsed), Some(index));
        assert!(
            kind.name()
                .bytes()
                .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'))
        );
        assert_eq!(kind.summary().lines().count(), 1, "{kind}");
    }
    let summaries: HashSet<&str> = all.iter().map(|kind| kind.summary()).collect();
    assert_eq!(summaries.len(), all.len());
}

#[test]
fn an_unknown_name_is_refused_with_the_known_ones() {
    for name in ["", "quick", "naive "] {
        for error in [
            name.parse::<EngineKind>().unwrap_err(),
            AnyEngine::empty(name, 1, 1, Rules::CONWAY).unwrap_err(),
            AnyEngine::from_grid(name, &soup(), Rules::CONWAY).unwrap_err(),
        ] {
            let message = error.to_string();
            assert_eq!(error.kind(), ErrorKind::UnknownEngine);
            assert!(message.contains(&format!("{name:?}")), "{message}");
            let listed = |kind: &EngineKind| message.contains(kind.name());
            assert!(EngineKind::all().iter().all(listed), "{message}");
        }
    }
}

#[test]
fn an_engine_made_by_name_knows_itself_and_forwards_everything() {
    let (rules, blank) = (high_life_torus(), Grid::new(70, 9).unwrap());
    for kind in EngineKind::all() {
        let loaded = AnyEngine::from_grid(kind.name(), &soup(), rules).unwrap();
        let empty = AnyEngine::empty(kind.name(), 70, 9, rules).unwrap();
        for (life, board) in [(loaded, &soup()), (empty, &blank)] {
            assert_eq!(
                (life.name(), life.rules(), life.generation()),
                (kind.name(), rules, 0)
            );
            assert_eq!(tour(life), reference_tour(board, rules), "{kind}");
        }
    }
}

#[test]
fn an_engine_that_is_already_made_keeps_its_board_and_gets_a_name() {
    let rules = high_life_torus();
    let listed = AnyEngine::new(Naive::from_grid(&soup(), rules).unwrap(), rules);
    let other = AnyEngine::new(GameOfLife::from_grid(&soup(), rules).unwrap(), rules);
    for (life, name) in [(listed, "naive"), (other, "GameOfLife")] {
        assert!(
            life.name().ends_with(name) && life.rules() == rules,
            "{life:?}"
        );
        assert_eq!(tour(life), reference_tour(&soup(), rules));
    }
}

#[test]
fn the_generation_counts_steps_and_nothing_else() {
    let mut life = AnyEngine::from_grid("naive", &soup(), Rules::CONWAY).unwrap();
    tour(&mut life);
    assert_eq!(life.generation(), 6);

    let board = life.to_grid().unwrap();
    life.set_generation(u64::MAX - 1);
    assert_eq!(
        (life.generation(), life.to_grid().unwrap()),
        (u64::MAX - 1, board)
    );
    life.advance(2);
    life.next_gen();
    assert_eq!(life.generation(), u64::MAX);
}

#[test]
fn settling_leaves_the_generation_right() {
    let row = "......\n.OOOO.\n......".parse().unwrap();
    for kind in EngineKind::all() {
        let mut life = kind.from_grid(&row, Rules::CONWAY).unwrap();
        life.set_generation(100);
        let outcome = settle(&mut life, 50).unwrap();
        assert_eq!(outcome, Outcome::Settled { at: 2, period: 1 }, "{kind}");
        assert_eq!(life.generation(), 102, "{kind}");
    }
}

#[test]
fn a_clone_goes_its_own_way() {
    for kind in EngineKind::all() {
        let mut life = kind.from_grid(&soup(), Rules::CONWAY).unwrap();
        let clone = life.clone();
        let toured = tour(&mut life);
        assert_eq!(
            (clone.generation(), clone.to_grid().unwrap()),
            (0, soup()),
            "{kind}"
        );
        assert_eq!(tour(clone), toured, "{kind}");
    }
}

#[test]
fn a_cell_off_the_board_is_a_panic_that_names_it() {
    for kind in EngineKind::all() {
        let mut life = kind.from_grid(&soup(), Rules::CONWAY).unwrap();
        let read = catch_unwind(AssertUnwindSafe(|| life.get(70, 0))).unwrap_err();
        let written = catch_unwind(AssertUnwindSafe(|| life.set(0, 9, true))).unwrap_err();
        for (panic, cell) in [(read, "(70, 0)"), (written, "(0, 9)")] {
            let expected = format!("cell {cell} is outside the 70 x 9 board");
            assert_eq!(panic.downcast_ref(), Some(&expected), "{kind}");
        }
    }
}

#[test]
fn an_enormous_board_is_refused_or_works() {
    for kind in EngineKind::all() {
        match kind.empty(usize::MAX, usize::MAX, Rules::CONWAY) {
            Ok(life) => assert_eq!(life.to_grid().unwrap_err().kind(), ErrorKind::TooLarge),
            Err(error) => assert_eq!(error.kind(), ErrorKind::TooLarge, "{kind}: {error}"),
        }
    }
}

#[test]
fn debug_is_brief_on_a_large_board() {
    let large = Grid::soup(300, 300, 1).unwrap();
    for kind in EngineKind::all() {
        let text = format!("{:?}", kind.from_grid(&large, Rules::CONWAY).unwrap());
        assert!(text.contains(kind.name()) && text.len() < 1000, "{text}");
    }
}

/// Checked by the compiler.
const _: () = {
    const fn can_be_shared<T: Send + Sync + Debug + 'static>() {}
    can_be_shared::<AnyEngine>();
    can_be_shared::<GameOfLife>();
    can_be_shared::<EngineKind>();
    can_be_shared::<Error>();
};

#[test]
fn an_edit_ends_what_auto_knew_of_the_period() {
    let block = Grid::from_live_cells(40, 40, [(0, 0), (1, 0), (0, 1), (1, 1)]).unwrap();
    let mut life = AnyEngine::from_grid("auto", &block, Rules::CONWAY).unwrap();
    life.advance(1000);
    // A multiple of whatever period it found, which it would skip.
    life.set(20, 20, true);
    life.advance(3600);
    assert_eq!(life.to_grid().unwrap(), block);
    assert!(format!("{life:?}").contains(&format!("at_work: {:?}", life.at_work())));
}

#[test]
fn auto_takes_the_remainder_in_the_call_that_finds_the_period_and_in_later_ones() {
    let blinker = Grid::from_live_cells(40, 40, [(4, 5), (5, 5), (6, 5)]).unwrap();
    for first in 500..504 {
        let mut life = AnyEngine::from_grid("auto", &blinker, Rules::CONWAY).unwrap();
        for generations in [first, 1, 2, 3, 1_000_000_000_001] {
            life.advance(generations);
            assert_eq!(
                life.get(4, 5),
                life.generation().is_multiple_of(2),
                "{life:?}"
            );
        }
    }
}

#[test]
fn a_game_counts_its_generations_however_it_is_stepped() {
    let mut game: GameOfLife = "...\nOOO\n...".parse().unwrap();
    game.next_gen();
    Generation::next_gen(&mut game);
    game.advance(3);
    let done = game.advance_briefly(2).unwrap();
    assert_eq!(game.generation(), 5 + done);
    game.advance(u64::MAX);
    assert_eq!(game.generation(), u64::MAX);
}

#[test]
fn games_are_equal_by_their_size_cells_and_rules() {
    let game = |picture: &str| picture.parse::<GameOfLife>().unwrap();
    assert_eq!(game("O."), game("O."));
    assert_ne!(game("O."), game(".O"));
    assert_ne!(game("O."), game("O.."));
    let other_rules = GameOfLife::from_grid(&"O.".parse().unwrap(), high_life_torus());
    assert_ne!(game("O."), other_rules.unwrap());
    assert!(format!("{:?}", game("O.\n.O")).contains("\nO.\n.O\n"));
    assert_eq!(
        "O\nOO".parse::<GameOfLife>().unwrap_err().kind(),
        ErrorKind::InvalidBoard
    );
}
