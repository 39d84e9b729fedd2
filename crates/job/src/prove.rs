//! Proofs about a walk, and the checking of their certificates.

use std::fmt;
use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytes;
use serde::Serialize;
use trapped_knight_proof::{Certificate, Claim, NoProof, prove_endless, prove_ends};
use trapped_knight_walker::Setup;

use crate::{Answer, Input, Job, JobError};

/// Far more than the longest list of ends that a proof could have.
const MAX_CERTIFICATE_BYTES: u64 = 100_000_000;

/// What was proved, or why nothing was.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// Whether a checked argument covers the claim.
    pub proved: bool,
    /// The claim, or the reason.
    #[serde(flatten)]
    pub details: Proved,
    /// The text of the certificate, if there is one.
    #[serde(skip)]
    pub certificate: Option<String>,
    #[serde(skip)]
    sentence: String,
}

/// The details of a [`Proof`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Proved {
    /// Every start is trapped.
    Ends {
        /// The squares on which that happens.
        ends: Vec<i64>,
        /// Every start within this radius was walked.
        radius: u64,
        /// The last start that gives a new end.
        last_new_start: i64,
    },
    /// The walk is never trapped.
    Endless {
        /// The steps in which its moves repeat, if they do.
        period: Option<u64>,
        /// How far each repetition takes it in x.
        dx: Option<i64>,
        /// How far each repetition takes it in y.
        dy: Option<i64>,
        /// The step from which the argument holds.
        after: u64,
    },
    /// Nothing.
    Nothing {
        /// Why not.
        reason: String,
    },
}

impl Job {
    /// Tries to prove that the walk is trapped from every start, and lists where.
    pub fn prove_ends(&self) -> Result<Answer<Proof>, JobError> {
        let of_every_start = self.sequence.sweep().and_then(|sweep| sweep.walk_of_every_start());
        Proof::found(prove_ends(of_every_start.as_ref().map_or_else(|| self.setup(), Ok)?))
    }

    /// Tries to prove that the walk is never trapped.
    pub fn prove_endless(&self) -> Result<Answer<Proof>, JobError> {
        Proof::found(prove_endless(self.setup()?))
    }
}

/// Checks a certificate with the plain checker.
pub fn check_certificate(input: Input) -> Result<Answer<Proof>, JobError> {
    let unreadable = |cause: &dyn fmt::Display| {
        JobError::File(format!("the certificate {}", input.name), cause.to_string().into())
    };
    let bytes = input.bytes.take(MAX_CERTIFICATE_BYTES + 1);
    let text =
        io::read_to_string(DecodeReaderBytes::new(bytes)).map_err(|error| unreadable(&error))?;
    if text.len() as u64 > MAX_CERTIFICATE_BYTES {
        return Err(unreadable(&"it is larger than 100 MB"));
    }
    let certificate: Certificate = text.parse().map_err(|error| unreadable(&error))?;
    Ok(Answer::new(match certificate.check() {
        Ok(()) => Proof::of(&certificate),
        Err(refusal) => Proof::lacking(format!("the certificate does not hold: {refusal}")),
    }))
}

impl Proof {
    fn found(found: Result<Certificate, NoProof>) -> Result<Answer<Self>, JobError> {
        match found {
            Ok(certificate) => Ok(Answer::new(Self::of(&certificate))),
            Err(NoProof::Walk(error)) => Err(error.into()),
            Err(reason) => Ok(Answer::new(Self::lacking(format!("no proof: {reason}")))),
        }
    }

    fn lacking(reason: String) -> Self {
        Self {
            proved: false,
            sentence: reason.clone(),
            details: Proved::Nothing { reason },
            certificate: None,
        }
    }

    fn of(certificate: &Certificate) -> Self {
        let details = match &certificate.claim {
            Claim::Ends(ends) => Proved::Ends {
                ends: ends.squares.iter().map(|square| square.0).collect(),
                radius: ends.radius,
                last_new_start: ends.last_new_start.0,
            },
            Claim::Endless(endless) => Proved::Endless {
                period: endless.repeat.map(|repeat| repeat.period),
                dx: endless.repeat.map(|repeat| repeat.shift.dx),
                dy: endless.repeat.map(|repeat| repeat.shift.dy),
                after: endless.after,
            },
            other => unreachable!("there are no other claims, such as {other}"),
        };
        let setup = Setup::new(certificate.rule.clone()).on(certificate.numbering);
        let sentence = format!("proved for {setup}: {}", certificate.claim);
        Self { proved: true, details, certificate: Some(certificate.to_string()), sentence }
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}
