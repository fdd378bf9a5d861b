${upper("a$$${x} %$${x} $$$${x} %${x}")} $$%{ if x == "1" }yes%{ endif }
