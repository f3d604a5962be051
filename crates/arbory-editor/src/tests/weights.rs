//! Plots of weights.

use super::*;

const NEEDS: &str = r#"condition Hungry
function Health float { param of entity }
tree t {
    blackboard { float most 10.0 scope=const; int hp 4; bool safe; vec2 here }
    Root id=1 {
        UtilitySelector id=2 {
            NoOp id=3 weight="1 - hp / most"
            NoOp id=4 weight="safe ? hp : 0.25"
            NoOp id=5
            NoOp id=6 weight="Hungry() ? hp : 0"
            NoOp id=7 weight="length(here)"
        }
    }
}"#;

fn plot(mut request: Value) -> Result<Option<Plot>> {
    let usual = json!({ "tree": "t", "node": 3, "range": [null, null], "held": {} });
    for (name, value) in usual.as_object().unwrap() {
        request.as_object_mut().unwrap().entry(name).or_insert(value.clone());
    }
    Project::of(NEEDS).0.now().plot(&serde_json::from_value(request).unwrap())
}

#[test]
fn a_weight_is_plotted_with_its_siblings_against_the_key_that_varies() {
    let Plot { key, keys, xs, curves, held } = plot(json!({})).unwrap().unwrap();
    assert_eq!((&*key, keys, xs.len(), xs[10]), ("hp", vec!["hp".into(), "most".into()], 11, 10.0));
    let at_five = Vec::from_iter(curves.iter().map(|it| (it.node, it.ys[5].unwrap())));
    assert_eq!(at_five, [(3, 0.5), (4, 0.25), (5, 1.0), (6, 0.0), (7, 0.0)]);
    assert_eq!(Vec::from_iter(held.iter().map(|it| &*it.0)), ["most", "safe", "here", "Hungry()"]);

    let other = plot(json!({ "key": "most", "range": ["0", "8"], "held": { "hp": "2" } }))
        .unwrap()
        .unwrap();
    assert_eq!((other.curves[0].ys[0], other.curves[0].ys[80]), (None, Some(0.75)));
    assert_eq!(plot(json!({ "weight": "hp * 3" })).unwrap().unwrap().curves[0].ys[2], Some(6.0));
}

#[test]
fn a_call_of_the_game_is_plotted_as_a_key_is_and_as_far_as_its_curve_bends() {
    let weight = "Hungry() ? smoothstep(most - 5, most + 5, Health(self)) + 0 * Health(self) : 0";
    let request = json!({ "weight": weight, "held": { "Hungry()": "true" } });
    let Plot { key, keys, xs, curves, .. } = plot(request).unwrap().unwrap();
    assert_eq!((&*key, keys.len(), xs[80]), ("Health(self)", 3, 20.0));
    assert_eq!([0, 40, 80].map(|it| curves[0].ys[it]), [0.0, 0.5, 1.0].map(Some));
}

#[test]
fn what_cannot_be_plotted_says_why() {
    assert_eq!(plot(json!({ "node": 5 })), Ok(None));
    for (request, reason) in [
        (json!({ "node": 7 }), "no key that is a number"),
        (json!({ "weight": "hp * random(0, 1)" }), "chance"),
        (json!({ "weight": "hp +" }), "error"),
        (json!({ "range": ["x", null] }), "`x`"),
        (json!({ "range": ["20", null] }), "lower"),
    ] {
        let refusal = plot(request).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}
