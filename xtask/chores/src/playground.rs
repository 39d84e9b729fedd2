//! `cargo xtask playground`: a folder of static files that any web host can serve.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use xtask::Workspace;

const SITE: &str = "target/playground";
const BUILD: &str = "target/wasm";
const TARGET: &str = "wasm32-unknown-unknown";
/// The site keeps these folders' places under `crates/`, so that their imports hold in both.
const EXPLORER: &str = "render/explorer";
const WEB: &str = "playground/web";
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; \
    connect-src 'self'; style-src 'unsafe-inline'; img-src data:";

/// Builds the engine, and writes the site.
pub(crate) fn run(workspace: &Workspace) -> Result<()> {
    let cargo = |task: &str| {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(workspace.path("crates/playground"));
        cargo.args([task, "--locked", "--target-dir"]).arg(workspace.path(BUILD));
        cargo
    };
    let status = cargo("build").args(["--release", "--target", TARGET]).status();
    ensure!(
        status.context("cannot run cargo")?.success(),
        "the engine did not build; if its target is missing, run `rustup target add {TARGET}`"
    );
    let engine = workspace.path(format!("{BUILD}/{TARGET}/release/engine.wasm"));
    let folder = workspace.path(format!("{SITE}/{WEB}"));
    let status =
        cargo("run").args(["--package", "bindgen", "--"]).args([engine, folder]).status()?;
    ensure!(status.success(), "the engine's loader was not written");
    for folder in [EXPLORER, WEB] {
        for name in workspace.names(&format!("crates/{folder}"), ".js")? {
            let script = workspace.read(&format!("crates/{folder}/{name}.js"))?;
            workspace.write(&format!("{SITE}/{folder}/{name}.js"), script)?;
        }
    }
    workspace.write(&format!("{SITE}/index.html"), page(workspace)?)?;
    println!("The playground is in {SITE}/. To try it: python3 -m http.server --directory {SITE}");
    Ok(())
}

/// The explorer's page, with the form in it and no walk yet.
fn page(workspace: &Workspace) -> Result<String> {
    let read = |folder: &str, name: &str| workspace.read(&format!("crates/{folder}/{name}"));
    let parts = [
        ("§title§", "Trapped knight playground".to_owned()),
        ("§policy§", POLICY.to_owned()),
        ("§editor§", read(WEB, "editor.html")?),
        ("§style§", read(EXPLORER, "page.css")? + &read(WEB, "editor.css")?),
        ("§data§", String::new()),
        (">§script§", format!(" src=\"{WEB}/editor.js\">")),
    ];
    Ok(parts
        .iter()
        .fold(read(EXPLORER, "page.html")?, |page, (place, part)| page.replace(place, part)))
}
