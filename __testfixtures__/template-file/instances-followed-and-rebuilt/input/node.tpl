node ${index}
