import { expect, test } from "./fixtures";

const WORKER = `enum Command idle work flee
event alarm vec2
slot job { param place vec2 }

tree worker {
    blackboard {
        Command command
        tree task chop scope=group
        vec2 danger
    }
    Root id=1 wake=alarm {
        Switch id=2 case=command dynamic=#true {
            Slot job id=3 run=task place=danger is=work
            CheckEvent alarm id=4 into=danger is="idle flee"
        }
    }
}

tree chop fits=job {
    blackboard { vec2 place scope=param }
    Root id=1 { Wait id=2 seconds="length(place)" }
}

test works { start worker; set command work; set task chop; tick; expect "command == work" }
`;

test("declares an enum, and switches on it", async ({ editor, server, page }) => {
  server.write("t.bt.kdl", "tree t { Root id=1 { Switch id=2 case=0 { NoOp id=3; End id=4 } } }\n");
  await editor.open();
  await editor.button("Declare an enum").click();
  for (const text of ["Mood", "How it feels", "calm", "angry", "scared"]) {
    await page.keyboard.type(text);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  await expect(editor.dialog).toBeHidden();

  await editor.showTab("Blackboard");
  await page.getByLabel("New key").fill("mood");
  await page.locator(".new-key select").selectOption("Mood");
  await editor.button("Add key").click();
  const key = page.getByRole("group", { name: "mood" });
  await key.getByLabel("Default").selectOption("angry");
  await key.getByLabel("Scope").selectOption("group");
  await editor.showTab("Node");

  await editor.set(2, "case", "mood");
  await editor.node(3).click();
  await editor.button("calm").click();
  await editor.button("scared").click();
  await expect(editor.node(3)).toContainText("case calm, scared");
  await expect(page.locator(".card-caption")).toHaveText("otherwise");
  await editor.node(4).click();
  await editor.button("scared").click();
  await expect(editor.node(4)).toContainText("case scared");
  await expect(editor.node(3)).not.toContainText("scared");

  await editor.field("when").pressSequentially("mood != Mood.an");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(editor.node(4)).toContainText("mood != Mood.angry");
  await editor.save();
  expect(server.read("nodes.bt.kdl")).toContain("enum Mood calm angry scared");
  expect(server.read("t.bt.kdl")).toContain("Mood mood angry scope=group");
  server.cli("check", ".");
});

test("declares a slot, makes a tree for it, and runs that", async ({ editor, server, page }) => {
  server.write("t.bt.kdl", "tree t { Root id=1 { NoOp id=2 } }\n");
  await editor.open();
  await editor.button("Declare a slot").click();
  await page.keyboard.type("job");
  await editor.button("Add parameter").click();
  await page.keyboard.type("pace\n");
  await expect(editor.dialog).toBeHidden();

  await editor.node(2).click();
  await page.keyboard.type("kjob\n");
  await editor.set(2, "pace", "2");
  await editor.button("New tree for job").click();
  await page.keyboard.type("dig\n");
  await expect(page.getByLabel("Fits the slot")).toHaveValue("job");

  await page.getByRole("button", { name: /^t\b/ }).first().click();
  await expect(editor.node(2)).toHaveAttribute("data-kind", "Slot");
  await editor.node(2).click();
  await editor.field("run").click();
  await expect(page.getByRole("listbox").locator("span")).toHaveText(["none", "dig"]);
  await page.getByRole("listbox").getByText("dig").click();
  await page.keyboard.press("Enter");
  await expect(editor.node(2)).toContainText("Run dig in the slot job");
  await page.getByRole("region", { name: "Trees that fit" }).getByRole("button", { name: /^dig/ }).click();
  await expect(page.locator("[data-kind=NoOp]")).toHaveAttribute("data-node", /^\d{7}$/);
  await editor.save();
  expect(server.read("dig.bt.kdl")).toContain("float pace scope=param");
  server.cli("check", ".");
});

test("new names reach trees and tests, and a bad one is refused", async ({ editor, server, page }) => {
  server.write("worker.bt.kdl", WORKER);
  await editor.open("worker");
  const change = (name: string) => page.getByTitle(`Edit the declaration of ${name}`).click();
  await change("Command");
  await editor.dialog.getByLabel("Member 2").fill("idle");
  await editor.button("Change").click();
  await expect(editor.dialog.getByRole("alert")).toContainText("listed twice");
  await editor.dialog.getByLabel("Member 2").fill("toil");
  await editor.button("Change").click();
  await expect(editor.node(3)).toContainText("case toil");
  await change("job");
  await page.keyboard.type("duty\n");
  await expect(editor.node(3)).toContainText("duty");
  await change("alarm");
  await page.keyboard.type("shout\n");
  await expect(editor.node(1)).toContainText("Woken by shout");
  await editor.save();
  expect(server.cli("test", ".")).toContain("1 passed, 0 failed");

  await editor.button("Delete the declaration of shout").click();
  await expect(editor.node(4)).toHaveAttribute("data-problem", "error");
});

test("tries a slot, steps back, and keeps its place through an edit", async ({ editor, server, page }) => {
  server.write("worker.bt.kdl", WORKER);
  await editor.open("worker");
  await editor.showTab("Try it");
  const [dock, summary] = [page.locator(".dock"), page.locator(".dock-summary")];
  await dock.getByLabel("Value of alarm").fill("3 4");
  await editor.button("Send alarm").click();
  await editor.button("Step").click();
  await expect(dock.getByLabel("danger")).toHaveValue("3.0 4.0");
  await dock.getByLabel("command").selectOption("work");
  await dock.getByLabel("task").selectOption("none");
  await editor.button("Step").click();
  await expect(summary).toContainText("failure");
  await dock.getByRole("button", { name: "Back" }).click();
  await expect(summary).toContainText("Tick 1 ");
  await dock.getByLabel("task").selectOption("chop");
  await editor.button("Step").click();

  await editor.node(3).click();
  await page.getByRole("region", { name: "Trees that fit" }).getByRole("button", { name: /^chop/ }).click();
  await expect(editor.node(2)).toHaveAttribute("data-kind", "Wait");
  await expect(editor.node(2)).toHaveAttribute("data-mark", "running");
  // A running `Wait` keeps its deadline, where a replay would end it at once.
  await editor.set(2, "seconds", "0");
  await expect(editor.button("Save as test")).toBeDisabled();
  await editor.button("Step").click();
  await expect(summary).toContainText(/Tick 3 .*running/);
  await editor.button("Replay").click();
  await expect(summary).toContainText(/Tick 3 .*success/);

  await editor.button("Save as test").click();
  await page.keyboard.type("hears\n");
  await expect(dock).toContainText("2 passed, 0 failed");
  await editor.save();
  expect(server.read("worker.bt.kdl")).toContain("send alarm 3.0 4.0");
});
