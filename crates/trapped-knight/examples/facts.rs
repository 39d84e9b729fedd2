//! Prints an entry's facts and writes its picture. It is the program in this crate's README.

use trapped_knight::job::{Job, PictureFormat, Request};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let job = Job::new(Request::named("A335844").with("size", 800))?;
    println!("{}", job.facts()?);
    std::fs::write("A335844.png", job.picture(PictureFormat::Png)?.value)?;
    Ok(())
}
