//! What a run says about itself, to a program and to a person.

use life_app::Run;
use life_core::Generation;
use serde_json::{Value, json};

use crate::numbers::grouped;

pub(super) struct Report<'a> {
    pub(super) run: &'a Run,
    pub(super) until_stable: bool,
    /// The period of the board, if it is known to repeat.
    pub(super) period: Option<u64>,
    pub(super) is_interrupted: bool,
}

impl Report<'_> {
    pub(super) fn to_json(&self) -> Value {
        let (run, life, shown) = (self.run, self.run.life(), self.run.shown());
        let boundary = life.rules().boundary().to_string();
        let mut json = json!({
            "width": shown.width,
            "height": shown.height,
            "rule": life.rules().to_string(),
            "boundary": if run.is_plane() { "plane" } else { &boundary },
            "touched_edge": run.touched_edge(),
            "engine": life.name(),
            "generation": life.generation(),
            "population": life.population(),
            "seconds": run.stepping_time().as_secs_f64(),
        });
        if self.until_stable {
            json["settled_at"] = self.period.map(|_| life.generation()).into();
            json["period"] = self.period.into();
        }
        json
    }

    /// Says so if the edge may have changed the result.
    pub(super) fn edge_note(&self) -> Option<String> {
        let life = self.run.life();
        let edge = format!("the edge of the {} x {} board", life.width(), life.height());
        let what = match self.run.touched_edge() {
            Some(true) => format!("life touched {edge}"),
            None if !self.is_interrupted => {
                format!("life stayed so near {edge} that it is unknown whether it touched")
            }
            _ => return None,
        };
        Some(format!(
            "{what}: give it room with --margin, --size or --unbounded"
        ))
    }

    pub(super) fn summary(&self) -> String {
        let (run, life) = (self.run, self.run.life());
        let generation = format!("generation {}", grouped(life.generation()));
        let reached = match self.period {
            Some(period) => format!("settled at {generation} with period {}", grouped(period)),
            None if self.is_interrupted => format!("interrupted at {generation}"),
            None if self.until_stable => format!("not settled by {generation}"),
            None => generation,
        };
        let (population, engine, time) =
            (grouped(life.population()), life.name(), run.stepping_time());
        format!("{reached}, population {population} ({run}, {engine}, {time:.1?})")
    }
}
