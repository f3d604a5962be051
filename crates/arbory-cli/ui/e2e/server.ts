import { execFileSync, spawn, spawnSync, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

const WORKSPACE = resolve(import.meta.dirname, "../../../..");
const BINARY = resolve(process.env.ARBORY_BIN ?? join(WORKSPACE, "target/debug/arbory"));

/** `arbory edit` on a temporary folder. */
export class Server {
  private readonly home = mkdtempSync(join(tmpdir(), "arbory-"));
  private readonly environment = {
    ...process.env,
    LC_ALL: "C",
    XDG_STATE_HOME: this.home,
    NO_COLOR: "1",
    ARBORY_DEBUG_DIR: join(this.home, "games"),
    TMPDIR: this.home,
  };
  private game: ChildProcess | null = null;
  private child: ChildProcess | null = null;
  /** What follows `arbory edit`. */
  arguments = ["--no-open"];
  readonly folder = join(this.home, "project");

  constructor() {
    mkdirSync(this.folder);
  }

  read(file: string): string {
    return readFileSync(join(this.folder, file), "utf8");
  }

  write(file: string, text: string) {
    writeFileSync(join(this.folder, file), text);
  }

  has(file: string): boolean {
    return existsSync(join(this.folder, file));
  }

  makeReadOnly(file: string) {
    chmodSync(join(this.folder, file), 0o444);
  }

  remove(file: string) {
    rmSync(join(this.folder, file), { recursive: true });
  }

  /** Copies in the hero's trees: decision, execution and flat. */
  addHero() {
    cpSync(join(WORKSPACE, "crates/arbory-hero/trees"), this.folder, { recursive: true });
  }

  /** Runs another of the binary's commands in the folder, and gives its output. It must succeed. */
  cli(...args: string[]): string {
    const options = { cwd: this.folder, env: this.environment, encoding: "utf8" } as const;
    const { status, stdout, stderr, error } = spawnSync(BINARY, args, options);
    if (status !== 0) throw error ?? new Error(`arbory ${args.join(" ")} failed:\n${stdout}${stderr}`);
    return stdout;
  }

  /** Runs Git in the folder, with none of this user's settings. */
  git(...args: string[]) {
    const env = { ...this.environment, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
    const author = ["-c", "user.name=Designer", "-c", "user.email=designer@example.com"];
    execFileSync("git", [...author, ...args], { cwd: this.folder, env, stdio: "pipe" });
  }

  /** Commits all the files, in a new repository if need be. */
  commit() {
    this.git("init");
    this.git("add", "-A");
    this.git("commit", "-m", "Change the trees");
  }

  /** Starts the server in the folder, and gives the address that it prints. */
  start(): Promise<string> {
    this.child = this.spawn("edit", ...this.arguments);
    return addressOf(this.child);
  }

  /** Starts the hero's arena, which the server can attach to, and gives the address of its own editor. */
  startGame(...flags: string[]): Promise<string> {
    this.game = this.spawn("demo", "--open", "--no-open", ...flags);
    return addressOf(this.game);
  }

  private spawn(...args: string[]) {
    return spawn(BINARY, args, { cwd: this.folder, env: this.environment, stdio: ["ignore", "pipe", "inherit"] });
  }

  /** Ends the server with no chance to tidy up. */
  kill() {
    return end(this.child);
  }

  killGame() {
    return end(this.game);
  }

  /** Freezes the game with `SIGSTOP`, or thaws it with `SIGCONT`. */
  signalGame(signal: NodeJS.Signals) {
    this.game?.kill(signal);
  }

  async dispose() {
    await Promise.all([this.kill(), this.killGame()]);
    rmSync(this.home, { recursive: true, force: true });
  }
}

async function addressOf(child: ChildProcess): Promise<string> {
  await once(child, "spawn");
  for await (const line of child.stdout ? createInterface(child.stdout) : []) {
    const address = /http:\/\/127\.0\.0\.1:\S+/.exec(line);
    if (address) return address[0];
  }
  throw new Error("arbory ended without printing its address");
}

async function end(child: ChildProcess | null) {
  if (child?.kill("SIGKILL")) await once(child, "exit");
}
