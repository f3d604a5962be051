//! Measures Arbory beside hand-written code and other libraries.

#[cfg(feature = "bevy")]
mod app;
mod bodies;
mod chart;
mod figures;
mod guard;
mod hero;
mod measure;
mod peers;
mod raider;
mod report;
mod scaling;
mod shapes;
mod stealth;
mod usage;
mod waiting;

use std::{num::NonZeroU32, path::PathBuf, process::ExitCode};

use clap::{Args, CommandFactory, Parser, error::ErrorKind};

use crate::measure::{Row, Workload};

/// Measures Arbory beside hand-written code and other libraries. Build with --release.
#[derive(Parser)]
enum Command {
    /// A designer's tree, with conditions on keys, a utility selector, a time limit and a parallel.
    Designer(Options),
    /// Twenty such trees, spawned in mixed order.
    Mixed(Options),
    /// A tree of about 200 nodes.
    Large(Options),
    /// The designer's tree beside other libraries, and in Bevy.
    Peers(Options),
    /// Guards that take cover, fight or patrol, in shuffled order, on one thread.
    Guard(Options),
    /// The guards on one thread and on two.
    Threads(Options),
    /// The guards, ticked one agent at a time, to set beside the bindings.
    Singly(Options),
    /// The two-tree hero, with expressions on keys.
    Hero(Options),
    /// A crowd of which 95% is waiting.
    Waiting(Options),
    /// The stealth game's guards, with states, variants, skills and shared tokens.
    Stealth(Options),

    /// One running leaf: alone, 200 deep, and the last of 1,000 children.
    Shapes(Options),
    /// The guards with the debugger attached, to run under callgrind.
    Debugger(guard::debugged::Options),
    /// Spawning, snapshots, saves, loading and compiling, at a usual size and ten times that.
    Scaling,
    /// What an agent pays for jobs, skills and trees that it does not use.
    Usage,
    /// All of these against their targets, as one table.
    Report {
        /// Also draw the peers to this SVG file.
        #[arg(long)]
        chart: Option<PathBuf>,
    },
}

#[derive(Args)]
struct Options {
    /// How many agents. Each workload has its own default.
    #[arg(long)]
    agents: Option<NonZeroU32>,
    /// How many interleaved rounds to take the median of.
    #[arg(long, default_value = "3")]
    rounds: NonZeroU32,
    /// Run only these contestants.
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Print a line of JSON for each contestant.
    #[arg(long)]
    json: bool,
}

fn main() -> ExitCode {
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global().expect("nothing has used rayon");
    let outcome = match Command::parse() {
        Command::Guard(options) => run(&guard::WORKLOAD, &options),
        Command::Threads(options) => run(&guard::THREADS, &options),
        Command::Singly(options) => run(&guard::SINGLY, &options),
        Command::Hero(options) => run(&hero::WORKLOAD, &options),
        Command::Waiting(options) => run(&waiting::WORKLOAD, &options),
        Command::Stealth(options) => run(&stealth::WORKLOAD, &options),
        Command::Designer(options) => run(&raider::DESIGNER, &options),
        Command::Mixed(options) => run(&raider::MIXED, &options),
        Command::Large(options) => run(&raider::LARGE, &options),
        Command::Peers(options) => run(&raider::PEERS, &options),
        Command::Usage => {
            usage::measure().iter().for_each(|(what, cost)| println!("{what}: {cost}"));
            Ok(())
        }
        Command::Shapes(options) => run(&shapes::WORKLOAD, &options),
        Command::Debugger(options) => guard::debugged::run(options).map_err(|it| it.to_string()),
        Command::Scaling => {
            scaling::measure().iter().for_each(|it| println!("{}: {}", it.what, it.costs()));
            Ok(())
        }
        Command::Report { chart } => report::print(chart.as_deref()),
    };
    outcome.map_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(workload: &Workload, options: &Options) -> Result<(), String> {
    let names: Vec<&str> = workload.contestants.iter().map(|it| it.name).collect();
    if let Some(unknown) = options.only.iter().find(|it| !names.contains(&it.as_str())) {
        let message =
            format!("there is no contestant `{unknown}`; choose from {}", names.join(", "));
        Command::command().error(ErrorKind::InvalidValue, message).exit();
    }
    let agents = options.agents.map_or(workload.agents, NonZeroU32::get);
    let is_chosen =
        |name: &str| options.only.is_empty() || options.only.iter().any(|it| it == name);
    let rows =
        workload.compare(agents, |it| if is_chosen(it.name) { options.rounds.get() } else { 0 });
    if options.json {
        rows.iter().for_each(|row| println!("{}", serde_json::json!(row)));
    } else {
        print_table(&rows);
    }
    workload.check(agents, &rows)
}

fn print_table(rows: &[Row]) {
    println!("| Contestant | ns a tick | Ratio | Bytes an agent | Allocations a tick | Checksum |");
    println!("|---|--:|--:|--:|--:|--:|");
    for Row { contestant, ns_per_tick, bytes_per_agent, allocs_per_tick, checksum } in rows {
        let ratio = ns_per_tick / rows[0].ns_per_tick;
        println!(
            "| {contestant} | {ns_per_tick:.1} | {ratio:.2} | {bytes_per_agent:.0} \
             | {allocs_per_tick:.2} | {checksum} |"
        );
    }
}
