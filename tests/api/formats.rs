use std::fmt::{Debug, Display};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use life_core::{Boundary, Generation, Grid, Rules};
use life_formats::*;
use life_naive::Naive;

type Made<T> = Result<T, Error>;
type Dyn = dyn Generation;
type OnBoard = Placed<'static>;

#[test]
fn pattern_files_keep_their_shape() {
    signatures! {
        Pattern::open => fn(PathBuf) -> Made<Pattern>;
        Pattern::read => fn(io::Stdin) -> Made<Pattern>;
        Pattern::from_bytes => fn(&[u8]) -> Made<Pattern>;
        Pattern::from_grid => fn(&Grid, Rules) -> Made<Pattern>;
        Pattern::from_board => fn(&Dyn, Rules) -> Made<Pattern>;
        Pattern::size => fn(&Pattern) -> (u64, u64);
        Pattern::board_size => fn(&Pattern) -> Option<(u64, u64)>;
        Pattern::population => fn(&Pattern) -> u64;
        Pattern::rules => fn(&Pattern) -> Option<Rules>;
        Pattern::generation => fn(&Pattern) -> u64;
        Pattern::metadata => fn(&Pattern) -> &Metadata;
        Pattern::format => fn(&Pattern) -> Option<Format>;
        Pattern::warnings => fn(&Pattern) -> &[Warning];
        Pattern::with_generation => fn(Pattern, u64) -> Pattern;
        Pattern::with_metadata => fn(Pattern, Metadata) -> Pattern;
        Pattern::with_limits => fn(Pattern, Limits) -> Pattern;
        Pattern::with_position => fn(Pattern, i64, i64) -> Pattern;
        Pattern::cropped => fn(Pattern) -> Pattern;
        Pattern::place => fn(&Pattern, Placement) -> Made<Placed<'_>>;
        Pattern::write => fn(&Pattern, io::Stdout, Format) -> Made<Vec<Loss>>;
        Pattern::write_while => fn(&Pattern, io::Stdout, Format, fn(u64) -> bool) -> Made<Vec<Loss>>;
        Pattern::limits => fn(&Pattern) -> Limits;
        Pattern::lossless_format => fn(&Pattern) -> Format;
        Pattern::rescue => fn(&Pattern, Error) -> Error;
        Format::for_saving => fn(PathBuf) -> Option<Format>;
        Pattern::needs_plane => fn(&Pattern, Placement) -> bool;
        Pattern::check_squares => fn(&Pattern) -> Made<()>;
        Pattern::save => fn(&Pattern, PathBuf) -> Made<Vec<Loss>>;
        |about| (about.name, about.author, about.comments)
            => fn(Metadata) -> (Option<String>, Option<String>, Vec<String>);

        ReadOptions::new => fn() -> ReadOptions;
        ReadOptions::limits => fn(ReadOptions, Limits) -> ReadOptions;
        ReadOptions::rule => fn(ReadOptions, Rules) -> ReadOptions;
        ReadOptions::boundary => fn(ReadOptions, Boundary) -> ReadOptions;
        ReadOptions::alive => fn(ReadOptions, Alive) -> ReadOptions;
        ReadOptions::open => fn(ReadOptions, PathBuf) -> Made<Pattern>;
        ReadOptions::parse => fn(ReadOptions, &str) -> Made<Pattern>;
        ReadOptions::read => fn(ReadOptions, io::Stdin) -> Made<Pattern>;

        Placement::new => fn() -> Placement;
        Placement::size => fn(Placement, usize, usize) -> Placement;
        Placement::margin => fn(Placement, usize) -> Placement;
        Placement::at => fn(Placement, i64, i64) -> Placement;
        Placement::clip => fn(Placement, bool) -> Placement;
        OnBoard::width => fn(&OnBoard) -> usize;
        OnBoard::height => fn(&OnBoard) -> usize;
        OnBoard::position => fn(&OnBoard) -> (i64, i64);
        OnBoard::is_clipped => fn(&OnBoard) -> bool;
        OnBoard::to_grid => fn(&OnBoard) -> Made<Grid>;
        OnBoard::to_engine => fn(&OnBoard, Rules) -> Made<Naive>;
        OnBoard::write_to => fn(&OnBoard, &mut Dyn) -> Made<()>;

        Format::name => fn(Format) -> &'static str;
        Format::from_path => fn(PathBuf) -> Option<Format>;
        Format::check_writable => fn(Format) -> Made<()>;
        Format::check_board => fn(Format, usize, usize) -> Made<()>;
        Format::losses => fn(Format, &Pattern) -> Vec<Loss>;

        Limits::new => fn() -> Limits;
        Limits::with_cells => fn(Limits, u64) -> Limits;
        Limits::with_bytes => fn(Limits, u64) -> Limits;
        Limits::cells => fn(Limits) -> u64;
        Limits::bytes => fn(Limits) -> u64;
        Limits::check_population => fn(Limits, u64) -> Made<()>;
        Limits::check_board => fn(Limits, usize, usize) -> Made<()>;

        Destination::check => fn(PathBuf) -> Made<Destination>;
        Destination::stdout => fn() -> Destination;
        Destination::save_while => fn(&Destination, &Pattern, Format, fn(u64) -> bool) -> Made<Vec<Loss>>;
        Destination::path => fn(&Destination) -> &Path;
        Destination::write => fn(&Destination, fn(&mut dyn Write) -> io::Result<()>) -> Made<()>;
        Destination::save => fn(&Destination, &Pattern, Format) -> Made<Vec<Loss>>;

        Error::kind => fn(&Error) -> ErrorKind;
        Error::remedy => fn(&Error) -> Option<Remedy>;
        Error::kept_at => fn(&Error) -> Option<&Path>;
        Error::path => fn(&Error) -> Option<&Path>;
        Error::line => fn(&Error) -> Option<usize>;
        Error::column => fn(&Error) -> Option<usize>;
        Error::io_error => fn(&Error) -> Option<&io::Error>;
    }
    traits! {
        Alive => [Copy + Debug + Eq + std::hash::Hash + Send + Sync];
        Pattern, Format, Alive => [FromStr<Err = Error>];
        Pattern, Metadata, Placement, Limits, Warning => [Clone + Debug + Send + Sync];
        Metadata, Placement, Limits, Format => [Default];
        ReadOptions => [Copy + Debug + Default + Send + Sync];
        Remedy => [Copy + Debug + Eq];
        Format, Loss, Warning => [Display + Eq];
        Error => [std::error::Error + From<life_core::Error> + Send + Sync + 'static];
    }
    use {ErrorKind as Kind, Format::*};
    let _ = [
        Kind::Io,
        Kind::Malformed,
        Kind::Unsupported,
        Kind::TooLarge,
        Kind::DoesNotFit,
        Kind::Engine,
        Kind::Stopped,
    ];
    let _ = [
        Loss::Size,
        Loss::Position,
        Loss::Rule,
        Loss::Boundary,
        Loss::Generation,
        Loss::Metadata,
        Loss::Plane,
    ];
    let _ = [
        Remedy::RaiseLimits,
        Remedy::ReplaceRule,
        Remedy::ReplaceBoundary,
        Remedy::PlaceAtCorner,
        Remedy::NameAlive,
    ];
    let _ = [Life105, Macrocell, MCell];
    for format in [Rle, Cells, Picture, Digits, Life106, Macrocell] {
        assert!(Format::WRITABLE.contains(&format));
    }
}
