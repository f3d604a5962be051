# The runtime's own words, which `src/reasons.rs` recognises. Keep each on one line.

## Damaged bytes

reason-cut-short = it is cut short
reason-version-zero = its version is 0
reason-wrong-version = its version is wrong
reason-extra-bytes = it has extra bytes
reason-checksum = its checksum does not match what follows
reason-bytes-after-end = bytes follow its end
reason-ends-too-soon = it ends too soon
reason-nan = a NaN does not have the usual bits
reason-flag = a flag is neither 0 nor 1
reason-tree-id = a tree id is out of range
reason-not-utf8 = a text is not UTF-8
reason-type = unknown type
reason-item-type = an item does not have its list's type
reason-tree-kind = unknown kind of tree
reason-scope = unknown scope
reason-sort = unknown sort of game node
reason-node-kind = unknown kind of node
reason-property = unknown property
reason-target = unknown form of target
reason-argument = unknown form of argument
reason-operator = unknown operator
reason-term = unknown form of term
reason-fact = unknown form of fact
reason-free-ids = the list of free ids is wrong
reason-tick-rate = a tick rate is 0
reason-agent-trees = an agent's trees are not there
reason-agent-number = an agent's number is out of range
reason-agent-count = its count of agents is out of range
reason-groups = its list of groups is wrong
reason-clock = its clock is out of range
reason-key-group = a key's group is not there
reason-agent-group = an agent's group is not there
reason-tree-twice = an agent runs one tree twice
reason-missing-blob = a blob is missing
reason-shared-scope = a shared key has another scope

## Manifests

reason-manifest-title = it should read `arbory-export VERSION trees=COUNT`
reason-manifest-entry = it should be an id, a name and two hashes, with tabs
reason-manifest-order = its id is repeated or out of order
reason-manifest-count = it counts more or fewer trees than are listed

## Invalid blobs

reason-at-node = node { $node }: { $problem }
reason-no-name = it has no name
reason-same-events = two events have one name
reason-two-rules = an event has two rules
reason-negative-lasts = an event lasts less than no time
reason-no-root = it has no `Root`
reason-many-nodes = it has more nodes than the limit
reason-same-ids = two nodes have one id
reason-second-root = only the first node is the `Root`
reason-no-parent = it has no parent
reason-deep = it is deeper than the limit
reason-missing-children = a node's children are missing
reason-same-keys = two keys have one name
reason-default-type = a default does not have its key's type
reason-condition-output = a condition has an output
reason-member-count = an enum has too few or too many members
reason-same-members = two members of an enum have one name
reason-unlisted-enum = it uses an enum, or a member, that it does not list
reason-untyped-event = its event has no type
reason-into = `into` cannot hold its event's value
reason-malformed = an expression is malformed
reason-expression-type = an expression has the wrong type
reason-key-range = a key is out of range
reason-id-zero = its id is 0
reason-property-order = its properties are repeated or out of order
reason-root-property = `Root` takes only `interval`
reason-is-literal = `is` is not a literal
reason-random-time = a time on a timeline is random
reason-states = a state or a transition is out of place
reason-written-constant = a node writes a constant
reason-variant = a variant must only call its parent, and give each of its constants a value
reason-game-node = unknown game node
reason-bound-twice = a key is bound twice
reason-target-kind = its target does not fit its kind
reason-child-count = it has the wrong number of children
reason-many-arguments = it has too many arguments
reason-argument-form = `{ $name }` is missing or has the wrong form
reason-signature = its arguments do not match its signature
reason-random-query = it draws a random number, which would change the game

## Parameters that do not fit together

reason-at-once = `pace=at_once` needs a literal `times` of 1 or more, so that the tick is sure to end
reason-at-once-help = give such a number, or remove `pace` to make one pass a tick
reason-both = `{ $first }` and `{ $second }` are both given
reason-both-help = give one of them
reason-case = `case` needs an int or an enum, but this has type { $ty }
reason-case-help = give an int or an enum
reason-value = the key has type { $key }, but the value has type { $value }
reason-value-help = give a value of the key's type
reason-decide = `decide` is given without anything to count
reason-decide-help = give `successes=`, `failures=` or both, in place of any `policy`
reason-index = `index` needs a key of type int, but this one has type { $ty }
reason-index-help = name an int key
reason-iterator = `Iterator` has nothing to count
reason-iterator-help = give either `count=`, or `list=` and `item=`
reason-item-alone = `item` is given without `list`
reason-item = the list's items have type { $item }, but this key has type { $key }
reason-item-help = name a key of the items' type
reason-list = `list` needs a list, but this key has type { $ty }
reason-list-help = name a list key, or use `count=`
reason-not-a-list = `list` needs a list, but this has type { $ty }
reason-not-a-list-help = give a list
reason-into-alone = `into` is given without an event
reason-into-alone-help = name the event with `on=`
reason-entity-token = only a shared token can be an entity
reason-token-count = only a shared token has a `count`
reason-share-help = add `scope=group` or `scope=global`
reason-points = there is no distance from type { $from } to type { $to }
reason-points-help = give two vec2 or two vec3 values
reason-distance-and-point = `distance` is given as well as a point
reason-measure = `CheckDistance` has nothing to measure
reason-measure-help = give either `from=` and `to=`, or `distance=`
reason-compare = `CheckDistance` has nothing to compare with
reason-compare-help = add `less_than=`, `greater_than=` or both

## Calls that cannot be linked

reason-past-nodes = with its subtrees it is past the limit of { $limit } nodes; make it smaller
reason-past-levels = with its subtrees it is past the limit of { $limit } levels; make it smaller
reason-past-terms = with its subtrees it is past the limit of { $limit } keys and terms; make it smaller
reason-missing-callee = it calls tree `{ $tree }`, which would not be registered; register or unregister the two together
reason-cycle = it closes a cycle of calls, { $cycle }; remove one of them
reason-unknown-parameter = it binds `{ $name }`, which is not a `param` key of its subtree; build the tree and its subtrees together
reason-wrong-binding = it binds `{ $name }`, of type { $wanted }, to a value of type { $given }; build the tree and its subtrees together
reason-unbound = it does not bind `{ $name }`; build the tree and its subtrees together
reason-not-a-test = it must be a test, but could give running or end the tree; `arbory check` says more
reason-key-clash = its subtrees disagree on `{ $key }`; build the tree and its subtrees together

## What a load or a reload loses

reason-tree-gone = no tree has its id or its name any more
reason-variant-gone = the tree has no variant with its id or its name any more
reason-call-gone = the call of its tree by node { $node } of `{ $tree }` is gone
reason-other-kind = the node with its id is of another kind now
reason-shared = its `shared` name has changed
reason-interval = it has no `interval` any more
reason-child-gone = the child that it had come to is gone
reason-game-changed = the game has removed this node, or changed its parameters or its state
reason-node-changed = the node with its id has another kind, name or parameters now
reason-above = a node above it is aborted
reason-moved = it has been moved or wrapped
reason-token = its token, its children or its tree's id has changed
reason-node-gone = no node in its call has its id any more
reason-key-gone = no key has its name and scope any more; if it was renamed, say so with `was=`
reason-member-gone = `{ $member }` is no longer a member of `{ $of }`; if it was renamed, say so with `was=`
reason-type-changed = its type has changed from { $old } to { $new }
reason-items-gone = only its items that are `{ $member }`, which is no longer a member of `{ $of }`; if it was renamed, say so with `was=`
reason-function-node = a function stands as a node
