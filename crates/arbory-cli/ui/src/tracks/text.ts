const en = {
  tracks: "Tracks",
  show: "Show the tracks",
  which: "Which timeline",
  noTimeline: "The open tree has no Timeline.",
  noTracks: "Give the Timeline some children, and each will have a track here.",
  hint: "Drag a bar or one of its ends. Hold Alt for finer steps.",
  seconds: (seconds: number) => `${seconds} s`,
  over: (seconds: number) => `over at ${seconds} s`,
  start: (name: string) => `The start of ${name}`,
  end: (name: string) => `The end of ${name}`,
  length: (seconds: number) => `The timeline lasts ${seconds} s`,
  open: "It runs until it finishes. Drag its right end to abort it at a time.",
  computed: "An expression gives this time. It is drawn for the keys' defaults, and cannot be dragged.",
  unknown: "Only the game can work out this time, so it is not drawn in its true place.",
};

const zh: typeof en = {
  tracks: "轨道",
  show: "显示轨道",
  which: "哪条时间轴",
  noTimeline: "当前打开的树没有时间轴（Timeline）。",
  noTracks: "给时间轴添加子节点，每个子节点都会在这里有一条轨道。",
  hint: "拖动色条或它的两端。按住 Alt 可微调。",
  seconds: (seconds) => `${seconds} 秒`,
  over: (seconds) => `${seconds} 秒时结束`,
  start: (name) => `${name} 的开始时刻`,
  end: (name) => `${name} 的结束时刻`,
  length: (seconds) => `时间轴共 ${seconds} 秒`,
  open: "它会一直运行到完成。拖动右端可让它在某个时刻被中止。",
  computed: "这个时刻由表达式给出，图中按各键的默认值绘制，不能拖动。",
  unknown: "只有游戏才能算出这个时刻，图中的位置并不准确。",
};

export const text = { en, zh };
