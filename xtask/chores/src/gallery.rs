//! The pictures in `docs/gallery/`, drawn by the very commands that their page shows.

use std::process::Command;

use anyhow::{Result, ensure};

use xtask::Workspace;

/// The file, what it shows, and the arguments of `trapped-knight draw`.
const PICTURES: [(&str, &str, &[&str]); 17] = [
    ("a335844.svg", "The fewest divisors", &["A335844"]),
    ("a330189.svg", "The fewest visited neighbors, as published", &["A330189"]),
    ("a328794.svg", "The least binary digit", &["A328794"]),
    (
        "a330189-versus.svg",
        "A330189 as published against as worded",
        &["A330189", "--versus", "as-worded"],
    ),
    ("a316667.svg", "The classic knight", &["A316667"]),
    (
        "centre.svg",
        "Its first steps, with the primes marked",
        &["A316667", "--crop", "6", "--steps", "1..60", "--mark", "is_prime(n)", "--size", "900"],
    ),
    ("a327131.svg", "Hexagonal cells", &["A327131", "--theme", "dark"]),
    ("a316588.svg", "The quadrant", &["A316588"]),
    ("a336446.png", "A queen that slides to the first prime", &["A336446", "--size", "700"]),
    (
        "a330979.svg",
        "To the nearest prime anywhere",
        &["A330979", "--max-steps", "400", "--mark", "is_prime(n)"],
    ),
    ("a394363.svg", "A knight that never crosses its path", &["A394363", "--size", "900"]),
    ("walkers.png", "Four knights that take turns", &["--walkers", "4", "--size", "600"]),
    ("a329519.png", "3.9 million steps", &["A329519", "--theme", "dark"]),
    (
        "starts.png",
        "Every start, by the square that it ends on",
        &["--start", "k", "--over", "k=1..287^2", "--report", "last"],
    ),
    (
        "lengths.png",
        "Every start, by the length of its walk",
        &["--start", "k", "--over", "k=1..191^2", "--theme", "dark"],
    ),
    (
        "leapers.png",
        "Every leaper up to (60,59), by the length of its walk",
        &["--piece", "(m,j)", "--over", "m=2..60", "--over", "j=1..m-1", "--size", "800"],
    ),
    ("a335844.gif", "The fewest divisors, as the walk grows", &["A335844", "--size", "700"]),
];

/// Redraws every picture, and rewrites `docs/gallery.md`.
pub(crate) fn run(workspace: &Workspace) -> Result<()> {
    std::fs::create_dir_all(workspace.path("docs/gallery"))?;
    let mut page = "# Gallery\n\n<!-- Made by `cargo xtask gallery`. -->\n".to_owned();
    for (file, caption, arguments) in PICTURES {
        let status = Command::new("cargo")
            .args([
                "run",
                "--quiet",
                "--release",
                "--package",
                "trapped-knight",
                "--",
                "draw",
                "-o",
                file,
            ])
            .args(arguments)
            .current_dir(workspace.path("docs/gallery"))
            .status()?;
        ensure!(status.success(), "cannot draw {file}");
        let quoted = |argument: &&str| {
            if argument.contains(['(', '^']) {
                format!("'{argument}'")
            } else {
                argument.to_string()
            }
        };
        let arguments = arguments.iter().map(quoted).collect::<Vec<_>>().join(" ");
        page += &format!(
            "\n## {caption}\n\n```sh\ntrapped-knight draw {arguments} -o {file}\n```\n\n![{caption}](gallery/{file})\n"
        );
    }
    workspace.write("docs/gallery.md", page)
}
