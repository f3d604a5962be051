//! Builds the editor's page with npm, inside `OUT_DIR`, and lists its files for embedding.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// What lies in `ui/` but is not a source of the page.
const NOT_SOURCES: [&str; 6] =
    ["node_modules", "dist", "e2e", "test-results", "playwright-report", "protocol.ts"];
/// Set, it leaves the page out.
const SKIP: &str = "ARBORY_NO_PAGE";

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed={SKIP}");
    let page = if env::var_os(SKIP).is_some() {
        Err(format!("{SKIP} was set"))
    } else if Path::new("Cargo.toml.orig").exists() && Path::new("ui/dist").exists() {
        // A packaged crate carries its page, so that installing it needs no Node.
        Ok(std::path::absolute("ui/dist")?)
    } else {
        build(&out.join("ui")).map_err(|error| {
            let reason = error.to_string();
            println!("cargo::warning=`arbory edit` will not work: {}", reason.replace('\n', " "));
            // Cargo takes a file that is not there as changed, and so tries again.
            println!("cargo::rerun-if-changed={}", out.join("try-again").display());
            reason
        })
    };
    let code = match page {
        Ok(folder) => {
            let entry = |file: PathBuf| {
                let name = file.to_string_lossy().replace('\\', "/");
                format!("({name:?}, include_bytes!({:?})),", folder.join(file))
            };
            format!("Ok(&[{}])", files(&folder, &[])?.into_iter().map(entry).collect::<String>())
        }
        Err(reason) => format!("Err({reason:?})"),
    };
    fs::write(out.join("page.rs"), code)
}

/// Builds a copy of the sources in `copy`, and gives the folder that holds the page.
fn build(copy: &Path) -> io::Result<PathBuf> {
    let ui = Path::new("ui");
    if !ui.join("package.json").exists() {
        return Err(io::Error::other("the page's sources, in `ui/`, were not found"));
    }
    let sources = files(ui, &NOT_SOURCES)?;
    // A new file matters only once another names it, so folders need no watching.
    sources.iter().for_each(|it| println!("cargo::rerun-if-changed={}", ui.join(it).display()));

    fs::create_dir_all(copy)?;
    for old in files(copy, &NOT_SOURCES)?.iter().filter(|old| !sources.contains(old)) {
        fs::remove_file(copy.join(old))?;
    }
    let (mut all, mut packages) = (DefaultHasher::new(), DefaultHasher::new());
    for source in &sources {
        let (bytes, to) = (fs::read(ui.join(source))?, copy.join(source));
        (source, &bytes).hash(&mut all);
        if source == Path::new("package-lock.json") {
            bytes.hash(&mut packages);
        }
        fs::create_dir_all(to.parent().unwrap_or(copy))?;
        fs::write(to, bytes)?;
    }
    npm(copy, &["ci", "--prefer-offline", "--no-audit", "--no-fund"], packages.finish())?;
    npm(copy, &["run", "build"], all.finish())?;
    Ok(copy.join("dist"))
}

/// Runs npm, unless this command last succeeded on inputs with the same hash.
fn npm(folder: &Path, arguments: &[&str], inputs: u64) -> io::Result<()> {
    let (stamp, inputs) = (folder.with_extension(arguments[0]), inputs.to_string());
    if fs::read_to_string(&stamp).is_ok_and(|last| last == inputs) {
        return Ok(());
    }
    fs::write(&stamp, "")?;
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    // In production npm would leave out the tools that build the page.
    let output = command.args(arguments).current_dir(folder).env_remove("NODE_ENV").output();
    let output = output.map_err(|it| io::Error::other(format!("npm could not be run ({it})")))?;
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        let errors: Vec<&str> = errors.lines().take(12).collect();
        let command = arguments.join(" ");
        return Err(io::Error::other(format!("`npm {command}` failed:\n{}", errors.join("\n"))));
    }
    fs::write(stamp, inputs)
}

/// The files beneath a folder, sorted, by their paths within it.
fn files(root: &Path, skipped: &[&str]) -> io::Result<Vec<PathBuf>> {
    let (mut found, mut waiting) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(folder) = waiting.pop() {
        for entry in fs::read_dir(root.join(&folder))? {
            let entry = entry?;
            if !skipped.iter().any(|name| entry.file_name() == *name) {
                let list = if entry.path().is_dir() { &mut waiting } else { &mut found };
                list.push(folder.join(entry.file_name()));
            }
        }
    }
    found.sort();
    Ok(found)
}
