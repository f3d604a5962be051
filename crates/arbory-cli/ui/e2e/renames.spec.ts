import { expect, test } from "./fixtures";

const GUARD = `action Hit
enum Command idle work flee

tree guard {
    blackboard {
        float hp 100
        Command command
    }
    Root id=1 { Hit id=2 when="hp > 0 && command == work" }
}
`;

const LISTENER = `event order lasts=forever
event blow float lasts=2.5 keep=latest
enum Command {
    idle
    labour was=work
}

tree listener {
    blackboard { Command command }
    Root id=1 { CheckEvent order id=2 when="command == idle" }
}
`;

test("a rename keeps the name that is in the export, and no other", async ({ editor, server, page }) => {
  server.write("guard.bt.kdl", GUARD);
  await editor.open("guard");
  const renameKey = async (old: string, name: string) => {
    await editor.showTab("Blackboard");
    await page.getByRole("group", { name: old }).getByLabel("Name").fill(name);
    await page.keyboard.press("Enter");
    await expect(editor.node(2)).toContainText(`${name} > 0`);
  };
  const rename = async (declaration: string, label: string, name: string) => {
    await editor.showTab("Node");
    await page.getByTitle(`Edit the declaration of ${declaration}`).click();
    await editor.dialog.getByLabel(label, { exact: true }).fill(name);
    await editor.button("Change").click();
    await expect(editor.dialog).toBeHidden();
  };

  await renameKey("hp", "life");
  await editor.exportButton.click();
  await expect(editor.saveButton).toContainText("Saved");
  expect(server.read("guard.bt.kdl")).not.toContain("was=");

  await renameKey("life", "vigour");
  await renameKey("vigour", "health");
  await rename("Command", "Member 2", "labour");
  await rename("Hit", "Name", "Strike");
  await expect(editor.node(2)).toHaveAttribute("data-kind", "Strike");
  await editor.save();
  for (const line of ["float health 100 was=life\n", "    labour was=work\n", "action Strike was=Hit\n"]) {
    expect(server.read("guard.bt.kdl")).toContain(line);
  }
  server.cli("check", ".");

  await renameKey("health", "life");
  await rename("Command", "Member 2", "work");
  await rename("Strike", "Name", "Hit");
  await editor.save();
  expect(server.read("guard.bt.kdl")).not.toContain("was=");
  server.cli("build", "--check", ".", "--out", "export");
});

test("shows and edits how long an event lasts, and keeps what a form leaves alone", async ({
  editor,
  server,
  page,
}) => {
  server.write("listener.bt.kdl", LISTENER);
  await editor.open("listener");
  const row = (name: string) => page.getByTitle(`Edit the declaration of ${name}`);
  await expect(row("blow")).toContainText("float lasts=2.5 keep=latest");
  await expect(row("Command")).toContainText("idle labour");

  await row("Command").click();
  await editor.dialog.getByLabel("Member 3").fill("flee");
  await editor.button("Change").click();
  await row("blow").click();
  await page.keyboard.type("hit\n");
  await expect(row("hit")).toContainText("float lasts=2.5 keep=latest");

  await row("order").click();
  await expect(editor.dialog.getByLabel("Type")).toHaveValue("");
  await expect(editor.dialog.getByLabel("Lasts")).toHaveValue("forever");
  await expect(editor.dialog.getByLabel("Keep")).toBeHidden();
  await editor.dialog.getByLabel("Lasts").fill("a while");
  await editor.button("Change").click();
  await expect(editor.dialog.getByRole("alert")).toContainText("number of seconds");
  await editor.dialog.getByLabel("Lasts").fill("30");
  await editor.button("Change").click();
  await expect(row("order")).toContainText("lasts=30");

  await row("hit").click();
  await editor.dialog.getByLabel("Lasts").fill("");
  await editor.dialog.getByLabel("Keep").selectOption("all");
  await editor.button("Change").click();
  await expect(editor.dialog).toBeHidden();
  await editor.save();
  expect(server.read("listener.bt.kdl")).toContain(
    "event order lasts=30\nevent hit float\nenum Command {\n    idle\n    labour was=work\n    flee\n}\n",
  );

  await editor.showTab("Try it");
  await expect(page.getByLabel("Value of order")).toBeHidden();
  await editor.button("Send order").click();
  await editor.button("Step").click();
  await expect(page.locator(".dock-summary")).toContainText("success");
});
