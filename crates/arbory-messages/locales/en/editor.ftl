edit-no-tree = there is no tree { $tree } in a file that parses
