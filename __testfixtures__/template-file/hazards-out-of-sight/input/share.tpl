%${share}
