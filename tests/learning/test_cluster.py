import pytest
from distributed import LocalCluster
from numpy.testing import assert_array_equal

import explorer as ex
from explorer.learning import cluster


def test_a_search_on_two_dask_workers_gives_the_same_scores(monkeypatch):
    data, grid = ex.load("salary", rows=3000), {"max_depth": [3, 6], "n_estimators": [10, 30]}
    here = ex.grid_search(data, "forest", grid)
    monkeypatch.setattr(cluster, "clients", [])
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as workers:
        cluster.use_cluster(workers.scheduler_address)
        with cluster.clients[0] as client:
            there = ex.grid_search(data, "forest", grid)
            assert all(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
    assert_array_equal(there.validation, here.validation)


def test_a_wrong_address_is_explained():
    with pytest.raises(ex.ExplorerError, match="No Dask scheduler"):
        cluster.use_cluster("nonsense://")
