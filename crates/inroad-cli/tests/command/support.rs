//! A scratch folder to run the command in, and maps to give it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_inroad");

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Adds a copy of a folder of the repository, under the same path.
    pub fn with_copy_of(self, folder: &str) -> Self {
        let root = repository();
        let entries = walkdir::WalkDir::new(root.join(folder)).into_iter().map(Result::unwrap);
        entries.filter(|entry| entry.file_type().is_file()).fold(self, |copy, file| {
            let name = file.path().strip_prefix(&root).unwrap().to_str().unwrap();
            copy.with(name, fs::read(file.path()).unwrap())
        })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A program in this folder, with piped streams and no wishes about colour.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command
    }

    pub fn command(&self, args: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(shlex::split(args).unwrap());
        command
    }

    pub fn run(&self, args: &str) -> Ran {
        feed(&mut self.command(args), "")
    }

    pub fn pipe(&self, input: &str, args: &str) -> Ran {
        feed(&mut self.command(args), input)
    }
}

/// Runs the command with `input` on standard input.
pub fn pipe(input: &str, args: &str) -> Ran {
    Folder::new().pipe(input, args)
}

pub fn feed(command: &mut Command, input: &str) -> Ran {
    let mut child = command.spawn().unwrap();
    // A command that refuses its flags does not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap().into()
}

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(!err.contains("panicked"), "{err}");
        Self { code: output.status.code(), out, err }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, part: &str) -> Self {
        assert!(self.out.contains(part), "no {part:?} in:\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn notes(self, part: &str) -> Self {
        assert!(self.err.contains(part), "no {part:?} in:\n{}", self.err);
        self
    }

    /// Bad input: a message, and no answer.
    #[track_caller]
    pub fn refuses(self, part: &str) -> Self {
        assert_eq!(self.out, "");
        self.exits(2).notes(part)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.out.lines().count(), 1, "{self:#?}");
        serde_json::from_str(&self.out).unwrap()
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A square map of seeded picks from `symbols`, with `S` and `G` in opposite corners.
pub fn random_map(size: usize, symbols: &str, seed: u64) -> String {
    let mut state = seed;
    let mut pick = |index| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(0x9e37_79b9);
        match index {
            0 => b'S',
            _ if index + 1 == size * size => b'G',
            _ => symbols.as_bytes()[(state >> 33) as usize % symbols.len()],
        }
    };
    let cells: Vec<_> = (0..size * size).map(&mut pick).collect();
    cells.chunks(size).map(|row| String::from_utf8_lossy(row) + "\n").collect()
}

/// A map with so many places that `connect` cannot prove its network soon.
pub fn hard_network() -> String {
    random_map(200, &format!("{}$", "123456789".repeat(8)), 1)
}
