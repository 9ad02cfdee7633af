"""Charts, for all three formats. A format only anchors one."""
