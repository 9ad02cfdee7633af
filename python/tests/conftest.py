import pytest
from hypothesis import settings

import sample_files
from support import Cli

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real user's config, cache or history."""
    home = str(tmp_path_factory.getbasetemp() / "home")
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"):
        monkeypatch.setenv(name, home)
    for name in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "OFFICECLI_WORKSPACE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("OFFICECLI_NO_AUTO_RESIDENT", "1")


@pytest.fixture
def cli(tmp_path):
    return Cli(tmp_path)


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    """A folder with the files that the schemas' examples name."""
    folder = tmp_path_factory.mktemp("samples")
    sample_files.write_all(folder)
    return folder
