import asyncio
import shutil
import threading
import time
from collections import Counter
from pathlib import Path

import pytest

from zoo.review.logs import Log
from zoo.review.server import serving
from zoo.review.session import Session
from zoo.review.workspace import Workspace

DOMAIN = Path(__file__).parents[2] / "domain.yaml"
GARDEN = ["water the tomato plants", "water the balcony plants", "water the garden plants"]


@pytest.fixture(scope="session")
def session(tmp_path_factory):
    """A review of a copy of the test domain, trained for a few steps."""
    folder = tmp_path_factory.mktemp("review")
    workspace = Workspace(Path(shutil.copy(DOMAIN, folder)))
    log = Log(Counter(["ring Ada Lovelace"] * 30 + GARDEN))
    session = Session(workspace, log, folder / "out", {"steps": 20, "samples": 100})
    session.start()
    while session.jobs.doing:
        time.sleep(0.05)
    assert not session.jobs.error
    yield session
    session.jobs.close()


@pytest.fixture(scope="module")
def address(session):
    loop, server = asyncio.new_event_loop(), serving(session)
    address = loop.run_until_complete(server.__aenter__())
    (thread := threading.Thread(target=loop.run_forever)).start()
    yield address
    asyncio.run_coroutine_threadsafe(server.__aexit__(None, None, None), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
