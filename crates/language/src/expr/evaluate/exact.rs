//! Code for the operators that make fractions, or that fractions pass through.

use super::code::{Code, Whole, exactly, fail};
use super::whole;
use crate::{Binding, Fault, Fraction, Function, Infix, Operator};

/// Whether this operator must be computed in fractions. Any other needs integers, or asks only
/// whether its operands are 0.
pub(super) fn is_needed(operator: &Operator, operands: &[Code]) -> bool {
    let has_fraction = |operands: &[Code]| !operands.iter().all(Code::is_whole);
    match operator {
        Operator::Infix(Infix::Divide) => true,
        Operator::Infix(Infix::And | Infix::Or | Infix::Remainder) => false,
        Operator::Infix(Infix::Power) => has_fraction(&operands[..1]),
        Operator::Infix(_) | Operator::Negate => has_fraction(operands),
        Operator::Call(
            Function::Abs | Function::Floor | Function::Min | Function::Max | Function::Sign,
        ) => has_fraction(operands),
        Operator::Call(Function::If) => has_fraction(&operands[1..]),
        Operator::User(function) => function.gives_fractions(),
        _ => false,
    }
}

/// For an operator that [`is_needed`].
pub(super) fn apply(operator: &Operator, operands: Vec<Code>) -> Code {
    match *operator {
        Operator::Negate => of_one(operands, |a| Fraction::from(0).minus(a)),
        Operator::Infix(Infix::Add) => of_two(operands, Fraction::plus),
        Operator::Infix(Infix::Subtract) => of_two(operands, Fraction::minus),
        Operator::Infix(Infix::Multiply) => of_two(operands, Fraction::times),
        Operator::Infix(Infix::Divide) => of_two(operands, Fraction::over),
        Operator::Infix(Infix::Power) => of_two(operands, |a, b| a.power(b.whole()?)),
        Operator::Infix(Infix::FloorDivide) => whole_of_two(operands, Fraction::floor_over),
        Operator::Infix(operator) if operator.binding() == Binding::Comparison => {
            // Comparing two fractions is the same as comparing the sign of their difference with 0.
            whole_of_two(operands, move |a, b| operator.compute(a.cmp(&b) as i64, 0))
        }
        Operator::Call(Function::Abs) => of_one(operands, Fraction::abs),
        Operator::Call(Function::Min) => of_two(operands, |a, b| Ok(a.min(b))),
        Operator::Call(Function::Max) => of_two(operands, |a, b| Ok(a.max(b))),
        Operator::Call(Function::Floor) => {
            let [a] = exactly(operands);
            Whole::closure(move |context| Ok(a.exact(context)?.floor())).into()
        }
        Operator::Call(Function::Sign) => {
            let [a] = exactly(operands);
            Whole::closure(move |context| Ok(a.exact(context)?.numerator().signum())).into()
        }
        Operator::Call(Function::If) => {
            let [condition, then, otherwise] = exactly(operands);
            Code::of_fractions(move |context| match condition.exact(context)?.numerator() {
                0 => otherwise.exact(context),
                _ => then.exact(context),
            })
        }
        Operator::User(ref function) => whole::user(function, operands),
        _ => unreachable!("fractions do not pass through {operator:?}"),
    }
}

fn of_one(operands: Vec<Code>, compute: fn(Fraction) -> Result<Fraction, Fault>) -> Code {
    let [a] = exactly(operands);
    Code::of_fractions(move |context| compute(a.exact(context)?).map_err(fail))
}

fn of_two(operands: Vec<Code>, compute: fn(Fraction, Fraction) -> Result<Fraction, Fault>) -> Code {
    let [a, b] = exactly(operands);
    Code::of_fractions(move |context| compute(a.exact(context)?, b.exact(context)?).map_err(fail))
}

fn whole_of_two(
    operands: Vec<Code>,
    compute: impl Fn(Fraction, Fraction) -> Result<i64, Fault> + Send + Sync + 'static,
) -> Code {
    let [a, b] = exactly(operands);
    let whole =
        Whole::closure(move |context| compute(a.exact(context)?, b.exact(context)?).map_err(fail));
    whole.into()
}
