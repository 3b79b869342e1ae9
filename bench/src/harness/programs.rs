//! The other programs that jobs run, built or installed on demand.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use anyhow::{Context, Result, anyhow, ensure};

use super::Options;

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

impl Options {
    /// The `inroad` command.
    pub fn command(&self) -> Result<PathBuf> {
        self.inroad.clone().map_or_else(|| binary("inroad-cli", "inroad"), Ok)
    }

    /// The program that solves the contests by the textbook.
    pub fn textbook(&self) -> Result<PathBuf> {
        self.textbook.clone().map_or_else(|| binary("inroad-bench", "textbook"), Ok)
    }
}

/// The path of a binary of this workspace, freshly built for release.
fn binary(package: &str, name: &str) -> Result<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--release", "--package", package, "--bin", name, "--target-dir"]);
    prepare(cargo.arg(target()?).current_dir(PACKAGE))?;
    Ok(target()?.join("release").join(name))
}

/// A command that runs a script of `python/`. Only a script that imports Inroad waits for its build.
pub fn python(options: &Options, script: &str, imports_inroad: bool) -> Result<Command> {
    let scripts = Path::new(PACKAGE).join("python");
    let mut command = Command::new(match &options.python {
        Some(python) => python.clone(),
        None => environment(&scripts.join("requirements.txt"), imports_inroad)?,
    });
    command.arg(scripts.join(script)).env("OMP_NUM_THREADS", "1").env("OPENBLAS_NUM_THREADS", "1");
    Ok(command)
}

fn environment(requirements: &Path, with_inroad: bool) -> Result<PathBuf> {
    let folder = target()?.join("bench/venv");
    let python = folder.join("bin/python");
    if !python.exists() {
        prepare(Command::new("python3").args(["-m", "venv"]).arg(folder))?;
    }
    let mut pip = Command::new(&python);
    pip.args(["-m", "pip", "install", "--quiet", "--requirement"]).arg(requirements);
    prepare(pip.args(with_inroad.then(|| Path::new(PACKAGE).join(".."))))?;
    Ok(python)
}

/// Builds the npm package, and installs its peers.
pub fn build_web() -> Result<()> {
    prepare(&mut Command::new(Path::new(PACKAGE).join("../scripts/build-web")))
}

/// A command that runs a script of `web/bench`.
pub fn node(script: &str) -> Command {
    let mut command = Command::new("node");
    command.arg(Path::new(PACKAGE).join("../web/bench").join(script));
    command
}

/// Builds the C library, the .NET package and a project of `dotnet/`, and returns that one's assembly.
pub fn build_dotnet(project: &str) -> Result<PathBuf> {
    let root = Path::new(PACKAGE).join("..");
    prepare(Command::new(root.join("scripts/build-dotnet")).args(["--features", "like-command"]))?;
    prepare(dotnet().args([
        "build",
        "--configuration",
        "Release",
        "--verbosity",
        "quiet",
        project,
    ]))?;
    Ok(root.join(format!("target/dotnet-build/bin/{project}/release/{project}.dll")))
}

/// The command `dotnet`.
pub fn dotnet() -> Command {
    let mut command = Command::new(Path::new(PACKAGE).join("../scripts/dotnet"));
    command.current_dir(Path::new(PACKAGE).join("../dotnet"));
    command
}

/// Compiles a program of `c/` into a folder, with the static library that [`build_dotnet`] has left.
pub fn build_c(name: &str, folder: &Path) -> Result<PathBuf> {
    let (mut cc, program) = (Command::new("cc"), folder.join(name));
    cc.args([
        "-O2",
        &format!("c/{name}.c"),
        "-I../target/c/include",
        "../target/c/lib/libinroad.a",
    ]);
    prepare(cc.args(["-lpthread", "-ldl", "-lm", "-o"]).arg(&program).current_dir(PACKAGE))?;
    Ok(program)
}

/// An empty folder for a job's files, which stay there for profiling.
pub fn scratch(job: &str) -> Result<PathBuf> {
    let folder = target()?.join("bench").join(job);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

fn target() -> Result<PathBuf> {
    let program = env::current_exe()?;
    Ok(program.ancestors().nth(2).context("run the benchmark with `cargo run`")?.into())
}

/// Runs a step whose messages must stay out of the tables.
fn prepare(command: &mut Command) -> Result<()> {
    output_of(command.stdout(io::stderr())).map(drop)
}

/// What a command prints, if it succeeds.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// The numbers that a script prints.
pub fn numbers_of<const N: usize>(script: &mut Command) -> Result<[f64; N]> {
    let output = output_of(script)?;
    let numbers = output.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    numbers.try_into().map_err(|_| anyhow!("the script said {output:?}"))
}
