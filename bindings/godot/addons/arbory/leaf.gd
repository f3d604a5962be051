@abstract class_name ArboryLeaf
extends Node
## What the nodes that you write for trees have in common.
##
## Extend [ArboryAction], [ArboryInstant], [ArboryCondition] or [ArboryFunction]. Trees call the
## script by its [code]class_name[/code], or else by its file's name in PascalCase. Its exported
## variables are its parameters, and those under [code]@export_group("Outputs")[/code] are written
## to keys. A [Node] parameter called [code]of[/code] is the [member body] if a tree leaves it out.

## How a run or a tree stands. [code]NONE[/code] is for a tree that has not been ticked.
enum Status { NONE, SUCCESS, FAILURE, RUNNING, OPTIONAL, ABORTED }

const SUCCESS := Status.SUCCESS
const FAILURE := Status.FAILURE
const RUNNING := Status.RUNNING
const ABORTED := Status.ABORTED

## The agent whose tree is calling.
var agent: ArboryAgent
## The node that the agent acts for, which is usually its parent.
var body: Node
