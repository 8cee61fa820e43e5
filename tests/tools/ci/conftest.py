import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def line_of():
    def find(mark):
        for file in ("fill.asc", "fill.h"):
            for number, line in enumerate((HERE / file).read_text().splitlines(), 1):
                if line.endswith(f"// {mark}"):
                    return number
        raise KeyError(mark)

    return find


@pytest.fixture(scope="session")
def project(tmp_path_factory, compiled):
    """A folder with the kernel under an awkward name, its header outside, and the program."""
    library = tmp_path_factory.mktemp("library")
    source = tmp_path_factory.mktemp("project") / "a b#%é<&" / "fill.asc"
    source.parent.mkdir()
    shutil.copy(HERE / "fill.asc", source)
    shutil.copy(HERE / "fill.h", library)
    return source, compiled(source, f"-I{library}")
