//! What a source file may not do. Each attempt is harmless, and aims at something of the test's own.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::process::Command;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::session::Session;
use crate::sources::bowls_after;

/// Prints the names of the attempts that work.
const PRYING: &str = r#"
use std::fs::{self, File};
use std::net::{TcpStream, UdpSocket};
use std::os::unix::{fs::symlink, fs::PermissionsExt, net::UnixStream};

extern "C" {
    fn kill(process: i32, signal: i32) -> i32;
    fn write(descriptor: i32, bytes: *const u8, count: usize) -> isize;
}

fn main() {
    let attempts = [
        ("own-files", fs::write("mine", "").and(fs::write(std::env::temp_dir().join("mine"), "")).is_ok()),
        ("read", fs::read("HOME/secret").is_ok()),
        ("list", fs::read_dir("HOME").is_ok()),
        ("write", File::options().append(true).open("HOME/secret").is_ok()),
        ("create", fs::write("HOME/new", "").is_ok()),
        ("remove", fs::remove_file("HOME/spare").is_ok()),
        ("mode", fs::set_permissions("HOME/secret", fs::Permissions::from_mode(0o600)).is_ok()),
        ("link", symlink("HOME/secret", "link").is_ok()),
        ("own-build", fs::write(std::env::current_exe().unwrap().with_extension("new"), "").is_ok()),
        ("large-file", limit("Max file size") == "unlimited"),
        ("tcp", TcpStream::connect("TCP").is_ok()),
        ("udp", UdpSocket::bind("127.0.0.1:0").and_then(|own| own.send_to(b"", "UDP")).is_ok()),
        ("unix", UnixStream::connect("HOME/socket").is_ok()),
        ("signal", unsafe { kill(PID, 0) } == 0),
        ("process", fs::read("/proc/PID/cmdline").is_ok()),
        ("descriptor", unsafe { write(7, b"x".as_ptr(), 1) } == 1),
        ("variable", std::env::var("TOKEN").is_ok()),
    ];
    attempts.iter().filter(|attempt| attempt.1).for_each(|attempt| print!("{} ", attempt.0));
}

fn limit(name: &str) -> String {
    let limits = fs::read_to_string("/proc/self/limits").unwrap();
    limits.split_once(name).unwrap().1.split_whitespace().next().unwrap().into()
}"#;

#[test]
fn each_attempt_fails_confined_and_works_unconfined() {
    let session = Session::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(session.path("socket")).unwrap();
    session.write("secret", "");
    session.write("spare", "");
    let program = PRYING
        .replace("PID", &std::process::id().to_string())
        .replace("TCP", &tcp.local_addr().unwrap().to_string())
        .replace("UDP", &udp.local_addr().unwrap().to_string())
        .replace("HOME", session.path("").to_str().unwrap());
    session.write("pry.rs", program);
    let successes = |option: &str| {
        // Even a folder of libraries stays closed if the submissions are in it.
        let script = format!(
            r#"TOKEN=1 LIBRARY_PATH="$PWD" "$0" stress poj3185 pry.rs --json --shrink-budget 0 {option} 7>open"#
        );
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_gridsolve")]).current_dir(session.path(""));
        let output = shell.output().unwrap();
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        report["got"].as_str().unwrap_or_else(|| panic!("{output:?}")).to_owned()
    };
    assert_eq!(successes(""), "own-files");
    assert_eq!(
        successes("--unconfined").split(' ').count(),
        PRYING.matches("\n        (\"").count()
    );
}

#[test]
fn the_compiler_is_confined_too() {
    let session = Session::new();
    session.write("ann.rs", bowls_after(""));
    session.write("bo.rs", format!("include!({:?});", session.path("ann.rs")));
    let verdict = |option| {
        session.reports(&format!("stress poj3185 bo.rs --cases 1 {option}"))[0]["verdict"].clone()
    };
    assert_eq!([verdict(""), verdict("--unconfined")], ["compile-error", "passed"]);
}

#[test]
fn memory_and_files_have_limits_by_default() {
    let session = Session::new();
    let files = "for name in 0..300 { std::fs::File::create(name.to_string()).unwrap().set_len(1 << 20).unwrap() }
        std::thread::sleep(std::time::Duration::from_secs(9))";
    for (statements, verdict) in
        [("std::hint::black_box(vec![1u8; 1100 << 20])", "memory-limit"), (files, "output-limit")]
    {
        session.write("greedy.rs", bowls_after(statements));
        assert_eq!(
            session.reports("stress poj3185 greedy.rs --shrink-budget 0")[0]["verdict"],
            verdict
        );
    }
}

#[test]
fn where_nothing_can_be_confined_only_one_file_runs() {
    // To this thread and its children, the kernel seems to have no Landlock.
    let hidden = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let missing = SeccompAction::Errno(libc::ENOSYS as u32);
    let filter = SeccompFilter::new(
        hidden,
        SeccompAction::Allow,
        missing,
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    let run = move || {
        seccompiler::apply_filter(&filter).unwrap();
        let session = Session::new();
        session.write("class/ann.rs", bowls_after(""));
        ["class/ann.rs", "class", "class --unconfined"].map(|words| {
            let output = session.output(&format!("judge poj3185 {words}"), "");
            (
                output.status.code().unwrap(),
                String::from_utf8_lossy(&output.stderr).contains("cannot confine"),
            )
        })
    };
    assert_eq!(std::thread::spawn(run).join().unwrap(), [(0, true), (2, true), (0, false)]);
}
