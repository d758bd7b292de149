//! Runs the command in a scratch folder. All snapshots are transcripts of that.

use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Output};

pub struct Session {
    folder: tempfile::TempDir,
    transcript: String,
}

impl Session {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), transcript: String::new() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in a folder, except for the list of files that `gen` keeps there.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.retain(|name| name != ".gridsolve-files");
        names.sort();
        names
    }

    /// `line` is split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridsolve"));
        command.args(line.split_whitespace()).current_dir(self.path("."));
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    pub fn output(&self, line: &str, input: &str) -> Output {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
        self.command(line).stdin(stdin).output().unwrap()
    }

    /// Standard output of a run that must succeed.
    pub fn stdout(&self, line: &str, input: &str) -> String {
        let output = self.output(line, input);
        assert!(output.status.success(), "{line}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The objects that a run prints with `--json`.
    pub fn reports(&self, line: &str) -> Vec<serde_json::Value> {
        let output = self.output(&format!("{line} --json"), "");
        let reports = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        reports.collect::<Result<_, _>>().unwrap()
    }

    /// Adds a run to the transcript.
    pub fn run(&mut self, line: &str, input: &str) {
        let output = self.output(line, input);
        let stdin = if input.is_empty() { String::new() } else { format!(" <<< {input:?}") };
        let errors = String::from_utf8(output.stderr).unwrap();
        let errors: String =
            errors.lines().map(|line| format!("! {line}").trim_end().to_owned() + "\n").collect();
        let stdout = without_times(&String::from_utf8(output.stdout).unwrap());
        let code = output.status.code().unwrap();
        self.transcript += &format!("$ gridsolve {line}{stdin}\n{stdout}{errors}[exit {code}]\n\n");
    }

    pub fn show_file(&mut self, name: &str) {
        self.transcript += &format!("$ cat {name}\n{}\n", self.read(name));
    }

    pub fn snapshot(self, name: &str) {
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, self.transcript);
        });
    }
}

fn without_times(text: &str) -> String {
    ["slowest took ", "slowest_seconds\":"].iter().fold(text.into(), |text, label| {
        match text.split_once(label) {
            Some((before, after)) => format!(
                "{before}{label}T{}",
                after.trim_start_matches(|c: char| c.is_ascii_digit() || ".e-".contains(c))
            ),
            None => text,
        }
    })
}

/// `HUP`, unless the tests run under `nohup`: the command then inherits that and rightly ignores it.
#[cfg(unix)]
pub fn hangup() -> Option<&'static str> {
    let survives = Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success();
    (!survives).then_some("HUP")
}
