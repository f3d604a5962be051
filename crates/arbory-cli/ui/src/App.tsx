import "./app.css";
import { Canvas } from "./canvas/Canvas";
import { Commands } from "./commands/Commands";
import { MissingKeys } from "./commands/MissingKeys";
import { ConflictPanel } from "./conflicts/ConflictPanel";
import { AgentList, Arena, Banners, Debugger } from "./debugger";
import { useDroppedFiles } from "./drops";
import { Outline } from "./outline/Outline";
import { Dialogs, Dock, EmptyState, Import, Inspector, TopBar, TreeList } from "./panels";
import { useEditor } from "./state/store";

export function App() {
  const hasTree = useEditor(({ tree }) => tree !== null);
  useDroppedFiles();
  return (
    <div className="app">
      <div className="app-top">
        <TopBar />
      </div>
      <div className="app-left">
        <TreeList />
        <AgentList />
        <Outline />
      </div>
      <main className="app-centre">
        <div className="app-stage">
          {hasTree ? <Canvas /> : <EmptyState />}
          <Banners />
          <MissingKeys />
          <ConflictPanel />
        </div>
        <Dock />
      </main>
      <div className="app-right">
        <Arena />
        <Inspector />
      </div>
      <Commands />
      <Debugger />
      <Dialogs />
      <Import />
    </div>
  );
}
