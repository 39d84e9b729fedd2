//! Evaluation. An expression is turned once into nested closures, so that nothing is looked up
//! again for each target. Only the parts that may give a fraction are computed in fractions.

mod code;
mod exact;
mod whole;

use std::sync::Arc;

pub(super) use code::Code;
use code::{Context, Whole, fail};
use trapped_knight_numbering::Square;

use super::{EvalError, Expr, Fault, Node};
use crate::{Fraction, Turn, Variable};

impl Expr {
    /// The value for the move to `target` in this turn. It is an error if it is not whole.
    #[inline]
    pub fn eval(&self, turn: &Turn, target: &Square) -> Result<i64, EvalError> {
        let value = self.code().whole.run(&Context::of_move(turn, target));
        value.map_err(|error| error.placed(self, Some(*target)))
    }

    /// [`eval`](Self::eval) for many targets of one turn, with `None` in place of an error.
    #[inline]
    pub fn evaluator<'a>(&'a self, turn: &'a Turn) -> impl Fn(&Square) -> Option<i64> + 'a {
        let code = &self.code().whole;
        move |target| code.run(&Context::of_move(turn, target)).ok()
    }

    /// The same, where the value may be a fraction.
    #[inline]
    pub fn eval_exact(&self, turn: &Turn, target: &Square) -> Result<Fraction, EvalError> {
        let value = self.code().exact(&Context::of_move(turn, target));
        value.map_err(|error| error.placed(self, Some(*target)))
    }

    /// Whether the value for the move to `target` is not 0.
    #[inline(always)]
    pub fn holds(&self, turn: &Turn, target: &Square) -> Result<bool, EvalError> {
        // Evaluating needs the square in memory. Copying it here spares that work for the many
        // targets that are refused before their filter is asked.
        let target = *target;
        Ok(self.eval_exact(turn, &target)? != 0)
    }

    /// The value of an expression that uses only constants and these parameters. It is an error if
    /// it is not whole.
    #[inline]
    pub fn value(&self, parameters: &[i64]) -> Result<i64, EvalError> {
        let value = self.code().whole.run(&Context::of_parameters(parameters));
        value.map_err(|error| error.placed(self, None))
    }

    /// Whether such an expression is not 0.
    pub fn holds_for(&self, parameters: &[i64]) -> Result<bool, EvalError> {
        match self.code().exact(&Context::of_parameters(parameters)) {
            Ok(value) => Ok(value != 0),
            Err(error) => Err(error.placed(self, None)),
        }
    }

    /// Whether its form alone shows that its value is an integer.
    #[inline]
    pub fn is_whole(&self) -> bool {
        self.code().is_whole()
    }

    #[inline]
    fn code(&self) -> &Code {
        self.code.get_or_init(|| match self.is_too_deep() {
            true => Arc::new(failing(Fault::TooDeep)),
            false => Arc::new(self.fold(compile)),
        })
    }
}

fn failing(fault: Fault) -> Code {
    Whole::closure(move |_| Err(fail(fault))).into()
}

fn compile(node: &Node, operands: Vec<Code>) -> Code {
    match *node {
        Node::Constant(value) => Whole::Constant(value).into(),
        Node::Decimal(value) => Code::of_fractions(move |_| Ok(value)),
        Node::Variable(Variable::BestKey) => Code::of_fractions(|context| {
            let choice = context.turn()?.choice.ok_or_else(|| fail(Fault::Unbound))?;
            Ok(choice.best_key)
        }),
        Node::Variable(variable) => whole::variable(variable).into(),
        Node::Parameter(slot, _) => Whole::closure(move |context| context.parameter(slot)).into(),
        Node::Measure(_) => failing(Fault::Unbound),
        Node::Apply(ref operator, count) if !operator.takes(count) => failing(Fault::Arguments),
        Node::Apply(ref operator, _) if exact::is_needed(operator, &operands) => {
            exact::apply(operator, operands)
        }
        Node::Apply(ref operator, _) => whole::apply(operator, operands).into(),
    }
}

impl super::Operator {
    fn takes(&self, count: usize) -> bool {
        match self {
            Self::Call(function) => function.name().arguments().contains(&count),
            _ => true,
        }
    }
}
