echo $$1 $$$$ $${HOME} $$${name} $$$${x} %{y} %%{z} $%{a} %${name} %$${b} %%${name} $$%${name} $$%{c} %$$${name}
