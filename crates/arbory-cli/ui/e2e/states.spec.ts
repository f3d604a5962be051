import type { Page } from "@playwright/test";
import { pointIn, press } from "./drawing";
import { expect, test, type Editor } from "./fixtures";

const WATCH = `action Patrol
action Peer
tree watch {
    blackboard { bool seen }
    Root id=1 {
        StateMachine id=2 {
            State calm id=3 { Patrol id=4; Go search id=5 on=noise }
            State search id=6 { Peer id=7; Go calm id=8 after=any }
            State fight id=9 {
                StateMachine id=10 { State close id=11 }
            }
        }
    }
}
`;
const [MACHINE, CALM, NOISE, SEARCH, FIGHT] = [2, 3, 5, 6, 9];

const arrows = (page: Page) => page.locator("[data-transition]");

async function connect(editor: Editor, from: number, to: number) {
  const [{ page }, start, end] = [editor, await pointIn(editor.node(from)), await pointIn(editor.node(to))];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 4 });
  await expect(page.locator("[data-target] [data-node]")).toHaveAttribute("data-node", String(to));
  await page.mouse.up();
}

test.beforeEach(async ({ editor, server }) => {
  server.write("watch.bt.kdl", WATCH);
  await editor.open();
});

test("a drag makes a transition, which can be edited, led elsewhere and undone", async ({ editor, page, server }) => {
  await expect(editor.node(NOISE)).toHaveText("on noise");
  await connect(editor, CALM, FIGHT);
  await expect(editor.field("when")).toBeFocused();
  await page.keyboard.type("seen");
  await press(page, "Enter");
  await expect(page.locator(".graph-label [data-selected]")).toHaveText("when seen");

  await connect(editor, NOISE, FIGHT);
  await expect(editor.field("state")).toHaveValue("fight");
  await editor.field("state").selectOption("calm");
  await connect(editor, MACHINE, SEARCH);
  await expect(arrows(page)).toHaveCount(4);
  await press(page, "Escape", "Control+z");
  await expect(arrows(page)).toHaveCount(3);
  await editor.save();
  expect(server.read("watch.bt.kdl")).toMatch(/Go calm id=5 on=noise\s+Go fight id=\d+ when=seen\s+}/);
});

test("a state is added, renamed and deleted along with its transitions", async ({ editor, page, server }) => {
  await editor.button("Add a state").click();
  await expect(editor.field("state")).toBeFocused();
  await page.keyboard.type("dead");
  await press(page, "Enter");
  await expect(page.locator(".graph-state [data-selected]")).toContainText("dead");
  await editor.set(CALM, "state", "<b>easy</b>");
  await expect(editor.node(CALM)).toContainText("<b>easy</b>");
  await editor.save();
  expect(server.read("watch.bt.kdl")).toContain('Go "<b>easy</b>" id=8');

  await editor.node(SEARCH).click();
  await press(page, "Delete");
  await expect(arrows(page)).toHaveCount(0);
  await expect(page.locator("[data-problem=error]")).toHaveCount(0);
});

test("a state opens into its branch, or into the machine that it holds", async ({ editor, page }) => {
  await editor.node(SEARCH).dblclick();
  await expect(editor.node(7)).toBeInViewport();
  await expect(editor.node(4)).toHaveCount(0);
  await press(page, "Shift+G");
  await editor.node(FIGHT).dblclick();
  await expect(editor.node(11)).toContainText("close");
  await page.getByLabel("Which machine").selectOption({ index: 0 });
  await expect(arrows(page)).toHaveCount(2);
});
