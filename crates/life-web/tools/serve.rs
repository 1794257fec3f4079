//! Builds `life-web` for the browser, puts it beside the page in `target/site`, and serves that.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use hyper::server::conn::http1;
use hyper_util::{rt::TokioIo, service::TowerToHyperService};
use tokio::{net::TcpListener, runtime};
use tower_http::services::ServeDir;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const USAGE: &str = "usage: serve [--port NUMBER | --build-only]";

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let port = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => Some(8000),
        ["--port", number] => Some(number.parse().context(USAGE)?),
        ["--build-only"] => None,
        _ => bail!(USAGE),
    };

    install_target()?;
    let site = build_site()?;
    println!("The page is in {}", site.display());
    let Some(port) = port else { return Ok(()) };
    let runtime = runtime::Builder::new_current_thread().enable_io().build()?;
    runtime.block_on(serve(&site, port))
}

/// Serves a folder, to this computer only.
async fn serve(site: &Path, port: u16) -> Result<()> {
    let listener = TcpListener::bind(("127.0.0.1", port)).await;
    let advice = || format!("cannot serve on port {port}: choose another with `-- --port NUMBER`");
    let listener = listener.with_context(advice)?;
    println!(
        "Open http://{}/ and stop with Ctrl-C",
        listener.local_addr()?
    );
    loop {
        let (stream, _) = listener.accept().await?;
        let files = TowerToHyperService::new(ServeDir::new(site));
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), files));
    }
}

/// Has rustup add the standard library for WebAssembly, unless this Rust has it.
fn install_target() -> Result<()> {
    let folder = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .context("cannot run rustc")?;
    if Path::new(String::from_utf8(folder.stdout)?.trim()).is_dir() {
        return Ok(());
    }
    eprintln!("Running `rustup target add {TARGET}`");
    let added = Command::new("rustup")
        .args(["target", "add", TARGET])
        .status();
    ensure!(
        added.is_ok_and(|status| status.success()),
        "this Rust lacks the {TARGET} target, and rustup could not add it: \
         install it in the way that you installed Rust"
    );
    Ok(())
}

/// Returns the folder that holds the page, the WebAssembly module and its bindings.
fn build_site() -> Result<PathBuf> {
    let life_web = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let program = env::current_exe()?;
    // This program is `debug/examples/serve` in Cargo's target folder, wherever that is.
    let target = program.ancestors().nth(3).context("no target folder")?;

    let built = Command::new(env!("CARGO"))
        .current_dir(&life_web)
        .args(["build", "--locked", "--profile", "web", "--target", TARGET])
        .arg("--target-dir")
        .arg(target)
        .env("RUSTFLAGS", "-C target-feature=+simd128")
        .status()?;
    ensure!(built.success(), "life-web did not compile");

    let site = target.join("site");
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    Bindgen::new()
        .input_path(target.join(TARGET).join("web/life_web.wasm"))
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .generate(&site)?;
    for file in fs::read_dir(life_web.join("page"))? {
        let file = file?;
        fs::copy(file.path(), site.join(file.file_name()))?;
    }
    Ok(site)
}
