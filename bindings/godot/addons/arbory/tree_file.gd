@tool
@icon("icon.svg")
class_name ArboryTreeFile
extends Resource
## A [code].bt.kdl[/code] file. Give it to an [ArboryAgent], or double-click it to edit its trees.
