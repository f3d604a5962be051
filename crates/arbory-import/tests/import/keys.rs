//! Subtrees, ports and models.

use arbory_compiler::files::{Loaded, Sources};

use crate::{import, main3, main4, tree, v3, v4};

const SAY: &str =
    r#"<TreeNodesModel><Action ID="Say"><input_port name="text"/></Action></TreeNodesModel>"#;

#[test]
fn a_subtree_has_only_the_keys_that_are_remapped() {
    let main = r#"<Sequence><Script code="a := 1; b := 1"/><SubTree ID="Sub" x="{a}" step="5"/></Sequence>"#;
    import(&v4(&(tree("Main", main) + &tree("Sub", r#"<Script code="x += step; b := 9"/>"#))))
        .unmarked()
        .passes(r#"tick; expect "a == 6 && b == 1""#);
}

#[test]
fn a_literal_is_given_to_a_subtree_only_once() {
    let main = r#"<SubTree ID="Sub" n="10" seen="{=}"/>"#;
    import(&v4(&(tree("Main", main) + &tree("Sub", r#"<Script code="n += 1; seen := n"/>"#))))
        .passes(r#"tick 2; expect "seen == 12""#);
}

#[test]
fn autoremap_reaches_through_trees_but_not_to_private_keys() {
    let main = r#"<Sequence><Script code="_p := 1"/><SubTree ID="Mid" _autoremap="true"/>
        <SubTree ID="Mid"/><SubTree ID="Mid" n="{other}"/></Sequence>"#;
    let mid = tree("Mid", r#"<SubTree ID="Low" _autoremap="true"/>"#);
    let low = tree("Low", r#"<Script code="n += 1; _p := 2; @calls += 1"/>"#);
    import(&v4(&(tree("Main", main) + &mid + &low)))
        .passes(r#"tick; expect "n == 1 && other == 1 && _p == 1 && calls == 3""#);
}

#[test]
fn a_root_key_is_not_a_subtrees_own_of_that_name() {
    let low = tree("Low", r#"<Script code="n := 5; @n := n + 1"/>"#);
    import(&v4(&(tree("Main", r#"<SubTree ID="Low"/>"#) + &low)))
        .reports(&["key `n` is now `n_`"])
        .passes(r#"tick; expect "n == 6""#);
}

#[test]
fn version_3_has_three_ways_to_share() {
    let sub = tree("Sub", r#"<Say text="{word}"/>"#) + SAY;
    for (call, said) in [
        (r#"<SubTree ID="Sub" word="mine"/>"#, "a"),
        (r#"<SubTree ID="Sub"><remap internal="word" external="mine"/></SubTree>"#, "a"),
        (r#"<SubTree ID="Sub" __shared_blackboard="true"/>"#, "b"),
        (r#"<SubTreePlus ID="Sub" word="mine"/>"#, "mine"),
        (r#"<SubTreePlus ID="Sub" __autoremap="1"/>"#, "b"),
        (r#"<Sub/>"#, ""),
    ] {
        let main = format!(
            r#"<Sequence><SetBlackboard output_key="mine" value="a"/>
            <SetBlackboard output_key="word" value="b"/>{call}</Sequence>"#
        );
        import(&v3(&(tree("Main", &main) + &sub)))
            .unmarked()
            .passes(&format!("tick; called Say text=\"{said}\""));
    }
}

#[test]
fn a_model_gives_types_directions_defaults_and_docs() {
    let model = r#"<TreeNodesModel>
        <!-- Drives there. -->
        <Action ID="Go">
            <input_port name="speed" type="double" default="2">In m/s.</input_port>
            <input_port name="id" type="unsigned int"/>
            <input_port name="via" type="std::vector&lt;int&gt;"/>
            <input_port name="goal" type="Pose" default="{goal}"/>
            <inout_port name="fuel" type="float"/>
            <output_port name="done" type="bool"/>
        </Action>
        <Condition ID="Near"><output_port name="gap" type="float"/></Condition>
    </TreeNodesModel>"#;
    import(&v4(
        &(tree("Main", r#"<Go id="7" via="1;2" speed="" fuel="{tank}" done="{ok}"/>"#) + model)
    ))
    .unmarked()
    .holds(&[r#"action Go doc="Drives there.""#, r#"param speed float 2.0 doc="In m/s.""#])
    .holds(&["param via list of=int", "output fuel_out float", "instant Near", "In C++: Pose"])
    .reports(&["port `id` of `Go` is now `id_`", "only passes along `goal`"])
    .passes(
        r#"set tank 3.0; set goal home; stub Go success fuel_out=1.0 done=#true; tick
            called Go id_=7 speed=2.0 fuel=3.0 goal=home; expect "tank == 1 && ok""#,
    );
}

#[test]
fn nodes_without_models_are_declared_from_their_uses() {
    main4(
        r#"<Rate hz="2"><Either><Move to="007" speed="1" fast="true"/><Move speed="0.5"/>
        <Plan path="{path}"/><Condition ID="Near" to="{path}"/></Either></Rate>"#,
    )
    .holds(&[
        "decorator Rate { param hz int }",
        "composite Either",
        "param to string",
        "param speed float",
    ])
    .holds(&["param fast bool", "output path_out string", "condition Near { param to string }"])
    .reports(&["inferred: `Rate` has no model"]);
}

#[test]
fn a_name_of_ours_is_changed_and_the_other_versions_is_the_games() {
    main3(
        r#"<Sequence><Wait for="{now}"/><Wait_/><Sleep hours="8"/><Go to="{my-goal}"/></Sequence>"#,
    )
    .holds(&["action Wait_2", "action Wait_\n", "action Sleep", "string now_", "string my_goal"])
    .reports(&["renamed: node `Wait` is now `Wait_2`", "key `now` is now `now_`"]);
}

#[test]
fn a_port_given_a_key_of_another_type_is_marked() {
    let main =
        r#"<Sequence><Script code="n := 1"/><Say text="hello"/><Say text="{n}"/></Sequence>"#;
    import(&v4(&(tree("Main", main) + SAY)))
        .reports(&["`text` is left out: `n` has type int, and is wanted as type string"])
        .passes(r#"tick; expect "n == 1""#);
}

#[test]
fn a_trees_model_gives_its_types_and_keeps_its_words() {
    let model = r#"<TreeNodesModel><SubTree ID="Sub">
        <input_port name="speed" type="double" default="0.5">Metres a second</input_port>
        <input_port name="on" type="bool"/><input_port name="unused" type="int"/>
        <MetadataFields><Metadata group="Moving"/></MetadataFields>
    </SubTree></TreeNodesModel>"#;
    let main = tree("Main", r#"<SubTree ID="Sub" speed="2" on="1" _collapsed="true"/>"#);
    import(&v4(&(main + &tree("Sub", r#"<Go v="{speed}" o="{on}"/>"#) + model)))
        .holds(&[
            "float speed",
            "bool on",
            "speed, by default 0.5: Metres a second",
            "group: Moving",
        ])
        .unmarked();
}

#[test]
fn a_number_that_is_rounded_is_marked() {
    main4(r#"<Go lon="151.2092955"/>"#).reports(&["rounded to 151.20929"]);
    main4(r#"<Go a="0.1" b="1.10" c="1e-3"/>"#).unmarked();
}

#[test]
fn a_list_may_be_written_either_way_and_draws_no_warning() {
    let model = r#"<TreeNodesModel><Action ID="Go"><input_port name="v" type="std::vector&lt;int&gt;"/></Action></TreeNodesModel>"#;
    let [plain, json] = ["1;2", "json:[1, 2]"].map(|list| {
        import(&v4(&(tree("Main", &format!(r#"<Go v="{list}"/>"#)) + model))).unmarked().text()
    });
    let body = |text: &str| text.split_once("blackboard").unwrap().1.to_owned();
    assert_eq!(body(&plain), body(&json));
    assert_eq!(Loaded::new(Sources::from_texts([("a", plain.as_str())])).diagnostics, []);
}

#[test]
fn a_loop_of_ints_into_a_float_key_is_marked() {
    let each = r#"<LoopInt queue="1;2" value="{x}"><A/></LoopInt>"#;
    main4(&format!(r#"<Sequence><Script code="x := 0.5"/>{each}</Sequence>"#))
        .reports(&["`x` has type float, and cannot hold type int"]);
}

#[test]
fn an_output_without_braces_writes_only_in_version_3() {
    let model = r#"<TreeNodesModel><Action ID="Find"><output_port name="spot" type="int"/></Action>
        <Action ID="Bump"><inout_port name="n" type="int"/></Action></TreeNodesModel>"#;
    let trees = |node: &str| {
        let set = r#"<SetBlackboard output_key="at" value="1"/>"#;
        tree("Main", &format!("<Sequence>{set}{node}</Sequence>")) + model
    };
    let (bare, steps) = (trees(r#"<Find spot="at"/>"#), "stub Find success spot=7; tick; expect");
    import(&v4(&bare))
        .reports(&["changed: `spot` writes nothing", "give it `{at}`"])
        .passes(&format!(r#"{steps} "at == 1""#));
    import(&v3(&bare)).unmarked().passes(&format!(r#"{steps} "at == 7""#));
    import(&v4(&trees(r#"<LoopInt queue="5" value="at"><A/></LoopInt>"#)))
        .reports(&["`value` writes nothing"])
        .passes(r#"tick; expect "at == 1""#);
    import(&v3(&trees(r#"<Bump n="3"/>"#))).reports(&["`n` is only read"]);
}

#[test]
fn a_loop_walks_a_copy_of_a_vector() {
    let model = r#"<TreeNodesModel><Action ID="Plan"><output_port name="to" type="std::vector&lt;int&gt;"/></Action></TreeNodesModel>"#;
    let top = r#"<Sequence><Plan to="{stops}"/><SetBlackboard output_key="stops" value="4;4;7"/>
        <LoopInt queue="{stops}" value="{n}"><SetBlackboard output_key="stops" value="9"/></LoopInt></Sequence>"#;
    import(&v4(&(tree("Main", top) + model))).unmarked().passes(
        r#"tick 2; expect "n == 4"; tick status=running; expect "n == 7"; tick status=success"#,
    );
    main4(r#"<LoopInt queue="{stops}"><A/></LoopInt>"#).reports(&["takes nothing out"]);
}
