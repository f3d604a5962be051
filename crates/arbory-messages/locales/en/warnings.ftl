warn-mixed-clocks = the { $scope } key { $key } holds a moment of `world_time`, but is measured against `now`, which is this agent's own clock
warn-mixed-clocks-help = write `world_time` in place of `now`
warn-random-abort = this `when` draws again on every tick, and aborts { $kind } at random
warn-random-abort-help = add `while=#true`, so that it is drawn only at the start
warn-random-when = this `when` draws again each time that { $kind } is asked
warn-random-when-help = add `while=#true` if that is meant; `interval=` spaces the draws out
warn-unused-weight = `weight` has no effect here
warn-unused-weight-help = remove it, or move it to a direct child of a `UtilitySelector` or a `ProbabilitySelector`
warn-threshold-reached = whatever its children give, this `Parallel` has reached its `{ $name }`
warn-threshold = whatever its children give, this `Parallel` is too small ever to reach its `{ $name }`
warn-threshold-help = give a number from 1 to { $children }, which is how many children it has
warn-starved = { $kind } is always open but starts with a check, so when that fails the `PrioritySelector` fails, and never tries the children after it
warn-starved-help = make the check this child's `when=`; for an event, or any check that is not an expression, use `Selector dynamic=#true` as the parent
warn-always-open-help = give that child a `when=`, or put it last; if the game's `can_run` closes it, say so with `when=#true`
warn-unreachable =
    { $reason ->
        [open] { $kind } is never reached, since { $ahead } ahead of it is always open
        [success] { $kind } is never reached, since { $ahead } ahead of it never succeeds
       *[failure] { $kind } is never reached, since { $ahead } ahead of it never fails
    }
warn-blocker =
    { $reason ->
        [open] this is always open
        [success] this never succeeds
       *[failure] this never fails
    }
warn-blocker-help = put that child last, or change it so that its parent can go on
warn-restart = the dynamic `{ $parent }` enters an action at { $kind } on every tick, which restarts the running child after it
warn-restart-in-sequence = put it and what follows in a plain `Sequence`, as the last child
warn-restart-in-selector = give it a `when=`, or put a check before the action in a `Sequence`
warn-interval-in-sequence = an `interval` closes { $kind } once it has finished, but it is asked again on every tick by the dynamic `Sequence`, which fails
warn-interval-in-parallel = an `interval` closes { $kind } once it has finished, but it is asked again on every tick by the `GatedParallel`, which closes too
warn-interval-help = move `interval` to the parent; to do something now and then, put it under `Repeat` with a `Wait`
warn-instant-in-parallel = { $kind } never gives running, so it ends the `GatedParallel until=any` in its first tick
warn-instant-in-parallel-help = to do it on every tick, put it under `Repeat`; to check something, use `when=`
warn-guard-in-guard = this `Guard` can never take { $name }, which a `Guard` above it holds
warn-nested-guard = a `Guard` in this subtree can never take { $name }, which a `Guard` above it holds
warn-nested-guard-help = remove one of the two, or give them different tokens
warn-held-here = held here
warn-unused-key = the key { $name } is never used
warn-unused-key-help = use it, or remove it
warn-unwritten-local = the local key { $name } is read but never written
warn-unwritten-local-help = write it; remove `scope=local` if the game or another tree sets it; or give it `scope=param` if it is a setting
warn-global-update = the { $scope } key { $name } is both an input and an output of one of the game's nodes; all through a frame it reads the same, so all updates but the last are lost
warn-global-update-help = have the node write the change to a local key, and add that with `SetBlackboard`, which counts every agent
warn-event-use =
    { $its_use ->
        [sent] sent here
        [checked] checked here
       *[declared] declared here
    }
warn-similar-event =
    { $has ->
        [sent] the event { $name } is sent but never checked, and its name is like { $near }
       *[checked] the event { $name } is checked but never sent, and its name is like { $near }
    }
warn-similar-cooldown = no other gate shares the cooldown { $name }, and its name is like { $near }
warn-the-cooldown = the similar cooldown
warn-similar-help = did you mean { $near }? If not, make the names differ more
warn-similar-key = the { $scope } key { $name } is not shared with { $near } of tree { $home }
warn-the-key = the similar key
warn-needs-interval = `{ $name }` has no effect, since without an `interval` every tick is real
warn-needs-interval-help = give `Root` an `interval`, or remove it
warn-unreached-state = nothing leads from the first state to the state { $name }
warn-unreached-state-help = add { $go } to a state that is reached, or remove this state
warn-late-start = this starts after its `Timeline` has ended, so it never runs
warn-late-start-help = start it sooner, or raise the timeline's `seconds`
warn-early-end = this ends before it starts, so it gets only one tick
warn-early-end-help = `ends` counts from the start of the `Timeline`, as `starts` does; give a later time
warn-literal-token = this token is the text { $name }, so it does not reserve the entity in the key of that name
warn-no-holders = no agent can ever hold this token
warn-no-holders-help = give a `count` of 1 or more
warn-quoted = this is text, not an expression, so its single quotes are part of it
warn-quoted-help = remove the single quotes
