import { settled } from "./drawing";
import { expect, test } from "./fixtures";

const CAMP = `format 1

tree camp id=1 {
    blackboard {
        float rest 2
        vec2 home
        string hand left
    }
    Root id=1 {
        Sequence id=2 {
            Wait id=3 seconds=1
            Guard id=4 token=hands { NoOp id=5 }
            SubTree nap id=6 tree=2
        }
    }
}

tree nap id=2 {
    blackboard { float length 1 scope=param }
    Root id=1 { Wait id=2 seconds=length }
}
`;

test.beforeEach(({ server }) => server.write("camp.bt.kdl", CAMP));

test("shows problems while typing, and undoes the typing in one step", async ({ editor, page }) => {
  await editor.open("camp");
  const problems = page.locator(".node-problems");
  await editor.node(3).click();
  await editor.field("seconds").fill("re");
  await expect(problems.locator(".icon-error")).toBeVisible();
  await page.keyboard.press("Tab");
  await page.keyboard.type(" * 2");
  await expect(editor.field("seconds")).toHaveValue("rest * 2");
  await expect(problems).toBeEmpty();
  await expect(editor.button("Undo")).toBeDisabled();
  await page.keyboard.press("Enter");
  await expect(editor.node(3)).toContainText("rest * 2");

  await editor.button("Undo").click();
  await expect(editor.field("seconds")).toHaveValue("1");
  await expect(editor.button("Undo")).toBeDisabled();
  await editor.button("Redo").click();
  await expect(editor.field("seconds")).toHaveValue("rest * 2");
});

test("Escape takes back what was typed", async ({ editor, page }) => {
  await editor.open("camp");
  await editor.node(3).click();
  await editor.field("seconds").fill("45");
  await page.keyboard.press("Escape");
  await expect(editor.field("seconds")).toHaveValue("1");
  await settled(page);
  await expect(editor.saveButton).toContainText("Saved");
});

test("undoing inside a box takes back that typing, and no earlier edit", async ({ editor, page }) => {
  await editor.open("camp");
  await editor.set(3, "seconds", "5");
  await editor.field("seconds").fill("5 ");
  await page.keyboard.press("Enter");
  await editor.field("seconds").fill("67");
  await page.keyboard.type("8");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(editor.field("seconds")).toHaveValue("5");
  await settled(page);
  await expect(editor.node(3)).toHaveText("Wait 5 s");
});

test("takes keys, expressions and bindings, and changes only their lines", async ({ editor, server, page }) => {
  await editor.open("camp");
  await editor.node(3).click();
  await editor.field("seconds").press("ArrowDown");
  await expect(page.getByRole("listbox").getByRole("option").locator("span")).toHaveText(["rest", "now", "world_time"]);
  await page.getByRole("option", { name: "rest" }).click();

  await editor.set(4, "token", "hand");
  await editor.button("Read token as an expression").click();
  await editor.field("busy").selectOption("wait");
  await editor.set(6, "length", "0.5");
  await editor.save();
  expect(server.read("camp.bt.kdl")).toBe(
    CAMP.replace("seconds=1", "seconds=rest")
      .replace("token=hands", "token=(expr)hand busy=wait")
      .replace("tree=2", "tree=2 length=0.5"),
  );
});

test("an unknown node stays editable, and can be declared", async ({ editor, server, page }) => {
  server.write("camp.bt.kdl", CAMP.replace("Wait id=3 seconds=1", "Dance id=3 at=home speed=1"));
  await editor.open("camp");
  await page.locator(".dock").getByRole("button", { name: "Dance" }).click();
  await editor.field("speed").fill("4");
  await editor.button("Declare this node").click();
  await editor.dialog.getByRole("button", { name: "Declare" }).click();
  await expect(page.locator(".inspector h2")).toContainText("game node");
  await editor.save();
  expect(server.read("camp.bt.kdl")).toContain("Dance id=3 at=home speed=4");
  expect(server.cli("check", ".", "--json")).toContain('"errors": 0');
});

test("a function is declared with the type of its result", async ({ editor, server, page }) => {
  server.write("camp.bt.kdl", CAMP.replace("Wait id=3 seconds=1", "Dance id=3"));
  await editor.open("camp");
  await page.locator(".dock").getByRole("button", { name: "Dance" }).click();
  await editor.button("Declare this node").click();
  await editor.dialog.getByLabel("Name").fill("Chores");
  await expect(editor.dialog.getByLabel("Result")).toBeHidden();
  await editor.dialog.getByLabel("Sort").selectOption("function");
  await editor.dialog.getByLabel("Result").selectOption("list of tree");
  await editor.dialog.getByRole("button", { name: "Declare" }).click();
  await expect(editor.dialog).toBeHidden();
  await editor.save();
  expect(server.read("nodes.bt.kdl")).toContain("function Chores list of=tree");
});

test("adds, changes and deletes keys", async ({ editor, server, page }) => {
  await editor.open("nap");
  await page.keyboard.press("Alt+B");
  await page.keyboard.type("bed");
  await page.keyboard.press("Enter");
  const bed = page.getByRole("group", { name: "bed" });
  await bed.getByLabel("Type").selectOption("vec2");
  await bed.getByLabel("Scope").selectOption("global");
  await bed.getByLabel("Default").fill("3 4");
  await editor.button("Delete length").click();
  await expect(page.getByRole("group", { name: "length" })).toBeHidden();
  await editor.save();
  expect(server.read("camp.bt.kdl")).toContain("vec2 bed 3.0 4.0 scope=global");
});

test("speaks Chinese and goes dark, and remembers both", async ({ editor, page }) => {
  await editor.open("camp");
  await editor.button("Use the dark theme").click();
  await editor.button("中文").click();
  await page.reload();
  await editor.node(3).click();
  await expect(page.locator(".inspector")).toContainText("等待多久。");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});
