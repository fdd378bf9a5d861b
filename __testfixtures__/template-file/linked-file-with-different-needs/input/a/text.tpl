%{ if false }${absent}%{ endif }
