//! Code for the operators that work on integers.

use trapped_knight_numbering::{Point, labels};

use super::code::{Code, Whole, exactly, fail};
use crate::expr::integers::{shares_digit, signed};
use crate::{Fault, Function, Infix, Operator, UserFunction, Variable, Work};

/// The base of digits, where none is given.
const DECIMAL: Whole = Whole::Constant(10);

/// Gives each listed variant a closure of its own, which need not look at the variant again.
macro_rules! closure_for {
    ($name:ident: $kind:ident in [$($variant:ident),*], |$context:ident| $body:expr) => {
        match $name {
            $($kind::$variant => Whole::closure(move |$context| {
                let $name = $kind::$variant;
                $body
            }),)*
            _ => Whole::closure(move |$context| $body),
        }
    };
}

pub(super) fn variable(variable: Variable) -> Whole {
    match variable {
        Variable::N => Whole::N,
        Variable::X => Whole::X,
        Variable::Y => Whole::Y,
        _ => closure_for!(variable: Variable in [FromN, Dx, Dy, VisitedNeighbors], |context| {
            variable.read(context.turn()?, context.target()?).map_err(fail)
        }),
    }
}

pub(super) fn apply(operator: &Operator, operands: Vec<Code>) -> Whole {
    match *operator {
        Operator::Negate => {
            let [a] = exactly(operands);
            infix(Infix::Subtract, Whole::Constant(0), a.whole)
        }
        Operator::Not => {
            let [a] = exactly(operands);
            infix(Infix::Equal, a.into_condition(), Whole::Constant(0))
        }
        Operator::Infix(Infix::And) => {
            let [a, b] = exactly(operands).map(Code::into_condition);
            Whole::closure(move |context| Ok((a.run(context)? != 0 && b.run(context)? != 0).into()))
        }
        Operator::Infix(Infix::Or) => {
            let [a, b] = exactly(operands).map(Code::into_condition);
            Whole::closure(move |context| Ok((a.run(context)? != 0 || b.run(context)? != 0).into()))
        }
        Operator::Infix(operator) => {
            let [a, b] = exactly(operands);
            infix(operator, a.whole, b.whole)
        }
        Operator::In => is_in(operands),
        Operator::Call(Function::If) => {
            let [condition, then, otherwise] = exactly(operands);
            let condition = condition.into_condition();
            Whole::closure(move |context| match condition.run(context)? {
                0 => otherwise.whole.run(context),
                _ => then.whole.run(context),
            })
        }
        Operator::Call(function) => call(function, operands),
        Operator::User(ref function) => match function.closure().cloned() {
            Some(closure) => Whole::closure(move |context| {
                Ok(closure.as_fn()(context.turn()?, context.target()?))
            }),
            None => user(function, operands).whole,
        },
    }
}

fn infix(operator: Infix, a: Whole, b: Whole) -> Whole {
    if matches!((operator, &b), (Infix::Power, Whole::Constant(2))) {
        return Whole::closure(move |context| {
            let a = a.run(context)?;
            Infix::Multiply.compute(a, a).map_err(fail)
        });
    }
    closure_for!(
        operator: Infix in [Equal, NotEqual, Less, Greater, Add, Subtract, Multiply, Remainder],
        |context| operator.compute(a.run(context)?, b.run(context)?).map_err(fail)
    )
}

fn is_in(operands: Vec<Code>) -> Whole {
    Whole::closure(move |context| {
        let item = operands[0].exact(context)?;
        let mut is_found = false;
        for member in &operands[1..] {
            is_found |= member.exact(context)? == item;
        }
        Ok(is_found.into())
    })
}

fn call(function: Function, operands: Vec<Code>) -> Whole {
    let mut operands = operands.into_iter().map(|operand| operand.whole);
    let [a, b, c] = std::array::from_fn(|_| operands.next().unwrap_or(DECIMAL));
    match function {
        Function::Digit => Whole::closure(move |context| {
            let base = a.run(context)?.max(0) as u64;
            let digit = labels::digit(context.target()?.index, base);
            digit.ok_or(Fault::BaseTooSmall).and_then(signed).map_err(fail)
        }),
        Function::VisitedAt => Whole::closure(move |context| {
            let point = Point::new(a.run(context)?, b.run(context)?);
            let is_visited = context.turn()?.neighbors.is_visited(point);
            is_visited.map(i64::from).ok_or_else(|| fail(Fault::Unbound))
        }),
        Function::SharesDigit => Whole::closure(move |context| {
            let shares = shares_digit(a.run(context)?, b.run(context)?, c.run(context)?);
            shares.map(i64::from).map_err(fail)
        }),
        _ if function.name().arguments() == (1..=1) => closure_for!(
            function: Function in [Divisors, IsPrime, Sigma, Phi, LargestPrimeFactor, Abs],
            |context| {
                let argument = a.run(context)?;
                context.note(Work::Call(function, argument));
                function.compute(argument, 0).map_err(fail)
            }
        ),
        _ => closure_for!(function: Function in [DigitSum, Min, Max, Gcd], |context| {
            function.compute(a.run(context)?, b.run(context)?).map_err(fail)
        }),
    }
}

/// A user's function takes integers, whatever it gives.
pub(super) fn user(function: &UserFunction, arguments: Vec<Code>) -> Code {
    let function = function.clone();
    Code::of_fractions(move |context| {
        if let [only] = &arguments[..] {
            return function.value(&[only.whole.run(context)?]);
        }
        let values = arguments.iter().map(|argument| argument.whole.run(context));
        function.value(&values.collect::<Result<Vec<_>, _>>()?)
    })
}
