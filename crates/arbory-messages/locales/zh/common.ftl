verbatim = { $text }
with-remedy = { $problem }；{ $remedy }
list-comma = { $rest }、{ $next }
list-and = { $rest } 和 { $last }
list-or = { $rest } 或 { $last }
list-more = 其他
did-you-mean = 是不是想写 { $name }？
# The system words its errors in English, so a translation words the common kinds itself.
system-error =
    { $kind ->
        [NotFound] 文件或文件夹不存在
        [PermissionDenied] 没有权限
        [AlreadyExists] 已存在同名的文件或文件夹
        [NotADirectory] 路径中有一级不是文件夹
        [IsADirectory] 这是一个文件夹
        [ReadOnlyFilesystem] 文件系统是只读的
        [StorageFull] 磁盘空间不足
        [InvalidFilename] 文件名无效或过长
        [AddrInUse] 地址已被占用
       *[other] { $text }
    }
labelled-help = 帮助：{ $help }
write = 请写 `{ $text }`
not-regular = 它不是普通文件
