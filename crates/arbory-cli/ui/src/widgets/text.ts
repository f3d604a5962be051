const en = {
  cancel: "Cancel",
  suggestions: "Suggestions",
  more: (count: number) => `Show more (${String(count)} left)`,
  notListed: "Nothing has that name. Type a part of one, and choose it from the list.",
  refused: (typed: string, reason: string) => `“${typed}” was not accepted: ${reason}`,
};

const zh: typeof en = {
  cancel: "取消",
  suggestions: "建议",
  more: (count) => `显示更多（还有 ${String(count)} 条）`,
  notListed: "没有这个名称。请输入名称的一部分，再从列表中选择。",
  refused: (typed, reason) => `“${typed}”未被接受：${reason}`,
};

export const text = { en, zh };
