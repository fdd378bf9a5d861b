${role == "1"} ${zone == "1"} ${size == "1"}
