import type { Page } from "@playwright/test";
import { press, settled } from "./drawing";
import { expect, test } from "./fixtures";

const FILE = "keep.bt.kdl";
const KEEP = `enum Mood {
    // Nothing is wrong.
    calm
    angry
}
event alarm vec2
slot job { param place float }
action Hit { param force float 1.0 }

tree guard {
    blackboard {
        // Falls in a fight.
        float hp 100
        float own
        Mood mood
    }
    Root id=1 {
        Sequence id=2 when="hp > own && mood == calm" {
            CheckEvent knock id=3
            CheckEvent alarm id=4
            SubTree helper id=5
            Slot job id=6 run=helper place=1
        }
    }
}
tree helper fits=job {
    blackboard { float hp 100; int ammo; float stamina }
    Root id=1 { Hit id=2 force=2 when="hp > 1" }
}
tree door {
    blackboard { int hp 3 }
    Root id=1 { SendEvent knock id=2 when="hp > 0" }
}
test wounded { agent captain; start guard; set hp 5; tick }
`;

test.beforeEach(async ({ editor, server }) => {
  server.write(FILE, KEEP);
  await editor.open("guard");
});

const reach = (page: Page) => page.getByRole("region", { name: "What this rename reaches" });
const reached = (page: Page) => reach(page).locator("li span");
const keyRow = (page: Page, key: string) => page.getByRole("group", { name: key, exact: true });

async function renameKey(page: Page, key: string, name: string) {
  await page.getByRole("tab", { name: "Blackboard" }).click();
  await keyRow(page, key).getByLabel("Name").fill(name);
  await press(page, "Enter");
}

test("a key's rename shows what it reaches, and leaves a key of another type alone", async ({
  editor,
  server,
  page,
}) => {
  await renameKey(page, "hp", "life");
  await expect(reached(page)).toHaveText(["guard", "helper", "wounded"]);
  await editor.button("Cancel").click();
  await expect(keyRow(page, "hp").getByLabel("Name")).toHaveValue("hp");
  await expect(editor.saveButton).toContainText("Saved");

  await renameKey(page, "hp", "life");
  await editor.button("Rename").click();
  await editor.save();
  expect(server.read(FILE)).toBe(KEEP.replace(/(float |set )hp/g, "$1life").replace(/hp > (own|1)/g, "life > $1"));
});

test("a key can be renamed in this tree only, and one that no other has is renamed at once", async ({
  editor,
  server,
  page,
}) => {
  await renameKey(page, "own", "least");
  await expect(editor.node(2)).toContainText("hp > least");
  await expect(editor.dialog).toBeHidden();

  await renameKey(page, "hp", "life");
  await editor.dialog.getByLabel("This tree only").check();
  await expect(reached(page)).toHaveText(["guard", "wounded"]);
  await editor.button("Rename").click();
  await editor.save();
  expect(server.read(FILE)).toContain("life > least");
  expect(server.read(FILE)).toContain("float hp 100; int ammo");
});

test("a rename that would join two keys is offered for this tree only", async ({ editor, page }) => {
  await renameKey(page, "own", "stamina");
  await expect(reach(page)).toContainText("the two keys would become one");
  await editor.button("Rename").click();
  await expect(editor.dialog.getByRole("alert")).toContainText("the two keys would become one");
  await editor.dialog.getByLabel("This tree only").check();
  await expect(reached(page)).toHaveText(["guard"]);
  await editor.button("Rename").click();
  await expect(editor.node(2)).toContainText("hp > stamina");
});

test("a rename that would capture or merge a name is refused", async ({ editor, page }) => {
  await page.getByTitle("Rename or declare the event knock").click();
  await page.keyboard.type("alarm\n");
  await expect(editor.dialog.getByRole("alert")).toContainText("alarm");
  await editor.button("Cancel").click();

  await renameKey(page, "hp", "captain");
  await expect(keyRow(page, "hp").getByRole("alert")).toContainText("has an agent captain");
  await renameKey(page, "own", "ammo");
  await expect(keyRow(page, "own").getByRole("alert")).toContainText("of type int");
  await settled(page);
  await expect(editor.saveButton).toContainText("Saved");
});

test("an event that no file declares is renamed from the list and from the pencil", async ({
  editor,
  server,
  page,
}) => {
  await expect(editor.button("Delete the declaration of alarm")).toBeVisible();
  await expect(editor.button("Delete the declaration of knock")).toBeHidden();
  await page.getByTitle("Rename or declare the event knock").click();
  await page.keyboard.type("rap");
  await expect(reached(page)).toHaveText(["guard", "door"]);
  await press(page, "Enter");
  await editor.node(3).click();
  await page.getByRole("button", { name: "Rename this event" }).click();
  await page.keyboard.type("tap\n");
  await expect(editor.node(3)).toContainText("tap");
  await editor.save();
  expect(server.read(FILE)).toBe(KEEP.replaceAll("knock", "tap"));
});

test("every form that renames shows what it reaches, and comments stay with their names", async ({
  editor,
  server,
  page,
}) => {
  const forms: [title: string, box: string, place: number, reached: string[]][] = [
    ["Edit the declaration of Mood", "Name", 0, ["Mood", "guard"]],
    ["Edit the declaration of Mood", "Member 1", 0, ["Mood", "guard"]],
    ["Edit the declaration of alarm", "Name", 0, ["alarm", "guard"]],
    ["Edit the declaration of job", "Name", 0, ["job", "guard", "helper"]],
    ["Edit the declaration of job", "Name", 1, ["job", "guard"]],
    ["Edit the declaration of Hit", "Name", 0, ["Hit", "helper"]],
    ["Edit the declaration of Hit", "Name", 1, ["Hit", "helper"]],
    ["Rename tree", "Name", 0, ["guard", "wounded"]],
  ];
  for (const [title, box, place, names] of forms) {
    await page.getByTitle(title).click();
    await expect(reach(page)).toBeHidden();
    await editor.dialog.getByLabel(box, { exact: true }).nth(place).fill("Other");
    await expect(reached(page)).toHaveText(names);
    await editor.button("Cancel").click();
  }

  await page.getByTitle("Edit the declaration of Mood").click();
  await editor.dialog.getByLabel("Member 1").fill("serene");
  await editor.button("Change").click();
  await editor.save();
  expect(server.read(FILE)).toContain("    // Nothing is wrong.\n    serene\n");
});
