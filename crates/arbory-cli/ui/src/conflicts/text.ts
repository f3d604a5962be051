const en = {
  count: (count: number) => `${count} ${count === 1 ? "conflict" : "conflicts"}`,
  badge: "conflict",
  panel: "Conflict",
  place: (number: number, count: number) => `${number} of ${count}`,
  previous: "Previous conflict",
  next: "Next conflict",
  show: "Go to the next conflict",
  later: "Decide later",
  visit: "Show this on the canvas",
  mine: "Yours",
  keepMine: "Keep mine",
  nothing: "Nothing here",
  disk: {
    title: "Conflict with the disk",
    theirs: "On disk",
    takeTheirs: "Take the disk's",
    hint: "This file is not saved until you choose.",
  },
  held: {
    title: "Conflict with another tab or the disk",
    theirs: "The other change",
    takeTheirs: "Take the other change",
    hint: "Your edit, and any after it, wait until you choose.",
  },
};

const zh: typeof en = {
  count: (count) => `${count} 处冲突`,
  badge: "冲突",
  panel: "冲突",
  place: (number, count) => `${number} / ${count}`,
  previous: "上一处冲突",
  next: "下一处冲突",
  show: "转到下一处冲突",
  later: "稍后决定",
  visit: "在画布上显示",
  mine: "你的版本",
  keepMine: "保留我的",
  nothing: "此处没有内容",
  disk: {
    title: "与磁盘上的内容冲突",
    theirs: "磁盘上的版本",
    takeTheirs: "采用磁盘上的",
    hint: "做出选择之前，此文件不会保存。",
  },
  held: {
    title: "与其他标签页或磁盘冲突",
    theirs: "对方的修改",
    takeTheirs: "采用对方的修改",
    hint: "做出选择之前，你的这次修改和之后的修改都会等待。",
  },
};

export const text = { en, zh };
