//! What a run says about itself, to a program and to a person.

use life_engines::AnyEngine;
use serde_json::Value;

use super::journey::Arrival;
use crate::board::Board;
use crate::numbers::grouped;

pub(super) struct Report<'a> {
    pub(super) board: &'a Board,
    pub(super) life: &'a AnyEngine,
    pub(super) population: u64,
    pub(super) arrival: &'a Arrival,
    pub(super) until_stable: bool,
}

impl Report<'_> {
    pub(super) fn to_json(&self) -> Value {
        let (generation, period) = (self.life.generation(), self.arrival.period);
        let mut json = self.board.to_json();
        json["engine"] = self.life.name().into();
        json["generation"] = generation.into();
        json["population"] = self.population.into();
        json["seconds"] = self.arrival.time.as_secs_f64().into();
        if self.until_stable {
            json["settled_at"] = period.map(|_| generation).into();
            json["period"] = period.into();
        }
        json
    }

    pub(super) fn summary(&self) -> String {
        let generation = format!("generation {}", grouped(self.life.generation()));
        let reached = match self.arrival.period {
            Some(period) => format!("settled at {generation} with period {}", grouped(period)),
            None if self.arrival.interrupted => format!("interrupted at {generation}"),
            None if self.until_stable => format!("not settled by {generation}"),
            None => generation,
        };
        let (population, engine) = (grouped(self.population), self.life.name());
        let (board, time) = (self.board, self.arrival.time);
        format!("{reached}, population {population} ({board}, {engine}, {time:.1?})")
    }
}
