const en = {
  cancel: "Cancel",
  suggestions: "Suggestions",
  more: (count: number) => `Show more (${String(count)} left)`,
  notListed: "Nothing has that name. Type a part of one, and choose it from the list.",
  refused: (typed: string, reason: string) => `“${typed}” was not accepted: ${reason}`,
  interrupted: (typed: string) =>
    `The project changed while you were typing, and the box has gone. “${typed}” was not stored.`,
};

const zh: typeof en = {
  cancel: "取消",
  suggestions: "建议",
  more: (count) => `显示更多（还有 ${String(count)} 条）`,
  notListed: "没有这个名称。请输入名称的一部分，再从列表中选择。",
  refused: (typed, reason) => `“${typed}”未被接受：${reason}`,
  interrupted: (typed) => `在你输入时项目发生了变化，输入框已不存在。“${typed}”未被保存。`,
};

export const text = { en, zh };
