export { caps } from "./keyboard";
export { runCommand, useCommand } from "./registry";
