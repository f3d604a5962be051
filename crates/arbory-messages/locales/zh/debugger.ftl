## The link and recordings

debug-cannot = 无法{ $attempt }：{ $cause }
debug-attempt-token = 生成令牌
debug-attempt-listen = 在回环地址上监听
debug-attempt-thread = 启动线程
debug-attempt-announce = 在 `{ $path }` 中登记游戏
debug-attempt-record = 录制到 `{ $path }`
debug-attempt-read = 读取 `{ $path }`
debug-attempt-connect = 连接 `{ $game }`
debug-no-home = 找不到用户主目录；请在 { $variable } 中指定一个文件夹
debug-not-a-recording = 这不是 Arbory 录像；游戏可以用 `Debugger::record` 录制
debug-other-version = 它使用第 { $theirs } 版调试格式，而当前版本使用第 { $ours } 版；请升级{ $older ->
        [game] 游戏中的 Arbory
       *[tool] 命令行工具 `arbory`
    }
debug-not-live = 没有连接游戏；此操作需要正在运行的游戏
debug-game-ended = 该游戏已结束；请重新启动它
debug-not-attached = 尚未连接游戏；请先连接一个
debug-source-closed = 那次运行或录像已关闭；请另选一个
debug-carried-tree = `{ $tree }` 显示的是游戏运行时的样子，不能编辑；请打开项目中的树，或关闭调试器

## Requests

debug-despawned = 该智能体已被移除；请另选一个
debug-nobody-selected = 没有选中仍然存在的智能体；请选择一个
debug-not-followed = 当时没有跟踪该智能体，所以它没有记录；请从智能体列表中选择
debug-other-version-of-tree = 该智能体已不再运行这棵树的那个版本；请回到现在再试
debug-not-a-literal = 这个值不是字面量；请按树文件中的写法填写
debug-bad-stuck-time = 判定卡住的时间必须是 0 秒或更长
debug-no-event = 游戏中没有任何树在等待事件 `{ $event }`；请为它添加 `CheckEvent` 并保存
debug-event-takes-no-value = 游戏中没有任何树读取事件 `{ $event }` 的值；请把值留空
debug-no-tree = 游戏中没有这棵树；保存这棵树即可发送给游戏
debug-no-key = 游戏中的树 `{ $tree }` 没有键 `{ $key }`；保存这棵树即可发送给游戏
debug-no-node = 游戏中的树 `{ $tree }` 没有这个节点；请保存这棵树以发送给游戏，或删除此断点

## Why a breakpoint is not armed

debug-awaits-answer = 游戏尚未接收它
debug-awaits-next-run = 游戏已断开，正在等待下一次运行
debug-awaits-agent = 正在等待名为 `{ $agent }` 的智能体
debug-nameless-agent = `{ $agent }` 没有名字，无法在本次运行中找到；请重新选择智能体，或让游戏为它命名
debug-agent-has-gone = `{ $agent }` 已被移除；请另选一个智能体
debug-not-its-tree = `{ $agent }` 目前没有这棵树；请另选一个智能体，或等它用上这棵树
debug-condition-draws = `{ $condition }` 会抽取随机数，从而改变游戏；请去掉 `random` 和 `chance`
debug-condition-failed = 无法读取它的条件：{ $problem }

## The summary of a recording

debug-recording-title = 录像 { $path }
debug-recording-summary = { $title }：`{ $game }`，{ $agents } 个智能体，{ $frames } 帧，到 { $end } 秒为止
debug-recording-cut = 录像提前结束：游戏已崩溃或仍在运行，或者文件已损坏。
debug-recording-trees = { $count } 棵树：{ $names }
debug-agent-title = 智能体 { $name }
debug-agent-summary = { $title }：{ $moments } 个有变化的时刻，其中 { $switches } 个换了运行路径
debug-timed-line = { $seconds } 秒  { $text }
debug-alerts-title = 警报
debug-errors-title = 错误
debug-no-alerts = 无
debug-agent-count = { $count } 个智能体
debug-alert = { $who }，从 { $from } 秒起：{ $trouble }
debug-past-alert = { $who }，从 { $from } 秒到 { $to } 秒：{ $trouble }
debug-flapping = 在 { $first } 和 { $second } 之间反复切换，每秒最多 { $switches } 次
debug-stuck = 已在 { $at } 卡住 { $seconds } 秒
debug-try-while = 给 { $at } 加一个比它的 `when`（`{ $when }`）更宽松的 `while`。
debug-try-inertia = 增大 { $at } 的 `inertia`。
debug-try-cooldown = 把 { $at } 放到 `CooldownGate since=end` 下面。
debug-try-steadier = 让 { $at } 据以选择的值少变一些。
debug-try-time-limit = 如果 { $at } 应当结束，请把它放到 `TimeLimit` 下面。
debug-try-margin = 在 { $at } 和 { $back } 的 `when` 之间留出余量。
debug-try-interval = 给转换 { $at } 加一个 `interval`。
debug-agent-variants = 以变体 { $names } 启动。
