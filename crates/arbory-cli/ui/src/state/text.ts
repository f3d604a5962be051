const en = {
  unreachable: "The server is not answering.",
  unexpected: (status: number) => `The server answered with the error ${status}.`,
};

const zh: typeof en = {
  unreachable: "服务器没有响应。",
  unexpected: (status) => `服务器返回了错误 ${status}。`,
};

export const text = { en, zh };
