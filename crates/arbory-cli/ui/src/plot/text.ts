const en = {
  plot: (key: string) => `The weight against ${key}`,
  key: "The key on the axis",
  ends: ["From", "To"],
  held: "While the other keys are",
};

const zh: typeof en = {
  plot: (key) => `权重随 ${key} 的变化`,
  key: "横轴上的键",
  ends: ["起点", "终点"],
  held: "其他键的取值",
};

export const text = { en, zh };
