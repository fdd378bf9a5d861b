tags = { Env = "prod" }
