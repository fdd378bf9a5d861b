${rows}${jsonencode(size)}
