verbatim = { $text }
with-remedy = { $problem }; { $remedy }
list-comma = { $rest }, { $next }
list-and = { $rest } and { $last }
list-or = { $rest } or { $last }
list-more = more
