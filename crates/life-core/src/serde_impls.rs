//! The stored forms of [`Grid`] and [`Rules`]. Every later release reads them.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Boundary, Grid, Rules};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct StoredGrid {
    width: usize,
    height: usize,
    rows: Vec<String>,
}

/// Stored as `{"width": 3, "height": 2, "rows": [".O.", "..O"]}`. A grid with no cells has no rows.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredGrid {
            width: self.width(),
            height: self.height(),
            rows: self.to_string().lines().map(String::from).collect(),
        };
        stored.serialize(serializer)
    }
}

/// Refuses rows that disagree with the size, before it allocates a board of that size.
impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredGrid::deserialize(deserializer)?;
        let (width, height) = (stored.width, stored.height);
        let rows: Vec<&str> = stored.rows.iter().map(String::as_str).collect();
        let grid = if rows.is_empty() && width.min(height) == 0 {
            Self::new(width, height)
        } else {
            Self::from_picture(&rows)
        };
        let grid = grid.map_err(D::Error::custom)?;
        match (grid.width(), grid.height()) {
            found if found == (width, height) => Ok(grid),
            (columns, rows) => Err(D::Error::custom(format_args!(
                "the rows make a {columns} x {rows} board, but its size is given as {width} x {height}"
            ))),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules")]
struct StoredRules {
    rule: String,
    boundary: Boundary,
}

/// Stored as `{"rule": "B3/S23", "boundary": "dead"}`.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredRules {
            rule: self.to_string(),
            boundary: self.boundary(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredRules::deserialize(deserializer)?;
        let rules: Self = stored.rule.parse().map_err(D::Error::custom)?;
        Ok(rules.with_boundary(stored.boundary))
    }
}
