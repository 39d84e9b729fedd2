//! Puts a program together.

use trapped_knight_rules::{Expr, Variable};
use trapped_knight_walker::{Point, Setup};

use crate::Language::{self, Pari, Python};
use crate::boards::Formula;
use crate::helpers::{GLOBALS, HELPERS, Helper, IMPORTS, LOCALS, SLOTS, TIED};
use crate::text::{Both, both, mentions};

/// The step's number while a target is judged, and once the piece stands on it.
const NEXT_STEP: Both = both("len(path)", "#path");
const LATEST_STEP: Both = both("len(path) - 1", "#path - 1");

const TARGETS: Both = both(
    "squares = [(path[-1][0] + dx, path[-1][1] + dy) for dx, dy in moves]
return [(x, y) for x, y in squares if is_open(x, y) and is_allowed(x, y)]",
    "my(squares = [path[#path] + m | m <- moves]);
[s | s <- squares, is_open(s[1], s[2]) && is_allowed(s[1], s[2])]",
);
const FILTERING: Both = both(" and is_allowed(x, y)", " && is_allowed(s[1], s[2])");

const BY_RANK: Both = both(
    "min(targets(), key=lambda square: rank(*square))",
    "vecsort(targets(), s -> rank(s[1], s[2]))[1]",
);
const BY_SLOTS: Both = both(
    "min(finalists(), key=lambda square: number(*square))",
    "vecsort(finalists(), s -> number(s[1], s[2]))[1]",
);

const MAIN: Both = both(
    "path = [(START)]
visited = set(path)
terms = terms_on(START)
while len(terms) < LIMIT and targets():
    x, y = CHOICE
    path.append((x, y))
    visited.add((x, y))
    terms += terms_on(x, y)
print(termsCUT)
",
    "{
path = List([[START]]); visited = Map(); mapput(visited, [START], 1);
terms = List(terms_on(START));
while(#terms < LIMIT && #targets(),
  my(square = CHOICE);
  listput(path, square); mapput(visited, square, 1);
  foreach(terms_on(square[1], square[2]), term, listput(terms, term)));
print(Vec(terms)CUT);
}
",
);

pub(crate) struct Writer<'a> {
    pub(crate) setup: &'a Setup,
    pub(crate) print: &'a [Expr],
    pub(crate) terms: u64,
    pub(crate) language: Language,
    pub(crate) board: Formula,
}

impl Writer<'_> {
    pub(crate) fn program(&self, start: Point) -> String {
        let main = self.main(start);
        let functions = self.functions_for(&main);
        let code = [functions.concat(), main.clone()].concat();
        let mut head = format!(
            "{} {}\n",
            self.pick(both("#", "\\\\")),
            self.setup.clone().with_max_steps(None)
        );
        if self.language == Python {
            head.extend(imports(&code));
        } else {
            // A long walk needs more than gp's first stack, which may then grow without a word.
            head += "default(debugmem, 0); default(parisizemax, \"4G\");\n";
        }
        let mut globals = self.moves();
        for global in GLOBALS.iter().filter(|global| mentions(&code, global.names[0])) {
            globals.extend([self.pick(global.statement), "\n"]);
        }
        let parts = [head, globals].into_iter().chain(functions).chain([main]);
        parts.collect::<Vec<_>>().join(self.pick(both("\n", "")))
    }

    fn pick(&self, code: Both) -> &'static str {
        self.language.pick(code)
    }

    fn has_chooser(&self) -> bool {
        self.setup.rule().chooser().is_some()
    }

    fn moves(&self) -> String {
        let written = self.setup.rule().piece().moves().iter().map(|step| match self.language {
            Python => format!("({}, {})", step.dx, step.dy),
            Pari => format!("[{}, {}]", step.dx, step.dy),
        });
        format!(
            "moves = [{}]{}\n",
            written.collect::<Vec<_>>().join(", "),
            self.pick(both("", ";"))
        )
    }

    fn main(&self, start: Point) -> String {
        // The last square may give more terms than are wanted.
        let may_overshoot = !self.terms.is_multiple_of(self.print.len() as u64) || self.terms == 0;
        let cut =
            if may_overshoot { self.pick(both("[:LIMIT]", "[1..min(#terms, LIMIT)]")) } else { "" };
        self.pick(MAIN)
            .replace("CUT", cut)
            .replace("START", &format!("{}, {}", start.x, start.y))
            .replace("LIMIT", &self.terms.to_string())
            .replace("CHOICE", self.pick(if self.has_chooser() { BY_SLOTS } else { BY_RANK }))
    }

    /// The functions that `main` needs, directly or through one another.
    fn functions_for(&self, main: &str) -> Vec<String> {
        let all = self.functions();
        let mut is_needed = vec![false; all.len()];
        let mut code = main.to_owned();
        while let Some(next) =
            (0..all.len()).find(|&at| !is_needed[at] && mentions(&code, all[at].name()))
        {
            is_needed[next] = true;
            code += &all[next].body;
            code += "\n";
        }
        let needed = all.iter().zip(is_needed).filter(|(_, is_needed)| *is_needed);
        needed
            .map(|(function, _)| self.language.function(function.signature, &function.body))
            .collect()
    }

    fn functions(&self) -> Vec<Function> {
        let first = self.setup.numbering().first().to_string();
        let of_helper = |helper: &Helper| Function {
            signature: helper.signature,
            body: self.pick(helper.body).replace("FIRST", &first),
        };
        let mut all = vec![self.number(), self.is_open()];
        all.extend(HELPERS.iter().map(of_helper).filter(|function| !function.body.is_empty()));
        all.extend(self.is_allowed());
        all.extend([
            self.targets(),
            self.rank(),
            of_helper(if self.has_chooser() { &SLOTS } else { &TIED }),
            self.terms_on(),
        ]);
        all
    }

    fn number(&self) -> Function {
        let first = self.setup.numbering().first().0;
        let plus_first = if first == 0 { String::new() } else { format!(" + {first}") };
        let value = self.language.giving(&format!("{}{plus_first}", self.pick(self.board.index)));
        let body = format!("{}\n{value}", self.pick(self.board.preparation));
        Function { signature: "number(x, y)", body: body.trim_start().to_owned() }
    }

    fn is_open(&self) -> Function {
        let mut conditions: Vec<String> =
            self.board.region.iter().map(|&text| text.to_owned()).collect();
        conditions
            .extend(self.setup.numbering().last().map(|last| format!("number(x, y) <= {last}")));
        conditions.push(
            self.pick(both("(x, y) not in visited", "!mapisdefined(visited, [x, y])")).to_owned(),
        );
        let body = self.language.giving(&conditions.join(self.pick(both(" and ", " && "))));
        Function { signature: "is_open(x, y)", body }
    }

    fn is_allowed(&self) -> Option<Function> {
        let condition = self.language.code(self.setup.rule().filter()?);
        Some(self.of_a_square("is_allowed(x, y)", condition.text(), NEXT_STEP))
    }

    fn targets(&self) -> Function {
        let mut body = self.pick(TARGETS).to_owned();
        if self.setup.rule().filter().is_none() {
            body = body.replace(self.pick(FILTERING), "");
        }
        Function { signature: "targets()", body }
    }

    fn rank(&self) -> Function {
        let mut keys = self
            .setup
            .rule()
            .keys()
            .map_or(vec![Variable::VisitedNeighbors.into()], <[Expr]>::to_vec);
        keys.push(Variable::N.into());
        let keys: Vec<String> =
            keys.iter().map(|key| self.language.code(key).text().to_owned()).collect();
        self.of_a_square("rank(x, y)", &format!("[{}]", keys.join(", ")), NEXT_STEP)
    }

    fn terms_on(&self) -> Function {
        let term = |expr| self.language.integer(self.language.code(expr)).text().to_owned();
        let terms: Vec<String> = self.print.iter().map(term).collect();
        self.of_a_square("terms_on(x, y)", &format!("[{}]", terms.join(", ")), LATEST_STEP)
    }

    /// A function that sets the variables which its value needs, and gives that value.
    fn of_a_square(&self, signature: &'static str, value: &str, step: Both) -> Function {
        let mut body = self.language.giving(value);
        for local in LOCALS.iter().rev() {
            if local.names.iter().any(|name| mentions(&body, name)) {
                body = format!(
                    "{}\n{body}",
                    self.pick(local.statement).replace("STEP", self.pick(step))
                );
            }
        }
        Function { signature, body }
    }
}

struct Function {
    signature: &'static str,
    body: String,
}

impl Function {
    fn name(&self) -> &str {
        self.signature.split('(').next().unwrap_or_default()
    }
}

fn imports(code: &str) -> impl Iterator<Item = String> {
    IMPORTS.iter().filter_map(|(module, names)| {
        let used: Vec<&str> = names.iter().copied().filter(|name| mentions(code, name)).collect();
        (!used.is_empty()).then(|| format!("from {module} import {}\n", used.join(", ")))
    })
}
