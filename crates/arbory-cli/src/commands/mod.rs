//! One module for each command.

mod check;
mod completions;
mod test;

use clap::Subcommand;

use crate::console::{Console, Outcome};

#[derive(Subcommand)]
pub enum Command {
    Check(check::Check),
    Test(test::Test),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, console: &mut Console) -> Outcome {
        match self {
            Self::Check(command) => command.run(console),
            Self::Test(command) => command.run(console),
            Self::Completions(command) => command.run(console),
        }
    }
}
