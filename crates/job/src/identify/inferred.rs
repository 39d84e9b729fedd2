//! The rules that were worked out from some terms, as options.

use serde::Serialize;
use trapped_knight_catalog::{Definition, DefinitionError};
use trapped_knight_infer::infer;
use trapped_knight_walker::{Board, Piece, Setup};

use crate::JobError;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Inferred {
    pub(super) path: Option<LegalPath>,
    #[serde(rename = "inferred")]
    pub(super) rules: Vec<FittingRule>,
    pub(super) nearest_rule: Option<NearestRule>,
}

/// What the terms are a legal path under.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct LegalPath {
    pub(super) board: String,
    pub(super) first_number: i64,
    pub(super) start: i64,
    pub(super) piece: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct FittingRule {
    pub(super) options: String,
    /// The term, from 1, at which it parts from the first rule.
    pub(super) parts_at: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct NearestRule {
    pub(super) options: String,
    pub(super) steps: usize,
    pub(super) unexplained: Vec<usize>,
}

impl Inferred {
    pub(super) fn from(values: &[i64]) -> Result<Option<Self>, JobError> {
        let Some(found) = infer(values) else { return Ok(None) };
        let numbering = found.ground.numbering();
        let path = LegalPath {
            board: numbering.layout().to_string(),
            first_number: numbering.first().0,
            start: values[0],
            piece: found.ground.rule().piece().to_string(),
        };
        let mut inferred = Self { path: Some(path), ..Self::default() };
        for (setup, parts_at) in found.fitting.iter().zip(found.partings) {
            inferred.rules.push(FittingRule { options: flags(setup)?, parts_at });
        }
        if let Some(nearest) = found.nearest {
            let options = flags(&nearest.setup)?;
            inferred.nearest_rule = Some(NearestRule {
                options,
                steps: nearest.steps,
                unexplained: nearest.unexplained,
            });
        }
        Ok(Some(inferred))
    }
}

/// The options of an inferred walk, without those that have their defaults.
fn flags(setup: &Setup) -> Result<String, DefinitionError> {
    let numbering = setup.numbering();
    let rule = setup.rule();
    let start = setup.start()?.number;
    let keys: Vec<String> =
        rule.keys().unwrap_or_default().iter().map(ToString::to_string).collect();
    let mut definition = Definition::default();
    if numbering.layout() != Board::default().into() {
        definition.set("board", numbering.layout().to_string())?;
    }
    if numbering.first().0 != 1 {
        definition.set("first-number", numbering.first().to_string())?;
    }
    if *rule.piece() != Piece::knight() {
        definition.set("piece", rule.piece().to_string())?;
    }
    if start != numbering.first() {
        definition.set("start", start.to_string())?;
    }
    if !keys.is_empty() {
        definition.set("prefer", keys.join(", "))?;
    }
    if let Some(filter) = rule.filter() {
        definition.set("only", filter.to_string())?;
    }
    Ok(definition.to_flags())
}
