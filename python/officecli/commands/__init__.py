"""One module a verb: Command in, Reply out."""
