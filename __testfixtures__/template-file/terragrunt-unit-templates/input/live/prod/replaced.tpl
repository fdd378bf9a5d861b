%{ if n == "1" }one%{ endif }
