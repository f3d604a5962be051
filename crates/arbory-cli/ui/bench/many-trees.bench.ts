// Times edits in a project of 10,000 small trees, and prints the medians. It passes whatever they are.
import { test } from "../e2e/fixtures";
import { instrument, measure, press } from "./timing";

const TREES = 10_000;
const SUBTREES = 20;
const NODES = 8;

const DECLARATIONS = `enum Mood calm angry
event alarm vec2
condition Sees
action Walk { param to vec2; }
action Strike
`;

function subtree(number: number): string {
  return `tree part_${number} {
    blackboard { float rest 1.0 scope=param; }
    Root { Sequence { Strike; Wait seconds=rest; }; }
}`;
}

/** A tree that shares keys, an event and a subtree with others, and its test. */
function agent(number: number): string {
  return `tree agent_${number} {
    blackboard { float hp 100.0; vec2 post; Mood mood; float alert scope=global; }
    Root {
        PrioritySelector {
            Walk to=post when="hp < alert && Sees()"
            Sequence when="mood == angry" { CheckEvent alarm into=post; SetBlackboard mood calm; Strike; }
            SubTree part_${number % SUBTREES} rest=2.0
        }
    }
}
test "agent ${number} rests" { start agent_${number}; set hp 50.0; tick status=running; }`;
}

test("a project of 10,000 trees", async ({ editor, server, page }) => {
  server.write("nodes.bt.kdl", DECLARATIONS);
  for (let number = 0; number < TREES; number++)
    server.write(`${number}.bt.kdl`, number < SUBTREES ? subtree(number) : agent(number));
  server.cli("fmt", ".");
  server.cli("build", ".");
  await page.addInitScript(instrument, NODES);
  await editor.open("agent_500");
  await measure(page, "Open", () => page.reload(), { reloads: true });

  let nodes = NODES;
  await page.locator("[data-kind=Strike]").click();
  await measure(page, "Insert", () => press(page, "Control+d", ++nodes));
  await measure(page, "Undo", () => press(page, "Control+z", --nodes));
});
