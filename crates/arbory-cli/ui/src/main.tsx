import { createRoot } from "react-dom/client";
import "./theme.css";
import { App } from "./App";
import { dispatchKey } from "./commands/keyboard";
import { connect } from "./state/store";

connect();
addEventListener("keydown", dispatchKey);
const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
