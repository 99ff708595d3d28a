import csv
import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def reference():
    """Reads a CSV of the reference values."""
    if "SPANDREL_REFERENCE_DATA" not in os.environ:
        pytest.skip("SPANDREL_REFERENCE_DATA is not set")

    def read(name):
        with (Path(os.environ["SPANDREL_REFERENCE_DATA"]) / name).open(newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    return read


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("SPANDREL_NO_SKIPS"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
