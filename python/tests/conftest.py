"""What the tests share."""

import os
from collections.abc import Iterator
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def public_data() -> Iterator[Path]:
    if not os.environ.get("LOSHU_DATA"):
        pytest.skip("LOSHU_DATA does not name the folder of public data sets")
    yield Path(os.environ["LOSHU_DATA"])
