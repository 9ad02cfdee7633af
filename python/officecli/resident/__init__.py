"""A process that keeps documents and code warm between commands. It is only a cache."""
