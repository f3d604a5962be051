verbatim = { $text }
with-remedy = { $problem }; { $remedy }
list-comma = { $rest }, { $next }
list-and = { $rest } and { $last }
list-or = { $rest } or { $last }
list-more = more
did-you-mean = did you mean { $name }?
# The system words its errors in English, so a translation words the common kinds itself.
system-error =
    { $kind ->
       *[other] { $text }
    }
labelled-help = help: { $help }
write = write `{ $text }`
not-regular = it is not a regular file
