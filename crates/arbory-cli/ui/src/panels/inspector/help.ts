import type { Language } from "../../i18n";
import type { KindView } from "../../protocol";

const RESTARTING = {
  dynamic: "每帧都从头开始，使靠前的子节点可以接管。",
  overlap: "子节点接管时，让新动作先进入，旧动作再退出。",
};

const ALL_OPTIONAL = { all_optional: "所有子节点都给出忽略时，用什么代替通常的结果。" };
const PACE = "下一遍在下一帧开始，还是立即开始。立即开始需要字面量 `times`，且其子节点按这么多倍计入节点上限。";
const INTO = { into: "接收事件所带值的键。" };
const ATTEMPTS = { times: "最多运行多少遍，用完即失败；不大于 0 表示不限。", pace: PACE };

/** Each built-in kind's help, then its parameters', in Chinese. The English comes from the server. */
const CHINESE: Record<string, [string, Record<string, string>?]> = {
  Root: [
    "树的顶端，给出其子节点的结果。它的 `interval` 是整棵树的执行间隔。",
    {
      wake: "以空格分隔的事件。它们一发出，下一帧就立即执行，不必等到间隔结束。",
      spread: "设有 `interval` 时，让每个智能体在间隔内各有自己的执行时刻，不至于都挤在同一帧。",
    },
  ],
  PrioritySelector: ["运行第一个开放的子节点并中止其他子节点，直接给出它的结果。没有开放的子节点时关闭。"],
  PacedSequence: ["按顺序运行子节点，每帧一个，直到有一个失败。当前子节点关闭时它也关闭。"],
  GatedParallel: [
    "同时运行各子节点，有任何一个失败则失败。任一子节点关闭时它也关闭，无论该子节点是否已完成。",
    { until: "在所有子节点完成时结束，还是在第一个成功或失败时结束。" },
  ],
  ParallelFlexible: ["运行所有开放的子节点，没有一个在运行时即成功。没有开放的子节点时关闭。"],
  CooldownGate: [
    "每次运行后关闭一段时间。",
    {
      seconds: "保持关闭的时长。",
      since: "从上次运行开始时算起，还是从它完成或被中止时算起。",
      shared: "使用同一名称的多个门共用冷却时间。",
      scope: "冷却时间属于谁。属于小组或全体时，每次冷却只放行一个智能体。",
    },
  ],
  Filter: [
    "子节点完成后阻塞一段时间，完成一定次数后永久阻塞。",
    {
      cooldown: "每次完成后阻塞的秒数。",
      limit: "完成多少次后永久阻塞；不大于 0 表示不限。",
      count: "哪些完成会被计数。中止从不计数。",
      blocked: "阻塞表示关闭还是禁用。",
    },
  ],
  TimeLimit: ["时间一到即失败，不再执行子节点。", { seconds: "一次运行最长的时间。" }],
  Timeout: ["先执行子节点；若它仍在运行且时间已到，则失败。", { seconds: "一次运行最长的时间。" }],
  Finally: ["给出主体的结果；运行结束时，无论完成还是中止，都执行一次清理节点。"],
  SubTree: ["运行另一棵树，这次调用有自己的状态。可以绑定那棵树的 `param` 键。", { tree: "要运行的树。" }],
  Sequence: ["按顺序运行子节点，直到有一个失败。都没有失败则成功。", { ...RESTARTING, ...ALL_OPTIONAL }],
  Selector: ["按顺序运行子节点，直到有一个成功。都没有成功则失败。", { ...RESTARTING, ...ALL_OPTIONAL }],
  ResumingSequence: [
    "被打断后，从被打断的子节点继续的 `Sequence`。",
    { after_failure: "失败后的下一次运行，是从第一个子节点开始，还是从失败的那个开始。", ...ALL_OPTIONAL },
  ],
  RandomSequence: ["每次运行打乱一次顺序的 `Sequence`。"],
  RandomSelector: ["每次运行打乱一次顺序的 `Selector`。"],
  FlipSelector: ["会记住顺序的 `Selector`，把成功的子节点移到末尾。"],
  UtilitySelector: [
    "按 `weight` 从高到低尝试子节点的 `Selector`。",
    { ...RESTARTING, inertia: "在动态模式下，加到正在运行的子节点的权重上。" },
  ],
  ProbabilitySelector: [
    "每次运行按 `weight` 抽取一次顺序的 `Selector`。权重不大于 0 的子节点不参加。",
    { fail_chance: "不尝试任何子节点就直接失败的概率。" },
  ],
  Parallel: [
    "执行每个未完成的子节点，给出第一个起决定作用的结果。",
    {
      policy:
        "哪种结果起决定作用。若都没有，前三者分别给出成功、失败和忽略。选 main 时由第一个子节点决定，其余在后台运行。",
      dynamic: "重新运行已完成的子节点。",
      successes: "用来代替 `policy`：这么多子节点成功即成功，剩余的不够时即失败。",
      failures: "用来代替 `policy`：这么多子节点失败即失败。没有 `successes` 时，若在此之前全部完成则成功。",
      decide: "何时查看 `successes` 和 `failures`：所有子节点轮过之后、每个子节点之后，或全部完成之后。",
      ...ALL_OPTIONAL,
    },
  ],
  StepSequencer: ["运行一个子节点并给出其结果。它每完成一次，下次就换用下一个。"],
  Switch: [
    "运行由整数或枚举选中的子节点。",
    {
      case: "整数或枚举。选中 `is` 中列有它的子节点；若都没有 `is`，则按从 0 开始的序号选择。",
      out_of_range: "序号没有对应的子节点时怎么办。",
      dynamic: "每帧都读取 `case`，变化时中止原来的子节点。",
    },
  ],
  Slot: [
    "从适配某个插槽的树中，运行一棵在运行时选定的树。",
    {
      tree: "只有适配它的树才能在这里运行。",
      run: "要运行的树。为 none 时失败。",
      dynamic: "每帧都读取 `run`，变化时中止原来的树。",
    },
  ],
  BinarySelector: ["根据判断结果，运行两个子节点之一。", { dynamic: "每帧都判断，答案变化时中止原来的一侧。" }],
  Invert: ["互换成功与失败。"],
  AlwaysSuccess: ["把任何完成都变为成功。"],
  AlwaysFail: ["把任何完成都变为失败。"],
  Optional: ["把任何完成都变为忽略，父节点不予理会。"],
  Remapper: ["用别的结果代替子节点的结果。", { success: "用什么代替成功。", failure: "用什么代替失败。" }],
  Repeat: [
    "反复运行子节点，给出最后一遍的结果。",
    { times: "运行多少遍；不大于 0 表示永远。", until: "使它提前结束的结果。", pace: PACE },
  ],
  UntilSuccess: ["反复运行子节点直到它成功，然后成功。", ATTEMPTS],
  UntilFail: ["反复运行子节点直到它失败，然后成功。", ATTEMPTS],
  Iterator: [
    "对每个数或每一项运行一次子节点，每帧最多一遍，给出最后一遍的结果。",
    {
      count: "运行多少遍。不大于 0 时失败。",
      index: "接收每遍序号的 int 键，从 0 开始。",
      list: "要遍历的列表，用来代替 `count`。运行期间离开列表的项会被跳过。",
      item: "接收每遍列表项的键。",
      until: "使它提前结束的结果。",
    },
  ],
  Conditional: [
    "判断成立时运行主体。",
    { dynamic: "每帧都判断，而不只是在运行开始时。", otherwise: "判断不成立时给出的结果。" },
  ],
  WaitUntil: ["保持运行，直到判断成立一次，然后给出主体的结果；没有主体则成功。"],
  Interruptor: ["运行主体，但在判断成立的那一帧失败。"],
  Service: [
    "运行主体，并在开始时以及此后每隔一段时间先执行服务，使键保持最新。",
    { every: "两次执行服务之间的秒数。" },
  ],
  Guard: [
    "子节点运行期间持有一个令牌。",
    {
      token: "令牌的名称。设有 `scope` 时，表达式也可以给出一个实体，从而预订那个对象。",
      busy: "令牌被别处持有时怎么办。",
      scope: "谁共用这个令牌：本智能体的各棵树、所有智能体，还是本小组。",
      count: "设有 `scope` 时，最多可以有几个持有者。不填则为一个。",
    },
  ],
  Monitor: [
    "被监视的子节点给出某个结果时，把反应节点运行到底。",
    { on: "触发反应的结果。", result: "反应结束后给出谁的结果。" },
  ],
  Wait: ["保持运行一段时间，然后成功。", { seconds: "等待多久。" }],
  NoOp: ["直接成功。"],
  End: ["以成功结束它所在的树或子树，并中止其中所有正在运行的节点。"],
  CheckBlackboard: ["表达式为真时成功。", { expression: "必须为真的条件。" }],
  CheckDistance: [
    "距离严格位于界限之内时成功。",
    {
      from: "一个 vec2 或 vec3。",
      to: "同类型的向量。",
      distance: "一个距离，用来代替 `from` 和 `to`。",
      less_than: "距离必须小于此值。",
      greater_than: "距离必须大于此值。",
    },
  ],
  SetBlackboard: ["写入一个键，然后成功。", { key: "要写入的键。", value: "总是表达式，因此文本要写成 `'flee'`。" }],
  SendEvent: [
    "发出一个事件，然后成功。",
    {
      event: "事件的名称。",
      scope: "立即发给本智能体，还是在本帧结束时发给所有智能体或本小组的成员。",
      to: "用来代替 `scope`：在本帧结束时发给这个实体的智能体。",
      value: "事件携带的值。事件须已声明类型。",
    },
  ],
  CheckEvent: [
    "有未过期的事件时成功，并取走最早的一个。",
    {
      event: "事件的名称。",
      within: "事件必须是在这么多秒之内发出的。不填则以事件的 `lasts` 为准，默认 1 秒。",
      scope: "只看本智能体的事件或只看全局事件，而不是依次查看两者。",
      consume: "清除找到的事件。",
      ...INTO,
    },
  ],
  PickBest: [
    "在一帧内选出列表中最好的一项。没有可选的项时失败。",
    {
      list: "从中挑选的列表。",
      item: "依次接收每一项的键，供 `where` 和 `score` 读取。",
      where: "为假时跳过这一项。",
      score: "这一项的得分。得分最高者中最靠前的胜出。",
      into: "接收最佳项的键。",
    },
  ],
  WaitEvent: ["保持运行，直到本次运行开始之后有事件发出，然后取走它并成功。", { event: "事件的名称。", ...INTO }],
  Uninterruptible: [
    "子节点运行期间，上方的任何节点都不能中止它。被推迟的事在它结束后再发生。",
    { unless: "为真时不提供保护。" },
  ],
  Suspend: ["让主体和它的计时器暂时停在原处，并在此期间运行第二个子节点。", { during: "为真时主体停住不动。" }],
  Timeline: [
    "在各子节点的 `starts` 时刻启动它，在 `ends` 时刻中止它。有子节点失败则失败。",
    { seconds: "在何时成功。不填则在所有子节点完成后成功。" },
  ],
  StateMachine: ["每次运行一个 `State`，从第一个开始。直接放在它下面的 `Go` 对所有状态都有效。"],
  State: ["`StateMachine` 的一个状态，含有一个主体，以及离开它的各个 `Go`。", { state: "状态的名称。" }],
  Go: [
    "在它的 `when` 和事件都允许时，转到另一个状态。",
    {
      state: "要转到的状态。",
      on: "必须已经发出的事件。转换时会取走它。",
      ...INTO,
      after: "在主体给出这个结果时才尝试，而不是在主体每次执行之前。",
    },
  ],
};

/** A kind with its help in a language, as far as there is a translation. */
export function translated(kind: KindView, language: Language): KindView {
  const chinese = language === "zh" && !kind.game && CHINESE[kind.name];
  if (!chinese) return kind;
  const [help, parameters = {}] = chinese;
  return {
    ...kind,
    help,
    parameters: kind.parameters.map((parameter) => ({
      ...parameter,
      help: parameters[parameter.name.toLowerCase()] ?? parameter.help,
    })),
  };
}
