edit-no-tree = 能解析的文件中没有树 { $tree }
