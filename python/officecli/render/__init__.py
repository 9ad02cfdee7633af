"""Layout, and the back ends that draw it."""
