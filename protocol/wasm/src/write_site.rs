//! Writes the static site around the engine's WebAssembly. `protocol/wasm/build` runs it.

#[path = "../../src/native/web/assets.rs"]
mod assets;
mod planes;

use anyhow::{Context, bail, ensure};
use flate2::{Compression, write::GzEncoder};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs, process::ExitCode};

/// Where `assets` looks for the rules.
mod words {
    pub const RULES: &str = include_str!("../../page/rules.md");
}

const HERE: &str = env!("CARGO_MANIFEST_DIR");

/// A file that only such a site has.
const LANDMARK: &str = "engine/astragal.wasm.gz";

/// What a host's headers would say, and what a home screen needs.
const HEAD: &str = r##"  <meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'">
  <meta name="theme-color" content="#11201d">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon-192.png">
"##;

/// Each file's path within the site, and its bytes.
type Files = BTreeMap<String, Vec<u8>>;

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> anyhow::Result<()> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    match &arguments[..] {
        [folder] => check(folder),
        [folder, wasm] => check(folder).and_then(|()| write(folder, &site(wasm)?)),
        _ => bail!("usage: write-site FOLDER [WASM]; without WASM, it only checks the folder"),
    }
}

/// Refuses a folder in which the site would overwrite somebody's own page or package.
fn check(folder: &Path) -> anyhow::Result<()> {
    ensure!(!folder.is_file(), "{}: expected a folder, but this is a file", folder.display());
    for name in ["index.html", "package.json", "README.md"] {
        ensure!(
            !folder.join(name).exists() || folder.join(LANDMARK).exists(),
            "{}: its {name} is not of an Astragal site, and would be overwritten; name another folder",
            folder.display()
        );
    }
    Ok(())
}

fn site(wasm: &Path) -> anyhow::Result<Files> {
    let here = Path::new(HERE);
    let mut files = Files::new();

    // Step 1. The page, as `astragal gui` serves it, and the site's own files over it.
    for name in assets::FILES.iter().map(|&(name, _)| name) {
        files.extend(assets::file(name).map(|(_, text)| (name.into(), text.into())));
    }
    let index = assets::index().replacen("  <title>", &format!("{HEAD}  <title>"), 1);
    files.insert("index.html".into(), index.into());
    files.insert("rules.html".into(), assets::rules().into());
    files.extend(read_folder(&here.join("site"))?);

    // Step 2. The engine. It is stored compressed, since not every host compresses.
    let mut engine = read_folder(&here.join("engine"))?;
    for (name, net) in read_folder(&here.join("../../engine/nets"))? {
        engine.insert(format!("{name}.planes.gz"), gzip(&planes::split(&net))?);
    }
    files.extend(engine.into_iter().map(|(name, bytes)| (format!("engine/{name}"), bytes)));
    files.insert(LANDMARK.into(), gzip(&read(wasm)?)?);

    // Step 3. What is kept for offline use, under a name that changes when any of it does.
    let build = BuildHasherDefault::<DefaultHasher>::default().hash_one(&files);
    let kept = files.keys().filter(|&name| name != "service-worker.js" && !name.ends_with(".d.ts"));
    let kept = format!("{:?}", kept.collect::<Vec<_>>());
    for script in ["offline.js", "service-worker.js"] {
        fill_in(&mut files, script, "{build}", &format!("{build:016x}"));
    }
    fill_in(&mut files, "service-worker.js", r#"["{files}"]"#, &kept);

    // Step 4. What `npm pack` needs.
    files.extend(read_folder(&here.join("package"))?);
    files.insert("LICENSE".into(), read(&here.join("../LICENSE"))?);
    fill_in(&mut files, "package.json", "0.0.0", env!("CARGO_PKG_VERSION"));
    Ok(files)
}

fn fill_in(files: &mut Files, name: &str, placeholder: &str, value: &str) {
    let text = String::from_utf8_lossy(&files[name]).replace(placeholder, value);
    files.insert(name.into(), text.into());
}

fn read(file: &Path) -> anyhow::Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}

/// A folder's files, but for the hidden ones that editors leave.
fn read_folder(folder: &Path) -> anyhow::Result<Files> {
    let mut files = Files::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') {
            files.insert(name.clone(), read(&folder.join(name))?);
        }
    }
    Ok(files)
}

fn gzip(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()
}

fn write(folder: &Path, files: &Files) -> anyhow::Result<()> {
    let cannot = || format!("cannot write to {}", folder.display());
    fs::create_dir_all(folder.join("engine")).with_context(cannot)?;
    for (name, bytes) in files {
        fs::write(folder.join(name), bytes).with_context(cannot)?;
    }
    let megabytes = files.values().map(Vec::len).sum::<usize>() as f64 / 1e6;
    println!("Wrote {} files, {megabytes:.2} MB, to {}", files.len(), folder.display());
    Ok(())
}
