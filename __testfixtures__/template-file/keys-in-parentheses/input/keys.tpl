${jsonencode({ (name) = 1 })} ${jsonencode(map(name, 1))}
