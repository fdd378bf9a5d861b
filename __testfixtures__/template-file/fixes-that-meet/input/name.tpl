${substr(name, 0, width)}
