use std::error::Error;
use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use super::{EvalError, Expr, Fault, Node, Operator};
use crate::{Fraction, Square, Turn};

type Failure = Box<dyn Error + Send + Sync>;
type OfArguments = dyn Fn(&[i64]) -> Result<Fraction, Failure> + Send + Sync;
type OfMove = dyn Fn(&Turn, &Square) -> i64 + Send + Sync;

/// A key or a filter that is a closure. It is cheap to clone.
#[derive(Clone)]
pub struct Closure(Arc<OfMove>);

impl Closure {
    /// The function, which is given the turn and a target.
    #[inline]
    pub fn as_fn(&self) -> &dyn Fn(&Turn, &Square) -> i64 {
        &*self.0
    }
}

impl fmt::Debug for Closure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("Closure")
    }
}

enum Compute {
    OfArguments(Box<OfArguments>),
    OfMove(Closure),
}

/// A function of your own, for use in expressions. It is cheap to clone.
///
/// ```
/// # #[cfg(feature = "parse")] {
/// use trapped_knight_language::{Scope, UserFunction};
///
/// let ones = UserFunction::new("ones", "binary weight, 1", |arguments| match arguments {
///     [n] => Ok(n.count_ones().into()),
///     _ => Err("`ones` takes one argument".into()),
/// });
/// let scope = Scope::default().with_function(ones);
/// assert_eq!(scope.expr("ones(255) + 1")?.value(&[])?, 9);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct UserFunction(Arc<Parts>);

struct Parts {
    name: String,
    identity: String,
    compute: Compute,
    gives_fractions: bool,
}

impl UserFunction {
    /// A function whose value depends on its arguments alone.
    ///
    /// Checkpoints and journals know it by its `name` and its `identity`. That is any text that
    /// changes whenever a value does, such as a description with a version, or a digest.
    pub fn new(
        name: impl Into<String>,
        identity: impl Into<String>,
        compute: impl Fn(&[i64]) -> Result<i64, Failure> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(Parts {
            name: name.into(),
            identity: identity.into(),
            compute: Compute::OfArguments(Box::new(move |arguments| {
                compute(arguments).map(Fraction::from)
            })),
            gives_fractions: false,
        }))
    }

    /// The same, for a function whose value may be a fraction.
    pub fn exact(
        name: impl Into<String>,
        identity: impl Into<String>,
        compute: impl Fn(&[i64]) -> Result<Fraction, Failure> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(Parts {
            name: name.into(),
            identity: identity.into(),
            compute: Compute::OfArguments(Box::new(compute)),
            gives_fractions: true,
        }))
    }

    /// A key or a filter that is a closure. Nothing tells two closures apart, so each gets a random
    /// identity, and what was stored under one never resumes under another.
    pub fn of_move(
        name: String,
        compute: impl Fn(&Turn, &Square) -> i64 + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(Parts {
            name,
            identity: format!("closure {:016x}", RandomState::new().hash_one(())),
            compute: Compute::OfMove(Closure(Arc::new(compute))),
            gives_fractions: false,
        }))
    }

    /// Whether it is a closure given to `Rule::prefer_by_key` or
    /// `Rule::only_if`.
    pub fn is_a_closure(&self) -> bool {
        self.closure().is_some()
    }

    pub(super) fn closure(&self) -> Option<&Closure> {
        if let Compute::OfMove(closure) = &self.0.compute { Some(closure) } else { None }
    }

    pub(super) fn gives_fractions(&self) -> bool {
        self.0.gives_fractions
    }

    /// Its name in expressions.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// What tells it from other functions of that name.
    pub fn identity(&self) -> &str {
        &self.0.identity
    }

    /// The expression that calls it.
    pub fn call(&self, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        Expr::apply(Operator::User(self.clone()), arguments)
    }

    /// The functions that some expressions call, each once, in the order of their first calls.
    pub fn used_by<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> Vec<Self> {
        let mut used = Vec::new();
        for node in exprs.into_iter().flat_map(Expr::nodes) {
            if let Node::Apply(Operator::User(function), _) = node
                && !used.contains(function)
            {
                used.push(function.clone());
            }
        }
        used
    }

    pub(super) fn value(&self, arguments: &[i64]) -> Result<Fraction, EvalError> {
        let failed = |cause| EvalError::unplaced(Fault::Function, Some(Arc::from(cause)));
        match &self.0.compute {
            Compute::OfArguments(compute) => compute(arguments).map_err(failed),
            Compute::OfMove(_) => Err(EvalError::unplaced(Fault::Unbound, None)),
        }
    }
}

impl PartialEq for UserFunction {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name() && self.identity() == other.identity()
    }
}

impl Eq for UserFunction {}

/// Its name, and its identity in quotes.
impl fmt::Display for UserFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} \"{}\"", self.name(), self.identity())
    }
}

impl fmt::Debug for UserFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "UserFunction({self})")
    }
}
