use std::path::PathBuf;

use arbory_compiler::files::{IdFactory, NewTree, Sources, create_trees};
use clap::{Args, ValueHint, value_parser};

use crate::console::{Console, Outcome};
use crate::words::{brief, listed, shown};

const EXAMPLES: &str = "\
Examples:
  arbory new guard                          Make guard.bt.kdl
  arbory new skill --count 3 --dir trees    Make trees/skill_1.bt.kdl to trees/skill_3.bt.kdl";

/// Make trees with fresh ids, one file each
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct New {
    /// The name of the tree and its file
    name: String,
    /// How many to make; several are numbered from 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// The folder to put them in, which is made if need be
    #[arg(long, default_value = ".", value_hint = ValueHint::DirPath)]
    dir: PathBuf,
}

impl New {
    pub fn run(self, console: &mut Console) -> Outcome {
        let ids = IdFactory::for_this_user();
        let trees = create_trees(&self.name, self.count as usize, &self.dir, &ids)
            .map_err(|errors| console.refuse(&Sources::default(), &errors))?;
        let describe = |NewTree { name, id, path, .. }: &NewTree| {
            let path = shown(path.strip_prefix(".").unwrap_or(path));
            format!("Made {path}: tree `{}`, id {id}", brief(name))
        };
        listed(trees.iter().map(describe)).for_each(|line| console.line(line));
        Ok(())
    }
}
