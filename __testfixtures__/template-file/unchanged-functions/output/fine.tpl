${substr(a, 1, 2)} ${contains(["x", a], "x")} ${join("", slice(split(",", a), 0, 2))} ${ceil(n / 2)} ${upper(n)}
