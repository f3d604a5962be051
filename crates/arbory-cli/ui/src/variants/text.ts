const en = {
  variants: "Variants",
  title: (tree: string) => `Variants of ${tree}`,
  help: "The first row has the defaults. A variant's own values are marked, and it inherits the grey ones from its parent.",
  noBase: "This variant comes down to no tree. Choose its parent in the panel on the right.",
  noConstants:
    "A variant gives other values to a tree's constants, and this tree has none. Give a key the scope const.",
  toBlackboard: "Open the blackboard",
  add: "New variant",
  showNodes: "Show the tree",
  addTo: (name: string) => `New variant of ${name}`,
  rename: (name: string) => `Rename ${name}`,
  delete: (name: string) => `Delete ${name}`,
  unknown: "no such constant",
  cell: (constant: string, row: string) => `${constant} of ${row}`,
  inherited: (from: string) => `Inherited from ${from}`,
  reset: (constant: string, row: string) => `Let ${row} inherit ${constant}`,
  parent: "Variant of",
  parentHelp: "It has that tree's nodes, and its values for the constants that it does not change.",
  noKeys: "A variant has no keys of its own. It only gives other values to its tree's constants.",
};

const zh: typeof en = {
  variants: "变体",
  title: (tree) => `${tree} 的变体`,
  help: "第一行是默认值。变体自己的值带有标记，灰色的值继承自它的父级。",
  noBase: "这个变体找不到它所属的树。请在右侧面板中选择它的父级。",
  noConstants: "变体为树的常量提供另外的值，而这棵树还没有常量。请把某个键的作用域设为常量（const）。",
  toBlackboard: "打开黑板",
  add: "新建变体",
  showNodes: "显示树",
  addTo: (name) => `新建 ${name} 的变体`,
  rename: (name) => `重命名 ${name}`,
  delete: (name) => `删除 ${name}`,
  unknown: "没有此常量",
  cell: (constant, row) => `${row} 的 ${constant}`,
  inherited: (from) => `继承自 ${from}`,
  reset: (constant, row) => `让 ${row} 继承 ${constant}`,
  parent: "父级",
  parentHelp: "它使用父级的节点；没有改动的常量沿用父级的值。",
  noKeys: "变体没有自己的键，只为所属的树的常量提供另外的值。",
};

export const text = { en, zh };
