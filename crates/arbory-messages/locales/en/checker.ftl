check-no-such =
    { $noun ->
        [key] there is no key { $name }
        [slot] there is no slot { $name }
        [agent] there is no agent { $name }
       *[tree] there is no tree { $name }
    }
check-separator = `{ $property }` takes spaces between its items, not `{ $separator }`
check-separator-help = write `{ $property }="{ $items }"`
check-renamed = it has been renamed: write { $name }
check-unknown-tree-help = write that tree, or add the file that holds it to the project
check-no-member = { $of } has no member { $name }
check-a-member = one of its members
check-a-tree-or-none = `none` or one tree's name
check-unknown-type = a type cannot be { $name }
check-unknown-type-help = write { $types }, or declare it as an `enum`
check-copies-help = keep long defaults in blackboard keys, or declare fewer or shorter parameters and members
check-copies =
    { $parts ->
        [members] the members of { $owner } take the project past the limit of { $limit } values copied from declarations
       *[parameters] the parameters of { $owner } take the project past the limit of { $limit } values copied from declarations
    }
check-duplicate-key = the key { $name } is declared twice
check-remove-or-rename = remove or rename one of them
check-first-declared = first declared here
check-unspellable = no expression could spell it
check-another-name = give it another name
check-keyword = that word has a meaning of its own in expressions
check-unbindable = as a `param`, no `SubTree` could bind it
check-key-name = a key cannot be named { $name }: { $reason }
check-conflict = two declarations of { $name } differ in their { $difference }
check-conflict-help = make them the same, or remove one
check-invisible-name = a name cannot be empty or hold control characters
check-built-in-node = that is a built-in node
check-section-word = that word opens a part of a tree
check-node-name = a game node cannot be named { $name }: { $reason }
check-reserved-parameter = parameter { $name } of { $node } has a reserved name
check-duplicate-parameter = parameter { $name } of { $node } is declared twice
check-condition-output = parameter { $name } of { $node } is an output, which a condition cannot have
check-condition-output-help = make it a `param`, or declare the node as an `instant`
check-default-type = parameter { $name } of { $node } has a default of another type
check-default-type-help = give a default of type { $ty }
check-reserved-help = rename it; nodes already have { $names }
check-their-sort = sort
check-their-parameters = parameters
check-their-defaults = defaults
check-slot-name = a slot cannot be named { $name }
check-visible-name = give it a name of visible characters
check-slot-reserved-help = rename it; a `Slot` already has `run` and `dynamic`
check-was-invalid =
    { $noun ->
        [key] the key { $now } cannot have been named { $was }
        [member] the member { $now } cannot have been named { $was }
       *[node] the node { $now } cannot have been named { $was }
    }
check-was-own =
    { $noun ->
        [key] the key { $now } gives its own name in `was`
        [member] the member { $now } gives its own name in `was`
       *[node] the node { $now } gives its own name in `was`
    }
check-was-own-help = list only the names that it had before, or remove `was`
check-was-shared =
    { $noun ->
        [key] the keys { $other } and { $now } both say that they were { $was }
        [member] the members { $other } and { $now } both say that they were { $was }
       *[node] the nodes { $other } and { $now } both say that they were { $was }
    }
check-was-shared-help = keep { $was } in the `was` of only one of them
check-the-other =
    { $noun ->
        [key] the other key
        [member] the other member
       *[node] the other node
    }
check-their-members = members
check-built-in-type = that is a built-in type
check-same-hash = it would have the same hash as { $other }
check-enum-name = an enum cannot be named { $name }: { $reason }
check-no-members = enum { $name } has no members
check-no-members-help = list them after its name: `enum Command idle work flee`
check-many-members = enum { $name } is past the limit of { $limit } members
check-many-members-help = use an int or a string
check-member-name = member { $member } of { $name } could not be spelt in an expression
check-duplicate-member = member { $member } of { $name } is listed twice
check-empty-event = this event's name is empty
check-empty-event-help = give it a name
check-event-lasts = the event { $name } cannot last { $seconds } seconds
check-event-lasts-help = give a number from 0, or infinity
check-their-types = types
check-untyped-event = the event { $event } is declared without a type, so carries no value
check-untyped-event-help = add its type, as in { $example }
check-undeclared-event = the event { $event } is not declared, so carries no value
check-undeclared-event-help = declare its type, as in { $example }
check-empty-tree-name = this tree's name is empty
check-control-in-name = the tree name { $name } holds a control character
check-duplicate-tree = two trees are named { $name }
check-duplicate-tree-help = rename or remove one of them
check-other-tree = the other tree
check-duplicate-tree-id = trees { $a } and { $b } both have the id { $id }
check-duplicate-tree-id-help = remove `id=` from the copy, and run `arbory fmt` to give it a fresh one
check-id-of = the id of { $a }
check-split-loop = all beneath a loop with `pace=at_once` counts once for each pass: lower its `times`, or remove `pace`
check-split-tree = split it into trees that the agent runs side by side, or call fewer subtrees
check-cycle = these trees call each other in a cycle: { $cycle }
check-cycle-help = remove one of the calls; to loop, use `Repeat`
check-not-a-service = { $kind } cannot be a service, which is a test and so must finish in one tick
check-not-a-service-help = put the service first and the body second; to repeat an action in the background, use `Parallel policy=main`
check-not-a-test = { $kind } stands where a test must, but it is not one
check-not-a-test-help = a test can neither give running nor end the tree: use conditions, instants, built-in leaves but `Wait`, `WaitEvent` and `End`, and `Sequence`, `Selector`, `Invert`, `AlwaysSuccess`, `AlwaysFail`, `Optional`, `Remapper` or `SubTree` over only those
check-too-deep = with its subtrees expanded, tree { $tree } is past the limit of { $limit } levels of depth below `Root`
check-too-deep-help = nest it less deeply
check-many-nodes = with its subtrees expanded, tree { $tree } is past the limit of { $limit } nodes
check-many-terms = with its subtrees expanded, tree { $tree } is past the limit of { $limit } keys and terms of expressions
check-long-cycle = { $names } -> ({ $more } more) -> { $first }
check-call-joins = this call puts both on one agent
check-no-root = tree { $name } has no `Root`
check-no-root-help = put its top node inside `Root {"{"} … {"}"}`, spelt just so
check-stale-pin = the layout pins node { $id }, but no node has that id
check-stale-pin-help = remove this line
check-second-root = a tree has exactly one `Root`, and this is another
check-second-root-help = keep one, and put both branches under a composite in it
check-first-root = the first `Root`
check-draft = { $kind } is a draft: it stands beside `Root`, so it never runs
check-draft-help = move it under `Root`, or remove it
check-duplicate-node-id = two nodes have the id { $id }
check-duplicate-node-id-help = run `arbory fmt`, which gives one of them a new id
check-also-used = also used here
check-default-clash = the { $scope } key { $key } has the default { $one } in tree { $here }, but the default { $other } in tree { $there }
check-type-clash = the { $scope } key { $key } has type { $one } in tree { $here }, but type { $other } in tree { $there }
check-default-clash-help = state the default in one tree only, or give one key `scope=local`
check-type-clash-help = give both one type, rename one, or give one `scope=local`
check-also-declared = also declared here
check-misfit = tree { $tree } does not fit slot { $slots }
check-misfit-help = give that tree { $fits }, or name another
check-the-tree = the tree
check-missing-parameter = `{ $kind }` needs its `{ $parameter }`
check-group-check = `CheckEvent` has no `scope=group`: a group's events arrive as the agent's own
check-group-check-help = write `scope=agent`, or leave it out
check-to-scope = `to` takes an entity, and there is no key `{ $word }`
check-an-event = an event
check-a-cooldown = a cooldown
check-missing-input = { $kind } is not given { $zeroed }, so gets false, zero, none or empty
check-missing-input-help = give a value here, or state a default in the declaration
check-output-type = { $name } writes type { $written }, but this key has type { $ty }
check-output-type-help = name a key of type { $written }
check-expected-name = { $parameter } needs the name of { $what }
check-expected-name-help = write a plain name, not a value or an expression
check-a-key = a key
check-unknown-word = `{ $parameter }` must be { $words }
check-unknown-word-help = write one of those words
check-usage = write `{ $usage }`, with any expression in double quotes
check-usage-and-names = write `{ $usage }`, with any expression in double quotes; it also takes { $names }, written as `name=value`
check-no-parameters = remove it; this node has no parameters
check-takes-names = it takes { $names }, written as `name=value`
check-extra-argument =
    { $wanted ->
        [0] { $kind } takes no arguments without a name
        [one] { $kind } takes only 1 argument without a name
       *[other] { $kind } takes only { $wanted } arguments without a name
    }
check-no-property = { $kind } has no property { $name }
check-undeclared-enum = tree { $tree } uses an enum that is not declared
check-undeclared-enum-help = declare it with `Tree::with_enum`
check-invalid-asset-help = correct the code that made this tree's asset
check-root-property = `Root` does not take `{ $property }`
check-root-property-help = put it on the node under `Root`
check-misplaced-is = `is` is only for a child of a `Switch`, not of { $parent }
check-misplaced-is-help = move it to such a child; for a test, use `when=`
check-given-twice = { $name } is given twice
check-given-twice-help = keep one; two tests can be joined with `&&`
check-first-given = first given here
check-nested-root = `Root` can only be the top of a tree
check-nested-root-help = remove it, or make this branch a tree and call it with `SubTree`
check-call-tree = to call that tree, write { $call }
check-declare-node = if another file declares it, give the whole folder; if the game has it, declare it: { $declaration }
check-no-node = there is no node { $name }
check-many-children = { $kind } has { $given } children, past the limit of { $limit } children
check-many-children-help = group them under several nodes
check-no-children = { $kind } takes no children, but has { $given }
check-at-least-children =
    { $kind } takes at least { $min } { $min ->
        [one] child
       *[other] children
    }, but has { $given }
check-exactly-children =
    { $kind } takes exactly { $min } { $min ->
        [one] child
       *[other] children
    }, but has { $given }
check-either-children =
    { $kind } takes { $min } or { $max } { $max ->
        [one] child
       *[other] children
    }, but has { $given }
check-roles = its children are { $roles }
check-children-after = put them after it, in a `Sequence`
check-add-child = add a child in braces; `NoOp` will do for now
check-group-children = group them under a `Sequence` or a `Selector`
check-declare-slot = declare it beside the trees: `slot NAME`
check-which-slot = `Slot` does not say which slot it is
check-which-slot-help = write `Slot NAME run=…`
check-a-slot = a slot
check-tree-not-slot = that is a tree: write `Slot SLOT run=TREE`, or call it with `SubTree`
check-no-slot-parameter = slot { $slot } has no parameter { $name }
check-no-slot-parameter-help = write { $names }, or declare it in the slot, as a `param`
check-unbound-key = slot { $slot_name } has a parameter { $key_name }, but this key does not get its value
check-unbound-key-help = give the key `scope=param`, or another name
check-slot-type = { $key_name } has type { $given } here, but type { $wanted } in slot { $slot_name }
check-slot-type-help = give both one type
check-add-to-slot = add it to the slot, or give the key `scope=local`
check-says-it-fits = the tree says that it fits
check-subtree-arguments = `SubTree` takes only the tree's name as an argument
check-subtree-arguments-help = bind a key as `name=value`
check-a-tree = a tree
check-which-tree = `SubTree` does not say which tree to call
check-which-tree-help = write `SubTree NAME`
check-tree-id = `tree=` takes a tree's id, which is a positive 63-bit number
check-tree-id-help = write `SubTree NAME` without `tree=`, and `arbory fmt` fills the id in
check-has-other-id = tree { $name } has the id { $id }; to call it, remove `tree=` and run `arbory fmt`
check-has-no-id = tree { $name } has no id; to call it, remove `tree=` and run `arbory fmt`
check-add-file = add the file that holds that tree to the project, or call another
check-no-named-id = there is no tree with the id { $id }, called { $name } here
check-no-id = there is no tree with the id { $id }
check-stale-name = this calls tree { $actual }, not { $written }, since the id decides
check-stale-name-help = run `arbory fmt` to correct the name, or remove `tree=` to call { $written }
check-make-param = give that tree's key `scope=param`
check-declare-param = declare it in that tree, with `scope=param`
check-no-param = tree { $tree } has no `param` key { $name }
check-no-cases = this `Switch` on { $ty } has no child with `is`
check-no-cases-help = list on each child the members that choose it, as in `is="idle flee"`
check-case-expression = `is` takes members or whole numbers, and not an expression
check-case-expression-help = write it like `is=flee`, `is=2` or `is="idle flee"`
check-case-not-int = { $word } is not an int, as this `Switch`'s `case` is
check-case-not-int-help = list whole numbers with spaces between, or switch on an enum
check-duplicate-case = the case { $word } is listed twice
check-also-listed = also listed here
check-out-of-range = `out_of_range` has no meaning where children have `is`
check-out-of-range-help = remove it; a child without `is` takes the rest
check-second-default = only one child of this `Switch` can go without `is`
check-second-default-help = give this one an `is`; the one without takes the rest
check-none-either = this has none either
check-unhandled = this `Switch` on { $of } has no child for { $missing }, so then fails
check-unhandled-help = list each member in an `is`, or add a child without one for the rest
check-shared-now = the { $scope } key { $key } is given a moment of `now`, which is each agent's own clock; a shared moment needs `world_time`
check-shared-now-help = use `world_time`, the crowd's clock, in place of `now`, both where this moment is taken and where the key is read
check-subtree-writes = the subtree writes it here
check-moment-from = the moment comes from here
check-a-state = a state
check-misplaced-time = { $name } is only for a child of a `Timeline`
check-misplaced-time-help = move it to such a child, or put this node in a `Timeline`
check-random-time = { $name } is read on every tick, so it cannot be random
check-random-time-help = draw the time into a key before the `Timeline`, and name that key here
check-shared-item = { $name } is a { $scope } key, so `where` and `score` would not see the item that is written to it
check-shared-item-help = name a key with `scope=local`
check-stray-go = a `Go` must stand directly under a `State` or a `StateMachine`
check-stray-go-help = move it beside the state's body; to leave when the body finishes, give it `after=`
check-stray-state = a `State` must stand directly under a `StateMachine`
check-stray-state-help = put a `StateMachine` round it
check-not-a-state = a `StateMachine` holds only `State` and `Go`, but this is { $kind }
check-not-a-state-help = make it the body of a `State`
check-no-states = this `StateMachine` has no `State`
check-no-states-help = add one; a run starts in the first
check-second-body = a `State` has one body, and this is a second
check-second-body-help = put both in a `Sequence` or a `Parallel`
check-first-body = the first body
check-duplicate-state = this `StateMachine` has two states called { $name }
check-unknown-state = this `StateMachine` has no state { $name }
check-unknown-state-help = its states are { $states }; a `Go` cannot leave its own machine
check-token-type = a token is named by a string or an entity, but this has type { $ty }
check-token-type-help = give a string or an entity
check-own-variant = { $name } is a variant of itself
check-own-variant-help = name a `tree` in `of=`, or a variant that leads to one
check-no-constants = { $tree } has no constants, so a variant of it could change nothing
check-make-const = a variant changes only keys with `scope=const`; give the key that scope in the tree's blackboard
check-no-constant = { $tree } has no constant { $name }
check-its-constants = its constants are { $names }
check-constant-type = this constant has type { $ty }, but is given type { $given }
check-writes-constant = { $name } is a constant, so no node can write it
check-writes-constant-help = write another key, or remove `scope=const`
check-the-constant = the constant
check-scope-clash = { $key } is a constant in { $here }, but an agent key in { $there }
check-scope-clash-help = give both `scope=const`, or rename one
