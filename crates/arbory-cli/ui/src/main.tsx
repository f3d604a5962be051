import { createRoot } from "react-dom/client";
import "./theme.css";
import { App } from "./App";
import { followFocus } from "./commands/focus";
import { dispatchKey } from "./commands/keyboard";
import { followDebugger, hear } from "./debugger";
import { connect } from "./state/connect";
import { guardComposition, guardRemovals } from "./widgets";

followDebugger();
connect(hear);
guardComposition();
guardRemovals();
followFocus();
addEventListener("keydown", dispatchKey);
const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
