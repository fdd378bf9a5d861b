${size == "1"}
