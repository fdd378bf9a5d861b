${jsonencode({ name = 1 })} ${jsonencode(tomap({ "${name}" = 1 }))}
