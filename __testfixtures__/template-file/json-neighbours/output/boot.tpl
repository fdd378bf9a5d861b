listen ${port}
