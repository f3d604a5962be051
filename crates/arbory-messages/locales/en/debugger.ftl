## The link and recordings

debug-cannot = cannot { $attempt }: { $cause }
debug-attempt-token = make a token
debug-attempt-listen = listen on the loopback address
debug-attempt-thread = start a thread
debug-attempt-announce = announce the game in `{ $path }`
debug-attempt-record = record to `{ $path }`
debug-attempt-read = read `{ $path }`
debug-attempt-connect = connect to `{ $game }`
debug-no-home = there is no home folder; name a folder in { $variable }
debug-not-a-recording = this is not an Arbory recording; a game makes one with `Debugger::record`
debug-other-version = it speaks version { $theirs } of the debugger's format, and this release speaks { $ours }; upgrade { $older ->
        [game] Arbory in the game
       *[tool] the `arbory` command
    }
debug-not-live = no game is connected; this needs one that is running
debug-game-ended = that game has ended; start it again
debug-not-attached = no game is attached; attach to one
debug-source-closed = that run or recording has been closed; choose another
debug-carried-tree = `{ $tree }` is shown as the game ran it, and cannot be edited; open one of the project's trees, or close the debugger

## Requests

debug-despawned = that agent has been despawned; pick another
debug-nobody-selected = no living agent is selected; pick one
debug-not-followed = that agent was not followed, so it has no record; pick one from the list of agents
debug-other-version-of-tree = the agent no longer runs that version of the tree; go back to the present and try again
debug-not-a-literal = the value is not a literal; write it as a tree file would
debug-bad-stuck-time = the time to count as stuck must be 0 or more seconds
debug-no-event = none of the game's trees waits for the event `{ $event }`; add a `CheckEvent` for it, and save
debug-event-takes-no-value = none of the game's trees reads a value from the event `{ $event }`; leave the value empty
debug-no-tree = the game does not have this tree; save the tree to send it
debug-no-key = the game's tree `{ $tree }` has no key `{ $key }`; save the tree to send it
debug-no-node = the game's tree `{ $tree }` does not have this node; save the tree to send it, or remove the breakpoint

## Why a breakpoint is not armed

debug-awaits-answer = the game has not taken it yet
debug-awaits-next-run = the game has gone, so it waits for the next run
debug-awaits-agent = it waits for an agent named `{ $agent }`
debug-nameless-agent = `{ $agent }` had no name, so it cannot be found in this run; choose the agent again, or have the game name it
debug-agent-has-gone = `{ $agent }` has been despawned; choose another agent
debug-not-its-tree = `{ $agent }` does not have this tree now; choose another agent, or wait until it does
debug-condition-draws = `{ $condition }` draws a random number, which would change the game; take out `random` and `chance`
debug-condition-failed = its condition could not be read: { $problem }

## The summary of a recording

debug-recording-title = Recording { $path }
debug-recording-summary = { $title }: `{ $game }`, { $agents } { $agents ->
        [one] agent
       *[other] agents
    }, { $frames } { $frames ->
        [one] frame
       *[other] frames
    }, to { $end } s
debug-recording-cut = It ends early: the game crashed or still runs, or the file is damaged.
debug-recording-trees = { $count } { $count ->
        [one] tree
       *[other] trees
    }: { $names }
debug-agent-title = Agent { $name }
debug-agent-summary = { $title }: { $moments } { $moments ->
        [one] moment
       *[other] moments
    } of change, { $switches } with a new running path
debug-timed-line = { $seconds } s  { $text }
debug-alerts-title = Alerts
debug-errors-title = Errors
debug-no-alerts = none
debug-agent-count = { $count } { $count ->
        [one] agent
       *[other] agents
    }
debug-alert = { $who }, from { $from } s: { $trouble }
debug-past-alert = { $who }, from { $from } s to { $to } s: { $trouble }
debug-flapping = flapping between { $first } and { $second }, with up to { $switches } switches a second
debug-stuck = stuck in { $at } for { $seconds } s
debug-try-while = Give { $at } a `while` that is looser than its `when`, `{ $when }`.
debug-try-inertia = Give { $at } more `inertia`.
debug-try-cooldown = Put { $at } under a `CooldownGate since=end`.
debug-try-steadier = Make the value by which { $at } picks change less often.
debug-try-time-limit = If { $at } is meant to end, put it under a `TimeLimit`.
debug-try-margin = Leave a margin between the `when` of { $at } and that of { $back }.
debug-try-interval = Give the transition { $at } an `interval`.
debug-agent-variants = Started as the variant { $names }.
