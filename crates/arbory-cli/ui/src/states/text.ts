const en = {
  graph: "Graph of states",
  anyState: "Any state",
  noBody: "Runs until it is left",
  always: "at once",
  first: "start",
  order: "Transitions are tried in this order, after those from any state",
  open: "Open its branch",
  state: "State",
  addState: "Add a state",
  startHere: "Start in this state",
  machine: "Which machine",
  numbered: (number: number) => `Machine ${number}`,
  hint: "Drag from one state to another to make a transition. Double-click a state to open its branch.",
};

const zh: typeof en = {
  graph: "状态图",
  anyState: "任意状态",
  noBody: "一直运行到离开为止",
  always: "立即",
  first: "起始",
  order: "先尝试来自任意状态的转换，再按此顺序尝试",
  open: "打开它的分支",
  state: "状态",
  addState: "添加状态",
  startHere: "从此状态开始",
  machine: "哪个状态机",
  numbered: (number) => `状态机 ${number}`,
  hint: "从一个状态拖到另一个状态即可添加转换。双击状态可打开它的分支。",
};

export const text = { en, zh };
