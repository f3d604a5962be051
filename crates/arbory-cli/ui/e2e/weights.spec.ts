import { expect, test } from "./fixtures";

const NEEDS = `tree needs {
    blackboard { float hunger; float thirst 0.5 }
    Root id=1 {
        UtilitySelector id=2 {
            NoOp id=3 name=Eat weight="smoothstep(0, 10, hunger)"
            NoOp id=4 name=Drink weight=thirst
        }
    }
}`;

test("a weight is plotted beside its siblings as it is typed", async ({ editor, page, server }) => {
  server.write("needs.bt.kdl", NEEDS);
  await editor.open();
  await editor.node(3).click();
  const plot = page.getByRole("figure", { name: "The weight against hunger" });
  await expect(plot.getByRole("listitem")).toHaveText(["Eat", "Drink"]);
  await plot.locator("svg").hover({ position: { x: 5, y: 50 } });
  await expect(plot.locator(".plot-reading")).toHaveText("hunger 0 → 0");
  await editor.field("weight").fill("3 - hunger");
  await expect(plot.locator(".plot-reading")).toHaveText("hunger 0 → 3");

  await plot.getByLabel("thirst").fill("8");
  await expect(plot.locator("svg text").nth(2)).toHaveText("8");
  await editor.field("weight").fill("hunger * random(0, 1)");
  await expect(plot.getByRole("status")).toContainText("depends on chance");
});
