"""A real Dask scheduler and two workers on loopback, each in a folder of its own."""

import subprocess
import sys
from contextlib import ExitStack

import pandas as pd
import pytest

from tests.support import command, field_csv, free_port, running, wait_until

distributed = pytest.importorskip("distributed", reason="the dask extra is not installed")


@pytest.fixture
def cluster(tmp_path_factory):
    port = free_port()
    address, dask = f"tcp://127.0.0.1:{port}", [sys.executable, "-m", "dask"]
    with ExitStack() as stack:
        scheduler = [
            *dask,
            "scheduler",
            "--host=127.0.0.1",
            f"--port={port}",
            "--no-dashboard",
            "--dashboard-address=127.0.0.1:0",
        ]
        stack.enter_context(running(scheduler, port))
        worker = [
            *dask,
            "worker",
            address,
            "--host=127.0.0.1",
            "--nthreads=1",
            "--no-nanny",
            "--no-dashboard",
            "--dashboard-address=127.0.0.1:0",
        ]
        workers = [stack.enter_context(running(worker, cwd=tmp_path_factory.mktemp("worker"))) for _ in range(2)]
        client = stack.enter_context(distributed.Client(address, set_as_default=False))
        client.wait_for_workers(2, timeout=60)
        yield address, client, workers


def jobs_done(client):
    return list(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def test_a_cluster_gives_the_local_results(field, cluster):
    address, client, _ = cluster
    (remote := field.beside("remote")).add({"field.csv": field_csv()})
    for arguments in (
        ("compare", "--models", "forest,xgboost,auto", "--json"),
        ("tune", "tree", "--trials", 8, "--json"),
        ("train",),
    ):
        assert remote(*arguments, "--scheduler", address) == field(*arguments)
    pd.testing.assert_frame_equal(remote.table("predict", "--scheduler", address), field.table("predict"))
    assert min(jobs_done(client)) > 5


def test_a_run_finishes_when_a_worker_is_killed(field, cluster):
    address, client, workers = cluster
    arguments = ("tune", "forest", "--trials", 16, "--json")
    with running(command(field.project, *arguments, "--scheduler", address), stdout=subprocess.PIPE, text=True) as run:
        wait_until(lambda: min(jobs_done(client)) > 0)
        assert run.poll() is None
        workers[0].kill()
        assert run.communicate(timeout=180)[0] == field.attempt(*arguments)[1]
