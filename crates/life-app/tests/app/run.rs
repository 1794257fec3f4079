use life_app::{NamedPattern, Run};
use life_engines::{AnyEngine, Boundary, Engine, EngineKind, Generation, Grid, Rules};
use life_naive::Naive;

fn board_with(engine: &str, side: usize, name: &str, at: i64) -> AnyEngine {
    let mut life = AnyEngine::empty(engine, side, side, Rules::CONWAY).unwrap();
    life.write_window(at, at, &name.parse::<NamedPattern>().unwrap().grid());
    life
}

fn is_on_the_edge(life: &impl Generation) -> bool {
    let (right, bottom) = (life.width() - 1, life.height() - 1);
    life.live_cells()
        .any(|(x, y)| x == 0 || y == 0 || x == right || y == bottom)
}

#[test]
fn the_edge_watch_agrees_with_a_look_at_every_generation() {
    let mut answers = [0, 0];
    for seed in 0..60 {
        let rules = ["B3/S23", "B36/S23", "B0123478/S34678"][seed as usize % 3];
        let rules = rules.parse().unwrap();
        let mut reference = Naive::empty(24, 24, rules).unwrap();
        reference.write_window(9, 9, &Grid::soup(6, 6, seed).unwrap());
        let start = reference.to_grid().unwrap();
        let mut run = Run::new(AnyEngine::from_grid("u64", &start, rules).unwrap());
        run.watch_edge();

        let mut touched = false;
        for piece in [1, 2, 7, 30, 100] {
            for _ in 0..piece {
                reference.next_gen();
                touched |= is_on_the_edge(&reference);
            }
            assert_eq!(run.advance(piece, |_| true).unwrap(), piece);
            assert_eq!(run.touched_edge(), Some(touched), "seed {seed}");
            answers[usize::from(touched)] += 1;
        }
        assert_eq!(run.life().to_grid().unwrap(), reference.to_grid().unwrap());
    }
    assert!(answers.iter().all(|&count| count > 50), "{answers:?}");
}

#[test]
fn every_engine_gives_up_the_watch_in_the_same_generation() {
    // The gun stays one cell from the edge, and its stream of gliders never lets the board repeat.
    for engine in ["sparse", "hashlife"] {
        let mut run = Run::new(board_with(engine, 1 << 20, "gosper-gun", 1));
        run.watch_edge();
        run.advance(4096, |_| true).unwrap();
        assert_eq!(run.touched_edge(), Some(false), "{engine}");
        run.advance(1, |_| true).unwrap();
        assert_eq!(run.touched_edge(), None, "{engine}");
    }
}

#[test]
fn an_oscillator_beside_the_edge_is_known_never_to_touch_it() {
    let mut run = Run::new(board_with("hashlife", 64, "blinker", 2));
    run.watch_edge();
    run.advance(1 << 50, |_| true).unwrap();
    assert_eq!(run.touched_edge(), Some(false));
}

#[test]
fn a_torus_has_no_edge_to_touch() {
    let torus = Rules::CONWAY.with_boundary(Boundary::Wrap);
    let soup = Grid::soup(16, 16, 1).unwrap();
    let mut run = Run::new(AnyEngine::from_grid("u64", &soup, torus).unwrap());
    assert_eq!(run.touched_edge(), None);
    run.watch_edge();
    run.advance(10, |_| true).unwrap();
    assert_eq!(run.touched_edge(), Some(false));
}

#[test]
fn an_edit_restarts_the_search_for_the_period() {
    let mut run = Run::new(board_with("u64", 40, "block", 2)).with_history(1 << 20);
    run.watch_period();
    let period_after_a_while = |run: &mut Run| {
        for _ in 0..40 {
            run.advance(7, |_| true).unwrap();
        }
        run.period()
    };
    assert_eq!(period_after_a_while(&mut run), Some(1));

    let pulsar = "pulsar".parse::<NamedPattern>().unwrap().grid();
    run.edit().write_window(15, 15, &pulsar);
    assert_eq!(run.period(), None);
    assert_eq!(period_after_a_while(&mut run), Some(3));

    // The block alone has period 1 again, until the edit is made again on the way.
    assert!(run.seek(0, |_| true).unwrap());
    assert_eq!(run.period(), None);
    assert_eq!(period_after_a_while(&mut run), None);
    assert_eq!(period_after_a_while(&mut run), Some(3));
}

#[test]
fn the_watches_start_again_after_steps_that_they_did_not_see() {
    let mut run = Run::new(board_with("u64", 40, "glider", 9)).with_history(1 << 20);
    run.watch_edge();
    run.edit().seek(50).unwrap();
    assert_eq!(run.touched_edge(), None);
    run.advance(1, |_| true).unwrap();
    assert_eq!(run.touched_edge(), Some(false));
    run.advance(200, |_| true).unwrap();
    assert_eq!(run.touched_edge(), Some(true));
}

#[test]
fn a_search_that_takes_no_step_keeps_the_history_and_the_watch() {
    let empty = AnyEngine::empty("u64", 5, 5, Rules::CONWAY).unwrap();
    let mut run = Run::new(empty).with_history(1 << 20);
    run.edit().write_window(1, 2, &"OOO".parse().unwrap());
    run.watch_edge();
    assert_eq!(run.settle(Some(100), |_| true).unwrap(), Some(2));
    assert!(run.history().can_undo());
    run.advance(7, |_| true).unwrap();
    assert_eq!(run.touched_edge(), Some(false));
}

#[test]
fn a_touch_is_not_denied_once_the_generation_number_has_stopped() {
    let mut run = Run::new(board_with("u64", 12, "glider", 4));
    run.edit().set_generation(u64::MAX - 3);
    run.watch_edge();
    run.advance(50, |_| true).unwrap();
    assert_eq!(run.touched_edge(), Some(true));
}

#[test]
fn a_stopped_run_says_how_far_it_got() {
    let mut run = Run::new(board_with("u64", 64, "blinker", 9));
    let done = run.advance(u64::MAX, |_| false).unwrap();
    assert!(done < u64::MAX);
    assert_eq!(run.life().generation(), done);
    assert_eq!(run.life().population(), 3);
}

#[test]
fn an_earlier_board_does_not_go_to_an_engine_that_may_not_take_it() {
    let mut run = Run::new(board_with("auto", 300, "glider", 9)).with_history(1 << 20);
    let naive: EngineKind = "naive".parse().unwrap();
    let history = run.edit();
    history.limit_engines(|engine, (width, _), _| engine.name() != "naive" || width <= 100);
    history.resize(50, 50, 0, 0).unwrap();
    history.set_engine(naive).unwrap();
    history.set(30, 30, true);

    assert!(history.undo().unwrap());
    assert_eq!((history.width(), history.life().name()), (50, "naive"));
    assert!(history.undo().unwrap());
    assert_eq!((history.width(), history.life().name()), (300, "auto"));
    assert_eq!(history.population(), 5);
}

#[test]
fn a_stopped_replay_leaves_the_board_and_goes_on_later() {
    let mut run = Run::new(board_with("u64", 64, "r-pentomino", 30)).with_history(1 << 20);
    let mut expected = run.life().clone();
    run.edit().advance(5000);
    run.edit().set(0, 0, true);
    run.edit().advance(5000);
    for goal in [4000, 9000] {
        let (start, mut calls) = (run.life().generation(), 0);
        while !run.seek(goal, |_| false).unwrap() {
            assert_eq!(run.life().generation(), start);
            calls += 1;
        }
        assert!(calls > 0 && run.life().generation() == goal);
    }
    assert!(run.undo(|_| true).unwrap());
    expected.advance(5000);
    assert_eq!(run.life().to_grid().unwrap(), expected.to_grid().unwrap());
}

#[cfg(feature = "files")]
mod files {
    use life_formats::{ErrorKind, Format, Pattern, Placement};

    use super::*;

    const GLIDER: &str = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!";

    fn on_the_plane(pattern: Pattern, steps: u64, engine: &str) -> Run {
        Run::open_on_plane(pattern, None, Some(steps), engine.parse().unwrap()).unwrap()
    }

    #[test]
    fn every_engine_saves_the_same_file_of_the_plane() {
        let files = ["naive", "u64", "bitpacked", "sparse", "hashlife", "auto"].map(|engine| {
            let glider = GLIDER.parse::<Pattern>().unwrap().with_position(-7, 100);
            let mut run = on_the_plane(glider, 40, engine);
            run.advance(40, |_| true).unwrap();
            run.to_bytes(Some(Format::Rle), |_| true).unwrap().0
        });
        assert!(files.iter().all(|file| *file == files[0]));

        let saved = Pattern::from_bytes(&files[0]).unwrap();
        assert_eq!((saved.size(), saved.generation()), ((3, 3), 40));
        assert_eq!(saved.place(Placement::new()).unwrap().position(), (3, 110));
        assert_eq!(saved.metadata().name.as_deref(), Some("Glider"));
    }

    #[test]
    fn life_that_outruns_the_plane_is_an_error_and_stops_while_it_is_exact() {
        for engine in ["u64", "hashlife"] {
            let mut run = on_the_plane(GLIDER.parse().unwrap(), 4, engine);
            for _again in 0..2 {
                let error = run.advance(100, |_| true).unwrap_err();
                assert!(error.to_string().contains("reached the edge"), "{error}");
                assert!(run.settle(Some(100), |_| true).is_err());
            }
            let mut roomy = on_the_plane(GLIDER.parse().unwrap(), 100, engine);
            roomy.advance(run.life().generation(), |_| true).unwrap();
            let saved = |run: &Run| run.to_bytes(Some(Format::Rle), |_| true).unwrap().0;
            assert_eq!(saved(&run), saved(&roomy));
        }
    }

    #[test]
    fn no_edit_gets_a_wrong_answer_out_of_the_plane() {
        let changes: [fn(&mut Run); 3] = [
            |run| run.edit().advance(100),
            |run| run.edit().set_rules("B03/S23".parse().unwrap()).unwrap(),
            |run| {
                let torus = Rules::CONWAY.with_boundary(Boundary::Wrap);
                run.edit().set_rules(torus).unwrap();
            },
        ];
        for (case, change) in changes.into_iter().enumerate() {
            let mut run = on_the_plane(GLIDER.parse().unwrap(), 4, "u64");
            change(&mut run);
            run.edit().set(2, 2, true);
            assert!(run.to_pattern().is_err(), "{case}");
            assert!(run.advance(1, |_| true).is_err(), "{case}");
            assert!(run.try_clone().is_err(), "{case}");
            #[cfg(feature = "images")]
            assert!(run.png(Default::default()).is_err(), "{case}");
        }
    }

    #[test]
    #[cfg(feature = "images")]
    fn a_picture_of_a_run_is_not_read_back_as_a_board() {
        let run = on_the_plane(GLIDER.parse().unwrap(), 4, "u64");
        for scale in [None, Some(1), Some(2)] {
            let mut options = life_app::ImageOptions::default();
            options.scale = scale;
            let error = life_formats::Pattern::from_bytes(&run.png(options).unwrap()).unwrap_err();
            assert!(error.to_string().contains("at a scale"), "{error}");
        }
    }

    #[test]
    fn the_plane_at_another_size_is_a_bounded_board_until_that_is_undone() {
        let mut run = on_the_plane(GLIDER.parse().unwrap(), 4, "u64").with_history(1 << 20);
        run.edit().resize(9, 9, 0, 0).unwrap();
        assert_eq!(run.advance(100, |_| true).unwrap(), 100);
        assert_eq!((run.is_plane(), run.life().population()), (false, 4));
        assert!(run.undo(|_| true).unwrap() && run.is_plane());
        assert!(run.advance(100, |_| true).is_err());
    }

    #[test]
    fn the_plane_can_be_edited_and_run_backwards() {
        let glider = GLIDER.parse::<Pattern>().unwrap().with_position(0, 0);
        let mut run = on_the_plane(glider, 1000, "auto").with_history(1 << 20);
        let (left, top) = run.position().unwrap();
        let block = "OO\nOO".parse().unwrap();
        run.edit().write_window(-20 - left, -30 - top, &block);
        run.advance(400, |_| true).unwrap();
        assert!(run.seek(40, |_| true).unwrap());

        let saved = run.to_pattern().unwrap();
        assert_eq!((saved.size(), saved.population()), ((33, 43), 9));
        assert_eq!(
            saved.place(Placement::new()).unwrap().position(),
            (-20, -30)
        );
    }

    #[test]
    #[cfg(feature = "images")]
    fn one_request_stops_a_gif_and_keeps_the_board_that_was_reached() {
        let glider = || GLIDER.parse::<Pattern>().unwrap();
        let bounded = Run::open(
            &glider(),
            Placement::new().margin(40),
            "u64".parse().unwrap(),
        );
        for mut run in [bounded.unwrap(), on_the_plane(glider(), 100, "u64")] {
            let mut options = life_app::ImageOptions::default();
            options.every = Some(10);
            let mut has_asked = false;
            let go_on = |done| done < 30 || std::mem::replace(&mut has_asked, true);
            assert!(
                run.gif(100, options, go_on)
                    .unwrap()
                    .bytes
                    .starts_with(b"GIF")
            );
            assert_eq!(run.life().generation(), 30);
        }
    }

    #[test]
    fn a_saved_vast_board_opens_unless_the_engine_stores_every_cell() {
        let file = "x = 1000000, y = 1000000, rule = B3/S23:P1000000,1000000\nbo$2bo$3o!";
        let saved: Pattern = file.parse().unwrap();
        let open = |engine: &str| Run::open(&saved, Placement::new(), engine.parse().unwrap());
        assert_eq!(open("u64").unwrap_err().kind(), ErrorKind::TooLarge);
        assert_eq!(open("sparse").unwrap().life().population(), 5);
    }

    #[test]
    fn a_stopped_save_leaves_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("board.rle");
        std::fs::write(&path, GLIDER).unwrap();
        let to = life_formats::Destination::check(&path).unwrap();

        let run = Run::new(board_with("u64", 20, "pulsar", 3));
        let error = run.save(&to, Format::Rle, |_| false).unwrap_err();
        assert_eq!((error.kind(), error.kept_at()), (ErrorKind::Stopped, None));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), GLIDER);
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
