file-not-found-help = 请检查路径的拼写，以及运行命令时所在的文件夹
file-permission-help = 请检查它和所在文件夹的权限
file-space-help = 请释放一些空间后重试
file-in-the-way-help = 请移走占用该路径的文件，或改用别的路径
file-io-help = 请检查路径后重试
file-io =
    { $verb ->
        [write] 无法写入
        [make-folder] 无法创建文件夹
       *[read] 无法读取
    } `{ $path }`：{ $error }
file-exists = `{ $path }` 已存在
file-tree-exists = `{ $folder }` 之下已有名为 `{ $name }` 的树
file-tree-exists-help = 请换一个名称
file-name-empty = 它是空的
file-name-long = 它超过了 { $longest_name } 字节
file-name-holds = 它含有 `{ $c }`
file-name-edge = 它以 `-` 开头，或首尾有空格
file-name-device = 这是 Windows 为设备保留的名称
file-bad-name = `{ $name }` 不能用作树及其文件的名称：{ $problem }
file-bad-name-help = 请使用文字、数字、`_`、`-` 和空格，不要带文件夹或扩展名
file-no-manifest = 没有 { $file }
file-unfinished-build = 上一次构建没有完成就被终止了
file-stale-changed = 树 `{ $name }` 在导出之后有改动
file-stale-missing = 导出内容中缺少树 `{ $name }`
file-stale-removed = 树 `{ $name }` 已从源文件中删除
file-stale-damaged = 树 `{ $name }` 的 blob 已损坏
file-missing-id = 树 `{ $name }` 没有 id，因此无法导出
file-missing-id-help = 请对它所在的文件运行 `arbory fmt`，以补上 id
file-not-a-manifest = `{ $path }` 不是导出清单，继续导出会覆盖它
file-not-a-manifest-help = 请移走它，或改用别的文件夹
file-large-once-formatted = 格式化之后，文件会超过 { $limit } MiB 的上限
file-formatter-bug = 格式化会改变该文件的含义或注释，因此未作任何更改
file-formatter-bug-help = 这是 Arbory 的缺陷；请附上该文件向我们报告
file-out-of-ids = 剩余的树 id 不够：需要 { $wanted } 个，而本机的 32,768 个中只剩 { $free } 个
file-out-of-ids-help = 请少建一些树、删除一些树，或换一台机器创建
file-in = `{ $path }`
file-none-in = 在 { $places } 中没有找到树文件
file-none = 没有找到树文件
file-none-help = 树文件的名称以 `{ $extension }` 结尾；可以用 `arbory new NAME` 新建
file-large = 文件超过了 { $limit } MiB 的上限
file-large-help = 请把它拆成几个文件
file-encoding-help = 请另存为 UTF-8
file-not-utf8 = 文件不是 UTF-8 文本
file-utf16 = 文件是 UTF-16，而不是 UTF-8
file-not-put-back = `{ $path }` 未能恢复
file-read-only = 它是只读的
file-changed-meanwhile = 它在读取之后被更改过
file-help-label = 帮助：
file-in-node = 位于树 `{ $tree }`，节点 { $node }
file-in-tree = 位于树 `{ $tree }`
file-error = 错误[{ $code }]
file-warning = 警告[{ $code }]
file-more-errors =
    { $count ->
       *[other] { $number } 个错误
    }
file-more-warnings =
    { $count ->
       *[other] { $number } 个警告
    }
file-not-shown = 还有 { $counts } 未显示。
