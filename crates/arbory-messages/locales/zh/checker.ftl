check-no-such =
    { $noun ->
        [key] 没有键 { $name }
        [slot] 没有插槽 { $name }
        [agent] 没有智能体 { $name }
       *[tree] 没有树 { $name }
    }
check-separator = `{ $property }` 的各项之间用空格分隔，而不是 `{ $separator }`
check-separator-help = 请写 `{ $property }="{ $items }"`
check-renamed = 它已改名，请写 { $name }
check-unknown-tree-help = 请编写这棵树，或把它所在的文件加入项目
check-no-member = { $of } 没有成员 { $name }
check-a-member = 它的一个成员
check-a-tree-or-none = `none` 或一棵树的名称
check-unknown-type = 类型不能是 { $name }
check-unknown-type-help = 请写 { $types }，或把它声明为 `enum`
check-copies-help = 请把较长的默认值放进黑板键，或减少、缩短参数和成员
check-copies =
    { $parts ->
        [members] { $owner } 的成员使项目从声明中复制的值超过了 { $limit } 个的上限
       *[parameters] { $owner } 的参数使项目从声明中复制的值超过了 { $limit } 个的上限
    }
check-duplicate-key = 键 { $name } 声明了两次
check-remove-or-rename = 请删除或重命名其中一个
check-first-declared = 第一次声明在这里
check-unspellable = 表达式中写不出这个名称
check-another-name = 请换一个名称
check-keyword = 这个词在表达式中另有含义
check-unbindable = 作为 `param`，`SubTree` 无法绑定它
check-key-name = 键不能命名为 { $name }：{ $reason }
check-conflict = { $name } 的两处声明的 { $difference } 不同
check-conflict-help = 请改为一致，或删除其中一处
check-invisible-name = 名称不能为空，也不能含有控制字符
check-built-in-node = 这是内置节点
check-section-word = 这个词用于开始树的一个组成部分
check-node-name = 游戏节点不能命名为 { $name }：{ $reason }
check-reserved-parameter = { $node } 的参数 { $name } 使用了保留名称
check-duplicate-parameter = { $node } 的参数 { $name } 声明了两次
check-condition-output = { $node } 的参数 { $name } 是输出，而条件不能有输出
check-condition-output-help = 请把它改为 `param`，或把该节点声明为 `instant`
check-default-type = { $node } 的参数 { $name } 的默认值类型不对
check-default-type-help = 请给出 { $ty } 类型的默认值
check-reserved-help = 请换一个名称；节点已经有 { $names }
check-their-sort = 种类
check-their-parameters = 参数
check-their-defaults = 默认值
check-slot-name = 插槽不能命名为 { $name }
check-visible-name = 请用可见字符命名
check-slot-reserved-help = 请换一个名称；`Slot` 已经有 `run` 和 `dynamic`
check-was-invalid =
    { $noun ->
        [key] 键
        [member] 成员
       *[node] 节点
    } { $now } 的曾用名不可能是 { $was }
check-was-own =
    { $noun ->
        [key] 键
        [member] 成员
       *[node] 节点
    } { $now } 在 `was` 中写了自己现在的名称
check-was-own-help = 请只列出它以前的名称，或去掉 `was`
check-was-shared =
    { $noun ->
        [key] 键
        [member] 成员
       *[node] 节点
    } { $other } 和 { $now } 都声明自己曾叫 { $was }
check-was-shared-help = 请只在其中一个的 `was` 中保留 { $was }
check-the-other =
    { $noun ->
        [key] 另一个键
        [member] 另一个成员
       *[node] 另一个节点
    }
check-their-members = 成员
check-built-in-type = 这是内置类型
check-same-hash = 它的哈希值会与 { $other } 相同
check-enum-name = 枚举不能命名为 { $name }：{ $reason }
check-no-members = 枚举 { $name } 没有成员
check-no-members-help = 请在名称之后列出成员：`enum Command idle work flee`
check-many-members = 枚举 { $name } 超过了 { $limit } 个成员的上限
check-many-members-help = 请改用 int 或 string
check-member-name = { $name } 的成员 { $member } 在表达式中写不出来
check-duplicate-member = { $name } 的成员 { $member } 列出了两次
check-empty-event = 这个事件的名称为空
check-empty-event-help = 请给它起个名称
check-event-lasts = 事件 { $name } 的有效时间不能是 { $seconds } 秒
check-event-lasts-help = 请给出不小于 0 的数或无穷大
check-their-types = 类型
check-untyped-event = 事件 { $event } 声明时没有类型，因此不携带值
check-untyped-event-help = 请加上类型，如 { $example }
check-undeclared-event = 事件 { $event } 没有声明，因此不携带值
check-undeclared-event-help = 请声明它的类型，如 { $example }
check-empty-tree-name = 这棵树的名称为空
check-control-in-name = 树的名称 { $name } 含有控制字符
check-duplicate-tree = 有两棵树都叫 { $name }
check-duplicate-tree-help = 请重命名或删除其中一棵
check-other-tree = 另一棵树
check-duplicate-tree-id = 树 { $a } 和 { $b } 的 id 都是 { $id }
check-duplicate-tree-id-help = 请去掉副本的 `id=`，再运行 `arbory fmt` 为它分配新的 id
check-id-of = { $a } 的 id
check-split-loop = 带 `pace=at_once` 的循环之下的节点，每一遍都要计一次：请减小它的 `times`，或去掉 `pace`
check-split-tree = 请把它拆成由智能体同时运行的几棵树，或少调用一些子树
check-cycle = 这些树互相循环调用：{ $cycle }
check-cycle-help = 请去掉其中一处调用；要循环，请用 `Repeat`
check-not-a-service = { $kind } 不能作为服务：服务属于判断，必须在一帧内完成
check-not-a-service-help = 请把服务放在第一位，主体放在第二位；要在后台重复某个动作，请用 `Parallel policy=main`
check-not-a-test = 这个位置必须是判断，而 { $kind } 不是
check-not-a-test-help = 判断不能保持运行，也不能结束整棵树：可以使用条件、即时节点、除 `Wait`、`WaitEvent` 和 `End` 之外的内置叶节点，以及只包含这些节点的 `Sequence`、`Selector`、`Invert`、`AlwaysSuccess`、`AlwaysFail`、`Optional`、`Remapper` 或 `SubTree`
check-too-deep = 展开子树后，树 { $tree } 超过了 `Root` 之下 { $limit } 层的上限
check-too-deep-help = 请减少嵌套层数
check-many-nodes = 展开子树后，树 { $tree } 超过了 { $limit } 个节点的上限
check-many-terms = 展开子树后，树 { $tree } 超过了 { $limit } 个键和表达式项的上限
check-long-cycle = { $names } ->（另外 { $more } 棵）-> { $first }
check-call-joins = 这处调用使两者同处一个智能体
check-no-root = 树 { $name } 没有 `Root`
check-no-root-help = 请把顶层节点放进 `Root {"{"} … {"}"}`，注意大小写
check-stale-pin = `layout` 固定了节点 { $id } 的位置，但没有节点使用这个 id
check-stale-pin-help = 请删除这一行
check-second-root = 一棵树只能有一个 `Root`，而这是第二个
check-second-root-help = 请只保留一个，并把两个分支放到其中的一个组合节点之下
check-first-root = 第一个 `Root`
check-draft = { $kind } 是草稿：它与 `Root` 并列，因此永远不会运行
check-draft-help = 请把它移到 `Root` 之下，或删除它
check-duplicate-node-id = 两个节点的 id 都是 { $id }
check-duplicate-node-id-help = 请运行 `arbory fmt`，它会给其中一个分配新的 id
check-also-used = 这里也用到了
check-default-clash = { $scope } 键 { $key } 的默认值在树 { $here } 中是 { $one }，在树 { $there } 中却是 { $other }
check-type-clash = { $scope } 键 { $key } 的类型在树 { $here } 中是 { $one }，在树 { $there } 中却是 { $other }
check-default-clash-help = 请只在一棵树中写默认值，或给其中一个键加上 `scope=local`
check-type-clash-help = 请统一两者的类型、重命名其中一个，或给其中一个加上 `scope=local`
check-also-declared = 这里也有声明
check-misfit = 树 { $tree } 不适配插槽 { $slots }
check-misfit-help = 请给那棵树加上 { $fits }，或另选一棵
check-the-tree = 这棵树
check-missing-parameter = `{ $kind }` 缺少 `{ $parameter }`
check-group-check = `CheckEvent` 没有 `scope=group`：发给小组的事件会作为智能体自己的事件到达
check-group-check-help = 请写 `scope=agent`，或省略它
check-to-scope = `to` 需要一个实体，而且没有键 `{ $word }`
check-an-event = 事件
check-a-cooldown = 冷却
check-missing-input = 没有为 { $kind } 给出 { $zeroed }，因此它会得到 false、零、none 或空
check-missing-input-help = 请在这里给出值，或在声明中写上默认值
check-output-type = { $name } 写入的类型是 { $written }，但这个键的类型是 { $ty }
check-output-type-help = 请指定一个 { $written } 类型的键
check-expected-name = { $parameter } 需要 { $what } 的名称
check-expected-name-help = 请直接写名称，不要写值或表达式
check-a-key = 键
check-unknown-word = `{ $parameter }` 必须是 { $words }
check-unknown-word-help = 请写其中之一
check-usage = 请写成 `{ $usage }`，表达式要用双引号括起来
check-usage-and-names = 请写成 `{ $usage }`，表达式要用双引号括起来；它还接受 { $names }，写作 `名称=值`
check-no-parameters = 请去掉它；这个节点没有参数
check-takes-names = 它接受 { $names }，写作 `名称=值`
check-extra-argument =
    { $wanted ->
        [0] { $kind } 的参数必须写出名称
       *[other] { $kind } 只接受 { $wanted } 个不带名称的参数
    }
check-no-property = { $kind } 没有属性 { $name }
check-undeclared-enum = 树 { $tree } 用到了未声明的枚举
check-undeclared-enum-help = 请用 `Tree::with_enum` 声明它
check-invalid-asset-help = 请修正生成这棵树的代码
check-root-property = `Root` 不接受 `{ $property }`
check-root-property-help = 请把它写在 `Root` 之下的节点上
check-misplaced-is = `is` 只能用于 `Switch` 的子节点，不能用于 { $parent } 的子节点
check-misplaced-is-help = 请把它移到那样的子节点上；要加条件，请用 `when=`
check-given-twice = { $name } 出现了两次
check-given-twice-help = 请只保留一个；两个条件可以用 `&&` 连接
check-first-given = 第一次出现在这里
check-nested-root = `Root` 只能位于树的顶端
check-nested-root-help = 请去掉它，或把这个分支做成一棵树，再用 `SubTree` 调用
check-call-tree = 要调用那棵树，请写 { $call }
check-declare-node = 如果它在别的文件中声明，请传入整个文件夹；如果它是游戏节点，请声明它：{ $declaration }
check-no-node = 没有节点 { $name }
check-many-children = { $kind } 有 { $given } 个子节点，超过了 { $limit } 个的上限
check-many-children-help = 请把它们分到几个节点之下
check-no-children = { $kind } 不能有子节点，却有 { $given } 个
check-at-least-children = { $kind } 至少需要 { $min } 个子节点，现有 { $given } 个
check-exactly-children = { $kind } 需要恰好 { $min } 个子节点，现有 { $given } 个
check-either-children = { $kind } 需要 { $min } 或 { $max } 个子节点，现有 { $given } 个
check-roles = 它的子节点依次是 { $roles }
check-children-after = 请用 `Sequence` 把它们排在它的后面
check-add-child = 请在花括号中添加子节点；可以先用 `NoOp` 占位
check-group-children = 请把它们放到一个 `Sequence` 或 `Selector` 之下
check-declare-slot = 请在树之外声明它：`slot NAME`
check-which-slot = `Slot` 没有指明是哪个插槽
check-which-slot-help = 请写 `Slot NAME run=…`
check-a-slot = 插槽
check-tree-not-slot = 那是一棵树：请写 `Slot SLOT run=TREE`，或用 `SubTree` 调用它
check-no-slot-parameter = 插槽 { $slot } 没有参数 { $name }
check-no-slot-parameter-help = 请写 { $names }，或在插槽中把它声明为 `param`
check-unbound-key = 插槽 { $slot_name } 有参数 { $key_name }，但这个键得不到它的值
check-unbound-key-help = 请给该键加上 `scope=param`，或换一个名称
check-slot-type = { $key_name } 的类型在这里是 { $given }，在插槽 { $slot_name } 中却是 { $wanted }
check-slot-type-help = 请统一两者的类型
check-add-to-slot = 请把它加到插槽中，或给该键加上 `scope=local`
check-says-it-fits = 这棵树声明自己适配该插槽
check-subtree-arguments = `SubTree` 不带名称的参数只能是树的名称
check-subtree-arguments-help = 绑定键请写作 `名称=值`
check-a-tree = 树
check-which-tree = `SubTree` 没有指明调用哪棵树
check-which-tree-help = 请写 `SubTree NAME`
check-tree-id = `tree=` 需要树的 id，即一个 63 位的正整数
check-tree-id-help = 请只写 `SubTree NAME`，不写 `tree=`，`arbory fmt` 会补上 id
check-has-other-id = 树 { $name } 的 id 是 { $id }；要调用它，请去掉 `tree=` 并运行 `arbory fmt`
check-has-no-id = 树 { $name } 没有 id；要调用它，请去掉 `tree=` 并运行 `arbory fmt`
check-add-file = 请把那棵树所在的文件加入项目，或改为调用别的树
check-no-named-id = 没有 id 为 { $id } 的树（这里称作 { $name }）
check-no-id = 没有 id 为 { $id } 的树
check-stale-name = 这里调用的是树 { $actual } 而不是 { $written }，因为以 id 为准
check-stale-name-help = 请运行 `arbory fmt` 更正名称；要调用 { $written }，请去掉 `tree=`
check-make-param = 请给那棵树的键加上 `scope=param`
check-declare-param = 请在那棵树中用 `scope=param` 声明它
check-no-param = 树 { $tree } 没有 `param` 键 { $name }
check-no-cases = 这个按 { $ty } 选择的 `Switch` 没有带 `is` 的子节点
check-no-cases-help = 请在每个子节点上列出选中它的成员，如 `is="idle flee"`
check-case-expression = `is` 需要枚举成员或整数，不能是表达式
check-case-expression-help = 请写成 `is=flee`、`is=2` 或 `is="idle flee"` 这样的形式
check-case-not-int = 这个 `Switch` 的 `case` 是 int，而 { $word } 不是
check-case-not-int-help = 请列出以空格分隔的整数，或改为按枚举选择
check-duplicate-case = 取值 { $word } 列出了两次
check-also-listed = 这里也列出了
check-out-of-range = 子节点带有 `is` 时，`out_of_range` 没有意义
check-out-of-range-help = 请去掉它；不带 `is` 的子节点会处理其余情况
check-second-default = 这个 `Switch` 只能有一个子节点不带 `is`
check-second-default-help = 请给这一个加上 `is`；不带的那个会处理其余情况
check-none-either = 这一个也没有
check-unhandled = 这个按 { $of } 选择的 `Switch` 没有对应 { $missing } 的子节点，届时会失败
check-unhandled-help = 请把每个成员都列入某个 `is`，或添加一个不带 `is` 的子节点来处理其余情况
check-shared-now = { $scope } 键 { $key } 被赋予了 `now` 的时刻，而 `now` 是各智能体自己的时钟；共享的时刻需要用 `world_time`
check-shared-now-help = 请在记录该时刻和读取该键的地方，都用群体的时钟 `world_time` 代替 `now`
check-subtree-writes = 子树在这里写入它
check-moment-from = 该时刻来自这里
check-a-state = 状态
check-misplaced-time = { $name } 只能用于 `Timeline` 的子节点
check-misplaced-time-help = 请把它移到那样的子节点上，或把这个节点放进 `Timeline`
check-random-time = { $name } 每一帧都会读取，因此不能是随机的
check-random-time-help = 请在 `Timeline` 之前把随机时间写入一个键，再在这里使用那个键
check-shared-item = { $name } 是 { $scope } 键，因此 `where` 和 `score` 看不到刚写入它的元素
check-shared-item-help = 请指定一个 `scope=local` 的键
check-stray-go = `Go` 必须直接位于 `State` 或 `StateMachine` 之下
check-stray-go-help = 请把它移到状态主体的旁边；要在主体结束时离开，请给它加上 `after=`
check-stray-state = `State` 必须直接位于 `StateMachine` 之下
check-stray-state-help = 请把它放进一个 `StateMachine`
check-not-a-state = `StateMachine` 只能包含 `State` 和 `Go`，但这是 { $kind }
check-not-a-state-help = 请把它作为某个 `State` 的主体
check-no-states = 这个 `StateMachine` 没有 `State`
check-no-states-help = 请添加一个；每次运行都从第一个状态开始
check-second-body = `State` 只能有一个主体，这是第二个
check-second-body-help = 请把两者放进一个 `Sequence` 或 `Parallel`
check-first-body = 第一个主体
check-duplicate-state = 这个 `StateMachine` 有两个名为 { $name } 的状态
check-unknown-state = 这个 `StateMachine` 没有状态 { $name }
check-unknown-state-help = 它的状态有 { $states }；`Go` 不能离开自己所在的状态机
check-token-type = 令牌要用字符串或实体来命名，但这里的类型是 { $ty }
check-token-type-help = 请给出字符串或实体
check-own-variant = { $name } 是它自己的变体
check-own-variant-help = 请在 `of=` 中写一棵 `tree`，或最终指向一棵树的变体
check-no-constants = { $tree } 没有常量，因此它的变体什么也改变不了
check-make-const = 变体只能改变 `scope=const` 的键；请在树的黑板中为这个键加上该作用域
check-no-constant = { $tree } 没有常量 { $name }
check-its-constants = 它的常量有 { $names }
check-constant-type = 这个常量的类型是 { $ty }，给出的值却是 { $given }
check-writes-constant = { $name } 是常量，任何节点都不能写入它
check-writes-constant-help = 请写入别的键，或去掉 `scope=const`
check-the-constant = 这个常量
check-scope-clash = { $key } 在 { $here } 中是常量，在 { $there } 中却是智能体键
check-scope-clash-help = 请都加上 `scope=const`，或重命名其中一个
