//! Laying some options over a definition.

use trapped_knight_language::Range;
use trapped_knight_rules::{Expr, Scope};
use trapped_knight_sweep::Points;
use trapped_knight_walker::Setup;

use super::Definition;
use super::published::LIMITS;
use crate::{Group, OPTIONS, OptionRow};

/// So many walks of a new range are looked at, to tell whether it lies within an entry's.
const WALKS_COMPARED: usize = 2_000_000;

/// How a new range lies to an entry's.
enum Coverage {
    Within,
    Beyond,
    /// A walk is within it where this is not 0.
    Partly(String),
}

impl Definition {
    /// This definition with the options of `changes` in place of its own.
    ///
    /// `prefer` and `chooser` replace each other. Turning a walk into a sweep drops what only
    /// described the walk's terms. A catalog entry's `terms`, `max-steps` and `at-limit` are kept only
    /// for its own rule and its published range.
    #[must_use]
    pub fn overlaid(&self, changes: &Self) -> Self {
        let mut merged = self.clone();
        if self.is_published && *changes != Self::default() {
            merged.is_published = false;
            merged.drop_limits_outlived_by(changes);
        }
        if changes.has("prefer") || changes.has("chooser") {
            merged.remove(&["prefer", "chooser"]);
        }
        if changes.has("over") && !self.has("over") {
            // Each walk of the sweep still has the facts that the single walk had.
            if let Some(offset) = self.get("offset").filter(|_| !changes.has("offset")) {
                merged.put("walk-offset", offset);
            }
            merged.remove(&["list", "offset", "terms", "report"]);
        }
        // Of two functions with one name, the later hides the earlier.
        merged.settings.retain(|own| own.row.name == "function" || !changes.has(own.row.name));
        merged.functions.extend(changes.functions.iter().cloned());
        for (key, text) in changes.options() {
            merged.put(key, text);
        }
        merged
    }

    /// Whether `changes` give an option another value than it has here, or has by default.
    fn is_changed_by(&self, changes: &Self, row: &OptionRow) -> bool {
        let texts = |definition: &Self| -> Vec<String> {
            definition.all(row.name).map(|text| text.replace(' ', "")).collect()
        };
        let own = match texts(self) {
            none if none.is_empty() && row.name == "start" => {
                vec![self.get("first-number").unwrap_or("1").to_owned()]
            }
            none if none.is_empty() => vec![row.default.to_owned()],
            own => own,
        };
        changes.has(row.name) && texts(changes) != own
    }

    pub(super) fn has_another_rule_under(&self, changes: &Self) -> bool {
        let mut options =
            OPTIONS.iter().filter(|row| row.group == Group::Rule && row.name != "function");
        let calls =
            |name: String| self.options().any(|(_, text)| text.contains(&format!("{name}(")));
        options.any(|row| self.is_changed_by(changes, row))
            || self.has("chooser") && changes.has("prefer")
            || changes.function_names().any(calls)
    }

    fn drop_limits_outlived_by(&mut self, changes: &Self) {
        let entry = self.clone();
        let is_changed =
            |key| OptionRow::named(key).is_some_and(|row| entry.is_changed_by(changes, row));
        if is_changed("report") {
            // The stand-in was for the entry's own report, and the offset for its rows.
            self.remove(&["at-limit"]);
            if entry.has("over") && entry.has("offset") && !changes.has("offset") {
                self.put("walk-offset", "1");
            }
        }
        if entry.has_another_rule_under(changes) {
            self.remove(&LIMITS);
            return;
        }
        if ["list", "over", "where", "distinct"].into_iter().any(is_changed) {
            self.remove(&["terms"]);
        }
        let wants_more_terms = changes.constant_of("terms") > entry.constant_of("terms");
        let default_limit = Setup::DEFAULT_MAX_STEPS as i64;
        if wants_more_terms
            && !entry.has("over")
            && entry.constant_of("max-steps").is_some_and(|limit| limit < default_limit)
        {
            self.remove(&["max-steps"]);
        }
        let mut conditions = Vec::new();
        match entry.coverage_of(changes) {
            Coverage::Within => {}
            Coverage::Beyond => self.remove(&["max-steps", "at-limit"]),
            Coverage::Partly(is_within) => {
                if let Some(own) = entry.get("max-steps") {
                    self.put("max-steps", format!("if({is_within}, {own}, {default_limit})"));
                }
                conditions.push(is_within);
            }
        }
        // A walk that is stopped sooner than the entry stops it may yet be trapped.
        if let Some(own) =
            entry.get("max-steps").filter(|_| entry.may_be_stopped_sooner_by(changes))
        {
            conditions.push(format!("steps >= {own}"));
        }
        if self.has("at-limit") && !changes.has("at-limit") && !conditions.is_empty() {
            self.put("at-limit-where", conditions.join(" and "));
        }
    }

    fn may_be_stopped_sooner_by(&self, changes: &Self) -> bool {
        match (self.constant_of("max-steps"), changes.constant_of("max-steps")) {
            (Some(own), Some(new)) => new < own,
            _ => changes
                .get("max-steps")
                .is_some_and(|new| new != "none" && Some(new) != self.get("max-steps")),
        }
    }

    pub(super) fn constant_of(&self, key: &'static str) -> Option<i64> {
        self.constant(key).ok().flatten()
    }

    /// Where the ranges of `changes` lie to its own. Ranges that do not parse are beyond them.
    fn coverage_of(&self, changes: &Self) -> Coverage {
        if !self.has("over") || !changes.has("over") {
            return Coverage::Within;
        }
        let compared = || {
            let (own, _) = self.parse_ranges(Scope::default()).ok()?;
            let (new, scope) = changes.parse_ranges(Scope::default()).ok()?;
            let conditions = own.iter().enumerate().map(|(slot, range)| range.condition(slot));
            // The new ranges may come in another order, so the names are looked up again.
            let text = conditions.reduce(Expr::and)?.to_string();
            Some(coverage(&new, &scope.expr(&text).ok()?))
        };
        compared().unwrap_or(Coverage::Beyond)
    }
}

fn coverage(ranges: &[Range], is_within: &Expr) -> Coverage {
    let mut points = Points::new(ranges).map_while(Result::ok);
    let mut within = 0;
    let mut beyond = 0;
    for parameters in points.by_ref().take(WALKS_COMPARED) {
        match is_within.holds_for(&parameters) {
            Ok(true) => within += 1,
            _ => beyond += 1,
        }
        if within > 0 && beyond > 0 {
            break;
        }
    }
    let is_all = points.next().is_none();
    match (within, beyond) {
        (_, 0) if is_all => Coverage::Within,
        (0, _) if is_all => Coverage::Beyond,
        _ => Coverage::Partly(is_within.to_string()),
    }
}
