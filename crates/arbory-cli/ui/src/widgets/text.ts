const en = {
  cancel: "Cancel",
  suggestions: "Suggestions",
  refused: (typed: string, reason: string) => `“${typed}” was not accepted: ${reason}`,
};

const zh: typeof en = {
  cancel: "取消",
  suggestions: "建议",
  refused: (typed, reason) => `“${typed}”未被接受：${reason}`,
};

export const text = { en, zh };
