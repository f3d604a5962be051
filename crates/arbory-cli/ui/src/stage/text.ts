const en = {
  stage: "How to show the tree",
  stages: { tree: "Tree", states: "States", variants: "Variants" },
  toggleGraph: "Switch between the tree and the graph of states",
  showVariants: "Show the variants",
};

const zh: typeof en = {
  stage: "显示方式",
  stages: { tree: "树", states: "状态图", variants: "变体" },
  toggleGraph: "在树和状态图之间切换",
  showVariants: "显示变体",
};

export const text = { en, zh };
