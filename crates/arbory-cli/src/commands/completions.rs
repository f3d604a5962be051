use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::console::{Console, Outcome};

const EXAMPLES: &str = "\
Examples:
  source <(arbory completions bash)
  arbory completions zsh > ~/.zfunc/_arbory
  arbory completions fish > ~/.config/fish/completions/arbory.fish";

/// Print a script that completes arbory's commands in a shell
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell that is to read the script
    shell: Shell,
}

impl Completions {
    pub fn run(self, console: &mut Console) -> Outcome {
        // Not straight to standard output, as the generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "arbory", &mut script);
        console.line(String::from_utf8_lossy(&script).trim_end());
        Ok(())
    }
}
