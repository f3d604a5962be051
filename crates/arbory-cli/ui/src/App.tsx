import "./app.css";
import { Canvas } from "./canvas/Canvas";
import { Commands } from "./commands/Commands";
import { Outline } from "./outline/Outline";
import { Dialogs, Dock, EmptyState, Inspector, TopBar, TreeList } from "./panels";
import { useEditor } from "./state/store";

export function App() {
  const hasTree = useEditor(({ tree }) => tree !== null);
  return (
    <div className="app">
      <div className="app-top">
        <TopBar />
      </div>
      <div className="app-left">
        <TreeList />
        <Outline />
      </div>
      <main className="app-centre">
        <div className="app-stage">{hasTree ? <Canvas /> : <EmptyState />}</div>
        <Dock />
      </main>
      <div className="app-right">
        <Inspector />
      </div>
      <Commands />
      <Dialogs />
    </div>
  );
}
