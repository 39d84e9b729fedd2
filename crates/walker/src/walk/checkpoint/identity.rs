//! How a checkpoint knows its walk. Stored files depend on everything here, so nothing may change
//! without a new version. That leaves the `Display` of rules and setups free to improve.

use trapped_knight_language::{Node, Operator};
use trapped_knight_numbering::Layout;
use trapped_knight_rules::{Slide, UserFunction};

use crate::{Expr, Number, Offset, Piece, Setup, Until, WhenStuck};

/// One thing that determines a walk.
pub(super) struct Field<'a> {
    pub(super) name: &'static str,
    pub(super) value: Value<'a>,
}

pub(super) enum Value<'a> {
    Text(String),
    Piece(&'a Piece),
    Exprs(&'a [Expr]),
    Board(Layout),
}

/// The fields that are not at their defaults, in the order that versions 1 and 2 wrote them.
pub(super) fn fields(setup: &Setup) -> Vec<Field<'_>> {
    let rule = setup.rule();
    let first = setup.numbering.first();
    let has_rivals = setup.walkers > 1;
    let mut fields = Vec::new();
    let mut add = |name, value| fields.extend(Option::map(value, |value| Field { name, value }));
    let text = |value: &dyn ToString| Value::Text(value.to_string());

    add("piece", Some(Value::Piece(rule.piece())));
    add("slide", (rule.slide() != Slide::Over).then(|| text(&rule.slide().name())));
    add("reach", rule.reach().map(|reach| text(&reach)));
    add("prefer", rule.keys().filter(|keys| !keys.is_empty()).map(Value::Exprs));
    add("chooser", rule.chooser().map(|chooser| text(&chooser.name())));
    add("only", rule.filter().map(std::slice::from_ref).map(Value::Exprs));
    for function in UserFunction::used_by(rule.expressions()) {
        add("function", Some(text(&format!("{} \"{}\"", function.name(), function.identity()))));
    }
    add("board", Some(Value::Board(setup.numbering.layout())));
    add("first-number", (first != Number(1)).then(|| text(&first.0)));
    add("last-number", setup.numbering.last().map(|last| text(&last.0)));
    add("start", setup.start.filter(|&start| start != first).map(|start| text(&start.0)));
    add("when-stuck", (setup.when_stuck == WhenStuck::Backtrack).then(|| text(&"backtrack")));
    add("visits", (setup.visits > 1).then(|| text(&setup.visits)));
    add("walkers", has_rivals.then(|| text(&setup.walkers)));
    add("walker", setup.reported.filter(|_| has_rivals).map(|walker| text(&walker)));
    add("until", (has_rivals && setup.until == Until::FirstStuck).then(|| text(&"first-stuck")));
    fields
}

/// A line for each field. A piece is its offsets, and an expression is its nodes in postfix order.
pub(super) fn of(setup: &Setup, leaves_out_the_reach: bool) -> String {
    let mut identity = String::new();
    for Field { name, value } in fields(setup) {
        let value = match value {
            _ if name == "reach" && leaves_out_the_reach => continue,
            Value::Text(text) => text,
            Value::Piece(piece) => of_piece(piece),
            Value::Exprs(exprs) => exprs.iter().flat_map(Expr::nodes).map(of_node).collect(),
            Value::Board(board) => board.identity(),
        };
        identity += &format!("{name} {value}\n");
    }
    identity
}

pub(super) fn of_piece(piece: &Piece) -> String {
    let list = |offsets: &[Offset]| -> String {
        offsets.iter().map(|Offset { dx, dy }| format!(" {dx},{dy}")).collect()
    };
    let anywhere = u8::from(piece.goes_anywhere());
    format!("leaps{} lines{} anywhere {anywhere}", list(piece.moves()), list(piece.lines()))
}

fn of_node(node: &Node) -> String {
    match node {
        Node::Constant(value) => format!("{value} "),
        Node::Decimal(value) => format!("{}/{} ", value.numerator(), value.denominator()),
        Node::Variable(variable) => format!("{} ", variable.word()),
        Node::Parameter(slot, _) => format!("${slot} "),
        Node::Measure(measure) => format!("{} ", measure.fold.word()),
        Node::Apply(Operator::Negate, _) => "-:1 ".to_owned(),
        Node::Apply(Operator::Not, _) => "not:1 ".to_owned(),
        Node::Apply(Operator::In, count) => format!("in:{count} "),
        Node::Apply(Operator::Infix(operator), _) => format!("{}:2 ", operator.symbol()),
        Node::Apply(Operator::Call(function), count) => format!("{}:{count} ", function.word()),
        Node::Apply(Operator::User(function), count) => format!("@{}:{count} ", function.name()),
    }
}
