//! A fourth front on the library, in a page: it asks one question and prints the answer as JSON.
//!
//! ```sh
//! cargo run --example ask -- facts piece=camel 'prefer=x^2+y^2'
//! ```

use serde_json::{Value, json};
use trapped_knight::job::{Answer, Diagnose, Job, JobError, Request};

fn main() {
    let mut arguments = std::env::args().skip(1);
    let question = arguments.next().unwrap_or_default();
    let reply = match ask(&question, request(arguments.collect())) {
        Ok(Answer { value, cautions, notes, .. }) => {
            json!({ "value": value, "cautions": cautions, "notes": notes })
        }
        Err(error) => json!({ "error": error.mistake().message }),
    };
    println!("{reply}");
}

/// Each argument is `option=value`, or else an A-number or a rule file.
fn request(arguments: Vec<String>) -> Request {
    let mut request = match arguments.iter().find(|argument| !argument.contains('=')) {
        Some(name) => Request::named(name),
        None => Request::default(),
    };
    for (option, value) in arguments.iter().filter_map(|argument| argument.split_once('=')) {
        request = request.with(option, value);
    }
    request
}

fn ask(question: &str, request: Request) -> Result<Answer<Value>, JobError> {
    let job = Job::new(request)?;
    Ok(match question {
        "walk" => job.walk()?.map(|value| json!(value)),
        "facts" => job.facts()?.map(|value| json!(value)),
        "explain" => job.explain()?.map(|value| json!(value)),
        "diff" => job.diff()?.map(|value| json!(value)),
        "board" => job.board()?.map(|value| json!(value)),
        "identify" => job.identify_rule()?.map(|value| json!(value)),
        _ => {
            let advice = "ask for walk, facts, explain, diff, board or identify";
            return Err(JobError::Unsuitable(advice.to_owned()));
        }
    })
}
