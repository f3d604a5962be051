import { test as base, expect, type Page } from "@playwright/test";
import { Server } from "./server";

export { expect };

/** The page's parts that many tests use. */
export class Editor {
  constructor(
    readonly page: Page,
    private readonly server: Server,
  ) {}

  /** Starts the server on the files that are in its folder by now, and opens the page. */
  async open(tree?: string) {
    const address = await this.server.start();
    await this.page.goto(tree === undefined ? address : `${address}#${new URLSearchParams({ tree })}`);
    await expect(this.exportButton).toBeVisible();
  }

  /** Opens the same address in another tab. */
  async anotherTab(): Promise<Editor> {
    const page = await this.page.context().newPage();
    await page.goto(this.page.url());
    return new Editor(page, this.server);
  }

  get saveButton() {
    return this.page.locator(".top-bar").getByRole("button", { name: /^(Save|保存)/ });
  }

  get exportButton() {
    return this.page.locator(".top-bar").getByRole("button", { name: /^(Export|导出)/ });
  }

  get dialog() {
    return this.page.getByRole("dialog");
  }

  get conflict() {
    return this.page.locator(".conflict-panel");
  }

  /** Keeps this tab's requests to a route on their way, until the function that it gives is called. */
  async delay(route: string): Promise<() => void> {
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    await this.page.route(`**/api/${route}`, (request) => released.then(() => request.continue()));
    return release;
  }

  /** Kills the server, and waits until the page has noticed. */
  async loseServer() {
    await this.server.kill();
    await expect(this.page.getByRole("alert")).toContainText("not answering");
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** A node on the canvas, by its id. */
  node(id: number) {
    return this.page.locator(`[data-node="${id}"]`);
  }

  /** The inspector's control for one of the selected node's properties. */
  field(property: string) {
    return this.page.locator(`.inspector [data-property="${property}"]`);
  }

  async openTree(name: string) {
    await this.page.locator(".tree-list .row-name").getByText(name, { exact: true }).click();
    await expect(this.page.locator(".tree-list .current .row-name")).toHaveText(name);
  }

  /** Selects several nodes. */
  async select(...ids: number[]) {
    for (const id of ids) await this.node(id).click({ modifiers: id === ids[0] ? [] : ["Shift"] });
  }

  async showTab(name: string) {
    await this.page.getByRole("tab", { name }).click();
  }

  /** Selects a node, and types over one of its properties. */
  async set(id: number, property: string, text: string) {
    await this.node(id).click();
    await this.field(property).fill(text);
    await this.field(property).press("Enter");
  }

  async save() {
    await expect(this.saveButton).toContainText("unsaved");
    await this.saveButton.click();
    await expect(this.saveButton).toContainText("Saved");
  }
}

/** Gives each test a server of its own, and fails it if the page throws. */
export const test = base.extend<{ server: Server; editor: Editor }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, provide) => {
    const server = new Server();
    await provide(server);
    await server.dispose();
  },
  editor: async ({ page, server }, provide) => {
    const errors: Error[] = [];
    page.context().on("weberror", (thrown) => errors.push(thrown.error()));
    // Playwright starts to catch file choosers only a moment after its first listener, and a key press can be quicker.
    page.on("filechooser", () => {});
    await provide(new Editor(page, server));
    expect(errors).toEqual([]);
  },
});
