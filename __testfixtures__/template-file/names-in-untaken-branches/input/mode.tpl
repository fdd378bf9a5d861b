%{ if mode == "tls" }${certificate}%{ endif }${mode == "proxy" ? upstream : "direct"}
