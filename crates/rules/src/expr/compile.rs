//! Evaluation. An expression is turned once into nested closures, each of which knows its operator,
//! so that nothing is looked up again for each target.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use trapped_knight_numbering::{Square, arithmetic, labels};

use super::operator::{shares_digit, signed};
use super::{Binary, EvalError, Expr, Fault, Function, Node, Operator, Variable, fold};
use crate::Turn;
use crate::keys::winner_by;

type Value = Result<i64, EvalError>;

pub(super) struct Context<'a> {
    of_move: Option<(&'a Turn<'a>, &'a Square)>,
    parameters: &'a [i64],
}

pub(super) trait Closure:
    Fn(&Context) -> Value + Send + Sync + UnwindSafe + RefUnwindSafe
{
    /// Each closure gets its own copy of this loop, so a turn costs one call and not one a target.
    fn winner(&self, expr: &Expr, turn: &Turn, targets: &[Square]) -> Result<usize, EvalError> {
        winner_by(targets, |target| {
            let context = Context { of_move: Some((turn, target)), parameters: &[] };
            self(&context).map_err(|error| error.placed(expr, Some(*target)))
        })
    }
}

impl<F: Fn(&Context) -> Value + Send + Sync + UnwindSafe + RefUnwindSafe> Closure for F {}

/// The commonest leaves save a call.
pub(super) enum Code {
    Constant(i64),
    N,
    X,
    Y,
    Closure(Box<dyn Closure>),
}

impl Code {
    #[inline(always)]
    fn run(&self, context: &Context) -> Value {
        match (self, context.of_move) {
            (Self::Closure(closure), _) => closure(context),
            (&Self::Constant(value), _) => Ok(value),
            (Self::N, Some((_, target))) => Ok(target.number.0),
            (Self::X, Some((_, target))) => Ok(target.point.x),
            (Self::Y, Some((_, target))) => Ok(target.point.y),
            (_, None) => Err(fail(Fault::Unbound)),
        }
    }
}

impl Expr {
    /// The value for the move to `target` in this turn.
    #[inline]
    pub fn eval(&self, turn: &Turn, target: &Square) -> Result<i64, EvalError> {
        self.evaluator()(turn, target)
    }

    /// [`eval`](Self::eval), with the code looked up once.
    #[inline(always)]
    pub(crate) fn evaluator(&self) -> impl Fn(&Turn, &Square) -> Value {
        let code = self.code();
        move |turn, target| {
            let context = Context { of_move: Some((turn, target)), parameters: &[] };
            code.run(&context).map_err(|error| error.placed(self, Some(*target)))
        }
    }

    /// The position of the target that wins if this is the only key.
    #[inline(always)]
    pub(crate) fn winner(&self, turn: &Turn, targets: &[Square]) -> Result<usize, EvalError> {
        match self.code() {
            Code::Closure(closure) => (**closure).winner(self, turn, targets),
            _ => winner_by(targets, |target| self.eval(turn, target)),
        }
    }

    /// The value of an expression that uses only constants and these parameters.
    #[inline]
    pub fn value(&self, parameters: &[i64]) -> Result<i64, EvalError> {
        let context = Context { of_move: None, parameters };
        self.code().run(&context).map_err(|error| error.placed(self, None))
    }

    #[inline]
    fn code(&self) -> &Code {
        self.code.get_or_init(|| match self.is_too_deep() {
            true => Arc::new(closure(|_| Err(fail(Fault::TooDeep)))),
            false => Arc::new(fold(&self.nodes, compile)),
        })
    }
}

#[cold]
fn fail(fault: Fault) -> EvalError {
    EvalError::unplaced(fault, None)
}

fn closure(
    run: impl Fn(&Context) -> Value + Send + Sync + UnwindSafe + RefUnwindSafe + 'static,
) -> Code {
    Code::Closure(Box::new(run))
}

/// Gives each listed variant a closure of its own, in which `$known` is a constant.
macro_rules! specialized {
    ($value:expr, $kind:ident: $($variant:ident)*, |$known:ident, $context:ident| $body:expr) => {
        match $value {
            $($kind::$variant => closure(#[inline(always)] move |$context| {
                let $known = $kind::$variant;
                $body
            }),)*
            $known => closure(move |$context| $body),
        }
    };
}

fn compile(node: &Node, operands: Vec<Code>) -> Code {
    match *node {
        Node::Constant(value) => Code::Constant(value),
        Node::Variable(Variable::N) => Code::N,
        Node::Variable(Variable::X) => Code::X,
        Node::Variable(Variable::Y) => Code::Y,
        Node::Variable(variable) => specialized!(
            variable,
            Variable: FromN Dx Dy PrevDx PrevDy VisitedNeighbors,
            |variable, context| {
                let of_move = context.of_move.ok_or(Fault::Unbound);
                of_move.and_then(|(turn, target)| variable.read(turn, target)).map_err(fail)
            }
        ),
        Node::Parameter(slot, _) => closure(move |context| {
            context.parameters.get(slot).copied().ok_or_else(|| fail(Fault::Unbound))
        }),
        Node::Measure(_) => closure(|_| Err(fail(Fault::Unbound))),
        Node::Apply(ref operator, _) => apply(operator.clone(), operands),
    }
}

fn apply(operator: Operator, operands: Vec<Code>) -> Code {
    let mut operands = operands.into_iter();
    // The only operand that may be missing is a base.
    let mut next = || operands.next().unwrap_or(Code::Constant(10));
    match operator {
        Operator::Negate => binary(Binary::Subtract, Code::Constant(0), next()),
        Operator::Not => binary(Binary::Equal, next(), Code::Constant(0)),
        Operator::Binary(operator) => binary(operator, next(), next()),
        Operator::Call(function) => call(function, next(), next()),
        Operator::If => {
            let (condition, then, otherwise) = (next(), next(), next());
            closure(move |c| if condition.run(c)? != 0 { then.run(c) } else { otherwise.run(c) })
        }
        Operator::SharesDigit => {
            let (a, b, base) = (next(), next(), next());
            closure(move |c| shares_digit(a.run(c)?, b.run(c)?, base.run(c)?).map_err(fail))
        }
        Operator::In => {
            let (item, members): (_, Vec<Code>) = (next(), operands.collect());
            closure(move |c| {
                let item = item.run(c)?;
                members
                    .iter()
                    .try_fold(0, |found, code| Ok(found | i64::from(code.run(c)? == item)))
            })
        }
        Operator::User(function) => {
            let arguments: Vec<Code> = operands.collect();
            closure(move |c| match &arguments[..] {
                [only] => function.value(&[only.run(c)?]),
                _ => function.value(
                    &arguments.iter().map(|code| code.run(c)).collect::<Result<Vec<_>, _>>()?,
                ),
            })
        }
    }
}

fn binary(operator: Binary, left: Code, right: Code) -> Code {
    match (operator, &right) {
        (Binary::And, _) => closure(move |c| Ok((left.run(c)? != 0 && right.run(c)? != 0).into())),
        (Binary::Or, _) => closure(move |c| Ok((left.run(c)? != 0 || right.run(c)? != 0).into())),
        (Binary::Power, Code::Constant(2)) => {
            closure(move |c| Binary::Power.compute(left.run(c)?, 2).map_err(fail))
        }
        _ => specialized!(
            operator,
            Binary: Equal NotEqual Less AtMost Greater AtLeast Add Subtract Multiply Divide Remainder Min Max,
            |operator, c| operator.compute(left.run(c)?, right.run(c)?).map_err(fail)
        ),
    }
}

fn call(function: Function, argument: Code, base: Code) -> Code {
    match function {
        Function::Digit => closure(move |c| {
            let base = argument.run(c)?.max(0) as u64;
            let (_, target) = c.of_move.ok_or_else(|| fail(Fault::Unbound))?;
            labels::digit(target.index, base)
                .ok_or(Fault::BaseTooSmall)
                .and_then(signed)
                .map_err(fail)
        }),
        Function::DigitSum if matches!(base, Code::Constant(10)) => {
            closure(move |c| Ok(arithmetic::digit_sum(argument.run(c)?)))
        }
        _ if function.takes_a_base() => {
            closure(move |c| function.compute(argument.run(c)?, base.run(c)?).map_err(fail))
        }
        // Most often it is a function of the number.
        _ if matches!(argument, Code::N) => specialized!(
            function,
            Function: IsPrime Divisors DistinctPrimes PrimeFactors LeastPrimeFactor LargestPrimeFactor Phi Sigma,
            |function, c| function.compute(Code::N.run(c)?, 10).map_err(fail)
        ),
        _ => specialized!(
            function,
            Function: Abs IsPrime,
            |function, c| function.compute(argument.run(c)?, 10).map_err(fail)
        ),
    }
}
