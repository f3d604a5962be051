file-not-found-help = check the path's spelling, and the folder that the command runs in
file-permission-help = check its permissions, and its folder's
file-space-help = free some space and try again
file-in-the-way-help = move what is in the way, or use another path
file-io-help = check the path and try again
file-io =
    { $verb ->
        [write] cannot write `{ $path }`: { $error }
        [make-folder] cannot make the folder `{ $path }`: { $error }
       *[read] cannot read `{ $path }`: { $error }
    }
file-exists = `{ $path }` already exists
file-tree-exists = a tree called `{ $name }` already exists under `{ $folder }`
file-tree-exists-help = choose another name
file-name-empty = it is empty
file-name-long = it is longer than { $longest_name } bytes
file-name-holds = it holds `{ $c }`
file-name-edge = it starts with `-`, or has a space at one end
file-name-device = Windows keeps that name for a device
file-bad-name = `{ $name }` cannot name a tree and its file: { $problem }
file-bad-name-help = use letters, digits, `_`, `-` and spaces, with no folder or extension
file-no-manifest = there is no { $file }
file-unfinished-build = the last build was stopped before it finished
file-stale-changed = tree `{ $name }` has changed since it was exported
file-stale-missing = tree `{ $name }` is missing from the export
file-stale-removed = tree `{ $name }` has been removed from the sources
file-stale-damaged = tree `{ $name }` has a damaged blob
file-missing-id = tree `{ $name }` has no id, so it cannot be exported
file-missing-id-help = run `arbory fmt` on its file, which fills the ids in
file-not-a-manifest = `{ $path }` is not an export's manifest, and would be lost
file-not-a-manifest-help = move it, or use another folder
file-large-once-formatted = once formatted, the file would be past the limit of { $limit } MiB
file-formatter-bug = formatting would change this file's meaning or comments, so nothing was changed
file-formatter-bug-help = this is a bug in Arbory; please report it with the file
file-out-of-ids = too few tree ids are left: { $wanted } wanted, and { $free } of this machine's 32,768 are free
file-out-of-ids-help = make fewer trees, delete some, or make them on another machine
file-in = in `{ $path }`
file-none-in = no tree files were found { $places }
file-none = no tree files were found
file-none-help = their names end in `{ $extension }`; `arbory new NAME` makes one
file-large = the file is past the limit of { $limit } MiB
file-large-help = split it into several files
file-encoding-help = save it again as UTF-8
file-not-utf8 = the file is not UTF-8 text
file-utf16 = the file is UTF-16, not UTF-8
file-not-put-back = `{ $path }` could not be put back
file-read-only = it is read-only
file-changed-meanwhile = it has changed since it was read
file-help-label = help:{" "}
file-in-node = in tree `{ $tree }`, node { $node }
file-in-tree = in tree `{ $tree }`
file-error = error[{ $code }]
file-warning = warning[{ $code }]
file-more-errors =
    { $number } more { $count ->
        [one] error
       *[other] errors
    }
file-more-warnings =
    { $number } more { $count ->
        [one] warning
       *[other] warnings
    }
file-not-shown = Not shown: { $counts }.
