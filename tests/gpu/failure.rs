//! A GPU that is missing, too small or lost gives an error, never a wrong board.

use std::process::Command;

use life_core::{Engine, ErrorKind, Generation, Grid, Rules};
use life_gpu::{Device, Gpu, Tuning};

use crate::{load, small_tiles};

fn soup_on(device: &Device) -> Gpu {
    let soup = Grid::soup(70, 20, 1).unwrap();
    load(device, small_tiles(), &soup, Rules::CONWAY).unwrap()
}

#[test]
fn a_lost_device_shows_in_every_engine_on_it() {
    let device = Device::open().unwrap();
    let (mut life, idle) = (soup_on(&device), soup_on(&device));
    life.set(0, 0, true);
    assert!(life.get(0, 0) && life.population() > 0);
    device.destroy();

    assert!(!life.get(0, 0));
    life.set(1, 1, true);
    life.advance(u64::MAX);
    assert_eq!((life.population(), life.bounding_box()), (0, None));
    for error in [
        idle.status().unwrap_err(),
        life.status().unwrap_err(),
        life.to_grid().unwrap_err(),
        life.clone().status().unwrap_err(),
        Gpu::empty_on(&device, small_tiles(), 0, 0, Rules::CONWAY).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::Backend);
        assert_eq!(error.to_string(), "the GPU was lost: it was destroyed");
    }
}

#[test]
fn a_resized_board_stays_on_its_own_device() {
    let device = Device::open().unwrap();
    let mut life = life_engines::AnyEngine::new(soup_on(&device), Rules::CONWAY);
    life.resize(80, 30, 0, 0).unwrap();
    assert!(life.population() > 0);
    device.destroy();
    assert_eq!(life.status().unwrap_err().kind(), ErrorKind::Backend);
}

#[test]
fn a_run_ends_when_its_device_is_lost() {
    let device = Device::open().unwrap();
    let mut life = soup_on(&device);
    std::thread::scope(|scope| {
        scope.spawn(|| life.advance(u64::MAX));
        // Other work on the device, while the run gets under way.
        soup_on(&device).advance(100);
        device.destroy();
    });
    assert_eq!(life.to_grid().unwrap_err().kind(), ErrorKind::Backend);
}

#[test]
fn a_board_past_a_limit_is_refused_and_the_device_carries_on() {
    // On a real GPU, a board of under a terabyte would fill the memory that other tests need.
    let is_software = Device::shared().unwrap().is_software();
    let side = if is_software { 2_000_000 } else { 1 << 22 };
    for (width, height, cause) in [
        (side, side, "cannot spare"),
        (1 << 50, 1, "cannot spare"),
        (1, 1 << 30, "a buffer limit of"),
        (usize::MAX, 1000, "too large to fit in memory"),
    ] {
        let error = Gpu::empty(width, height, Rules::CONWAY).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge);
        assert!(error.to_string().contains(cause), "{error}");
    }
    soup_on(&Device::shared().unwrap()).to_grid().unwrap();
}

#[test]
fn a_tuning_that_cannot_work_is_refused() {
    for ((words, rows, lanes, depth), message) in [
        ((1, 8, 64, 16), "words must be from 2 to 16, not 1"),
        ((8, 33, 64, 16), "rows must be from 1 to 32, not 33"),
        ((8, 8, 0, 16), "lanes must be from 1 to 1024, not 0"),
        ((8, 8, 64, 17), "depth must be from 1 to 16, not 17"),
        (
            (8, 8, 4, 16),
            "a tile 32 rows high is all halo at a depth of 16",
        ),
    ] {
        let error = Tuning::new(words, rows, lanes, depth).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
}

/// Runs `body` in a process of its own, which has `variable` set. `test` is the caller's name.
fn alone(test: &str, (variable, value): (&str, &str), body: impl FnOnce()) {
    if std::env::var(variable).is_ok_and(|found| found == value) {
        return body();
    }
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", &format!("failure::{test}")])
        .env(variable, value)
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
}

fn assert_no_adapter(because: &str) {
    let error = Gpu::empty(1, 1, Rules::CONWAY).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Backend);
    let expected = format!("no GPU adapter was found: {because}");
    assert!(error.to_string().starts_with(&expected), "{error}");
}

#[test]
fn an_unknown_backend_is_an_error() {
    // OpenGL is not compiled in.
    alone(
        "an_unknown_backend_is_an_error",
        ("WGPU_BACKEND", "gl"),
        || {
            assert_no_adapter("WGPU_BACKEND is \"gl\"");
        },
    );
}

#[cfg(target_os = "linux")]
#[test]
fn no_driver_is_an_error() {
    alone(
        "no_driver_is_an_error",
        ("VK_ICD_FILENAMES", "none.json"),
        || {
            assert_no_adapter("a Vulkan, Metal or DirectX 12 driver is needed");
        },
    );
}

#[test]
fn an_unknown_adapter_is_an_error() {
    let wanted = ("WGPU_ADAPTER_NAME", "abacus");
    alone("an_unknown_adapter_is_an_error", wanted, || {
        assert_no_adapter("WGPU_ADAPTER_NAME is \"abacus\", and this machine has [\"");
    });
}

#[test]
fn the_shared_device_is_replaced_once_lost() {
    let apart = ("LIFE_TEST_OWNS_THE_GPU", "1");
    alone("the_shared_device_is_replaced_once_lost", apart, || {
        let old = soup_on(&Device::shared().unwrap());
        let expected = old.to_grid().unwrap();
        old.device().destroy();
        let new = soup_on(&Device::shared().unwrap());
        assert_eq!(new.to_grid().unwrap(), expected);
        assert!(old.status().is_err());
    });
}
