"""The worksheet functions, a module for each family. See `registry` for how one is declared."""
