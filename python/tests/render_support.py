"""Shared by the tests of pictures and of what `view issues` finds in them."""

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
LONG = "The committee reviewed every proposal twice and then asked for more time. " * 3


def issues(cli, file, *options):
    return cli("view", file, "issues", *options)["data"]["issues"]
