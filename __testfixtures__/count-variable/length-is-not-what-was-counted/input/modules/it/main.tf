variable "unique_count" {
  type = number
}

variable "uniques" {
  type = set(string)
}

resource "terraform_data" "unique" {
  count = var.unique_count

  input = count.index
}

variable "compacted_count" {
  type = number
}

variable "compacteds" {
  type = list(string)
}

resource "terraform_data" "compacted" {
  count = var.compacted_count

  input = var.compacteds[count.index]
}

variable "word_count" {
  type = number
}

variable "words" {
  type = any
}

resource "terraform_data" "word" {
  count = var.word_count

  input = var.words[count.index]
}
