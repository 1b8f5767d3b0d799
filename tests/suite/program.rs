//! Runs the real program.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// The standard error of a run that must have found a fault in its input.
    #[track_caller]
    pub fn refused(self) -> String {
        assert_eq!(self.status, 1, "{}{}", self.stdout, self.stderr);
        self.stderr
    }
}

/// Runs it in the repository, with no input.
pub fn wazir(args: &[&str]) -> Run {
    wazir_in(Path::new(env!("CARGO_MANIFEST_DIR")), args, "")
}

pub fn wazir_in(folder: &Path, args: &[&str], input: &str) -> Run {
    let mut child = command(folder, args).spawn().expect("the program starts");
    let (mut stdin, input) = (child.stdin.take().expect("standard input is piped"), input.to_owned());
    // The program may stop before it has read everything.
    let feeder = std::thread::spawn(move || stdin.write_all(input.as_bytes()).is_ok());
    let output = child.wait_with_output().expect("the program ends");
    feeder.join().expect("writing does not panic");
    let text = |bytes| String::from_utf8(bytes).expect("the program writes UTF-8");
    let status = output.status.code().expect("no signal ends the program");
    Run { status, stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// The program with all three streams piped, for tests that talk to it while it runs.
pub fn command(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wazir"));
    command.args(args).current_dir(folder).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// A temporary folder that holds these files, each a name and its text.
pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().expect("a temporary folder can be made");
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).expect("the folder can be written to");
    }
    folder
}

/// The name and text of each shipped game's file.
pub fn shipped_files() -> Vec<(&'static str, String)> {
    let text = |name| std::fs::read_to_string(format!("{}/variants/{name}.variant", env!("CARGO_MANIFEST_DIR")));
    wazir::Variant::shipped_names().map(|name| (name, text(name).expect("a shipped game has a file"))).collect()
}
