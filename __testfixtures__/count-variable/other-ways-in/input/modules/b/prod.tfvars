item_count = 0
items      = []
