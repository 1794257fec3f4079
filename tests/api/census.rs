use std::fmt::{Debug, Display};
use std::hash::Hash;

use life_census::{Census, CensusOptions, Count, Identity, Kind, Object, Space, Unfinished};
use life_core::{Error, Grid, Rules};
use life_naive::Naive;

type Made<T> = Result<T, Error>;
type GoOn = fn(u64) -> bool;
type Size = (usize, usize);

#[test]
fn the_census_keeps_its_shape() {
    traits! {
        Census, Count, Identity, Object => [Clone + Debug + Eq + Send + Sync + 'static];
        Unfinished => [std::error::Error + Send + Sync + 'static];
        Kind => [Copy + Debug + Display + Eq + Hash];
        Space => [Copy + Debug + Eq + Hash];
        CensusOptions => [Copy + Debug + PartialEq];
    }
    signatures! {
        life_census::identify => fn(&mut Naive, Rules, Space, Option<u64>, GoOn) -> Made<Identity>;
        life_census::census => fn(&CensusOptions, u64, u64, GoOn) -> Result<Census, Unfinished>;
        Error::from => fn(Unfinished) -> Error;
        |it| (it.cause, it.so_far) => fn(Unfinished) -> (Error, Census);
        life_census::pattern => fn(&str) -> Made<Grid>;
        Object::apgcode => fn(&Object) -> &str;
        Object::name => fn(&Object) -> Option<&'static str>;
        Object::period => fn(&Object) -> u64;
        Identity::period_of_objects => fn(&Identity) -> Option<u64>;
        CensusOptions::new => fn(usize, usize) -> CensusOptions;
        |it| (it.kind, it.whole, it.shift) => fn(Identity) -> (Kind, Option<Object>, Option<(i64, i64)>);
        |it| (it.lifespan, it.objects, it.generations) => fn(Identity) -> (Option<u64>, Vec<(Object, u64)>, u64);
        |it| (it.soup, it.density, it.rules) => fn(CensusOptions) -> (Size, f64, Rules);
        |it| (it.board, it.limit, it.threads) => fn(CensusOptions) -> (Option<Size>, Option<u64>, usize);
        |it| (it.soups, it.counts) => fn(Census) -> (u64, Vec<Count>);
        |it| (it.apgcode, it.name, it.count, it.first_seed) => fn(Count) -> (String, Option<&'static str>, u64, u64);
    }
    assert_ne!(Space::Plane, Space::Bounded);
    let kinds = [
        Kind::StillLife,
        Kind::Oscillator,
        Kind::Spaceship,
        Kind::Dies,
        Kind::Settles,
        Kind::Unknown,
    ];
    assert_eq!(
        kinds.map(|kind| kind.to_string()),
        [
            "still life",
            "oscillator",
            "spaceship",
            "dies",
            "settles",
            "unknown"
        ]
    );
}
