const en = {
  cancel: "Cancel",
  suggestions: "Suggestions",
};

const zh: typeof en = {
  cancel: "取消",
  suggestions: "建议",
};

export const text = { en, zh };
