verbatim = { $text }
with-remedy = { $problem }；{ $remedy }
list-comma = { $rest }、{ $next }
list-and = { $rest } 和 { $last }
list-or = { $rest } 或 { $last }
list-more = 其他
