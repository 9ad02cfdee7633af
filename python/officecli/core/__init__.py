"""Paths, selectors, nodes, value codecs and bindings: all that is written once over kinds."""
