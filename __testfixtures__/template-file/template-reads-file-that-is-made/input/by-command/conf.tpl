${file("${here}/made.txt")}
