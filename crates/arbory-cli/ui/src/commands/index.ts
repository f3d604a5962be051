export { caps } from "./keyboard";
export { kindsMatching } from "./kindSearch";
export { runCommand, useCommand, useCommands } from "./registry";
