//! The commands in a Chinese locale.

use std::process::Output;

use arbory_messages::english_in;

use crate::{GUARD, Printed, Project};

/// Runs a command line with only these of the locale's variables set.
fn run_in(project: &Project, variables: &[(&str, &str)], line: &str) -> (i32, Printed) {
    let mut command = project.command(&line.split_whitespace().collect::<Vec<_>>());
    command.env_remove("LC_ALL").env_remove("LC_MESSAGES").envs(variables.iter().copied());
    let Output { status, stdout, stderr } = command.output().unwrap();
    let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (status.code().unwrap(), Printed { out, err })
}

#[track_caller]
fn chinese(project: &Project, line: &str, wanted: i32) -> Printed {
    let (status, printed) = run_in(project, &[("LANG", "zh_CN.UTF-8")], line);
    assert_eq!(status, wanted, "{line}\n{}{}", printed.out, printed.err);
    printed
}

#[test]
fn the_first_variable_that_is_set_chooses() {
    let project = Project::of(GUARD);
    let is_chinese = |variables: &[_]| !run_in(&project, variables, "check .").1.out.is_ascii();
    for locale in ["zh_CN.UTF-8", "zh_TW", "zh-Hans", "zh"] {
        assert!(is_chinese(&[("LANG", locale)]), "{locale}");
    }
    for locale in ["en_GB.UTF-8", "C", "de_DE", "zha"] {
        assert!(!is_chinese(&[("LANG", locale)]), "{locale}");
    }
    assert!(is_chinese(&[("LC_MESSAGES", "zh_CN"), ("LANG", "en_US")]));
    assert!(is_chinese(&[("LC_ALL", ""), ("LANG", "zh_CN")]));
    assert!(!is_chinese(&[("LC_ALL", "C"), ("LC_MESSAGES", "zh_CN"), ("LANG", "zh_CN")]));
}

#[test]
fn a_report_has_chinese_labels_and_the_same_code() {
    let project = Project::of("tree 卫兵 { blackboard { int 闲置 }; Root { Sequnce { NoOp } } }");
    chinese(&project, "check .", 1)
        .complains(&["错误[unknown-node]", "没有节点 `Sequnce`", "帮助：是不是想写 `Sequence`？"])
        .ends_with("已检查 1 个文件中的 1 棵树和 0 个测试：1 个错误。");
}

#[test]
fn a_failed_test_lines_up() {
    let project = Project::of("tree t { Root { NoOp } }; test 它 { start t; tick status=failure }");
    chinese(&project, "test .", 1)
        .says(&[
            "失败 它\n  位置    main.bt.kdl:1:",
            "\n  期望    状态 failure\n  实际    状态 success\n",
        ])
        .ends_with("0 个通过，1 个失败");
}

const XML: &str = r#"<root BTCPP_format="4"><BehaviorTree ID="Main"><Sequence>
    <Walk to="{post}"/><Script code="a := 'x' .. 'y'"/><Sleep msec="5"/><SubTree ID="Gone"/>
</Sequence></BehaviorTree></root>"#;

#[test]
fn json_and_written_files_are_the_same_in_every_locale() {
    let project = Project::of("tree t { Root { Nope } }");
    project.write("t.bt.kdl", "tree u { Root { NoOp } }; test it { start u; tick status=failure }");
    project.write("old.xml", XML);
    for (line, status) in [
        ("check . --json", 1),
        ("test . --json", 1),
        ("import old.xml --out new --force --json", 0),
    ] {
        assert_eq!(chinese(&project, line, status).out, project.run(line, status).out);
    }
    chinese(&project, "import old.xml --out new --force", 0).says(&["未转换：表达式不能拼接文本"]);
    assert!(project.read("new/old.bt.kdl").contains("expressions cannot join text"));
    assert!(project.read("new/old.bt.kdl").is_ascii());
}

const BROKEN: &str = r#"action Walk { param to vec2; param to int }
tree twin { blackboard { float hp; int hp; lits x }; Root { Wait secnods=1; Walk to="hp +" } }
tree twin { Root { SubTree nowhere when=“x” } }
tree third { Root { Switch case="1.5" { NoOp is=a } }; NoOp }
test t { tick; start gone; stub Walk optional; expect "nope" }"#;

const FAILING: &str = r#"action Walk; composite All
tree walker { blackboard { int n }; Root { All { Walk; CheckEvent noise; NoOp } } }
test a { start walker; stub Walk running; send other; tick trace="run Walk" status=failure }
test b { start walker; tick 3 until="n > 0" }
test c { start walker; called Walk }
test d { start gone }"#;

#[test]
fn no_command_lets_english_through() {
    let project = Project::exported();
    let changed = GUARD.replace("float hp 100.0", "int hp").replace("Wait seconds=rest", "NoOp");
    let files = [
        ("broken/a.bt.kdl", BROKEN),
        ("failing/a.bt.kdl", FAILING),
        ("changed/a.bt.kdl", &changed),
        ("old/a.xml", XML),
        ("old/b.xml", "<root><BehaviorTree></root>"),
        ("old/notes.txt", ""),
        ("old/.hidden/c.xml", ""),
        ("cut/manifest.txt", "arbory-export 1 trees=1"),
        ("cut.blob", "ARBT"),
    ];
    files.iter().for_each(|(name, text)| project.write(name, text));
    project.write("utf16.bt.kdl", b"\xff\xfea\0");
    let calls = "1 check broken; 1 check gone; 1 check old; 1 check utf16.bt.kdl; 0 check main.bt.kdl; \
        1 test failing --deny-unreached; 1 test main.bt.kdl --filter zzz; 1 test broken; \
        1 fmt changed --check; 1 fmt broken; 0 diff out changed; 1 diff out broken; 0 diff out out; \
        1 build changed --out fresh; 0 fmt changed; 0 fmt changed; 1 build changed --out out --check; \
        1 build changed --out gone --check; 0 build changed --out fresh; \
        0 build changed --out fresh --check; 1 build changed --out cut.blob; \
        0 run out --tree guard --stub Walk=running; 1 run out --tree zzz; 1 run cut --tree guard; \
        2 run out --tree guard --stub CanSee=running --stub Wlk=success; \
        2 run out --tree guard --agents 9999999 --ticks 9999; \
        0 inspect out; 1 inspect cut.blob; 1 inspect gone.blob; 1 inspect changed; \
        0 new made; 1 new made; 1 new a/b; \
        1 import old --out new; 1 import old/a.xml --out new; 1 import failing --out new; \
        1 import gone --out new; 1 import old/notes.txt --out new; \
        2 chek; 2 check; 2 check . --jsno; 2 check . --json --json; 2 check . --json=1; 2 build . --out; \
        2 new a --count 0; 2 run . --tree a --seed x; 2 run . --tree a --dt x; 2 run . --tree a --stub x; \
        2 completions dos; 2 demo --open --record a";
    let names: String = files.map(|(name, text)| format!("{name} {text} ")).concat();
    // `ai` is the default kind of tree.
    let input = format!("{GUARD} {names} {calls} ai");
    for call in calls.split("; ") {
        let (status, line) = call.split_once(' ').unwrap();
        let Printed { out, err } = chinese(&project, line, status.parse().unwrap());
        let printed = (out + &err).replace(project.0.path().to_str().unwrap(), "");
        assert!(!printed.is_ascii(), "{line}\n{printed}");
        for line in printed.lines().filter(|line| !is_code(line)) {
            assert_eq!(english_in(without_code(line), &input), [""; 0], "{call}\n{printed}");
        }
    }
}

/// Whether it is a line of a tree, or of a quoted file.
fn is_code(line: &str) -> bool {
    line.contains("  #") || line.trim_start().starts_with(char::is_numeric) && line.contains(" | ")
}

/// Leaves out a heading's `[code]`, and a blob's hash.
fn without_code(line: &str) -> &str {
    if line.starts_with(['错', '警']) {
        line.split('[').next().unwrap()
    } else {
        line.split("哈希值").next().unwrap()
    }
}

#[test]
fn every_line_of_help_is_translated() {
    let project = Project::new();
    let all = chinese(&project, "--help", 0).says(&["用法：arbory", "命令:"]).out;
    let listed = all.split("\n\n").find(|part| part.starts_with("命令")).unwrap().lines().skip(1);
    let commands = listed.filter_map(|line| line.split_whitespace().next());
    for command in commands.filter(|&it| it != "help").chain([""]) {
        let help = chinese(&project, &format!("{command} --help"), 0).out;
        // The examples are command lines.
        let described = help.split_once("示例：").unwrap().0;
        for line in described.lines().filter(|line| !line.is_empty()) {
            assert!(!line.is_ascii(), "{line}\n{help}");
        }
    }
}
