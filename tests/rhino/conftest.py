import fake_rhino
import pytest


@pytest.fixture
def app():
    with fake_rhino.running() as running:
        yield running
