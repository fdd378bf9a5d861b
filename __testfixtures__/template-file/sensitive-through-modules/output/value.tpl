value=${value}
