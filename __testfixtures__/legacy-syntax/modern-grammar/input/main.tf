locals {
  sums  = -1 + 2.5e3 * (3 - 4) / 5 % 6
  logic = !true || a.b >= 1 && c != null ? "yes" : d < 2 ? "no" : "maybe"
}

locals {
  steps = a.b[0].c["d"].*.e.0[*].f[g + 1]
  calls = max([1, 2]...) + provider::time::now() + try(a.b, null, )
}

locals {
  pairs   = [for index, name in var.names : "${index}=${name}" if name != ""]
  grouped = { for user in var.users : user.role => user.name... }
}

locals {
  object = {
    plain    = 1, "quoted" : 2
    (a.b)    = [] # a comment
    "${c}-d" = {} // another
    größe    = "é😀"
  }
}

locals {
  escapes    = "\n\t\"\\ \u00e9 \U0001F600 $${a} %%{b} $ % $$"
  directives = "%{if a}b%{else}c%{endif} %{~for k, v in d~} ${~k~} %{~endfor~}"
}

locals {
  plain = <<EOF
a ${b} $${c} \n
%{for d in e~}
  ${d}
%{endfor~}
EOF
}

locals {
  indented = trimspace(<<-EOT
    a ${upper("b${c}")}
    EOT
  )
}

/* A block
   comment */
resource acme_thing "one" {
  empty {}
  short { a = 1 }

  dynamic "rule" {
    for_each = (
      a
      ? b
      : c
    )
    content {}
  }
}
