warn-mixed-clocks = { $scope } 键 { $key } 保存的是 `world_time` 的时刻，却拿来与 `now` 比较，而 `now` 是这个智能体自己的时钟
warn-mixed-clocks-help = 请用 `world_time` 代替 `now`
warn-random-abort = 这个 `when` 每帧都重新抽取，会随机中止 { $kind }
warn-random-abort-help = 请加上 `while=#true`，使它只在开始时抽取
warn-random-when = 每次询问 { $kind } 时，这个 `when` 都会重新抽取
warn-random-when-help = 如果本意如此，请加上 `while=#true`；`interval=` 可以拉开抽取的间隔
warn-unused-weight = `weight` 在这里不起作用
warn-unused-weight-help = 请去掉它，或把它移到 `UtilitySelector` 或 `ProbabilitySelector` 的直接子节点上
warn-threshold-reached = 无论子节点给出什么结果，这个 `Parallel` 都已达到 `{ $name }`
warn-threshold = 这个 `Parallel` 的子节点太少，无论它们给出什么结果都达不到 `{ $name }`
warn-threshold-help = 请给出 1 到 { $children }（它的子节点数量）之间的数
warn-starved = { $kind } 总是开放，却以一个检查开头；检查失败时 `PrioritySelector` 随之失败，永远不会尝试后面的子节点
warn-starved-help = 请把该检查改为这个子节点的 `when=`；如果是事件或其他不是表达式的检查，请改用 `Selector dynamic=#true` 作父节点
warn-always-open-help = 请给那个子节点加上 `when=`，或把它放到最后；如果游戏的 `can_run` 会关闭它，请用 `when=#true` 表明
warn-unreachable =
    永远轮不到 { $kind }，因为它前面的 { $ahead } { $reason ->
        [open] 总是开放
        [success] 从不成功
       *[failure] 从不失败
    }
warn-blocker =
    { $reason ->
        [open] 它总是开放
        [success] 它从不成功
       *[failure] 它从不失败
    }
warn-blocker-help = 请把那个子节点放到最后，或修改它，使父节点能够继续
warn-restart = 动态的 `{ $parent }` 每帧都会进入 { $kind } 处的动作，使它后面正在运行的子节点重新开始
warn-restart-in-sequence = 请把它和后面的节点放进一个普通的 `Sequence`，作为最后一个子节点
warn-restart-in-selector = 请给它加上 `when=`，或用 `Sequence` 在该动作之前加一个检查
warn-interval-in-sequence = { $kind } 完成后会因 `interval` 而关闭，但动态的 `Sequence` 每帧都会再询问它，于是失败
warn-interval-in-parallel = { $kind } 完成后会因 `interval` 而关闭，但 `GatedParallel` 每帧都会再询问它，于是也随之关闭
warn-interval-help = 请把 `interval` 移到父节点上；要每隔一段时间做某事，请把它和 `Wait` 一起放到 `Repeat` 之下
warn-instant-in-parallel = { $kind } 从不保持运行，因此第一帧就会结束 `GatedParallel until=any`
warn-instant-in-parallel-help = 要每帧都做，请把它放到 `Repeat` 之下；要做检查，请用 `when=`
warn-guard-in-guard = 这个 `Guard` 永远拿不到 { $name }，因为上方的 `Guard` 正持有它
warn-nested-guard = 这棵子树中的 `Guard` 永远拿不到 { $name }，因为上方的 `Guard` 正持有它
warn-nested-guard-help = 请去掉其中一个，或让它们使用不同的令牌
warn-held-here = 在这里持有
warn-unused-key = 键 { $name } 从未使用
warn-unused-key-help = 请使用它，或删除它
warn-unwritten-local = local 键 { $name } 只被读取，从未写入
warn-unwritten-local-help = 请写入它；如果它由游戏或别的树设置，请去掉 `scope=local`；如果它是配置项，请改为 `scope=param`
warn-global-update = { $scope } 键 { $name } 同时是某个游戏节点的输入和输出；它在一帧之内读到的值不变，因此只有最后一次更新会保留
warn-global-update-help = 请让该节点把变化量写入 local 键，再用 `SetBlackboard` 累加，这样每个智能体的更新都会计入
warn-event-use =
    { $its_use ->
        [sent] 在这里发送
        [checked] 在这里检查
       *[declared] 在这里声明
    }
warn-similar-event =
    { $has ->
        [sent] 事件 { $name } 只被发送而从未被检查，且名称与 { $near } 相近
       *[checked] 事件 { $name } 只被检查而从未被发送，且名称与 { $near } 相近
    }
warn-similar-cooldown = 没有别的门共用冷却 { $name }，且它的名称与 { $near } 相近
warn-the-cooldown = 名称相近的冷却
warn-similar-help = 是不是想写 { $near }？如果不是，请让两个名称的区别更明显
warn-similar-key = { $scope } 键 { $name } 与树 { $home } 的 { $near } 并不共享
warn-the-key = 名称相近的键
warn-needs-interval = `{ $name }` 不起作用，因为没有 `interval` 时每一帧都会执行
warn-needs-interval-help = 请给 `Root` 加上 `interval`，或去掉它
warn-unreached-state = 从第一个状态出发，没有任何转换能到达状态 { $name }
warn-unreached-state-help = 请在某个能到达的状态中加上 { $go }，或删除这个状态
warn-late-start = 它的开始时间晚于所在 `Timeline` 的结束时间，因此永远不会运行
warn-late-start-help = 请让它更早开始，或增大时间轴的 `seconds`
warn-early-end = 它的结束时间早于开始时间，因此只会执行一帧
warn-early-end-help = `ends` 和 `starts` 一样，都从 `Timeline` 开始时算起；请给出更晚的时间
warn-literal-token = 这个令牌是文本 { $name }，因此它不会预订同名键中的实体
warn-no-holders = 任何智能体都永远拿不到这个令牌
warn-no-holders-help = 请给出不小于 1 的 `count`
warn-quoted = 这是文本而不是表达式，因此其中的单引号也是文本的一部分
warn-quoted-help = 请去掉单引号
