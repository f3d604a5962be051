## Damaged bytes

reason-cut-short = 内容不完整
reason-version-zero = 版本号为 0
reason-wrong-version = 版本号不对
reason-extra-bytes = 有多余的字节
reason-checksum = 校验和与内容不符
reason-bytes-after-end = 结尾之后还有字节
reason-ends-too-soon = 内容提前结束
reason-nan = 有一个 NaN 的二进制表示不标准
reason-flag = 有一个标志既不是 0 也不是 1
reason-tree-id = 树的 id 超出范围
reason-not-utf8 = 有一段文本不是 UTF-8
reason-type = 未知的类型
reason-item-type = 列表项与列表的类型不符
reason-tree-kind = 未知的树类别
reason-scope = 未知的作用域
reason-sort = 未知的游戏节点种类
reason-node-kind = 未知的节点类型
reason-property = 未知的属性
reason-target = 未知的目标形式
reason-argument = 未知的参数形式
reason-operator = 未知的运算符
reason-term = 未知的表达式项
reason-fact = 未知的状态记录
reason-free-ids = 空闲 id 的列表有误
reason-tick-rate = 执行频率为 0
reason-agent-trees = 找不到智能体的树
reason-agent-number = 智能体的编号超出范围
reason-agent-count = 智能体的数量超出范围
reason-groups = 小组的列表有误
reason-clock = 时钟超出范围
reason-key-group = 找不到键所属的小组
reason-agent-group = 找不到智能体所属的小组
reason-tree-twice = 有智能体重复运行同一棵树
reason-missing-blob = 缺少一个 blob
reason-shared-scope = 共享键的作用域不对

## Manifests

reason-manifest-title = 应当是 `arbory-export VERSION trees=COUNT`
reason-manifest-entry = 应当是以制表符分隔的 id、名称和两个哈希值
reason-manifest-order = id 重复或顺序不对
reason-manifest-count = 树的数量与列出的不符

## Invalid blobs

reason-at-node = 节点 { $node }：{ $problem }
reason-no-name = 没有名称
reason-same-events = 两个事件同名
reason-two-rules = 一个事件有两条规则
reason-negative-lasts = 事件的有效时间为负
reason-no-root = 没有 `Root`
reason-many-nodes = 节点数超过上限
reason-same-ids = 两个节点的 id 相同
reason-second-root = `Root` 必须是且只能是第一个节点
reason-no-parent = 没有父节点
reason-deep = 深度超过上限
reason-missing-children = 有节点缺少子节点
reason-same-keys = 两个键同名
reason-default-type = 默认值与键的类型不符
reason-condition-output = 条件节点带有输出
reason-member-count = 枚举的成员过少或过多
reason-same-members = 枚举的两个成员同名
reason-unlisted-enum = 用到了未列出的枚举或成员
reason-untyped-event = 它的事件没有类型
reason-into = `into` 存不下事件的值
reason-malformed = 表达式的格式有误
reason-expression-type = 表达式的类型不对
reason-key-range = 键的序号超出范围
reason-id-zero = id 为 0
reason-property-order = 属性重复或顺序不对
reason-root-property = `Root` 只接受 `interval`
reason-is-literal = `is` 不是字面量
reason-random-time = 时间轴上有随机的时间
reason-states = 有状态或转换的位置不对
reason-written-constant = 有节点写入了常量
reason-variant = 变体只能调用它的父级，并且必须为它的每个常量给出值
reason-game-node = 未知的游戏节点
reason-bound-twice = 一个键被绑定了两次
reason-target-kind = 目标与节点类型不符
reason-child-count = 子节点的数量不对
reason-many-arguments = 参数过多
reason-argument-form = `{ $name }` 缺失或形式不对
reason-signature = 参数与签名不符
reason-random-query = 它会抽取随机数，从而改变游戏

## Parameters that do not fit together

reason-at-once = `pace=at_once` 要求 `times` 是不小于 1 的字面量，以确保这一帧能够结束
reason-at-once-help = 请给出这样的数，或去掉 `pace`，改为每帧一遍
reason-both = 同时给出了 `{ $first }` 和 `{ $second }`
reason-both-help = 请只保留一个
reason-case = `case` 需要 int 或枚举，但这里的类型是 { $ty }
reason-case-help = 请给出 int 或枚举
reason-value = 键的类型是 { $key }，但值的类型是 { $value }
reason-value-help = 请给出与键同类型的值
reason-decide = 给出了 `decide`，却没有可计数的条件
reason-decide-help = 请给出 `successes=`、`failures=` 或两者，不要用 `policy`
reason-index = `index` 需要 int 类型的键，但这个键的类型是 { $ty }
reason-index-help = 请指定一个 int 键
reason-iterator = `Iterator` 没有可遍历的内容
reason-iterator-help = 请给出 `count=`，或者给出 `list=` 和 `item=`
reason-item-alone = 给出了 `item`，却没有 `list`
reason-item = 列表项的类型是 { $item }，但这个键的类型是 { $key }
reason-item-help = 请指定与列表项同类型的键
reason-list = `list` 需要列表，但这个键的类型是 { $ty }
reason-list-help = 请指定一个列表键，或改用 `count=`
reason-not-a-list = `list` 需要列表，但这里的类型是 { $ty }
reason-not-a-list-help = 请给出一个列表
reason-into-alone = 给出了 `into`，却没有事件
reason-into-alone-help = 请用 `on=` 指定事件
reason-entity-token = 只有共享的令牌才能是实体
reason-token-count = 只有共享的令牌才有 `count`
reason-share-help = 请加上 `scope=group` 或 `scope=global`
reason-points = 类型 { $from } 与类型 { $to } 之间无法计算距离
reason-points-help = 请给出两个 vec2 或两个 vec3
reason-distance-and-point = 同时给出了 `distance` 和一个点
reason-measure = `CheckDistance` 没有可测量的内容
reason-measure-help = 请给出 `from=` 和 `to=`，或者给出 `distance=`
reason-compare = `CheckDistance` 没有可比较的界限
reason-compare-help = 请加上 `less_than=`、`greater_than=` 或两者

## Calls that cannot be linked

reason-past-nodes = 连同子树，它超过了 { $limit } 个节点的上限；请把它改小
reason-past-levels = 连同子树，它超过了 { $limit } 层的上限；请把它改小
reason-past-terms = 连同子树，它超过了 { $limit } 个键和表达式项的上限；请把它改小
reason-missing-callee = 它调用的树 `{ $tree }` 将处于未注册状态；请同时注册或注销这两棵树
reason-cycle = 它构成了循环调用 { $cycle }；请去掉其中一处调用
reason-unknown-parameter = 它绑定的 `{ $name }` 不是子树的 `param` 键；请把这棵树和它的子树一起构建
reason-wrong-binding = 它把 { $wanted } 类型的 `{ $name }` 绑定到了 { $given } 类型的值；请把这棵树和它的子树一起构建
reason-unbound = 它没有绑定 `{ $name }`；请把这棵树和它的子树一起构建
reason-not-a-test = 它必须是判断，却可能保持运行或结束整棵树；详情请运行 `arbory check`
reason-key-clash = 它的子树对 `{ $key }` 的声明不一致；请把这棵树和它的子树一起构建

## What a load or a reload loses

reason-tree-gone = 已没有 id 或名称与之相同的树
reason-variant-gone = 这棵树已经没有这个 id 或这个名称的变体
reason-call-gone = `{ $tree }` 的节点 { $node } 已不再调用它所在的树
reason-other-kind = 这个 id 的节点已是另一种类型
reason-shared = 它的 `shared` 名称变了
reason-interval = 它已没有 `interval`
reason-child-gone = 它进行到的那个子节点已不存在
reason-game-changed = 游戏移除了这个节点，或更改了它的参数或状态
reason-node-changed = 这个 id 的节点的类型、名称或参数变了
reason-above = 它上方的节点被中止
reason-moved = 它被移动或包裹了
reason-token = 它的令牌、子节点或所在树的 id 变了
reason-node-gone = 这次调用中已没有这个 id 的节点
reason-key-gone = 已没有名称和作用域都与之相同的键；如果改过名，请用 `was=` 注明
reason-member-gone = `{ $member }` 已不是 `{ $of }` 的成员；如果改过名，请用 `was=` 注明
reason-type-changed = 它的类型从 { $old } 变成了 { $new }
reason-items-gone = 只丢弃其中等于 `{ $member }` 的项，它已不是 `{ $of }` 的成员；如果改过名，请用 `was=` 注明
reason-function-node = 函数被用作了节点
