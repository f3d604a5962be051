use crate::{GUARD, Project};

const COMPILING: [&str; 4] = ["check .", "test .", "build . --out out", "run . --tree t"];

#[test]
fn each_command_reports_a_mistake_with_its_place_and_remedy() {
    let tree =
        |body: &str| format!("tree t id=1 {{ blackboard {{ float hp }}\nRoot {{ {body} }} }}");
    let nested = |depth: usize| format!("{}NoOp{}", "Invert { ".repeat(depth), " }".repeat(depth));
    let cases = [
        (tree("Sequence { NoOp"), "{"),
        (tree("Wiat seconds=1"), "did you mean `Wait`?"),
        (tree("Wait seconds=hpp"), "did you mean `hp`?"),
        (tree("NoOp when=hp"), "needs type bool"),
        (tree("SubTree u") + "\ntree u id=2 { Root { SubTree t } }", "cycle"),
        (format!("format 2\n{}", tree("NoOp")), "format"),
        (tree(&nested(300)), "256"),
        (tree(&nested(50_000)), "256"),
        (tree(&format!("Sequence {{ {} }}", "NoOp; ".repeat(1025))), "1,024"),
        (" ".repeat((16 << 20) + 1), "16 MiB"),
    ];
    for (text, remedy) in cases {
        let project = Project::of(text);
        for line in COMPILING {
            let printed = project.run(line, 1).complains(&["main.bt.kdl", "help:", remedy]);
            assert!(printed.err.len() < 2000, "{}", printed.err);
        }
        assert!(!project.path("out").exists());
    }
}

#[test]
fn missing_empty_and_binary_input_is_an_error() {
    let project = Project::new();
    for line in COMPILING.into_iter().chain(["fmt ."]) {
        project.run(line, 1).complains(&["no tree files"]);
        project.run(&line.replace('.', "nowhere"), 1).complains(&["cannot read `nowhere`"]);
    }
    project.write("main.bt.kdl", b"tree \xff\x1b[2J");
    for line in COMPILING.into_iter().chain(["fmt ."]) {
        project.run(line, 1).complains(&["UTF-8"]);
    }
}

#[test]
fn a_windows_file_with_chinese_names_in_a_path_with_spaces_works() {
    let text = GUARD.replace("guard", "守卫").replace("hp", "生命").replace("Walk", "行走");
    let text = format!("\u{feff}{}", text.replace("    ", "\t").replace('\n', "\r\n"));
    let (project, folder, out) = (Project::new(), "我的 trees", "my 导出");
    project.write(&format!("{folder}/夜间 watch.bt.kdl"), text);
    project.run_with(&["check", folder, "--deny-warnings"], 0);
    project.run_with(&["test", folder], 0).ends_with("1 passed, 0 failed");
    project.run_with(&["new", "新 树", "--dir", folder], 0);
    project.run_with(&["fmt", folder], 0);
    project.run_with(&["build", folder, "--out", out], 0);
    project.edit(&format!("{out}/manifest.txt"), "\n", "\r\n");
    project.run_with(&["build", folder, "--out", out, "--check"], 0);
    project.run_with(&["inspect", out], 0).says(&["Tree 守卫", "Tree 新 树"]);
    project
        .run_with(&["run", out, "--tree", "守卫", "--stub", "行走=running"], 0)
        .says(&["生命 = 100.0"]);
}

/// [`Project::run`] refuses any output that holds an escape character.
#[test]
fn users_text_cannot_steer_the_terminal() {
    let project = Project::of(
        r#"action A
        tree t id=1 {
            blackboard { string text "\u{1b}[2J" }
            Root { Selector { A name="\u{1b}[2J"; SendEvent "\u{1b}[2J" name="\u{1b}[2J" } }
        }
        test "\u{1b}[2J\n9 passed, 0 failed" { start t; tick; expect "text == '\u{1b}'" }"#,
    );
    let printed = project.run("test . --coverage", 1).says(&[r"FAILED \u{1b}[2J\n9 passed"]);
    printed.ends_with("0 passed, 1 failed");
    project.run("test . --json", 1);
    project.run("build . --out out", 0);
    project.run("inspect out", 0).says(&[r#"name="\u{1b}[2J""#]);
    project.run("run out --tree t --stub A=running", 0).says(&[r#"A "\u{1b}[2J""#]);
    project.run_with(&["run", "out", "--tree", "\x1b[2J"], 1);
    project.run_with(&["inspect", "\x1b[2J"], 1);
}
