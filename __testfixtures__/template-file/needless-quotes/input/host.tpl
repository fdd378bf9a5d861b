${name} ${size + 1} ${kind} ${note}
