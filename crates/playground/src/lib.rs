//! What the playground's worker can ask. A rule is a JSON object of options as text, and every
//! failure is the JSON of a [`Mistake`].

mod mistake;

use std::collections::BTreeMap;

use mistake::Mistake;
use serde_json::{Value, json};
use trapped_knight::catalog::{Definition, Entry, Sequence};
use trapped_knight::numbering::Board;
use trapped_knight::oeis::BFileWriter;
use trapped_knight::render::{Dot, Format, Picture, Style};
use trapped_knight::walker::Setup;
use wasm_bindgen::prelude::*;

/// The page stays quick with this many steps. The facts and the downloads cover the whole walk.
const STEPS_SHOWN: u64 = 25_000;
/// A b-file is held in memory, and `terms` can be set to anything.
const MAX_TERMS: usize = 20_000_000;
/// The options of a single walk that need no file, in the order of the form.
const FIELDS: [&str; 20] = [
    "piece",
    "board",
    "prefer",
    "only",
    "start",
    "max-steps",
    "chooser",
    "first-number",
    "last-number",
    "slide",
    "reach",
    "when-stuck",
    "visits",
    "walkers",
    "walker",
    "until",
    "list",
    "print",
    "offset",
    "terms",
];

type Options = BTreeMap<&'static str, String>;

/// The entries that the form can hold, with their options.
fn entries() -> Result<Vec<(Entry, Options)>, Mistake> {
    let with_options = |entry: Entry| {
        let get = |key| Some((key, entry.definition.get(key)?.to_owned()));
        let options = FIELDS.into_iter().filter_map(get).collect();
        let rest = FIELDS.into_iter().fold(entry.definition.clone(), Definition::without);
        (rest == Definition::default()).then_some((entry, options))
    };
    Ok(Entry::all()?.into_iter().filter_map(with_options).collect())
}

/// The form's fields, the boards and the entries.
#[wasm_bindgen]
pub fn catalog() -> Result<String, Mistake> {
    let entry = |(entry, options): (Entry, _)| json!({"id": entry.id.to_string(), "title": entry.title, "options": options});
    let entries: Vec<Value> = entries()?.into_iter().map(entry).collect();
    let boards: Vec<&str> = Board::ALL.iter().map(|board| board.name()).collect();
    Ok(json!({"fields": FIELDS, "boards": boards, "entries": entries}).to_string())
}

/// A rule that has been read and checked.
#[wasm_bindgen]
pub struct Typed {
    definition: Definition,
    sequence: Sequence,
    setup: Setup,
    /// The entry that has exactly this rule.
    entry: Option<Entry>,
}

#[wasm_bindgen]
impl Typed {
    /// Reads a rule.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str) -> Result<Self, Mistake> {
        let options: BTreeMap<String, String> = serde_json::from_str(options)?;
        let given = FIELDS.into_iter().filter_map(|key| Some((key, options.get(key)?.as_str())));
        let given: Vec<(&str, &str)> = given.collect();
        let define = |given: &[(&str, &str)]| {
            let mut definition = Definition::default();
            given.iter().try_for_each(|&(key, text)| definition.set(key, text))?;
            let sequence = definition.compile()?;
            sequence.terms()?.take(2).try_for_each(|term| term.map(drop))?;
            Ok::<_, Mistake>((definition, sequence))
        };
        let (definition, sequence) =
            define(&given).map_err(|mistake| mistake.blame(&given, |rest| define(rest).err()))?;
        let setup = sequence.setup().expect("without `over` it is a single walk").clone();
        let entry = entries()?
            .into_iter()
            .map(|(entry, _)| entry)
            .find(|entry| entry.definition == definition);
        Ok(Self { definition, sequence, setup, entry })
    }

    fn style(&self) -> Result<Style, Mistake> {
        let (mut style, scope) = (Style::default(), self.sequence.scope().clone().with_choices());
        if let Some(entry) = &self.entry {
            style.title = Some(format!("{}: {}", entry.id, entry.title));
            style.dots =
                entry.dots.iter().map(|dot| Dot::parse(dot, &scope)).collect::<Result<_, _>>()?;
        }
        let label = self.definition.get("print").and(self.sequence.print());
        style.label =
            label.filter(|label| !label.describes_a_move() && !label.reads().choice).cloned();
        Ok(style)
    }

    /// What the explorer shows.
    pub fn walk(&self) -> Result<String, Mistake> {
        let mut steps = self.setup.max_steps().unwrap_or(u64::MAX).min(STEPS_SHOWN);
        loop {
            let shown = Picture::of_walk(self.setup.clone().with_max_steps(Some(steps)));
            match shown.explorer_data(&self.style()?) {
                // A piece with many moves fills the explorer sooner.
                Err(trapped_knight::render::RenderError::TooMany { .. }) if steps > 0 => steps /= 8,
                data => return Ok(data?),
            }
        }
    }

    /// How the whole walk ends, its facts, and the entry's erratum if it has one.
    pub fn facts(&self) -> Result<String, Mistake> {
        let facts = self.sequence.facts();
        let meanings: Vec<_> = facts.iter().map(|fact| fact.meaning.clone()).collect();
        let mut meter = self.sequence.meter(&meanings)?;
        let ending = meter.finish()?;
        // As text, since a number in JavaScript has only 53 bits.
        let values = facts.iter().zip(Sequence::read(&meter)?);
        let facts: Vec<Value> =
            values.map(|(fact, value)| json!([fact.name, value.to_string()])).collect();
        let erratum = self.entry.as_ref().and_then(|entry| entry.erratum.as_ref());
        Ok(json!({"ending": ending.to_string(), "facts": facts, "erratum": erratum}).to_string())
    }

    /// The b-file for `txt`, the rule file for `toml`, or the picture for `svg`.
    pub fn file(&self, extension: &str) -> Result<Vec<u8>, Mistake> {
        let mut file = Vec::new();
        match extension {
            "txt" => {
                let mut writer = BFileWriter::new(&mut file, self.sequence.offset().unwrap_or(1));
                for (before, term) in self.sequence.bfile_terms()?.enumerate() {
                    if before == MAX_TERMS {
                        return Err(Mistake::at(
                            "terms",
                            format!("a download holds at most {MAX_TERMS} terms"),
                        ));
                    }
                    writer.write(term?.value)?;
                }
            }
            "toml" => file = self.definition.to_string().into_bytes(),
            _ => Picture::of_walk(self.setup.clone()).write(
                Format::Svg,
                &self.style()?,
                &mut file,
            )?,
        }
        Ok(file)
    }
}
