expr-operands = `{ $symbol }` cannot take { $types }
expr-no-brackets = write `{ $name }` without brackets
expr-no-function = there is no function or condition { $name }
expr-no-function-help = declare it as a `condition`, or use { $known }
expr-not-a-condition = { $name } is declared as `{ $sort }`, not `condition`
expr-not-a-condition-help = an expression can call only conditions; use it as a node
expr-empty-brackets = leave the brackets empty
expr-give-arguments = give { $names }; only the last ones, with defaults, may be left out
expr-argument-count =
    { $name } takes { $wanted } { $wanted ->
        [one] argument
       *[other] arguments
    }, but is given { $given }
expr-declare-key = declare it in this tree's `blackboard`
expr-name-help = use letters of any script, digits and `_`, and do not start with a digit
expr-compare-number = compare it with something: `"hp > 0"`
expr-compare-entity = compare it: `"target != none"`
expr-give-bool = give `#true`, `#false` or a test, such as `"hp < 20"`
expr-give-int = give a whole number, or an expression of ints
expr-give-float = give a number, or an expression that makes one
expr-give-vec2 = give a vec2 key, or an expression such as `"vec2(3, 0)"`
expr-give-vec3 = give a vec3 key, or an expression such as `"vec3(3, 0, 1)"`
expr-give-entity = give an entity key, or `none`
expr-give-string = give text in quotes, or a string key
expr-give-tree = give a tree's name, `none` or a tree key
expr-give-member = give one of its members, without quotes, or a key of that type
expr-give-key = give a key of that type
expr-mismatch = { $parameter } needs type { $wanted }, but this has type { $given }
expr-chain = comparisons do not chain, and `!` binds first: write `a < b && b < c`, or `!(a < b)`
expr-order = only numbers have an order; for vectors, compare `length(v)` or `distance(a, b)`
expr-equal-entity = compare an entity with another, or with `none`
expr-equal-enum = compare an enum with one of its own members, without quotes
expr-equal = compare two values of one type
expr-logic = it takes bools; make one by comparing: `hp > 0`, `target != none`
expr-add = it takes two numbers, or two vectors of one type
expr-multiply = it takes two numbers, or a vector and a number
expr-divide = it takes a number or a vector, then a number
expr-negate = it takes a number or a vector; the opposite of a bool is `!a`
expr-select = it takes a bool, then two values of one type
expr-x-y = only a vec2 or a vec3 has it
expr-z = only a vec3 has it
expr-index = it takes a list, and an int in the brackets
expr-vec2 = write `vec2(x, y)`, with numbers
expr-vec3 = write `vec3(x, y, z)`, with numbers
expr-distance = write `distance(a, b)`, with two vectors of one type
expr-length = write `length(vector)`; a list's size is `len(list)`
expr-normalize = write `normalize(vector)`
expr-len = write `len(list)`; a vector's size is `length(vector)`
expr-abs = write `abs(number)`
expr-clamp = write `clamp(x, low, high)`, with numbers
expr-chance = write `chance(p)`, with a probability from 0 to 1
expr-two-numbers = it takes two numbers
expr-equality = compare with `==`
expr-no-powers = there are no powers; multiply instead
expr-assignment = compare with `==`; to change a key, use a `SetBlackboard` node
expr-double-quote = put text in single quotes: `'flee'`
expr-hash = inside an expression, write `true`, `false` and `none` without `#`
expr-braces = write a key's name without braces
expr-dollar = write a key's name without `$`
expr-stray = { $text } has no meaning in an expression
expr-stray-help = remove it, or put it in single quotes if it is text
expr-ascii = type operators, brackets and quotes as plain ASCII
expr-escape = { $text } is not an escape
expr-escape-help = the escapes are `\'`, `\\`, `\n`, `\r`, `\t`, `\0` and `\u{"{"}1F600{"}"}`
expr-open-text = this text is never closed
expr-open-text-help = close it with `'`; a quote inside text is written `\'`
expr-int-range = an int lies from -9223372036854775808 to 9223372036854775807; for a float, add `.0`
expr-float-range = a float lies from -3.4e38 to 3.4e38
expr-maybe-text = if it is text, put it in single quotes: `'{ $text }'`; otherwise, { $help }
expr-tree-kind = { $name } is for trees of kind { $allowed }, and this tree's kind is `{ $kind }`
expr-tree-kind-help = change the tree's `kind=`, or add `{ $kind }` to the declaration's `kinds=`
expr-literal-range = this number is out of range
expr-an-operator = an operator
expr-range = { $number } is out of range
expr-not-a-number = { $text } is not a number
expr-not-a-number-help = write numbers as `12`, `0.5` or `1e-3`, with no unit or suffix
expr-deep = the expression nests past the limit of { $limit } levels
expr-deep-help = work out a part of it first, with `SetBlackboard` and a local key
expr-empty = the expression is empty
expr-empty-help = write a key, a value or a test, such as `hp < 20`
expr-not-an-operator = { $text } is not an operator
expr-member-help = write a member as the enum declares it, after a dot: `Command.run_away`
expr-ends = the expression ends where { $wanted } should follow
expr-ends-help = add { $wanted } after { $before }
expr-expected = expected { $wanted }, but found { $found }
expr-expected-help = add { $wanted } before it, or remove it
expr-component = only `x`, `y` or `z` can follow `.`
expr-component-help = the rest are functions, such as `length(vector)` and `len(list)`
expr-choose = choose with `test ? a : b`
expr-no-enum = there is no enum { $name }
expr-no-enum-help = only `x`, `y` or `z` can follow a key; for a member, declare { $declaration }
expr-call-it = to call it, write { $call }
expr-the-member = for the member, write `{ $owner }.{ $member }`
expr-no-entity = no entity is written `none`
