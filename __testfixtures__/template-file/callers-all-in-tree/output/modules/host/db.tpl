port=${port}
