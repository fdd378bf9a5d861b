$$ ${total / 2}
