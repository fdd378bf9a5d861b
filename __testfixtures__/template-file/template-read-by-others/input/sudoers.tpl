%${group} ALL=(ALL) ALL
