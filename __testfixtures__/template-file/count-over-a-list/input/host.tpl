${name} at ${place}
