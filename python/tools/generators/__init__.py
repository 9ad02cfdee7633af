"""Each module has `outputs()`, giving the files it owns under `officecli/generated`."""
