//! What holds for every command.

use crate::{GUARD, Project};

const COMMANDS: [&str; 8] =
    ["new", "check", "fmt", "test", "build", "run", "inspect", "completions"];

#[test]
fn help_lists_every_command_and_each_has_examples() {
    let project = Project::new();
    project.run("--help", 0).says(&COMMANDS);
    for command in COMMANDS {
        project
            .run(&format!("{command} --help"), 0)
            .says(&["Examples:", &format!("arbory {command} ")]);
    }
    project.run("--version", 0).ends_with(concat!("arbory ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_wrong_call_gives_status_2_and_no_results() {
    let project = Project::of(GUARD);
    let calls = [
        "",
        "chek .",
        "check . --jsno",
        "build main.bt.kdl",
        "run .",
        "new a --count 0",
        "completions dos",
    ];
    for line in calls.into_iter().chain(COMMANDS) {
        let printed = project.run(line, 2);
        assert!(printed.out.is_empty() && !printed.err.is_empty(), "{line}");
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Project::new().run(&format!("completions {shell}"), 0).says(&["inspect", "deny-warnings"]);
    }
}

#[test]
fn closed_pipes_change_no_exit_status() {
    let project = Project::exported();
    project.write("bad/main.bt.kdl", "tree t { Root { Nope } }");
    let calls = [
        ("test main.bt.kdl", 0),
        ("test bad", 1),
        ("check bad --json", 1),
        ("inspect out", 0),
        ("run out --tree guard", 0),
        ("completions bash", 0),
        ("--help", 0),
    ];
    for (line, wanted) in calls {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = project.command(&line.split(' ').collect::<Vec<_>>());
        let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(wanted), "{line}");
    }
}

#[test]
fn colour_can_be_forced_and_no_color_overrules_that() {
    let project = Project::of("tree t { Root { NoOp } }; test it { start t; tick status=failure }");
    let is_coloured = |no_color: &str| {
        let mut command = project.command(&["test", "."]);
        let output = command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output();
        output.unwrap().stdout.contains(&0x1b)
    };
    assert_eq!([is_coloured(""), is_coloured("1")], [true, false]);
}
