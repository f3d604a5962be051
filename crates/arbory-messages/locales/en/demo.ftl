demo-flat = One tree: it decides afresh on every frame
demo-two-trees = Two trees: one gives a command every 1.5 s, the other obeys
demo-player = A scripted player: the same execution tree, no decision tree
demo-army = { $heroes } heroes on one thread
demo-ticking = trees and their actions
demo-sensing = writing the blackboard
demo-cost = { $frame } ms a frame { $hero } ns a hero
demo-mean =
    Each is the mean of { $frames } { $frames ->
        [one] frame
       *[other] frames
    }.
demo-debug-build = This is a debug build. One made with --release is many times faster.
demo-goblin = goblin
demo-slain = slain
demo-hero = hero
demo-orc = orc
demo-sight = its sight
demo-no-game = the game could not be found
demo-stopped = the demo stopped: { $error }
demo-tree = { $name } tree
demo-ran = ran { $age } s ago
demo-dithering = dithering
demo-changes =
    { $changes } { $changes ->
        [one] change
       *[other] changes
    } of mind
demo-seconds = { $number } s
demo-orc-distance = with the orc { $distance } away
demo-goblin-falls = the goblin falls
demo-more-changes = and { $changes } more changes in { $frames } frames
demo-switches = switches: { $count }
demo-dithers = He dithers at the edge of the orc's sight. `arbory demo` shows a cure.
