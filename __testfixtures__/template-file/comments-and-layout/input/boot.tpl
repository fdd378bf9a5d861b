${name} ${port == "80"}
