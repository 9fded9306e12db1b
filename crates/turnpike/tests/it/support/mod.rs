//! Running the binary in a folder of its own, and the other programs that a campaign meets.

mod channel;
mod chromium;
mod dovecot;
mod mailpit;
mod server;

use std::{
    fs,
    net::TcpListener,
    os::unix::process::CommandExt,
    path::PathBuf,
    process::{Child, Command, Stdio},
    time::Duration,
};

use nix::{
    sys::signal::{Signal, killpg},
    unistd::Pid,
};
use serde_json::Value;
use tempfile::TempDir;

pub use self::{
    channel::channel,
    chromium::{Browser, Chromium},
    dovecot::Dovecot,
    mailpit::{Mailpit, Message},
    server::{HOST_TOKEN, Serving},
};

/// A working folder that starts with the Border raid sample as `raid.toml`.
pub struct Folder(TempDir);

pub struct Output {
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        // Not TMPDIR, which may be closed to the user that root runs Postgres as.
        let folder = Self(TempDir::new_in("/tmp").unwrap());
        folder.write(
            "raid.toml",
            include_str!("../../../../../config/first-edition/border-raid.toml"),
        );
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// Makes `cert.pem` and `key.pem`, for a server on 127.0.0.1, and returns the path of the
    /// first.
    pub fn certify(&self) -> String {
        let request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost \
            -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
        assert!(
            Command::new("openssl")
                .args(request.split(' '))
                .current_dir(self.path(""))
                .output()
                .unwrap()
                .status
                .success()
        );
        self.path("cert.pem").display().to_string()
    }

    /// Has none of the developer's settings, and this folder as its data folder.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_turnpike"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        for (name, _) in
            std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("TURNPIKE_"))
        {
            command.env_remove(name);
        }
        command
            .env_remove("DATABASE_URL")
            .env_remove("RUST_LOG")
            .env("TURNPIKE_DATA_DIR", self.0.path());
        command
    }

    /// Runs `turnpike ARGUMENTS`, which must end with that status.
    #[track_caller]
    pub fn run(&self, arguments: &str, status: i32) -> Output {
        let ended = self.command(arguments).output().unwrap();
        let (out, err) =
            (String::from_utf8(ended.stdout).unwrap(), String::from_utf8(ended.stderr).unwrap());
        assert_eq!(ended.status.code(), Some(status), "turnpike {arguments}\n{out}{err}");
        Output { out, err }
    }
}

/// A program from `PATH` that is killed, with all that it started, when this is dropped.
struct Helper(Child);

impl Helper {
    fn spawn(command: &mut Command) -> Self {
        let spawned = command.process_group(0).stdin(Stdio::null()).stdout(Stdio::null()).spawn();
        Self(spawned.unwrap_or_else(|error| {
            panic!("this test needs {:?} on PATH: {error}", command.get_program())
        }))
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        killpg(Pid::from_raw(self.0.id().cast_signed()), Signal::SIGKILL).ok();
        self.0.wait().ok();
    }
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// Follows no redirect.
pub fn http() -> reqwest::Client {
    #[expect(
        deprecated,
        reason = "reqwest needs some provider, and this is the one that the server has"
    )]
    rustls::crypto::ring::default_provider().install_default().ok();
    let client = reqwest::Client::builder().no_proxy().tls_certs_only([]);
    client.redirect(reqwest::redirect::Policy::none()).build().unwrap()
}

/// Waits for another process.
pub async fn eventually<T>(what: &str, look: impl AsyncFnMut() -> Option<T>) -> T {
    patiently(look).await.unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

/// The limit is only there so that a stuck process fails its test.
async fn patiently<T>(mut look: impl AsyncFnMut() -> Option<T>) -> Option<T> {
    let waiting = async {
        loop {
            match look().await {
                Some(found) => return found,
                None => tokio::time::sleep(Duration::from_millis(50)).await,
            }
        }
    };
    tokio::time::timeout(Duration::from_secs(120), waiting).await.ok()
}

/// The first sign-in link in a text.
#[track_caller]
pub fn link_in(text: &str) -> String {
    text.split_whitespace().find(|word| word.contains("/links/")).unwrap().to_owned()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}
