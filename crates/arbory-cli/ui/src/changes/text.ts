const en = {
  toggle: "Show changes since the last commit",
  button: "Changes",
  heading: "Since the last commit",
  isNew: "This tree is new.",
  newTree: "new",
  added: "Added",
  moved: "Moved",
  changed: "Changed",
  removed: "Removed",
  branch: (line: string, nodes: number) => (nodes > 1 ? `${line} (${nodes} nodes)` : line),
};

const zh: typeof en = {
  toggle: "显示上次提交以来的改动",
  button: "改动",
  heading: "上次提交以来",
  isNew: "这棵树是新建的。",
  newTree: "新建",
  added: "新增",
  moved: "已移动",
  changed: "已修改",
  removed: "已删除",
  branch: (line, nodes) => (nodes > 1 ? `${line}（${nodes} 个节点）` : line),
};

export type Text = typeof en;
export const text = { en, zh };
