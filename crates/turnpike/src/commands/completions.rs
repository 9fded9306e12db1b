use anyhow::Result;
use clap_complete::Shell;

use crate::files;

/// Prints a script that lets a shell complete Turnpike's commands
#[derive(clap::Args)]
#[command(after_help = "Example: turnpike completions bash > \
    ~/.local/share/bash-completion/completions/turnpike")]
pub struct Completions {
    /// The shell that the script is for
    shell: Shell,
}

impl Completions {
    pub fn execute(self, mut program: clap::Command) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "turnpike", &mut script);
        files::print(&String::from_utf8(script)?)
    }
}
