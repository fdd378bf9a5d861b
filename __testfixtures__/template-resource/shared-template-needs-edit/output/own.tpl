${join(",", tolist(["a", "b"]))}
